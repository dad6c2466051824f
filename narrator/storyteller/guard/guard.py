"""Decides, a sentence at a time, what of one passage may be shown."""

import re
from collections.abc import Sequence

from narrator.core.limits import StorySettings
from narrator.core.story import Passage
from narrator.english.limits import allows
from narrator.english.sentences import split
from narrator.english.words import stems
from narrator.storyteller.guard import cast, deaths, form, hour, outcome, player, wounds
from narrator.storyteller.guard.repeats import loops, repeats
from narrator.storyteller.guard.scene import Scene
from narrator.storyteller.guard.sentence import Sentence, parse

_CHECKS = (
    ("markup", form.markup),
    ("unfinished", form.unfinished),
    ("secret", cast.secret),
    ("chat", form.chat),
    ("numbers", form.numbers),
    ("the dead act", deaths.the_dead_act),
    ("death", deaths.deaths),
    ("wound", wounds.wounds),
    ("healing", wounds.healing),
    ("contradiction", outcome.contradiction),
    ("wrong hour", hour.wrong_hour),
    ("plays the player", player.plays_the_player),
    ("stranger", cast.strangers),
    ("wrong pronoun", cast.wrong_pronoun),
)
# A note may be a fragment, may recall the dead, and may name someone or some hour elsewhere.
_NARRATION_ONLY = ("unfinished", "the dead act", "stranger", "wrong pronoun", "wrong hour")
_LEANS_BACK = re.compile(
    r"(?:He|She|They|His|Her|Their|Its|It(?! is|'s)|This|That|These|Those|But|And|Then|Yet|So"
    r"|Instead|Still|However|Both|Another)\b|\"[^\"]*\" (?:he|she|they)\b|\"[^\"]*\"$"
)


def may_show(phrase: str, passage: Passage, limits: StorySettings) -> bool:
    """For a model's words outside narration, such as a note, which need not be a sentence."""
    scene = Scene(passage, ())
    sentence = parse(phrase, scene, passage.facts.player)
    checks = (check for reason, check in _CHECKS if reason not in _NARRATION_ONLY)
    return allows(phrase, limits) and not any(check(sentence, scene) for check in checks)


class Guard:
    """`shown` is what the players have read lately; `prompted` is what only the model has."""

    def __init__(
        self,
        passage: Passage,
        limits: StorySettings,
        shown: Sequence[str] = (),
        prompted: Sequence[str] = (),
    ) -> None:
        self._scene = Scene(passage, shown)
        self._limits = limits
        self._names = stems(" ".join(self._scene.people))
        self._earlier = [s for text in (*shown, *prompted, *passage.brief) for s in split(text)]
        self._latest = passage.facts.player
        self._after_a_gap = False

    def objection(self, text: str) -> str | None:
        """Why the next sentence is withheld. With None it counts as shown."""
        sentence = parse(text, self._scene, self._latest)
        reason = self._fault(sentence)
        self._after_a_gap = reason is not None
        if reason is None:
            self._earlier.append(text)
            self._latest = sentence.latest
        return reason

    def _fault(self, sentence: Sentence) -> str | None:
        for reason, check in _CHECKS:
            if check(sentence, self._scene):
                return reason
        if not allows(sentence.text, self._limits):
            return "limits"
        if loops(sentence.text) or repeats(sentence.text, self._earlier, self._names):
            return "repeat"
        if self._after_a_gap and _LEANS_BACK.match(sentence.text):
            return "leans on a withheld sentence"
        return None
