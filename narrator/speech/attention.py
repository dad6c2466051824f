"""Which utterances are meant for the program, and what becomes of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from narrator.speech.activity import speech_in
from narrator.speech.audio import RATE, Samples, joined
from narrator.speech.ear import Ear, Heard
from narrator.speech.weighing import Context
from narrator.speech.echo import MAX_DELAY, Echo
from narrator.speech.keywords import X_CARD, is_x_card, says_x_card
from narrator.speech.sounds import likeness
from narrator.speech.words import words_of

_WAKEFUL = 8.0  # seconds in which to go on after the wake word alone
_ANSWER_TIME = 15.0  # in which an answer needs no wake word, from the end of the question
_THINKING = 2.5  # to go on with a sentence that broke off
_OVERLAP = 0.3  # an utterance begins with more quiet than this
_BROKEN_OFF = re.compile(r"\b(?:and|with|plus|using|the|my|from|against|but|um|uh)\W*$", re.I)
_ANSWER = re.compile(r"yes|no|cancel|\d+")


@dataclass(frozen=True, slots=True)
class Utterance:
    sound: Samples
    end: float  # by time.monotonic
    pushed: bool = False  # push-to-talk
    partial: bool = False  # still going on while the program speaks, so only an X-card counts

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
    ) -> None:
        self._ear, self._echo, self._context = ear, echo, context
        self._heard, self._ask = heard, ask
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
        cleaned = self._echo.without(utterance.sound, utterance.end)
        sound = utterance.sound if cleaned is None else cleaned
        if cleaned is not None and speech_in(cleaned, amplify=False) is None:
            return
        over_voice = cleaned is not None or bool(
            self._echo.words(utterance.start + _OVERLAP, utterance.end)
        )
        if utterance.pushed or not (over_voice or utterance.partial):
            self._in_the_clear(Utterance(sound, utterance.end, utterance.pushed))
        else:
            self._over_the_voice(utterance, sound)

    def _over_the_voice(self, utterance: Utterance, sound: Samples) -> None:
        """What is left of the voice could pass for a person, so nothing that it said counts."""
        context = self._context()
        said = self._echo.words(utterance.start - MAX_DELAY, utterance.end)
        if utterance.partial:
            heard = Heard(X_CARD) if self._ear.hears_x_card(sound) else None
        else:
            heard = self._ear.hear(sound, context, addressed=False)
        if heard is None:
            return
        if is_x_card(heard.text):
            if not says_x_card(said) and utterance.start > self._carded:
                self._deliver(heard, utterance.end)
        elif not any(likeness(word.text, context.wake_word) > 0.7 for word in words_of(said)):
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
