from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from urllib.parse import urlsplit

from narrator.core.moves import Propose
from narrator.session.reply import HOST
from narrator.web.server import Server
from narrator.web.settings import WebSettings
from tests.llm.scripted_server import ScriptedServer, Stalls
from tests.playing import VILLAIN, opened, play_until, resumed
from tests.web.clients import CREW, Stream, fetch, post, served, stalled


def page(link):
    return unescape(fetch(link).text)


def tokens(links):
    return {seat: urlsplit(link).path for seat, link in links.items()}


def events(session, kind):
    turns = session.table.chronicle.turns
    return [event for turn in turns for event in turn.events if event.type == kind]


def test_links_outlast_a_restart_but_do_not_follow_from_the_save(tmp_path, monkeypatch):
    path = tmp_path / "game.jsonl"
    with served(opened(mode="table", crew=CREW, path=path)) as links:
        first = tokens(links)
    with served(resumed(path)) as links:
        assert tokens(links) == first
    with served(opened(mode="table", crew=CREW)) as links:
        other_game = tokens(links)
    monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / "someone else"))
    with served(resumed(path)) as links:
        assert len({*first.values(), *other_game.values(), *tokens(links).values()}) == 15


def test_a_home_that_cannot_be_written_still_gives_links(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / "file" / "home"))
    with served(opened()) as links:
        assert fetch(links["saito"]).status == 200


def test_only_the_narrator_sees_the_whole_map(table):
    assert [seat for seat, link in table[1].items() if "R&D lab" in page(link)] == ["narrator"]


def test_a_seat_does_only_what_is_its_own(table):
    session, links = table
    version = session.version
    assert post(links["table"], "say", version, text="roll d6").status == 403
    for text in ("undo", "Brace has 1 health", "Brace reveals his secret", "Brace, Pilot", "card"):
        assert post(links["saito"], "say", version, text=text).json()["refusal"], text
    assert session.version == version


def test_a_late_arrival_gets_a_link(table):
    session, links = table
    for line in ("Saito dies", "1", "Johanesson joins"):
        assert session.say("narrator", line).refusal is None
    shown = post(links["narrator"], "invite", 0, seat="johanesson").json()["exhibit"]
    assert session.view("johanesson").sheet.secret in page(shown.split('href="')[1].split('"')[0])


def test_in_solo_a_crewmate_s_link_only_watches():
    session = opened(crew=CREW)
    secrets = {seat: session.view(seat).sheet.secret for seat in CREW.split(",")}
    with served(session) as links:
        for seat, link in links.items():
            plays = seat in ("narrator", "saito")
            assert [s for s in secrets if secrets[s] in page(link)] == ["saito"] * plays
            assert "R&D lab" not in page(link)
            assert post(link, "say", session.version, text="map").status == (200 if plays else 403)


def test_a_solo_player_s_link_follows_them_into_a_crewmate():
    def offers(view):
        return [n for n, choice in enumerate(view.choices, 1) if "Play on as" in choice.label]

    games = (play_until(opened(seed=n), lambda v: v.over or offers(v)) for n in range(20))
    session = next(game for game in games if not game.view().over)
    with served(session) as links:
        post(links["saito"], "choose", session.version, number=offers(session.view())[0])
        assert session.host != "saito"
        for seat in ("saito", session.host):
            assert f"<title>{session.view().sheet.name}" in page(links[seat])


def test_the_builder_amends_one_thing_at_a_time(table):
    session, links = table

    def amend(**change):
        assert post(links["saito"], "amend", session.version, **change).json()["refusal"] is None
        return session.view("saito").proposal

    amend(trait="Strongback", tag="Heave")
    amend(trait="Strongback", tag="Grip")
    amend(pool=2)
    assert amend(trait="Strongback", tag="Heave").request == Propose(
        trait="Strongback", tags=("Grip",), pool=2
    )
    assert amend(trait="Debauchee").request == Propose(trait="Debauchee", pool=2)
    assert amend(difficulty=5).difficulty == 5
    session.say("narrator", "two aliens at four")
    aimed = amend(foe=session.view().foes[1].id)
    assert (aimed.difficulty, aimed.request.foe) == (4, session.view().foes[1].id)


def test_the_builder_offers_each_way_past_an_obstacle(table):
    session, links = table
    session.say("narrator", "a turret")
    post(links["saito"], "amend", session.version, trait="Strongback")
    met = set()
    for way in session.vocabulary().stances:
        assert f'"stance": "{way.name}"' in page(links["saito"])
        post(links["saito"], "amend", session.version, stance=way.name)
        met.add(session.view("saito").proposal.difficulty)
    assert met == {2, 5}


