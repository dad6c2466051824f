"""Recurring Villain, put together. Each part is imported when first used."""

from functools import cached_property

from narrator.core.game import Aids, Files, Game, Rules, Story, Views
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.state import State


class RecurringVillain:
    id = "recurring-villain"
    title = "Recurring Villain"

    def __init__(self, files: Files) -> None:
        self._content = Content(files)

    @cached_property
    def rules(self) -> Rules[State]:
        from narrator.games.recurring_villain import referee

        return referee.Referee(self._content)

    @cached_property
    def views(self) -> Views[State]:
        from narrator.games.recurring_villain.views import seat_view

        return seat_view.Views(self._content)

    @cached_property
    def story(self) -> Story[State]:
        from narrator.games.recurring_villain.prose import story

        return story.Story(self._content)

    @cached_property
    def aids(self) -> Aids[State]:
        from narrator.games.recurring_villain.cards import aids

        return aids.Aids(self._content)

    def check(self) -> None:
        self._content.check()


def build(files: Files) -> Game:
    return RecurringVillain(files)
