"""Which of the numbered choices a line means."""

from narrator.core.moves import Propose, Roll
from narrator.core.view import Choice, View
from narrator.language.signs import Kind, is_blocked
from narrator.language.skills import name_stems
from narrator.language.stems import DETERMINERS, STOPS, Words, stem, stems, word_set

# Words that any way of choosing may hold, and that tell no choice from another.
_PADDING = frozenset(
    map(
        stem,
        STOPS
        | DETERMINERS
        | word_set("""i we us me you it them let will would should can could shall am are is be do
        want like need have to try think guess say okay yes yeah yep sure fine well so then now just
        please um uh maybe all and of for on in at with one here there go going take time choose
        pick option rather better best instead but really alright right what how about why"""),
    )
)


def pick(words: Words, kind: Kind, view: View) -> int | None:
    """The number of the one choice that the words mean, if they are clear enough for it."""
    if kind in ("question", "overreach"):
        return None
    scores = {
        number: score
        for number, choice in enumerate(view.choices, 1)
        if (score := _score(words, kind, choice, view))
    }
    best = [number for number, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def is_harmful(choice: Choice) -> bool:
    """It kills, reveals, rolls or spends, so a guess will not do."""
    return any(
        command.grave
        or isinstance(command, Roll)
        or (isinstance(command, Propose) and command.pool)
        for command in (move.command for move in choice.moves)
    )


def is_described_instead(choice: Choice) -> bool:
    """A bare trait on offer: the player's own words make a better request."""
    return not choice.cues and any(isinstance(move.command, Propose) for move in choice.moves)


def _score(words: Words, kind: Kind, choice: Choice, view: View) -> float:
    if is_described_instead(choice):
        return 0
    label = {word for (word,) in name_stems(choice.label)} - _PADDING
    cued = {place for cue in choice.cues for found in words.find(stems(cue)) for place in found}
    meant = {place for place, word in enumerate(words.stems) if word not in _PADDING}
    labelled = {p for p in meant - words.denied if words.stems[p] in label}
    stray = len(meant - cued - labelled - words.denied)
    explained = len(cued | labelled)
    share = len({words.stems[place] for place in labelled}) / max(len(label), 1)
    own_words = label.union(*map(stems, choice.cues))

    if is_harmful(choice):
        # Any doubt counts against it, a denial that the choice does not itself hold included.
        doubted = any(words.stems[place] not in own_words for place in words.denied)
        enough = (cued or share > 0.5) and not stray and not doubted and "?" not in words.typed
    elif kind == "move":
        enough = cued or (labelled and (not is_blocked(view) or share >= 0.5))
    elif kind == "talk" or is_blocked(view):
        # Here most lines mean something else: "I shoot the one to the north" is no move.
        enough = (cued or share > 0.5) and stray <= explained // 2
    else:
        enough = cued or (labelled and stray <= explained)
    return 2 * len(cued) + len(labelled) + share if enough else 0
