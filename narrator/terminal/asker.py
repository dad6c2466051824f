"""Questions before play begins."""

from narrator.core.setup import Back, Option, Question
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.terminal.keyboard import Keyboard
from narrator.terminal.screen import Screen


class TerminalAsker:
    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        self._screen = screen
        self._keyboard = keyboard

    def refuse(self, reason: str) -> None:
        self._screen.line(Line("refusal", reason))

    def ask(self, question: Question) -> str:
        self._screen.line(Line("question", question.text))
        self._screen.menu(question.options)
        labels = {option.value: option.label for option in question.options}
        default = ", ".join(labels.get(value, value) for value in question.default.split(","))
        several = "Name several, by number or name. " if question.several else ""
        several += '"back" asks the last question again. ' if question.back else ""
        self._screen.say(f"{several}Enter alone means: {default}" if default else several, "dim")
        while True:
            keyboard = self._keyboard
            line = keyboard.read_secret() if question.secret else keyboard.read(lambda: False)
            typed = plain(line or "")
            if typed.lower() in ("quit", "exit"):
                raise EOFError
            if question.back and typed.lower() == "back":
                raise Back
            answer = _understood(question, typed) if typed else question.default
            if answer is not None:
                if not (keyboard.echoes or question.secret):
                    shown = ", ".join(labels.get(value, value) for value in answer.split(","))
                    self._screen.line(Line("said", shown))
                return answer
            self._screen.say(f'"{typed}" is not on the list. Type a number or a name.', "red")


def _understood(question: Question, typed: str) -> str | None:
    if not question.options:
        return typed
    words = typed.lower().replace(",", " ").split() if question.several else [typed.lower()]
    values = [_option(question.options, word) for word in words if word != "and"]
    return ",".join(filter(None, values)) if values and all(values) else None


def _option(options: tuple[Option, ...], word: str) -> str | None:
    numbered = enumerate(options, start=1)
    exact = [option.value for n, option in numbered if word in (str(n), option.value.lower())]
    matches = exact or [option.value for option in options if option.label.lower().startswith(word)]
    return matches[0] if len(matches) == 1 else None
