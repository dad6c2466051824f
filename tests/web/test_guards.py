import mimetypes
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from starlette.exceptions import HTTPException

from narrator.core.data import UserError
from narrator.web import addresses
from narrator.web.guard import BURST, MAX_BODY, PER_SECOND, Allowance
from narrator.web.routes import MOST_STREAMS
from tests.playing import opened
from tests.web.clients import LOOPBACK, Stream, fetch, post, served

JSON = {"Content_Type": "application/json"}


def test_only_a_whole_link_opens_anything(table):
    _, links = table
    origin = links["saito"].rpartition("/")[0]
    for wrong in (origin + "/", f"{origin}/saito", f"{origin}/narrator", links["saito"][:-1]):
        assert fetch(wrong).status == 404
        assert "not a link of the running game" in fetch(wrong).text
    assert fetch(f"{origin}/saito/events").status == 404
    assert post(f"{origin}/narrator", "say", 1, text="undo").status == 404


def test_every_answer_forbids_caching_framing_and_outside_scripts(table):
    link = table[1]["table"]
    script = link.rpartition("/")[0] + "/static/page.js"
    for answer in (fetch(link), fetch(link + "x"), fetch(script), fetch(link, Host="a.invalid")):
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        assert "unsafe" not in answer.headers["Content-Security-Policy"]


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(table, monkeypatch):
    mimetypes.init()
    origin = table[1]["table"].rpartition("/")[0]
    for name, media in (("page.js", "text/javascript"), ("look.css", "text/css")):
        monkeypatch.setitem(mimetypes.types_map, f".{name.split('.')[1]}", "text/plain")
        assert mimetypes.guess_type(name)[0] == "text/plain"
        assert fetch(f"{origin}/static/{name}").headers["Content-Type"].startswith(media)


def test_another_host_name_is_refused(table):
    link = table[1]["saito"]
    for host in ("game.invalid", "127.0.0.1.invalid", "localhost:80@game.invalid", ""):
        assert fetch(link, Host=host).status == 403
    assert fetch(link, Host=f"LocalHost:{urlsplit(link).port}").status == 200


def test_another_origin_is_refused(table):
    session, links = table
    link, version = links["saito"], session.version
    for origin in ("http://game.invalid", "null", "http://127.0.0.1:1"):
        assert post(link, "say", version, {"Origin": origin}, text="roll d6").status == 403
        assert fetch(f"{link}/events", Origin=origin).status == 403
    assert session.version == version
    post(link, "say", version, {"Origin": link.rpartition("/")[0]}, text="roll d6")
    assert session.version > version


def test_it_listens_on_loopback_unless_asked():
    with addresses.listen(0, lan=False) as own, addresses.listen(0, lan=True) as shared:
        assert (own.getsockname()[0], shared.getsockname()[0]) == (LOOPBACK, "0.0.0.0")


def test_the_address_for_phones_is_the_home_network_s():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    assert addresses.for_phones(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_under_lan_the_narrator_alone_gets_codes_one_at_a_time():
    with served(opened(mode="table"), lan=True, address="table.invalid") as links:
        seat = list(links)[-1]
        assert urlsplit(links[seat]).hostname == "table.invalid"
        assert fetch(links[seat], Host="table.invalid").status == 200
        assert fetch(links[seat], Host="other.invalid").status == 403
        shown = post(links["narrator"], "invite", 0, seat=seat).json()["exhibit"]
        assert "QR code" in shown
        assert [name for name, link in links.items() if link in shown] == [seat]
        assert post(links[seat], "invite", 0, seat="narrator").json()["exhibit"] is None
        assert post(links["table"], "invite", 0, seat=seat).status == 403


def test_a_taken_port_gives_way_to_the_next_or_is_named(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with addresses.listen(port, lan=False) as found:
            assert found.getsockname()[1] > port
        monkeypatch.setattr(addresses, "PORTS_TRIED", 1)
        with pytest.raises(UserError, match=f"{port} are all taken"):
            addresses.listen(port, lan=False)


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"x" * (MAX_BODY + 1), JSON, 413),
        ([b"x" * (MAX_BODY + 1)], JSON, 413),  # chunked, so its length is not announced
        (b"do=say", {"Content_Type": "application/x-www-form-urlencoded"}, 415),
        (b"\xff{", JSON, 400),
        (b"[" * 5000, JSON, 400),
        (b'{"do": "overrule", "version": 1}', JSON, 400),
        (b'{"do": "say", "text": "roll d6"}', JSON, 400),
        (b'{"do": "choose", "version": 1, "number": 1, "seat": "narrator"}', JSON, 400),
    ],
    ids=["large", "chunked", "form", "bytes", "deep", "unknown", "no version", "names a seat"],
)
def test_a_bad_request_is_refused_in_words(table, body, headers, status):
    session, links = table
    version = session.version
    answer = fetch(links["saito"] + "/act", body, **headers)
    assert (answer.status, session.version) == (status, version)
    assert answer.text.endswith(".")


def test_odd_values_are_refused_by_the_rules(table):
    session, links = table
    version = session.version
    for do, fields in (
        ("say", {"text": "a" * 5000}),
        ("choose", {"number": 99}),
        ("amend", {"pool": 10**30}),
        ("amend", {"trait": "{0}<b>"}),
        ("amend", {"trait": "Strongback", "tag": "Crush"}),
        ("amend", {"foe": "nobody"}),
        ("enter", {"faces": "2 4"}),
        ("enter", {}),
        ("deal", {}),
        ("skip", {}),
        ("adjust", {"figure": "saito", "meter": "Health", "by": -1}),
        ("sheet", {"figure": "brace"}),
        ("leave", {}),
        ("model", {}),
        ("answer", {"picked": [0]}),
    ):
        assert post(links["saito"], do, version, **fields).json()["refusal"], (do, fields)
    assert session.version == version


def test_an_allowance_runs_out_and_comes_back():
    now = [0.0]
    allowance = Allowance(lambda: now[0])
    for allowed in (BURST, PER_SECOND):
        for _ in range(allowed):
            allowance.spend()
        with pytest.raises(HTTPException):
            allowance.spend()
        now[0] += 1


def test_a_flood_on_one_link_leaves_the_others_open(table):
    _, links = table
    answers = (fetch(links["saito"] + "/act", b"{}", **JSON) for _ in range(20 * BURST))
    refused = next(answer for answer in answers if answer.status == 429)
    assert "Too many requests" in refused.text
    assert fetch(links["brace"]).status == 200


def test_one_link_cannot_hold_endless_streams(table, stack):
    link = table[1]["saito"]
    for _ in range(MOST_STREAMS):
        stack.enter_context(closing(Stream(link))).read()
    assert "too many pages" in fetch(f"{link}/events").text
