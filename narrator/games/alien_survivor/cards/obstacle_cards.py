"""Obstacle and rest cards: a set-piece, with foes and difficulties put to it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from narrator.core.aids import Card
from narrator.core.phrasing import capital
from narrator.english.cues import mentions
from narrator.games.alien_survivor.cards.card_figures import costs_of, terms_of
from narrator.games.alien_survivor.cards.card_foes import (
    foe_words,
    named_foes,
    pick_difficulties,
    pick_foe,
)
from narrator.games.alien_survivor.cards.deal import Deal
from narrator.games.alien_survivor.content_shapes import REST, SCOUT, SHAKE_OFF, SetPiece
from narrator.games.alien_survivor.prose.templates import Cast, addressed, fill, mild

MOST_WORDS = 70
_FAR_AFIELD = ("compound", "ship")  # dealt only when asked for, or when the crew is there


def obstacle_cards(deal: Deal) -> Iterator[Card]:
    for piece_id in _pieces(deal, _kinds_wanted(deal)):
        yield _obstacle_card(deal, piece_id)


def rest_cards(deal: Deal) -> Iterator[Card]:
    for piece_id in _pieces(deal, [REST]):
        piece = deal.box.content.pieces[piece_id]
        text = f"{_image(piece)} A refreshment scene here refills the pools of all who join it."
        moves = deal.accepting("place_obstacle", kind=REST, piece=piece_id, keeps_foes=True)
        yield Card("rest", text, _question(deal, piece), (), moves, about=_about(deal, piece))


def _kinds_wanted(deal: Deal) -> list[str]:
    content, state = deal.box.content, deal.state
    kinds = {name: kind for name, kind in content.kinds.items() if name not in (REST, SHAKE_OFF)}
    sides = {content.foes[foe].side for foe in named_foes(deal)}
    by_side = [name for name, kind in kinds.items() if sides and set(kind.sides) == sides]
    square = state.squares.get(state.spot) if state and not state.scene.staged else None
    sighted = [square.kind] if square and square.kind in kinds and not deal.words else []
    return by_side or sighted or list(kinds)


def _title(deal: Deal, piece: SetPiece) -> str:
    """What the set-piece is chiefly about."""
    steering, kind = deal.box.parts.steering, deal.box.content.kinds[piece.kind]
    fights = any(route.test in ("battle", "dash") for route in kind.routes.values())
    return " ".join(
        [
            *(piece.place, piece.name, *piece.cues, kind.name, *kind.sides),
            *(foe_words(deal, foe) for foe in piece.foes),
            *steering.fight[:1] * fights,
            *steering.parley[:1] * piece.reasonable,
        ]
    )


def _body(deal: Deal, piece: SetPiece) -> str:
    aliases = deal.box.content.kinds[piece.kind].aliases
    cues = deal.box.parts.steering.grounds
    ground = cues.get(piece.grounds[0], ())[:1] if len(piece.grounds) == 1 else ()
    return " ".join([piece.scene, piece.question, *aliases, *ground])


def _about(deal: Deal, piece: SetPiece) -> str:
    cues = deal.box.parts.steering.grounds
    grounds = (cue for g in piece.grounds if g in deal.grounds for cue in cues.get(g, ()))
    asked = [cue for cue in grounds if deal.asks_for([cue])]
    return " ".join([_title(deal, piece), _body(deal, piece), *asked])


def _pieces(deal: Deal, kinds: Sequence[str]) -> Iterator[str]:
    """Endlessly: the best fitting first, and all of them before any comes again."""
    pieces, state, steer = deal.box.content.pieces, deal.state, deal.steer
    voiced = [kept.name for kept in state.fiction if kept.sort in ("hope", "fear")] if state else []
    foes = {foe for foe in named_foes(deal) if not deal.box.content.foes[foe].generic}

    def in_reach(piece: SetPiece) -> bool:
        here = any(ground in deal.grounds for ground in piece.grounds)
        elsewhere = any(ground not in _FAR_AFIELD for ground in piece.grounds)
        return here or (elsewhere and "ship" not in deal.grounds)

    def fit(piece_id: str) -> float:
        piece = pieces[piece_id]
        return (
            (steer.fit(_title(deal, piece), _body(deal, piece)) if deal.words else 0)
            + 0.4 * any(ground in deal.grounds for ground in piece.grounds)
            + 0.5 * any(mentions(text, piece.cues) for text in voiced)
            - 8 * bool(foes and piece.foes and foes.isdisjoint(piece.foes))
            - 4 * bool(state and piece_id in state.pieces_used)
        )

    left = [name for name, piece in pieces.items() if (piece.kind == REST) == (REST in kinds)]
    if steer.unwanted:
        left = [name for name in left if not steer.bars(_about(deal, pieces[name]))] or left
    left = [name for name in left if pieces[name].kind in kinds] or left
    left = [name for name in left if in_reach(pieces[name])] or left
    fits = {name: fit(name) for name in left}
    while left:
        for _, tier in groupby(sorted(left, key=lambda name: -fits[name]), key=fits.__getitem__):
            yield from _mixed(deal, list(tier))


def _mixed(deal: Deal, tier: Sequence[str]) -> list[str]:
    """Battles and other obstacles in turn, as the guide asks, with each kind spread evenly."""
    content, chance = deal.box.content, deal.chance
    by_kind: dict[str, list[str]] = {}
    for name in chance.sample(tier, len(tier)):
        by_kind.setdefault(content.pieces[name].kind, []).append(name)
    spread = {
        name: (place + chance.random()) / len(names)
        for names in by_kind.values()
        for place, name in enumerate(names)
    }

    def is_battle(kind: str) -> bool:
        return kind in content.kinds and bool(content.kinds[kind].sides)

    last = deal.state.recent_kinds[-1:] if deal.state else ()
    battle_first = chance.random() < (0.5 if not last else 0.25 if is_battle(last[0]) else 0.75)
    turns = {battle_first: 0, not battle_first: 1}
    order = {}
    for name in sorted(tier, key=spread.__getitem__):
        battle = is_battle(content.pieces[name].kind)
        order[name] = turns[battle]
        turns[battle] += 2
    return sorted(tier, key=order.__getitem__)


def _obstacle_card(deal: Deal, piece_id: str) -> Card:
    content = deal.box.content
    piece = content.pieces[piece_id]
    kind = content.kinds[piece.kind]
    foes = [pick_foe(deal, side, piece.foes) for side in kind.sides]
    difficulties = pick_difficulties(deal, kind)
    routes = [way for way in kind.routes.values() if piece.reasonable or not way.parley]
    if piece.kind == SCOUT:
        difficulties = (
            kind.difficulty.most if deal.grounds == ["warren"] else kind.difficulty.least,
        )
    elif all(way.difficulty for way in routes):
        difficulties = (routes[0].difficulty or 0,)
    question = _question(deal, piece)
    terms = terms_of(deal, routes, foes, difficulties)
    costs = costs_of(deal, piece, routes, foes)
    choices = () if len(routes) > 1 else deal.box.parts.choices.get(piece.kind, ())
    choice = deal.chance.choice(choices) if choices else ""
    # From the fullest wording to the barest; the first that fits is dealt.
    wordings = [
        " ".join(filter(None, (_image(piece), term, cost, extra)))
        for term in terms
        for cost in costs
        for extra in (choice, "")
    ]
    room = MOST_WORDS - len(question.split())
    text = next((text for text in wordings if len(text.split()) <= room), wordings[-1])
    moves = deal.accepting(
        "place_obstacle",
        kind=piece.kind,
        piece=piece_id,
        foe=next(iter(foes), None),
        difficulties=difficulties,
        keeps_foes=True,
    )
    about = " ".join([_about(deal, piece), *(foe_words(deal, foe) for foe in foes)])
    return Card("obstacle", text, question, difficulties, moves, about=about)


def _image(piece: SetPiece) -> str:
    """The scene, under its heading unless it names the place itself."""
    scene = mild(fill(piece.scene, Cast()))
    return scene if mentions(scene, piece.place.split()[-1:]) else f"{piece.place}. {scene}"


def _question(deal: Deal, piece: SetPiece) -> str:
    question = piece.question or "What do you do, and who goes first?"
    who = deal.two()[0] if deal.state or deal.named else None
    return addressed(question, deal.cast(who)) if who else capital(fill(question, Cast()))
