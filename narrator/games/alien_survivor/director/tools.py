"""What a model may do now. `budget.py` holds it to that."""

from collections.abc import Iterator

from narrator.core.fiction import described, known_to
from narrator.core.moves import Help, Move
from narrator.core.text import listed
from narrator.core.tools import Tool, common_tools
from narrator.games.alien_survivor.director.budget import truth_allowed, way_out_allowed
from narrator.games.alien_survivor.director.next_move import prices
from narrator.games.alien_survivor.director.set_pieces import legal_foes
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.advancement import may_advance, unused_bullets
from narrator.games.alien_survivor.rules.approaches import fit_of
from narrator.games.alien_survivor.rules.roll_setup import why_no_help
from narrator.games.alien_survivor.rules.secrets import keeps_a_secret
from narrator.games.alien_survivor.rules.sheets import traits_of
from narrator.games.alien_survivor.state import Member, State

MOST_THREADS = 12
_STRENGTHS = {2: "weak", 3: "ordinary", 4: "dangerous", 5: "deadly"}


def tools(state: State, planned: Move | None) -> tuple[Tool, ...]:
    """`planned` is the program's own next move."""
    if not state.player or state.over:
        return ()
    match planned and planned.command:
        case do.PlaceObstacle() as plan if state.fate != "watching":
            return (_placing(state, plan),)
        case do.ImposeCondition() as plan if state.fate != "watching":
            return (_pricing(state, plan),)
        case None:
            return tuple(_between_moves(state, state.crew[state.player]))
    return ()


def _placing(state: State, plan: do.PlaceObstacle) -> Tool:
    content, kind = state.content, state.content.kinds[plan.kind]
    piece = content.pieces.get(plan.piece or "")
    threads = [entry for entry in state.fiction if entry.may_return][-MOST_THREADS:]
    options = {"recalls": [entry.name for entry in threads]} if threads else {}
    free = ["place", "scene", "question"]
    brief = [f"Kind of scene: {kind.name}. Ground: {content.map.grounds[state.scene.ground].name}."]
    if kind.routes:
        assert state.player
        player = state.crew[state.player]
        options["ways.approach"] = [way for way in content.approaches if fit_of(state, player, way)]
        free += ["ways", "foe_names" if kind.sides else "name"]
        brief += [
            f"A way past: {r.label}." for r in kind.routes.values() if r.label and not r.parley
        ]
    else:
        brief.append("Nothing threatens here. It is a place to get one's breath, and to talk.")
    if plan.foe:
        brief.append(_foes(state, plan))
    if piece and piece.reasonable:
        brief.append("These foes are not shooting yet, and can be talked to.")
    if piece:
        brief.append(
            f"A written scene of this kind, not to be copied: {piece.place}. {piece.scene}"
        )
    brief += [f"Open thread: {described(entry, state.names)}" for entry in threads]
    fixed = plan.model_dump(include={"kind", "piece", "foe", "difficulties"})
    return Tool(
        do.PlaceObstacle, options, tuple(free), needed=tuple(free), fixed=fixed, brief=tuple(brief)
    )


def _foes(state: State, plan: do.PlaceObstacle) -> str:
    kind, foes = state.content.kinds[plan.kind], state.content.foes
    others = (legal_foes(state, kind, plan.piece, n)[0] for n in range(1, len(kind.sides)))
    sorts = [foes[name] for name in (plan.foe or "", *others)]
    each = [
        f"a {sorts[n % len(sorts)].name} ({_STRENGTHS[level]})"
        for n, level in enumerate(plan.difficulties)
    ]
    means = "; ".join(f"a {foe.name} fights with {foe.counterattack}" for foe in sorts)
    return f"Foes, exactly these and in this order: {listed(each)}. Note that {means}."


def _pricing(state: State, plan: do.ImposeCondition) -> Tool:
    assert state.obstacle
    offered = prices(state, state.obstacle)
    return Tool(
        do.ImposeCondition,
        options={"condition": tuple(dict.fromkeys((plan.condition, *offered)))},
        free=("note",),
        needed=("note",),
        fixed={"character": plan.character},
        brief=(
            f"{state.name(plan.character)} gets through, at a price. The note has under 12 words.",
            *(f"{condition}, such as: {note}." for condition, note in offered.items()),
        ),
    )


