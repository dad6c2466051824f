"""The shapes of the prose TOML. Each file is read when first needed."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.games.alien_survivor.place_names import GOAL, Ground

Pool = tuple[str, ...]  # ways of saying one thing
Needed = Annotated[Pool, Field(min_length=1)]


class BulletProse(Data):
    question: str = ""  # put to the bullet point's owner
    scenes: Pool = ()  # the owner talks about it; then a flashback


class Voice(Data):
    manner: str = ""
    about: str = ""
    carries: str = ""  # ends "You have ..."
    helps: Pool = ()
    holds_back: Pool = ()
    steps_in: Pool = ()
    hurt: Pool = ()
    failing: Pool = ()
    in_danger: Pool = ()
    at_ease: Pool = ()
    looks_on: Pool = ()  # at a deed of the player's
    mourns: Pool = ()
    haunts: Pool = ()
    death: str = ""
    last_words: str = ""
    confession: str = ""
    escape: str = ""
    replies: dict[str, Pool] = Field(default_factory=dict)  # by topic
    bullets: tuple[BulletProse, ...] = ()  # in the order of the sheet

    def bullet(self, place: int) -> BulletProse:
        return self.bullets[place] if place < len(self.bullets) else BulletProse()


class FoeProse(Data):
    far: bool = False  # it shoots
    about: str = ""
    glimpses: Pool = ()  # "a horned leaper with glass teeth"
    nouns: Pool = ()  # for a second mention: "the snake"
    arrives: Pool = ()
    arrives_indoors: Pool = ()
    weakened: Pool = ()
    beaten: Pool = ()
    grazes: Pool = ()
    wounds: Pool = ()
    mauls: Pool = ()
    kills: Pool = ()
    looms: Pool = ()

    def blows(self, damage: int) -> Pool:
        return (self.grazes, self.wounds, self.mauls)[min(max(damage, 1), 3) - 1]


class Attempt(Data):
    approaches: tuple[str, ...] = ()
    indirect: bool = False  # it deals no blow, so the telling must say how the foe came to harm
    works: Pool = ()
    works_far: Pool = ()
    close: Pool = ()
    far: Pool = ()
    hurdle: Pool = ()


class Beats(Data):
    recalls_fear: Needed
    recalls_hope: Needed
    another: Needed
    several: Needed
    also: Needed
    caught: Needed
    pursued: Needed
    untouched: Needed
    intercepted: Needed
    dashed: Needed
    scouted: Needed
    unscouted: Needed
    passed: Needed
    failed: Needed
    pushed: Needed
    around: Needed
    left: Needed
    way_out: Needed
    abandoned: Needed
    followed: Needed
    rash: Needed
    stepped_in: Needed
    rested: Needed
    flashback: Needed
    overseen: Needed
    confided: Needed
    confessing: Needed
    confessing_late: Needed
    no_more_talk: Needed
    deed: Needed
    found: Needed
    found_nothing: Needed
    bodiless: Pool = ()
    unheard: Needed
    duel: Needed
    struck: Needed
    blast: Needed
    head: Needed
    joined: Needed
    declined: Needed
    ghost: Needed
    taken_over: Needed
    bereft: Needed
    promised: Needed


class Questions(Data):
    threatened: Needed
    watching: Needed
    backing: Needed
    lethal: Needed
    haunting: Needed
    sparing: Needed
    obstacle: Needed
    failed: Needed
    way_out: Needed
    onward: Needed
    deeper: Needed
    drifting: Needed
    stuck: Needed
    shaking_off: Needed
    scouting: Needed
    leap: Needed
    rest: Needed
    talk: Needed
    advance: Needed
    dying: Needed
    fate: Needed
    reserve: Needed
    duel: Needed


class Credits(Data):
    chosen: Needed
    backed: Needed
    haunted: Needed
    backed_nobody: Needed
    hidden: Needed
    promise: Needed
    item: Needed
    name: Pool = ()
    hope: Pool = ()
    head: Needed


class Asking(Data):
    """Words that show what a question about the scene is after."""

    health: tuple[str, ...]
    own_secret: tuple[str, ...]
    oneself: tuple[str, ...]
    hidden: tuple[str, ...]
    crew: tuple[str, ...]
    foes: tuple[str, ...]
    carried: tuple[str, ...]
    way: tuple[str, ...]
    hour: tuple[str, ...]
    known: tuple[str, ...]
    recalled: tuple[str, ...]
    props: tuple[str, ...]
    way_round: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    sight: tuple[str, ...] = ()
    sound: tuple[str, ...] = ()
    smell: tuple[str, ...] = ()
    it: tuple[str, ...] = ()  # the foe, while one stands


class Deed(Data):
    cues: tuple[str, ...]
    results: Pool = ()
    sense: Literal["", "sight", "sound", "smell"] = ""  # adds what the ground offers it


class Echo(Data):
    searches: tuple[str, ...]


class Telling(Data):
    """What suits any setting."""

    anyone: Voice
    any_foe: FoeProse
    topics: dict[str, tuple[str, ...]]
    asking: Asking
    echo: Echo
    deeds: dict[str, Deed] = Field(default_factory=dict)
    threats: dict[str, Pool]
    motives: dict[str, str]
    cleared: dict[str, Pool]  # by condition
    beats: Beats
    questions: Questions
    ending: Credits


class AimProse(Data):
    cues: tuple[str, ...] = ()
    worn: Needed
    beaten: Needed


class SchemeProse(Data):
    approach: str = ""
    cues: tuple[str, ...]


class IdeasTold(Data):
    prepared: Needed
    botched: Needed
    silent: Needed
    clean: Needed
    obliges: Needed
    declines: Needed
    outside: str
    blow_taken: Needed
    keepsake: Needed
    met: Needed


class Ideas(Data):
    aims: dict[str, AimProse] = Field(default_factory=dict)
    schemes: dict[str, SchemeProse] = Field(default_factory=dict)  # by the edge that each earns
    told: IdeasTold


class Hour(Data):
    light: str = ""
    turns: Pool = ()
    details: Pool = ()


class GroundProse(Data):
    name: str = ""
    indoors: bool = False
    floor: str = "ground"
    props: Pool = ()
    senses: Pool = ()
    sounds: Pool = ()
    smells: Pool = ()
    scenes: Pool = ()


class Arrivals(Data):
    astray: Pool = ()
    tunnel: Pool = ()
    vehicle: Pool = ()
    revisit: Pool = ()
    boarding: Pool = ()
    rest: Pool = ()
    reserve: Pool = ()
    overheard: Pool = ()  # how the truth is found indoors


class Ending(Data):
    far: Pool = ()
    aboard: Pool = ()
    escape: Pool = ()
    nobody: Pool = ()


class Setting(Data):
    standalone: bool = False  # none of the built-in setting is used
    title: str = "The beginning"
    setting: str = ""  # where and when, in a sentence or two, for a model
    goal: str = GOAL
    opening: tuple[str, ...] = ()  # paragraphs
    introduction: Pool = ("You are {name}, the {thing}. With you: {words}.",)
    read_aloud: tuple[str, ...] = ()
    caution: str = ""
    hours: dict[str, Hour] = Field(default_factory=dict)
    grounds: dict[Ground, GroundProse] = Field(default_factory=dict)
    arrivals: Arrivals = Arrivals()
    finds: dict[str, Pool] = Field(default_factory=dict)  # by stage of the truth
    ending: Ending = Ending()


class Prose:
    def __init__(self, files: Files) -> None:
        self.files = files

    @cached_property
    def telling(self) -> Telling:
        return validated(self.files, "telling", Telling)

    @cached_property
    def setting(self) -> Setting:
        return validated(self.files, "story", Setting)

    @cached_property
    def voices(self) -> dict[str, Voice]:
        written = validated(self.files, "voices", dict[str, Voice])
        return {seat.lower(): voice for seat, voice in written.items()}

    @cached_property
    def bestiary(self) -> dict[str, FoeProse]:
        return validated(self.files, "bestiary", dict[str, FoeProse])

    @cached_property
    def attempts(self) -> dict[str, Attempt]:
        return validated(self.files, "attempts", dict[str, Attempt])

    @cached_property
    def ideas(self) -> Ideas:
        return validated(self.files, "ideas", Ideas)

    def voice(self, seat: str) -> Voice:
        return self.voices.get(seat) or Voice()

    def foe(self, kind: str | None) -> FoeProse:
        return self.bestiary.get(kind or "") or FoeProse()

    def ground(self, ground: Ground) -> GroundProse:
        return self.setting.grounds.get(ground) or GroundProse()
