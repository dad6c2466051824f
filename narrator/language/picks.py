"""Which of the numbered choices a line means."""

from collections.abc import Collection
from dataclasses import dataclass

from narrator.core.moves import Help, Propose, Roll
from narrator.core.view import Choice, View
from narrator.language.signs import Kind, is_blocked
from narrator.language.skills import name_stems
from narrator.language.stems import DETERMINERS, STOPS, Words, stems, word_set

# Words that any way of choosing may hold, and that tell no choice from another.
_PADDING = STOPS.union(
    DETERMINERS,
    stems("""i we us me you it let will would should can could shall am are is be do want like need
    have to try think guess say okay yes yeah yep sure fine well so then now just please um uh maybe
    all and of for on in at with one here there go take time choose pick option rather better best
    instead but really alright what how about why get through into along down up first"""),
)
_ONWARD = frozenset(
    stems("""keep move continue onward forward press push carry ahead head out walk leave proceed
    next block street square way lead straight get set off again along further advance same quickest
    fastest shortest direct most route whichever everyone crew group others quickly carefully"""),
)
_HELPING = ("help", "assist", "support", "cover", "boost", "back up", "lend hand", "give die")
_BEFORE_HELP = STOPS | word_set("i will to and me")
_AFTER_HELP = STOPS | word_set("him her them you out by with a")


@dataclass(frozen=True, slots=True)
class _Match:
    cued: int  # words of the line that are cues, a bare name aside
    explained: int  # with names and the label's words
    stray: int
    share: float  # of the label's words that the line holds
    doubted: bool  # the line asks, or denies something that the choice does not


def pick(words: Words, kind: Kind, names: Collection[int], view: View) -> int | None:
    """The number of the one choice that the words mean. `names` are the places of characters."""
    if kind in ("question", "overreach"):
        return None
    scores = {
        number: score
        for number, choice in enumerate(view.choices, 1)
        if (score := _score(words, kind, names, choice, view))
    }
    best = [number for number, score in scores.items() if score == max(scores.values())]
    if kind == "move":  # any way that fits will do, and the game lists the best first
        return next((n for n in best if not is_harmful(view.choices[n - 1])), _onward(words, view))
    return best[0] if len(best) == 1 else None


def is_harmful(choice: Choice) -> bool:
    """It kills, reveals, rolls or spends, so a guess will not do."""
    return _gives_a_die(choice) or any(
        c.grave or isinstance(c, Roll) or (isinstance(c, Propose) and c.pool > 0)
        for c in (move.command for move in choice.moves)
    )


def is_described_instead(choice: Choice) -> bool:
    """A bare trait on offer: the player's own words make a better request."""
    return not choice.cues and any(isinstance(move.command, Propose) for move in choice.moves)


def _gives_a_die(choice: Choice) -> bool:
    return any(isinstance(move.command, Help) and move.command.give for move in choice.moves)


def _onward(words: Words, view: View) -> int | None:
    """The first way on, for a line that says no more than "let us get moving"."""
    if is_blocked(view) or words.denied or not set(words.stems) <= _ONWARD | _PADDING:
        return None
    for number, choice in enumerate(view.choices, 1):
        openers = {stems(text)[:1] for text in (choice.label, *choice.cues)}
        if openers & {("go",), ("move",)} and not is_harmful(choice):
            return number
    return None


def _score(words: Words, kind: Kind, names: Collection[int], choice: Choice, view: View) -> float:
    if is_described_instead(choice):
        return 0
    match = _match(words, names, choice)
    named = bool(match.cued) or match.share > 0.5
    if _gives_a_die(choice):
        enough = _helps(words, names) or (match.share > 0.5 and not match.stray + match.doubted)
        return 10 if enough else 0
    if is_harmful(choice):
        enough = named and not match.stray and not match.doubted
    elif kind == "move":
        enough = named or (match.stray <= match.explained + 1 and not is_blocked(view))
    elif match.explained == len(names) and not match.stray:
        enough = kind != "talk" or len(words.typed) <= 2  # a name, and no word to its owner
    elif kind == "talk" or is_blocked(view):
        # Here most lines mean something else: "I shoot the one to the north" is no move.
        enough = named and match.stray <= match.explained // 2
    else:
        enough = named and match.stray <= 2 * match.explained + 1
    return 2 * match.cued + match.explained + match.share if enough else 0


def _helps(words: Words, names: Collection[int]) -> bool:
    """Help that is given: no "I take cover", and no "help me"."""
    padded = (".", *words.typed, ".")
    return "?" not in words.typed and any(
        padded[place] in _BEFORE_HELP and (place + 1 in names or padded[place + 2] in _AFTER_HELP)
        for cue in _HELPING
        for place, *_ in words.find(stems(cue))
    )


def _match(words: Words, names: Collection[int], choice: Choice) -> _Match:
    label = {word for (word,) in name_stems(choice.label)} - _PADDING
    found = [places for cue in choice.cues for places in words.find(stems(cue))]
    # "Go knock on the door" does not say "go on".
    found = [f for f in found if f[-1] - f[0] < len(f) or words.stems[f[0]] not in _PADDING]
    cued = {place for places in found for place in places}
    meant = {place for place, word in enumerate(words.stems) if word not in _PADDING} - words.denied
    labelled = {place for place in meant if words.stems[place] in label}
    own_words = label.union(_PADDING, *map(stems, choice.cues))
    return _Match(
        cued=len(cued.difference(names)),
        explained=len(cued | labelled),
        stray=len(meant - cued - labelled),
        share=len({words.stems[place] for place in labelled}) / max(len(label), 1),
        doubted="?" in words.typed or any(words.stems[p] not in own_words for p in words.denied),
    )
