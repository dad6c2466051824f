"""What the players want kept out of the story."""

from typing import Literal

from narrator.core.data import Data


class StorySettings(Data):
    """The config file's `[story]` table."""

    graphic: Literal["mild", "standard", "full"] = "standard"
    avoid: tuple[str, ...] = ()  # topics, such as "spiders"


class Limits(StorySettings):
    """All that holds in a running game."""

    struck: tuple[str, ...] = ()  # sentences and notes that got the X-card