def _between_moves(state: State, player: Member) -> Iterator[Tool]:
    seat = player.id
    rolling = state.waiting is not None and state.waiting.character == seat
    yield from common_tools(seat, known_to(state.fiction, seat, state.scene.number), rolling)
    if keeps_a_secret(state, player):
        about = "The player confesses their own secret aloud, in earnest. Call `say` after it."
        yield Tool(do.RevealSecret, seat=seat, about=about)
    if state.dying or state.fate == "undecided" or state.reserve_offered:
        return
    if state.waiting and state.waiting.character != seat:
        roller = state.name(state.waiting.character)
        if not why_no_help(state, player, state.waiting):
            about = f"The player lends {roller} a hand with the roll."
            yield Tool(Help, words="detail", seat=seat, about=about)
        about = f"The player keeps out of it, and lets {roller} roll."
        yield Tool(Help, fixed={"give": False}, seat=seat, alias="hold_back", about=about)
    if player.alive:
        yield from _rulings(state, player)
        yield from _with_the_crew(state, player)
    if may_advance(state, player):
        bullets = state.content.characters[seat].bullets
        unused = [bullets[place].text for place in unused_bullets(state, player)]
        about = "The player has really played up this part of their past. It earns an advance."
        yield Tool(do.CreditBullet, {"bullet": unused}, fixed={"character": seat}, about=about)
    if way_out_allowed(state):
        yield Tool(do.OfferWayOut)
    if truth_allowed(state):
        yield Tool(do.RevealTruth)


def _rulings(state: State, player: Member) -> Iterator[Tool]:
    traits, seat = traits_of(state, player), player.id
    usable = dict.fromkeys(tag for tags in traits.values() for tag in tags if not tags[tag])
    dice = {"trait": list(traits), "tags": list(usable), "approach": list(state.content.approaches)}
    if state.obstacle or state.duel:
        foes = [foe.id for foe in state.obstacle.standing] if state.obstacle else []
        options = dice | {"aim": ideas.AIMS} | ({"foe": foes} if len(foes) > 1 else {})
        brief = tuple(f"{foe}: {state.foe_name(foe)}" for foe in foes if len(foes) > 1)
        if ideas.IMPROVISE in state.scene.ideas:
            brief += ("This scene has given its edge. Only one that the crew holds can be used.",)
        free, needed = ("goal", "edge"), ("trait", "tags", "aim")
        yield Tool(do.Attempt, options, free, needed, "action", seat=seat, brief=brief)
        if state.obstacle and state.obstacle.way_out:
            yield Tool(do.Leave, seat=seat)
        return
    sides = dict.fromkeys(foe.side for foe in state.content.foes.values())
    terms = {
        "difficulty": (2, 3, 4, 5),
        "risk": ideas.risks(state),
        "bears": (*sides, ideas.HURDLE),
    }
    needed = ("trait", "tags", "difficulty")
    yield Tool(do.Scheme, dice | terms, ("goal",), needed, "action", seat=seat)
    if crew := [m.id for m in state.living if m is not player and not m.revealed]:
        pressed = dice | {"character": crew}
        if ideas.may_press(state):
            yield Tool(do.Press, pressed, (), ("trait", "tags"), "action", seat=seat)
    if state.terms.zone and not (state.aboard or state.scene.scouted):
        about = "The player scouts the way ahead. Then `attempt` sets up the roll."
        yield Tool(do.Scout, seat=seat, about=about)


def _with_the_crew(state: State, player: Member) -> Iterator[Tool]:
    seat = player.id
    if not (crew := [member.id for member in state.living if member is not player]):
        return
    yield Tool(do.Favour, {"to": crew}, ("lead", "thing", "offer"), words="text", seat=seat)
    about = "The player attacks a crewmate, or throws them to the foe."
    yield Tool(do.Attack, {"target": crew}, seat=seat, about=about)
    if state.obstacle:
        about = (
            "The player calls on this crewmate, living or dead, for help. Set the roll up first."
        )
        anyone = [other for other in state.crew if other != seat]
        yield Tool(do.AskHelp, {"of": anyone}, needed=("of",), seat=seat, about=about)
        yield Tool(do.HandOver, {"to": crew}, words="text", seat=seat)
