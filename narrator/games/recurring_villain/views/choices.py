"""The numbered choices of each seat, with their odds."""

from collections.abc import Iterator
from dataclasses import replace

from narrator.core.fiction import known_to, of_kind
from narrator.core.moves import Cancel, Command, Move, Propose, Roll
from narrator.core.phrasing import percent
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import counted, listed
from narrator.core.view import Choice
from narrator.english.templates import filled
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.director import leads, tactics
from narrator.games.recurring_villain.rules import odds, sheet
from narrator.games.recurring_villain.rules.commands import (
    Buy,
    EndScene,
    OpenScene,
    Resolve,
    UseEdge,
)
from narrator.games.recurring_villain.state import Contest, Fighter, State


def chances(state: State, contest: Contest) -> str:
    chance = percent(odds.contest_odds(state, contest).wound)
    return f"{chance} to wound" if contest.stance == "attack" else f"{chance} risk of a Wound"


def awaited(state: State) -> Fighter | None:
    if pending := state.waiting or state.threat:
        return state.fighters[pending.hero]
    return sheet.yet_to_attack(state)[0] if sheet.heroes_attack(state.round) else None


def choices(content: Content, state: State, seat: Seat) -> list[Choice]:
    leading = seat == (state.player.id if state.mode == "solo" else NARRATOR)
    if state.ending or (state.mode == "dice" and not state.waiting):
        return []
    if not state.round and not state.waiting:
        return list(_leads(content, state, seat)) if leading else []
    hero = awaited(state) if seat == NARRATOR and leading else state.fighters.get(seat)
    found = _own(state, hero) if hero and hero.side == "hero" else []
    if leading and state.round and not state.waiting:
        found = _with_round(state, seat, found)
    return found


def _own(state: State, hero: Fighter) -> list[Choice]:
    if state.waiting:
        return list(_waiting(state, hero, state.waiting)) if state.waiting.hero == hero.id else []
    if state.threat:
        return (
            list(_defenses(state, hero, state.threat.foe)) if state.threat.hero == hero.id else []
        )
    return list(_attacks(state, hero)) if hero in sheet.yet_to_attack(state) else []


def _with_round(state: State, seat: Seat, own: list[Choice]) -> list[Choice]:
    left = len(sheet.yet_to_attack(state))
    hint = f"{counted(left, 'attack')}, best traits first, nothing bought"
    resolve = Choice("Resolve the whole round", (Move(seat, Resolve()),), hint, ("resolve",))
    if state.mode == "table":
        return [*own, resolve, Choice("End the scene", (Move(seat, EndScene()),))]
    if state.threat and left > 1:
        return [*own, resolve] if state.physical_dice else [resolve, *own]
    return own


def _leads(content: Content, state: State, seat: Seat) -> Iterator[Choice]:
    for key in leads.leads(content, state):
        place = content.places[key]
        cues = tuple(word for word in place.name.lower().split() if len(word) > 3)
        hint = filled(place.lead, {"villain": state.villain.name}, capitals=True)
        yield Choice(f"Go to {place.name}", (Move(seat, OpenScene(place=key)),), hint, cues)


def _moves(hero: Fighter, *commands: Command) -> tuple[Move, ...]:
    return tuple(Move(hero.id, command) for command in commands)


def _gather(state: State, hero: Fighter, contest: Contest, *buys: Buy) -> tuple[Move, ...]:
    """The odds are in the choice, so it rolls at once unless the player holds the dice."""
    return _moves(hero, *buys, request_for(contest), *([] if state.physical_dice else [Roll()]))


def _hint(state: State, contest: Contest) -> str:
    return f"{odds.hands(state, contest)[0].after(contest.ties)}, {chances(state, contest)}"


def _bought_hint(state: State, contest: Contest, after: Fighter) -> str:
    hero = state.fighters[contest.hero]
    spent = (
        f"{stat.title()} {hero.stat(stat)} to {after.stat(stat)}"
        for stat in sheet.STAT_OF.values()
        if hero.stat(stat) != after.stat(stat)
    )
    without = percent(odds.contest_odds(state, contest).wound)
    return f"{_hint(state.with_fighters(after), contest)} (from {without}); {listed([*spent])}"


def _purchase(plan: tactics.Plan) -> str:
    return "Buy " + listed([f"{counted(buy.ranks, 'rank')} of {buy.trait}" for buy in plan.buys])


