"""Which panels each page has, and where. A panel's HTML is `templates/regions/NAME.html`."""

from typing import Literal, NamedTuple

from narrator.web.room import Page


class Panel(NamedTuple):
    name: str
    title: str  # for a screen reader
    column: Literal["left", "centre", "right", "dock"]  # on a wide screen
    tab: str = ""  # on a phone, which opens on the first; the dock shows under every tab


PANELS: dict[Page, tuple[Panel, ...]] = {
    "solo": (
        Panel("story", "The story", "centre", "Story"),
        Panel("ending", "The ending", "centre", "Story"),
        Panel("sheet", "Your sheet", "right", "Sheet"),
        Panel("journal", "Journal", "right", "Journal"),
        Panel("builder", "Dice builder", "right", "Sheet"),
        Panel("map", "Map", "left", "Map"),
        Panel("foes", "Foes", "left", "Crew"),
        Panel("crew", "Characters", "left", "Crew"),
        Panel("notes", "Notes", "left", "Journal"),
        Panel("question", "The question", "dock"),
        Panel("waiting", "The waiting roll", "dock"),
        Panel("tips", "Tips", "dock"),
        Panel("choices", "Choices", "dock"),
    ),
    "player": (
        Panel("ending", "The ending", "centre", "Roll"),
        Panel("story", "The story", "centre", "Story"),
        Panel("sheet", "Your sheet", "right", "Sheet"),
        Panel("journal", "Journal", "right", "Sheet"),
        Panel("builder", "Dice builder", "right", "Roll"),
        Panel("tips", "Tips", "centre", "Roll"),
        Panel("foes", "Foes", "left", "Crew"),
        Panel("crew", "Characters", "left", "Crew"),
        Panel("map", "Map", "left", "Map"),
        Panel("notes", "Notes", "left", "Crew"),
        Panel("dice", "Last roll", "dock"),
        Panel("question", "The question", "dock"),
        Panel("waiting", "The waiting roll", "dock"),
        Panel("choices", "Choices", "dock"),
    ),
    "narrator": (
        Panel("story", "The story", "centre", "Story"),
        Panel("ending", "The ending", "centre", "Story"),
        Panel("rulings", "Rulings", "right", "Add"),
        Panel("card", "Improv cards", "right", "Ideas"),
        Panel("journal", "Journal", "right", "Add"),
        Panel("oracle", "Oracle", "right", "Ideas"),
        Panel("advice", "Advice", "right", "Ideas"),
        Panel("foes", "Foes", "left", "Crew"),
        Panel("crew", "Characters", "left", "Crew"),
        Panel("map", "Map", "left", "Map"),
        Panel("notes", "Notes", "right", "Add"),
        Panel("question", "The question", "dock"),
        Panel("waiting", "The waiting roll", "dock"),
        Panel("choices", "Choices", "dock"),
    ),
    "table": (
        Panel("ending", "The ending", "centre"),
        Panel("map", "Map", "left"),
        Panel("waiting", "The waiting roll", "right"),
        Panel("dice", "Last roll", "right"),
        Panel("foes", "Foes", "right"),
        Panel("notes", "Notes", "right"),
        Panel("story", "The story", "centre"),
        Panel("tips", "Tips", "right"),
        Panel("crew", "Characters", "centre"),
    ),
}
SURROUNDS = ("status", "tools", "vitals", "terms", "voice")  # on every page of a game
