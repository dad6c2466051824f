"""Passages to hold sentences against."""

from dataclasses import replace

from narrator.core.story import Facts, Passage

FACTS = Facts(
    player="Saito",
    living=("Saito", "Braugher", "Markham"),
    dead=("Costich",),
    absent=("Brace", "Johanesson", "zombie", "turret"),
    secrets=(("bribe",), ("markham", "smuggle"), ("human", "experiment")),
)


def changed(passage, **facts):
    return replace(passage, facts=replace(passage.facts, **facts))


QUIET = Passage(
    kind="scene",
    written="Snowmelt runs in ribbons along the kerb.",
    question="Saito, the avenue or the alleys?",
    brief=("The crew is in a laundry yard.", "Nothing blocks the way."),
    speaker="Braugher",
    voice="dry, impatient",
    facts=FACTS,
)
FAILED = replace(
    changed(QUIET, succeeded=False),
    kind="outcome",
    brief=("The crew is at a Company checkpoint.", "Saito fails to force the gate."),
    action="I jam my crowbar under the gate and heave",
    question="Saito, try the gate again or go around?",
)
PASSED = replace(
    changed(FAILED, succeeded=True),
    brief=("The crew is at a Company checkpoint.", "Saito forces the gate."),
    question="Saito, who goes through first?",
)
BATTLE = replace(
    changed(QUIET, succeeded=False, hurt=("Saito",), foes_standing=("serpent",)),
    kind="outcome",
    brief=("The crew is in a tram depot.", "Saito fights the serpent and is hurt."),
    action="I swing the fire axe at its head",
    question="Saito, stand or run?",
)
WON = replace(
    changed(BATTLE, succeeded=True, hurt=(), foes_standing=(), foes_beaten=("serpent",)),
    brief=("The crew is in a tram depot.", "Saito kills the serpent."),
)
DEATH = replace(
    changed(
        BATTLE,
        succeeded=None,
        hurt=("Markham",),
        died=("Markham",),
        dead=("Costich", "Markham"),
        living=("Saito", "Braugher"),
    ),
    kind="death",
    action="",
    brief=("The crew is in a tram depot.", "The serpent kills Markham."),
)