def _attacks(state: State, hero: Fighter) -> Iterator[Choice]:
    first, *others = state.foes
    best = tactics.plan_attack(state, hero, first)
    yield _attack(state, hero, first, best)
    for trait in hero.ready("attack"):
        if best.buys or trait.name != best.trait:
            yield _attack(state, hero, first, tactics.Plan(trait.name, (), hero, 0))
    for foe in others:
        yield _attack(state, hero, foe, tactics.plan_attack(state, hero, foe))


def _attack(state: State, hero: Fighter, foe: Fighter, plan: tactics.Plan) -> Choice:
    contest = Contest(hero.id, "attack", plan.trait, foe.id)
    moves = _gather(state, hero, contest, *plan.buys)
    if not plan.buys:
        label = f"Attack {foe.name} with {plan.trait or 'no trait'}"
        return Choice(_by(state, hero, label), moves, _hint(state, contest))
    label = f"{_purchase(plan)} and attack {foe.name}"
    if plan.buys[0].trait != plan.trait:  # bought for the lower target that less Defense gives
        using = plan.trait or "no trait"
        label = f"{_purchase(plan)} for later, and attack {foe.name} with {using}"
    return Choice(_by(state, hero, label), moves, _bought_hint(state, contest, plan.after))


def _by(state: State, hero: Fighter, label: str) -> str:
    return f"{hero.name}: {label}" if state.mode == "table" else label


def _defenses(state: State, hero: Fighter, foe: str) -> Iterator[Choice]:
    ready = sorted(hero.ready("defend"), key=lambda trait: -trait.rank)
    names: list[str | None] = [trait.name for trait in ready]
    for name in names or [None]:
        contest = Contest(hero.id, "defend", name, foe)
        label = _by(state, hero, f"Defend with {name or 'no trait'}")
        yield Choice(label, _gather(state, hero, contest), _hint(state, contest))
    if ready and sheet.ranks_affordable(hero, ready[0], "offense"):
        name = ready[0].name
        contest = Contest(hero.id, "defend", name, foe)
        yield Choice(
            _by(state, hero, f"Buy 1 rank of {name} and defend"),
            _gather(state, hero, contest, Buy(trait=name, pay="offense")),
            _bought_hint(state, contest, sheet.buy_ranks(hero, name, "offense", 1)),
        )


def _waiting(state: State, hero: Fighter, contest: Contest) -> Iterator[Choice]:
    offered: tuple[Buy, ...] = ()
    if contest.stance == "attack" and state.mode != "dice" and not contest.ties:
        plans = tactics.plans_with(state, hero, contest.trait, state.fighters[contest.foe])
        if (plan := tactics.cheapest([*plans])).buys:
            hint = _bought_hint(state, contest, plan.after)
            yield Choice(_purchase(plan), _moves(hero, *plan.buys), hint)
            offered = plan.buys
    yield Choice("Roll", _moves(hero, Roll()), _hint(state, contest))
    if contest.ties:
        return
    for edge in (
        () if contest.edge else of_kind(known_to(state.fiction, hero.id, state.scene), "edge")
    ):
        hint = _hint(state, replace(contest, edge=edge.name))
        yield Choice(f"Use the edge: {edge.name}", _moves(hero, UseEdge(name=edge.name)), hint)
    # Paying with the stat that is rolled would only swap one die for another.
    pay = sheet.STAT_OF[sheet.OPPOSITE[contest.stance]]
    if (trait := hero.trait(contest.trait)) and sheet.ranks_affordable(hero, trait, pay):
        hint = _bought_hint(state, contest, sheet.buy_ranks(hero, trait.name, pay, 1))
        if (buy := (Buy(trait=trait.name, pay=pay),)) != offered:
            yield Choice(f"Buy 1 rank of {trait.name}", _moves(hero, *buy), hint)
    for other in hero.ready(contest.stance):
        if other != trait:
            amended = replace(contest, trait=other.name)
            moves = _moves(hero, request_for(amended))
            yield Choice(f"Use {other.name} instead", moves, _hint(state, amended))
    yield Choice("Cancel", _moves(hero, Cancel()))


def request_for(contest: Contest) -> Propose:
    return Propose(
        stance=contest.stance, trait=contest.trait, foe=contest.foe, action=contest.action
    )
