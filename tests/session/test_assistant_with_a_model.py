import re

import pytest

from narrator.content.loader import load_game, load_prompts
from narrator.content.starter import mistakes_in, write_folder
from narrator.core.seats import NARRATOR, TABLE
from narrator.games.catalog import GAMES
from narrator.gm.assistant.jobs import assistant_prompts
from narrator.gm.assistant.line_forms import gaps_of
from narrator.gm.assistant.scenario import Drafter
from narrator.parsing.reader import read
from tests.llm.scripted_server import Fails, Says, ScriptedServer
from tests.playing import ALIEN, opened, text_of

LOOSE = "oof, the deckhand's really going to feel that one"
SCENE = "Name: The kennels\nText: All open.\nQuestion: Who first?\nTerms: foe: 2 hounds at {}"


def table(server, game=ALIEN):
    crew = "brace,saito" if game == ALIEN else "isla,bram"
    return opened(game, "table", crew=crew, model=server.model() if server else None)


def health(session):
    return session.view().summary["characters"]["saito"]["health"]


def test_a_models_reading_is_shown_and_done_only_when_confirmed():
    with ScriptedServer(then=Says("Saito takes 2 damage; Saito is lost")) as server:
        session = table(server)
        session.say(NARRATOR, LOOSE)
        assert health(session) == 10
        session.say(NARRATOR, "1")
        assert health(session) == 8
        session.say(NARRATOR, "undo")
        assert session.view().summary["characters"]["saito"]["conditions"] == []


@pytest.mark.parametrize(
    "answer",
    [
        Says("nothing"),
        Says("Saito rolls brawl"),
        Says("foe: 2 hounds at 9"),
        Says("Sure!"),
        Fails(400),
    ],
)
def test_a_reading_that_the_grammar_or_the_rules_refuse_is_not_offered(answer):
    with ScriptedServer(then=answer) as server:
        assert table(server).say(NARRATOR, LOOSE).refusal


def test_a_small_model_is_not_asked_about_a_line_that_can_be_guessed():
    with ScriptedServer(then=Says("Brace is lost")) as server:
        session = opened(ALIEN, "table", crew="brace,saito", model=server.model(size="small"))
        session.say(NARRATOR, "Saito takes 3 damage")
        reply = session.say(NARRATOR, "before that, Saito patches himself up for 2")
        assert "Saito regain 2 health" in text_of(reply)
        assert "patches" not in str(server.requests)


def test_a_model_writes_a_whole_card_after_the_written_one():
    with ScriptedServer(then=Says(SCENE.format(3))) as server:
        session = table(server)
        session.say(NARRATOR, "private note: the vet is a traitor")
        cards = [line for line in session.say(NARRATOR, "card dogs").lines if line.kind == "card"]
        assert [line.by for line in cards] == ["written", "model"]
        session.say(NARRATOR, "accept, but make them fours")
        assert session.view().place == "The kennels"
        assert [foe["difficulty"] for foe in session.view().summary["foes"]] == [4, 4]
        assert "traitor" not in str(server.requests)


def test_the_rules_check_a_models_card_like_any_other():
    with ScriptedServer(then=Says(SCENE.format(7))) as server:
        session = table(server)
        assert "kennels" not in text_of(session.say(NARRATOR, "card dogs"))
        assert session.say(NARRATOR, "accept").refusal is None


def test_a_person_is_given_a_line_that_is_public_once_accepted():
    with ScriptedServer(then=Says("Nobody feeds them now.")) as server:
        session = table(server)
        session.say(NARRATOR, "they meet Dr. Okonkwo, a vet")
        session.say(NARRATOR, "what does Okonkwo say about the dogs?")
        assert "feeds" not in " ".join(line.text for line in session.history(TABLE))
        session.say(NARRATOR, "accept")
        assert session.history(TABLE)[-1].speaker == "Dr. Okonkwo"


@pytest.mark.parametrize("game", GAMES)
def test_every_form_that_a_model_may_answer_in_is_read(game):
    session = table(None, game)
    setting = ["person: Ilya", "thing: lamp", "edge: snare"]
    forms, read_whole = assistant_prompts(load_prompts(game)).game.forms, set()
    for more in (["obstacle: rope bridge at 3"], ["a warden at 4"]) if game == ALIEN else ([],):
        for line in (*setting, *more):
            session.say(NARRATOR, line)
        vocabulary = session.vocabulary()
        gaps = gaps_of(session.view(), vocabulary)
        gaps |= {"N": ["2"], "NAME": ["bog imp"], "TEXT": ["rain or snow"], "ACCEPT": ["accept"]}
        for form in forms:
            line = re.sub(r"\b[A-Z]+\b", lambda gap, gaps=gaps: "".join(gaps[gap[0]][:1]), form)
            steps = read(line, vocabulary)
            is_meta_command = line.split()[0].strip(":,") in session.meta_command_words()
            kinds = {step.fields["type"] for step in steps} if isinstance(steps, tuple) else ()
            if is_meta_command or len(kinds) == 1:
                read_whole.add(form)
    assert set(forms) - read_whole == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_drafted_scenario_is_mended_until_it_is_sound(game, tmp_path):
    calls = []

    def answer(body):
        """The example, under a new name each time. Some first tries have a mistake."""
        asked = body["messages"][-1]["content"]
        calls.append(asked)
        example = asked.partition("Example:\n")[2].partition("\n\n")[0]
        first, _, rest = example.partition("\n")
        if "Mend this" not in asked:
            rest = rest.replace("Pronoun: she", "Pronoun: it").replace("; Paper Cut", "")
        return Says(f"{first} {'ix' * len(calls)}\n{rest}")

    with ScriptedServer(then=answer) as server:
        prompts = assistant_prompts(load_prompts(game))
        drafter = Drafter(server.model(), prompts, 'A "cursed" mine', lambda _: None)
        texts, mistakes = drafter.draft(lambda texts: mistakes_in(game, texts))
    assert list(mistakes) == []
    assert any("Mend this" in asked for asked in calls)
    write_folder(tmp_path / "new", texts)
    assert load_game(game, tmp_path / "new").check() is None