def test_real_dice_are_entered_as_faces_or_hits(table):
    session, links = table
    for seat, entered in (("saito", {"faces": "2, 5"}), ("narrator", {"hits": "2"})):
        post(links["saito"], "amend", session.version, trait="Strongback")
        assert post(links[seat], "enter", session.version, **entered).json()["refusal"] is None
    assert [roll.hits for roll in events(session, "rolled")] == [1, 2]


def test_requests_at_the_same_moment_play_once_and_leave_a_sound_save(tmp_path):
    session = opened(mode="table", crew=CREW, path=tmp_path / "game.jsonl")
    with served(session) as links, ThreadPoolExecutor(4) as hands:
        for rolled in range(1, 4):
            session.say("saito", "Strongback, one pool")
            version, seats = session.version, ("saito", "saito", "narrator", "narrator")
            taps = [hands.submit(post, links[s], "choose", version, number=1) for s in seats]
            assert [tap.result().json()["refusal"] for tap in taps].count(None) == 1
            assert len(events(session, "rolled")) == rolled
    with closing(resumed(tmp_path / "game.jsonl")) as again:
        assert again.view("saito") == session.view("saito")


def test_the_table_screen_captions_what_was_heard_and_forgets_an_undone_roll(table):
    session, links = table
    with closing(Stream(links["table"])) as screen:
        session.say("narrator", "card person")
        session.say(HOST, "Costich, marine, shooting", heard=True)
        screen.until(lambda s: "Ex-Colonial Marine" in s.regions["dice"])
        assert "Costich, marine, shooting" in screen.story
        assert "card person" not in screen.story
        session.say("narrator", "undo")
        assert screen.until(lambda s: "Undone" in s.story).regions["dice"] == ""


def test_a_stalled_page_holds_nobody_up(table):
    session, links = table
    with stalled(links["saito"]), closing(Stream(links["table"])) as screen:
        for _ in range(25):
            session.say("narrator", "roll 100d6")
            screen.until(lambda s: s.version == session.version)
        assert screen.regions["dice"].count("<svg") >= 100


def test_a_roll_shows_while_the_model_is_silent_and_the_x_card_ends_the_wait():
    with ScriptedServer() as server:
        session = opened(VILLAIN, model=server.model())
        play_until(session, lambda view: view.foes)
        server.then = Stalls()
        with served(session) as links, closing(Stream(links["table"])) as screen:
            before = screen.read().regions["dice"]
            post(links["narrator"], "choose", session.version, number=1)
            screen.until(lambda s: s.regions["dice"] != before)
            assert server.stalling.wait(30)
            post(links["narrator"], "x-card", 0)
            screen.until(lambda s: "X-card" in s.story)
            assert server.hung_up.wait(30)


def test_last_roll_follows_dice_entered_as_hits_and_a_correction(table):
    session, links = table
    with closing(Stream(links["table"])) as screen:
        for line in ("an alien at five", "Costich, marine, shooting", "ready Saito, Strongback"):
            session.say("narrator", line)
        post(links["saito"], "enter", session.version, hits="1")
        dice = screen.until(lambda s: s.version == session.version).regions["dice"]
        assert "Saito" in dice
        assert "Costich" not in dice
        for line in ("Brace, Pilot", "no, with two from the pool"):
            assert session.say("narrator", line).refusal is None
        screen.until(lambda s: s.version == session.version and "2 from" in s.regions["dice"])
        assert screen.story.count("Brace (Pilot") == 1


def test_a_link_of_one_game_has_no_seat_in_the_next():
    with closing(Server(WebSettings(port=0), False, print)) as server:
        first, second = (opened(mode="table", crew=CREW, secrets="yes") for _ in range(2))
        old = server.site.seat(first)
        server.site.unseat()
        for do, fields in (("begin", {"game": VILLAIN, "mode": "solo"}), ("delete", {"name": "a"})):
            for seat in ("saito", "table"):
                assert "can" in post(old[seat], do, 0, **fields).text
        new = server.site.seat(second)
        secret = second.view("saito").sheet.secret
        assert (secret in page(new["saito"]), secret in page(old["saito"])) == (True, False)
        assert post(old["saito"], "say", second.version, text="roll d6").json()["refusal"]
        assert fetch(old["saito"] + "/story").status == 404
        for kind in ("", "?as=html", "?as=md"):
            assert secret not in page(f"{new['saito']}/story{kind}")
        assert "Characters" in page(old["table"])
