"""What the solo player knows at one moment. A model is briefed from this and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from narrator.core.fiction import Fiction

Giveaways = tuple[tuple[str, ...], ...]  # a text with every word of one group tells a secret


@dataclass(frozen=True, slots=True)
class Speaker:
    """Someone who is here and can talk."""

    id: str  # a character's id, or else the name
    name: str
    about: str = ""
    manner: str = ""
    wants: str = ""
    state: str = ""  # wounds, and where they stand with the player
    carries: str = ""
    shares: str = ""  # what they and the player both know of the player's secret
    uneasy: str = ""  # the subject that they avoid, in place of a secret of their own
    crew: bool = False


@dataclass(frozen=True, slots=True)
class Situation:
    scene: int
    place: str
    description: str
    now: str  # what stands in the way, or what has become of it
    player: Speaker
    danger: bool = False
    fight: bool = False  # the danger is a foe, and no hurdle
    setting: str = ""  # a scenario's own, in place of the prompts'
    props: tuple[str, ...] = ()
    secret: str = ""  # the player's own, while it is kept
    cast: tuple[Speaker, ...] = ()
    dead: tuple[str, ...] = ()
    known: tuple[str, ...] = ()  # sentences: the way, the foes, the truth so far
    fiction: Fiction = ()
    names: Mapping[str, str] = field(default_factory=dict)  # of the characters, by id
    # For the checks alone. No request holds these.
    hidden: Giveaways = ()
    own: Giveaways = ()  # of the player's secret
