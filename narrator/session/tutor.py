"""Picks which of a view's lessons to show, so that each is taught once and few at a time."""

from narrator.core.view import View

AT_ONCE = 2


class Tutor:
    """For one seat at one front end."""

    def __init__(self) -> None:
        self._taught: set[str] = set()
        self._moment: object = None
        self._lessons: tuple[str, ...] = ()

    def lessons(self, view: View) -> tuple[str, ...]:
        """They stay the same while a roll is only being amended."""
        moment = (view.scene, view.awaiting, view.characters, view.foes, view.lessons)
        if moment != self._moment:
            self._moment = moment
            new = [text for text in view.lessons if text and text not in self._taught]
            self._lessons = tuple(new[:AT_ONCE])
            self._taught.update(self._lessons)
        return self._lessons
