"""The `[story]` table: what the players want kept out of the narration."""

from typing import Literal

from narrator.core.data import Data


class StorySettings(Data):
    graphic: Literal["mild", "standard", "full"] = "standard"
    # Topics, such as "spiders". Text that got the X-card goes here too, as it was shown.
    avoid: tuple[str, ...] = ()
