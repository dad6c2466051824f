"""The rules in a line each: those that matter at this moment, and the short guide."""

from collections.abc import Iterator

from narrator.core.seats import NARRATOR, Seat
from narrator.core.view import Guide
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.refresh import may_refresh
from narrator.games.alien_survivor.rules.sheets import locked_tags
from narrator.games.alien_survivor.state import FULL_POOL, State
from narrator.games.alien_survivor.views.table_vocabulary import table_phrases

DICE = "A roll is 1 die, +1 for a trait, +1 for each tag that fits. Even faces (2, 4, 6) are hits."
BATTLE = "Each hit wears a foe's Difficulty down. Each hit short of it costs the roller 1 Health."
HURDLE = "Hits must reach the Difficulty. Outside a fight, failing costs no Health but has a price."
POOL = "Pool dice stay spent, pass or fail. Only a rest brings them back."
HELP = "A helper gives one pool die and risks no harm. It comes back if the roll falls short."
WOUNDS = "Nothing heals. At 0 Health a character dies, and only the last one alive gets away."
CONDITION = "A condition takes no dice away, but makes trouble until a roll shakes it off."
REST = f"A rest refills pools to {FULL_POOL}, once here. Talking about your past earns an advance."
ADVANCE = "An advance unlocks a tag for good: one more die whenever it fits."
ROUTE = "Each square is a new scene, and most hold trouble. A longer way means more of it."
GHOST = "The dead play on: give a die to anyone's roll, and so help to pick who survives."
SECRET = "Telling your secret earns an advance and a die, but then everyone knows."
EDGE = "An edge is used up on one roll that it fits, and lowers the Difficulty by 1."
IDEAS = "The choices are only suggestions. Try your own idea, ask about the scene, or talk."


def lessons(state: State, seat: Seat) -> tuple[str, ...]:
    return () if state.over or not state.scene.number else tuple(_that_matter(state, seat))


def _that_matter(state: State, seat: Seat) -> Iterator[str]:
    me, obstacle, waiting = state.crew.get(seat), state.obstacle, state.waiting
    concerned = [me] if me else state.living
    if me and not me.alive and not me.dying:
        yield GHOST
    if obstacle or waiting:
        yield DICE
    if obstacle:
        hurts = is_battle(state, obstacle) or state.route(obstacle).test == "dash"
        yield BATTLE if hurts else HURDLE
    if waiting:
        yield HELP if me and waiting.character != seat else POOL
    if any(entry.kind == "edge" and not entry.audience for entry in state.fiction):
        yield EDGE
    if any(member.alive and state.wounded(member.id) for member in concerned):
        yield WOUNDS
    if any(member.alive and member.conditions for member in concerned):
        yield CONDITION
    if any(member.advances for member in concerned):
        yield ADVANCE
    if not (obstacle or waiting or state.dying):
        yield from _between_rolls(state, seat)


def _between_rolls(state: State, seat: Seat) -> Iterator[str]:
    me = state.crew.get(seat)
    if may_refresh(state):
        yield REST
    elif me and state.scene.refreshed and state.terms.secrets and not me.revealed:
        yield SECRET
    elif me and state.solo:
        yield from (ROUTE, IDEAS)


def guide(state: State, seat: Seat) -> Guide:
    aim = "Get the crew through alive, for as long as you can. In the end only one escapes."
    if state.solo:
        acting = "Say what you do, in your own words, or pick a choice. The odds come first."
    elif seat == NARRATOR:
        acting = "You tell the story and say what is in the way. The dice and books are kept here."
    else:
        acting = "Tell the narrator what you do, then pick the trait and tags that fit it."
    terms = {
        "Health": "What a character can take. Only fights cost it, nothing heals, and 0 is death.",
        "Pool": f"Spare dice, to add to a roll or to help a friend. {POOL}",
        "Difficulty": "Hits that a roll needs. Each hit lowers a foe's, and at 0 it is beaten.",
        "Edge": f"Something prepared or learned. {EDGE}",
        "Threatened": "A foe is going for them, so they roll next unless someone steps in.",
        "Advance to spend": ADVANCE,
        "Dying": "At 0 Health, with one last choice to make.",
        "Dead": GHOST,
        **{kind.name: kind.effect for kind in state.content.conditions.values()},
    }
    steps = (aim, acting, DICE, BATTLE, HURDLE, f"{POOL} {HELP}", GHOST)
    return Guide(steps, tuple(terms.items()), tuple(_examples(state, seat)))


def _examples(state: State, seat: Seat) -> Iterator[str]:
    """At a table the phrases are rulings, which are the narrator's to make."""
    if not (state.solo or seat == NARRATOR):
        return
    other = next((m for m in state.living if m.id != seat), next(iter(state.crew.values())))
    tag = next((tag for _, tag in locked_tags(state, other)), "")
    strangers = [sheet.name for s, sheet in state.content.characters.items() if s not in state.crew]
    idle = [] if state.terms.zone else ["go", "scout"]
    idle += [] if state.terms.secrets else ["reveal_secret"]
    for phrase in state.content.phrases.solo.values() if state.solo else table_phrases(state):
        named = any(name in phrase.example for name in strangers)
        if phrase.example and not named and phrase.command.get("type") not in idle:
            yield phrase.example.replace("NAME", state.name(other.id)).replace("TAG", tag)
