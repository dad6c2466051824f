"""What a scenario calls its goal and its places: map.toml, filled in from story.toml."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import ConfigDict, Field

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.core.phrasing import capital

Ground = Literal["streets", "thoroughfare", "warren", "compound", "lab", "ship"]
GOAL = "the way out"


class GroundNames(Data):
    name: str = ""
    way: str = ""  # ends "Go north, ..."
    glyph: str = Field("", pattern=r"^[!-~]?$")


class MapFile(Data):
    title: str = "The map"
    area: str = "On the way"
    edge: str = "impassable"  # ends "The way north is ..."
    destination: str = "{goal}"
    inside: str = "at {goal}"
    deeper: str = "Press on"
    grounds: dict[Ground, GroundNames] = Field(default_factory=dict)


class _Named(Data):
    model_config = ConfigDict(extra="ignore")
    name: str = ""


class _StoryFile(Data):
    """The part of story.toml that the rules and the views need."""

    model_config = ConfigDict(extra="ignore")
    standalone: bool = False
    title: str = ""
    goal: str = GOAL
    grounds: dict[Ground, _Named] = Field(default_factory=dict)


@dataclass(frozen=True)
class Geography:
    standalone: bool
    scenario: str  # its title
    goal: str
    title: str
    area: str
    edge: str
    destination: str
    inside: str
    deeper: str
    grounds: dict[Ground, GroundNames]


def geography(files: Files) -> Geography:
    story, written = validated(files, "story", _StoryFile), validated(files, "map", MapFile)

    def filled(text: str) -> str:
        return text.replace("{goal}", story.goal)

    def names(ground: Ground) -> GroundNames:
        own = written.grounds.get(ground, GroundNames())
        told = story.grounds.get(ground, _Named()).name
        name = filled(own.name or told or (story.goal if ground == "ship" else ground))
        lower = name[:1].lower() + name[1:]
        ways = {"ship": "to {goal}", "compound": f"back to {lower}"}
        glyph = {"compound": "*", "lab": "?", "ship": "$"}.get(ground, "")
        way = filled(own.way or ways.get(ground, f"through {lower}"))
        return GroundNames(name=capital(name), way=way, glyph=own.glyph or glyph)

    texts = {key: filled(text) for key, text in written if isinstance(text, str)}
    grounds = {ground: names(ground) for ground in get_args(Ground)}
    return Geography(story.standalone, story.title, story.goal, grounds=grounds, **texts)
