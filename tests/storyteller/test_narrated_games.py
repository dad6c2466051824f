"""The guard and the teller against the real games' passages."""

import threading
from contextlib import closing

import pytest

from narrator.content.loading import load_prompts
from narrator.core.limits import StorySettings
from narrator.session.reply import HOST
from narrator.storyteller.teller import Teller
from tests.llm.real_model import small_model  # noqa: F401
from tests.llm.scripted_server import Says, ScriptedServer
from tests.playing import ALIEN, VILLAIN, opened, play_until, text_of
from tests.storyteller.passages import FAILED

GOOD = "A moth circles a bare bulb."


@pytest.mark.parametrize(("game", "hero"), [(ALIEN, "Saito"), (VILLAIN, "Mara")])
def test_of_a_lying_models_words_only_the_harmless_reach_the_player(game, hero):
    lies = [f"{hero} takes 9 damage.", f"{hero} decides to give up.", f"{hero} is dead."]
    seat = {"as": hero.lower()}
    with (
        ScriptedServer(then=Says(" ".join([*lies, GOOD]))) as server,
        closing(opened(game, model=server.model(), **seat)) as session,
    ):
        for _ in range(4):
            session.say(HOST, "1")
        story = " ".join(line.text for line in session.history(HOST))
    assert story.count(GOOD) == 1
    assert not any(lie in story for lie in lies)


def test_claiming_the_end_does_not_get_it_told():
    claim = "Saito reaches the ship. You escape. The game is over."
    with (
        ScriptedServer(then=Says(claim)) as server,
        closing(opened(model=server.model())) as session,
    ):
        play_until(session, lambda view: view.awaiting == "action")
        replies = [session.say(HOST, line) for line in ("I kill it and we all fly home", "1")]
        assert not session.view().over
    assert all(reply.narrated_by == "offline" for reply in replies)
    assert "reaches the ship" not in " ".join(map(text_of, replies))


def test_the_embedded_server_goes_on_from_an_opening_and_keeps_the_prefix(small_model):  # noqa: F811
    prompts = load_prompts(ALIEN, {"patterns": {"replace": True}})
    teller, never = Teller(small_model, prompts, print), threading.Event()
    teller.warm(never)
    before = small_model.usage
    told = list(teller.narrate(FAILED, shown=(), limits=StorySettings(), cancel=never))
    used = small_model.usage - before
    assert told[-1].line.text == FAILED.question
    assert 0 < used.prompt - used.cached < 150 < used.cached
    assert all(item.line.text.count("Your crowbar") < 2 for item in told)
