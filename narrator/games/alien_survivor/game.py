"""Alien Survivor. Each part is imported and built on first use, which keeps launch quick."""

from functools import cached_property
from typing import Any

from narrator.core.game import Aids, Files, Game, Rules, Story, Views
from narrator.games.alien_survivor.content import Content


class AlienSurvivor:
    id = "alien-survivor"

    def __init__(self, files: Files) -> None:
        self._files = files
        self._content = Content(files)

    @property
    def title(self) -> str:
        names = self._content.map
        return names.scenario if names.standalone and names.scenario else "Alien Survivor"

    @cached_property
    def rules(self) -> Rules[Any]:
        from narrator.games.alien_survivor.referee import Referee

        return Referee(self._content)

    @cached_property
    def views(self) -> Views[Any]:
        from narrator.games.alien_survivor.views.seat_view import AlienViews

        return AlienViews()

    @cached_property
    def story(self) -> Story[Any]:
        from narrator.games.alien_survivor.prose.story import AlienStory

        return AlienStory(self._files, self._content)

    @cached_property
    def aids(self) -> Aids[Any]:
        from narrator.games.alien_survivor.cards.aids import AlienAids

        return AlienAids(self._files, self._content)

    def check(self) -> None:
        from narrator.games.alien_survivor.cards.aids import AlienAids
        from narrator.games.alien_survivor.content_checks import check_content
        from narrator.games.alien_survivor.prose.story import AlienStory

        check_content(self._content)
        AlienStory(self._files, self._content).check()
        AlienAids(self._files, self._content).check()


def build(files: Files) -> Game:
    return AlienSurvivor(files)
