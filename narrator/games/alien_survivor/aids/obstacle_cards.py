"""Obstacle and rest cards: a set-piece, with foes and difficulties put to it."""

from collections.abc import Iterator, Sequence

from narrator.core.aids import Card
from narrator.core.phrasing import capital
from narrator.games.alien_survivor.aids.parts import Deal
from narrator.games.alien_survivor.aids.wording import costs_of, terms_of
from narrator.games.alien_survivor.content import REST, SCOUT, SHAKE_OFF, Kind, SetPiece
from narrator.games.alien_survivor.story.templates import Cast, addressed, fill, mild
from narrator.games.alien_survivor.words import mentions

MOST_WORDS = 70
_FAR_AFIELD = ("compound", "ship")  # dealt only when asked for, or when the crew is there
_LARGE_CREW = 4


def obstacle_cards(deal: Deal) -> Iterator[Card]:
    kinds = _kinds_wanted(deal)
    for piece_id in _pieces(deal, kinds):
        yield _obstacle_card(deal, piece_id)


def rest_cards(deal: Deal) -> Iterator[Card]:
    for piece_id in _pieces(deal, [REST]):
        piece = deal.box.content.pieces[piece_id]
        text = f"{_image(piece)} A refreshment scene here refills the pools of all who join it."
        moves = deal.accepting("place_obstacle", kind=REST, piece=piece_id, keeps_foes=True)
        yield Card("rest", text, _question(deal, piece), (), moves)


def _kinds_wanted(deal: Deal) -> list[str]:
    content, state = deal.box.content, deal.state
    kinds = {name: kind for name, kind in content.kinds.items() if name not in (REST, SHAKE_OFF)}
    sides = {content.foes[foe].side for foe in named_foes(deal)}
    named = [name for name, kind in kinds.items() if deal.asks_for((kind.name, *kind.aliases))]
    by_side = [name for name, kind in kinds.items() if sides and set(kind.sides) == sides]
    square = state.squares.get(state.spot) if state and not state.scene.staged else None
    sighted = [square.kind] if square and square.kind in kinds else []
    # "Obstacle" is also the name of a kind, but as a steering word it asks for any.
    named = [name for name in named if not deal.asks_for(["obstacle"]) or name != "obstacle"]
    return by_side or named or sighted or list(kinds)


def named_foes(deal: Deal) -> list[str]:
    foes = deal.box.content.foes
    return [
        name for name, foe in foes.items() if deal.asks_for((foe.name, foe.plural, *foe.aliases))
    ]


def _pieces(deal: Deal, kinds: Sequence[str]) -> Iterator[str]:
    pieces, state = deal.box.content.pieces, deal.state
    parley = deal.asks_for(deal.box.parts.steering.parley)
    voiced = (
        [kept.text for kept in state.memory if kept.kind in ("hope", "fear") and not kept.answered]
        if state
        else []
    )

    def in_reach(piece: SetPiece) -> bool:
        if any(ground in _FAR_AFIELD for ground in deal.grounds):
            return any(ground in deal.grounds for ground in piece.grounds)
        return any(ground not in _FAR_AFIELD for ground in piece.grounds)

    def fit(piece_id: str) -> int:
        piece = pieces[piece_id]
        return (
            4 * deal.asks_for(piece.cues)
            + deal.echoes(f"{piece.place} {piece.scene}")
            + 3 * any(ground in deal.grounds for ground in piece.grounds)
            + 6 * (parley and piece.reasonable)
            + 2 * any(mentions(text, piece.cues) for text in voiced)
            - 8 * bool(state and piece_id in state.pieces_used)
        )

    wanted = [name for name, piece in pieces.items() if piece.kind in kinds]
    alike = [name for name, piece in pieces.items() if (piece.kind == REST) == (REST in kinds)]
    return deal.rounds([name for name in wanted if in_reach(pieces[name])] or wanted or alike, fit)


def pick_foe(deal: Deal, side: str, allowed: Sequence[str] = ()) -> str:
    """One that the steering words name, or else one of this game's own creatures."""
    foes = deal.box.content.foes
    every = [name for name, foe in foes.items() if foe.side == side and not foe.generic]
    every = [name for name in every if name in allowed] or every
    species = deal.state.terms.species if deal.state else ()
    return deal.chance.choice(
        [name for name in every if name in named_foes(deal)]
        or [name for name in every if name in species]
        or every
    )


def pick_difficulties(deal: Deal, kind: Kind) -> tuple[int, ...]:
    steering, chance, span = deal.box.parts.steering, deal.chance, kind.difficulty
    levels = list(range(span.least, span.most + 1))
    counts = [1, 1, 2, 2, 3] if span.most == 5 else [2, 2, 3]  # the weaker come in numbers
    if deal.asks_for(steering.harder):
        levels, counts = [*levels[-2:], levels[-1]], [2, 3]
    elif deal.asks_for(steering.easier):
        levels, counts = levels[:1], [1]
    elif deal.state and len(deal.state.living) >= _LARGE_CREW:
        counts = [2, 2, 3]
    count = kind.foes.nearest(chance.choice(counts)) if kind.sides else 1
    return tuple(sorted((chance.choice(levels) for _ in range(count)), reverse=True))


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
    return Card("obstacle", text, question, difficulties, moves)


def _image(piece: SetPiece) -> str:
    """The scene, under its heading unless it names the place itself."""
    scene = mild(fill(piece.scene, Cast()))
    return scene if mentions(scene, piece.place.split()[-1:]) else f"{piece.place}. {scene}"


def _question(deal: Deal, piece: SetPiece) -> str:
    question = piece.question or "What do you do, and who goes first?"
    who = deal.two()[0] if deal.state or deal.named else None
    return addressed(question, deal.cast(who)) if who else capital(fill(question, Cast()))
