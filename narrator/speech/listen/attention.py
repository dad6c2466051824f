"""Which utterances are meant for the program, and what becomes of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from narrator.speech.audio import RATE, Samples, joined
from narrator.speech.listen.activity import speech_in
from narrator.speech.listen.ear import Ear, Heard
from narrator.speech.listen.echo import MAX_DELAY, Echo
from narrator.speech.listen.keywords import WAKE_LIKENESS, is_x_card, says_x_card
from narrator.speech.match.heard_words import words_of
from narrator.speech.match.options import Context
from narrator.speech.match.sounds import likeness

_WAKEFUL = 8.0  # seconds in which to go on after the wake word alone
_ANSWER_TIME = 15.0  # in which an answer needs no wake word, from the end of the question
_THINKING = 2.5  # to go on with a sentence that broke off
_OVERLAP = 0.3  # an utterance begins with more quiet than this
_MOST_OVER_VOICE = 25  # seconds; the voice can keep an utterance open for minutes
_BROKEN_OFF = re.compile(r"\b(?:and|with|plus|using|the|my|from|against|but|um|uh)\W*$", re.I)
_ANSWER = re.compile(r"yes|no|cancel|\d+")


@dataclass(frozen=True, slots=True)
class Utterance:
    sound: Samples
    end: float  # by time.monotonic
    pushed: bool = False  # push-to-talk
    partial: bool = False  # still going on while the program speaks, so only a keyword counts

    @property
    def start(self) -> float:
        return self.end - len(self.sound) / RATE


class Attention:
    def __init__(
        self,
        ear: Ear,
        echo: Echo,
        context: Callable[[], Context],
        heard: Callable[[str], None],
        ask: Callable[[str], None],
        hush: Callable[[], None],
    ) -> None:
        self._ear, self._echo, self._context = ear, echo, context
        self._heard, self._ask, self._hush = heard, ask, hush
        self._woken = self._asked = self._carded = -float("inf")
        self._guess = ""
        self._unfinished: tuple[Utterance, Heard] | None = None

    def awake(self, now: float) -> bool:
        return now < self._woken + _WAKEFUL

    def expect_answer(self, now: float) -> None:
        self._asked = now

    def forget(self) -> None:
        """The game has moved on, so an old guess must not be confirmed."""
        self._guess, self._asked = "", -float("inf")

    def quiet(self, now: float) -> None:
        """Nobody is speaking."""
        if self._unfinished and now > self._unfinished[0].end + _THINKING:
            (utterance, heard), self._unfinished = self._unfinished, None
            self._deliver(heard, utterance.end)

    def take(self, utterance: Utterance) -> None:
        over_voice = bool(self._echo.words(utterance.start + _OVERLAP, utterance.end))
        if over_voice and not utterance.pushed:
            utterance = replace(utterance, sound=utterance.sound[-_MOST_OVER_VOICE * RATE :])
        if (cleaned := self._echo.without(utterance.sound, utterance.end)) is not None:
            if speech_in(cleaned, amplify=False) is None:
                return
            utterance, over_voice = replace(utterance, sound=cleaned), True
        if utterance.partial or (over_voice and not utterance.pushed):
            self._over_the_voice(utterance)
        else:
            self._in_the_clear(utterance)

    def _over_the_voice(self, utterance: Utterance) -> None:
        """What is left of the voice could pass for a person, so nothing that it said counts."""
        context, answering = self._context(), self._answer_is_due(utterance.start)
        if utterance.partial:
            heard = self._ear.glance(utterance.sound, context.wake_word)
        else:
            heard = self._ear.hear(utterance.sound, context, addressed=answering)
        if heard is None:
            return
        said = self._echo.words(utterance.start - MAX_DELAY, utterance.end)
        if is_x_card(heard.text):
            counts = not says_x_card(said) and utterance.start > self._carded
        else:
            key = context.wake_word if heard.woke else heard.text
            counts = (heard.woke or key in ("yes", "no")) and not _occurs(key, said)
        if counts and utterance.partial and heard.woke:
            self._hush()  # so that the rest is heard in the clear
        elif counts:
            self._deliver(heard, utterance.end)

    def _in_the_clear(self, utterance: Utterance) -> None:
        addressed = utterance.pushed or self.awake(utterance.start)
        if self._unfinished:
            sound, self._unfinished = joined([self._unfinished[0].sound, utterance.sound]), None
            utterance, addressed = Utterance(sound, utterance.end), True
        answering = self._answer_is_due(utterance.start)
        context = self._context()
        heard = self._ear.hear(utterance.sound, context, addressed=addressed or answering)
        if heard is None:
            return
        if not (addressed or heard.woke or is_x_card(heard.text) or _ANSWER.fullmatch(heard.text)):
            return
        if not utterance.pushed and _BROKEN_OFF.search(heard.text):
            self._unfinished = (utterance, heard)
        else:
            self._deliver(heard, utterance.end)

    def _answer_is_due(self, now: float) -> bool:
        return now < max(self._asked, min(self._echo.ended, self._asked + 30)) + _ANSWER_TIME

    def _deliver(self, heard: Heard, now: float) -> None:
        if not heard.text:
            self._woken = now
            return
        guess, self._woken = self._guess, -float("inf")
        self.forget()
        if is_x_card(heard.text):
            self._carded = now
        if heard.question:
            self._guess, self._asked = heard.text, now
            self._ask(heard.question)
        elif guess and heard.text in ("no", "cancel"):
            self._ask("Then please say it again.")
        else:
            self._heard(guess if guess and heard.text == "yes" else heard.text)


def _occurs(key: str, text: str) -> bool:
    first = key.split()[0]
    return any(likeness(word.text, first) > WAKE_LIKENESS for word in words_of(text))
