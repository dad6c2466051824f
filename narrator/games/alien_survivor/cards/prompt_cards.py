"""Every kind of card that is not a place."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from narrator.core.aids import Card
from narrator.core.fiction import LONGEST_NOTE
from narrator.core.moves import Move
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.games.alien_survivor.cards.card_foes import foe_words, pick_difficulties, pick_foe
from narrator.games.alien_survivor.cards.deal import Deal, Prompt
from narrator.games.alien_survivor.prose.templates import Cast, addressed, fill, mild

Written = TypeVar("Written", bound=Prompt)
SHAKING_OFF = 3  # the guide's difficulty when in doubt


def _prompts(deal: Deal, prompts: Mapping[str, Written]) -> Iterator[Written]:
    return deal.rounds(list(prompts.values()), lambda each: f"{each.text} {each.question}")


def _lines(deal: Deal, lines: tuple[str, ...]) -> Iterator[str]:
    return deal.rounds(lines, str)


def _card(kind: str, prompt: Prompt, cast: Cast, moves: tuple[Move, ...] = ()) -> Card:
    return Card(kind, mild(fill(prompt.text, cast)), addressed(prompt.question, cast), (), moves)


def _foe(deal: Deal, side: str) -> tuple[str, int] | None:
    """A foe of that side, and a difficulty in its range."""
    kinds = (kind for kind in deal.box.content.kinds.values() if kind.sides == (side,))
    kind = next(kinds, None)
    return (pick_foe(deal, side), pick_difficulties(deal, kind)[0]) if kind else None


def alien_cards(deal: Deal) -> Iterator[Card]:
    box, habits = deal.box, deal.box.parts.habits
    for habit, question in zip(
        _lines(deal, habits.lines), _lines(deal, habits.questions), strict=False
    ):
        if not (picked := _foe(deal, "alien")):
            return
        kind, level = picked
        foe, prose = box.content.foes[kind], box.prose.foe(kind)
        arrivals = prose.arrives_indoors if "ship" in deal.grounds else ()
        arrives = deal.chance.choice(arrivals or prose.arrives or box.prose.telling.any_foe.arrives)
        strikes = f" Counterattack: {foe.counterattack}." if foe.counterattack else ""
        image = mild(fill(arrives, Cast(foe=f"the {foe.name}")))
        text = f"{image} {habit} Difficulty {level}.{strikes}"
        moves = deal.accepting("add_foes", foe=kind, difficulty=level)
        yield Card("alien", text, question, (level,), moves, about=foe_words(deal, kind))


def militia_cards(deal: Deal) -> Iterator[Card]:
    fighters, parley = deal.box.parts.militia, deal.box.parts.steering.parley
    if deal.asks_for(parley) or deal.rules_out(parley):
        suited = {k: f for k, f in fighters.items() if f.reasonable == deal.asks_for(parley)}
        fighters = suited or fighters
    for fighter in _prompts(deal, fighters):
        if not (picked := _foe(deal, "militia")):
            return
        kind, level = picked
        stance = "Will listen" if fighter.reasonable else "Past reasoning with"
        text = f"{fighter.text} {stance}; in battle, difficulty {level}."
        own = {"name": fighter.name[:60], "note": fighter.text[:200]}
        moves = deal.accepting("add_foes", foe=kind, difficulty=level, **own)
        about = f"{foe_words(deal, kind)} {' '.join(parley) * fighter.reasonable}"
        yield Card("militia", text, fighter.question, (level,), moves, about=about)


def person_cards(deal: Deal) -> Iterator[Card]:
    for person in _prompts(deal, deal.box.parts.people):
        fields = {"kind": "person", "name": person.name, "note": person.text[:LONGEST_NOTE]}
        moves = deal.accepting("record", **fields) if person.name else ()
        yield Card("person", person.text, person.question, (), moves)


def detail_cards(deal: Deal) -> Iterator[Card]:
    box = deal.box
    grounds = deal.grounds or ["streets", "thoroughfare", "warren"]
    details = [sense for ground in grounds for sense in box.prose.ground(ground).senses]
    if not any(box.prose.ground(ground).indoors for ground in grounds):
        hours = box.prose.setting.hours
        named = [hour for name, hour in hours.items() if deal.asks_for([name])]
        details = [line for hour in named for line in hour.details] or [
            *details,
            *box.parts.details,
        ]
    questions = _lines(deal, box.parts.prompts.detail)
    cues = box.parts.steering.grounds
    about = " ".join(
        [*box.prose.setting.hours, *(c for g in deal.grounds for c in cues.get(g, ()))]
    )
    for detail in _lines(deal, tuple(details) or box.parts.details):
        yield Card("detail", mild(fill(detail, Cast())), next(questions), about=about)


def question_cards(deal: Deal) -> Iterator[Card]:
    for prompt in _prompts(deal, deal.box.parts.questions):
        if deal.state or deal.named:
            yield _card("question", prompt, deal.cast(*deal.two()))
        else:
            yield Card("question", prompt.text, prompt.question)


def condition_cards(deal: Deal) -> Iterator[Card]:
    conditions, state = deal.box.content.conditions, deal.state
    named = [name for name, each in conditions.items() if deal.asks_for((each.name, *each.aliases))]
    every = [
        (name, price)
        for name in conditions
        for price in deal.box.parts.prices.get(name, {}).values()
    ]
    prices = [(name, price) for name, price in every if name in named] or every
    failed = state.obstacle.last[0] if state and state.obstacle and state.obstacle.last else None
    for name, price in deal.rounds(prices, lambda p: f"{p[0]} {p[1].text} {p[1].note}"):
        who = deal.two(failed)[0] if state or deal.named else None
        cast = deal.cast(who)
        text = (
            f"{conditions[name].name}. {mild(fill(price.text, cast))} "
            f"To shake it off: {fill(price.cure, cast)} (difficulty {SHAKING_OFF})."
        )
        about = " ".join((price.note, *conditions[name].aliases))
        if who is None:
            yield Card("condition", text, capital(fill(price.question, cast)), about=about)
            continue
        moves = deal.accepting(
            "impose_condition", character=who, condition=name, note=price.note, astray=price.astray
        )
        yield Card("condition", text, addressed(price.question, cast), (), moves, about=about)


def _bullet_question(deal: Deal, seat: Seat | None) -> str:
    """One that draws out a bullet point that is still unused."""
    if seat is None:
        return ""
    used = deal.state.crew[seat].bullets_used if deal.state else ()
    bullets = deal.box.prose.voice(seat).bullets
    fresh = [each.question for place, each in enumerate(bullets) if place not in used]
    return fill(deal.chance.choice(fresh), deal.cast(seat)) if fresh else ""


def refreshment_cards(deal: Deal) -> Iterator[Card]:
    for turn, prompt in enumerate(_prompts(deal, deal.box.parts.refreshments)):
        who, other = deal.two()
        card = _card("refreshment", prompt, deal.cast(who, other), deal.accepting("refresh"))
        question = _bullet_question(deal, who) if turn % 2 == 0 else ""
        yield Card(card.kind, card.text, question or card.question, (), card.moves)


def flashback_cards(deal: Deal) -> Iterator[Card]:
    for prompt in _prompts(deal, deal.box.parts.flashbacks):
        moves = deal.accepting("refresh", flashback=True)
        yield _card("flashback", prompt, deal.cast(*deal.two()), moves)


def _nearest_death(deal: Deal) -> Seat | None:
    """Whoever is dying or has died in this scene, or else the weakest."""
    if (state := deal.state) is None:
        return None
    fallen = [member for member in state.crew.values() if member.died_in == state.scene.number]
    weakest = min(state.crew.values(), key=lambda member: (not member.alive, member.health))
    return (state.dying or (fallen[-1] if fallen else weakest)).id


def death_cards(deal: Deal) -> Iterator[Card]:
    state, parts = deal.state, deal.box.parts
    dying = _nearest_death(deal)
    who, other = deal.two(dying)
    if who and (state or deal.named) and (own := deal.box.prose.voice(who).death):
        question = deal.chance.choice(parts.prompts.death)
        yield _card("death", Prompt(text=own, question=question), deal.cast(who, other))
    for prompt in _prompts(deal, parts.deaths):
        yield _card("death", prompt, deal.cast(*deal.two(dying)))


def truth_cards(deal: Deal) -> Iterator[Card]:
    """In a game, only the next piece. Without one, each in its order."""
    box, state = deal.box, deal.state
    stages = [name for name in box.content.truth if not state or name not in state.truths]
    questions = _lines(deal, box.parts.prompts.truth)
    while not stages:
        yield Card("truth", "The whole of the truth is out.", next(questions))
    while True:
        for name in stages[:1] if state else stages:
            found = deal.chance.choice(box.prose.setting.finds.get(name) or ("",))
            text = f"{mild(fill(found, Cast()))} {box.content.truth[name].text}".strip()
            yield Card("truth", text, next(questions), (), deal.accepting("reveal_truth"))
