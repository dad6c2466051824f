"""The roll that a described action suggests: one trait, the tags it supports, and a foe."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from narrator.core.moves import MAX_LINE, Propose
from narrator.core.view import View
from narrator.core.vocabulary import Roller, TraitTerm, Vocabulary
from narrator.english.tokens import PAUSES
from narrator.english.words import word_set
from narrator.parsing.chart import cover
from narrator.parsing.description import DETERMINERS, Description, Stems, cue
from narrator.parsing.grammar import builtin
from narrator.parsing.line import Line
from narrator.parsing.results import Context
from narrator.parsing.skills import cue_stems, name_stems, skill_stems, skill_words

MOST_HINTED_TAGS = 2
MOST_TAGS = 3  # with those that the player names outright

# What a word is worth to a trait, by how it was found.
NAMED, TAG_CUE, TRAIT_CUE, LOCKED_TAG_CUE = 1.6, 1.2, 1.0, 1.0
OBJECT, ASIDE = 0.65, 0.6  # the share that counts of a word in such a role
OBSTACLE_CUE = 0.35  # for the trait that the obstacle's own name suggests
WAY = 0.6  # for a trait that holds all of the skill that a model named
_ASIDES = word_set("while before because so until when as if since unless wait")
# Getting ready is not the deed: "I pull out my pistol" takes no strength.
_IDLE = word_set("""pull-out-my pull-out-the pull-out-a pull-my pull-up take-out-my take-out-the
take-out-a grab-my grab-a grab-the-nearest look-like looks-like i-think-i going-to run-a make-a
make-the i-know company-man in-charge break-out-the let-slip my-watch my-jacket-over""")


@dataclass(frozen=True, slots=True)
class TraitFit:
    trait: str
    score: float  # 0 when no word points to it
    tags: tuple[str, ...]  # those that the words support, best first


@dataclass(frozen=True, slots=True)
class _Hit:
    trait: str
    tag: str  # "" for the trait itself, or for a tag that cannot be used
    places: tuple[int, ...]
    strength: float


def usable_traits(view: View, vocabulary: Vocabulary) -> tuple[TraitTerm, ...]:
    """This seat's traits, with whatever its sheet bars right now taken into account."""
    own = next((r.traits for r in vocabulary.rollers if r.id == view.seat), ())
    sheet = view.sheet.traits if view.sheet else ()
    barred = {(trait.name, tag.name) for trait in sheet for tag in trait.tags if tag.barred}
    return tuple(
        replace(
            trait,
            tags=tuple(
                replace(tag, usable=False) if (trait.term.name, tag.name) in barred else tag
                for tag in trait.tags
            ),
        )
        for trait in own
        if trait.term.usable and not any(t.barred for t in sheet if t.name == trait.term.name)
    )


def fits(words: Description, traits: Sequence[TraitTerm]) -> list[TraitFit]:
    """Every trait, the most fitting first."""
    hits = _longest([hit for trait in traits for hit in _hits(words, trait)], words)
    ranked = [_fit(t.term.name, [h for h in hits if h.trait == t.term.name], words) for t in traits]
    return sorted(ranked, key=lambda fit: -fit.score)


def likeliest_traits(text: str, roller: Roller) -> list[TraitFit]:
    return fits(Description.of(text), [trait for trait in roller.traits if trait.term.usable])


def suggest(text: str, view: View, vocabulary: Vocabulary, way: str = "") -> Propose:
    """`way` is a skill that someone else saw in the words; it counts toward the trait only."""
    text = text[:MAX_LINE]
    words, traits = Description.of(text, skill_words()), usable_traits(view, vocabulary)
    ranked, foe, pool = (
        fits(words, traits),
        _foe(words, view, vocabulary),
        _pool(text, words, view, vocabulary),
    )
    waiting = view.proposal
    if waiting and waiting.character == view.seat and not any(fit.score for fit in ranked):
        # Words that point to no trait leave the dice as the player gathered them.
        was = waiting.request
        return was.model_copy(
            update={"foe": foe or was.foe, "pool": pool or was.pool, "action": text}
        )
    best = _best(ranked, traits, view, way)
    trait, tags = (best.trait, best.tags) if best else (None, ())
    return Propose(trait=trait, tags=tags, pool=pool, foe=foe, action=text)


def _pool(text: str, words: Description, view: View, vocabulary: Vocabulary) -> int:
    """Only dice that the player names outright: nobody else spends their pool."""
    if {"pool", "dice"}.isdisjoint(words.typed):
        return 0
    line = Line(text, vocabulary, Context(view.seat))
    for part in cover(line, (), builtin().parts):
        named = not {"pool", "dice"}.isdisjoint(line.words[part.start : part.end])
        if part.kind == "pool" and named and part.start not in words.denied:
            held = view.sheet.pool if view.sheet else 0
            return int({"all": held, "less": 0}.get(part.get("how"), part.get("number")))
    return 0


def _best(
    ranked: list[TraitFit], traits: Sequence[TraitTerm], view: View, way: str
) -> TraitFit | None:
    if not ranked:
        return None
    skill = skill_stems().get(way, frozenset())
    foes = Description.of(" . ".join(foe.name for foe in view.foes if not foe.out))
    against_foes = {fit.trait: fit.score for fit in fits(foes, traits)}
    offered = [m.command for choice in view.choices for m in choice.moves]
    first = next((c.trait for c in offered if isinstance(c, Propose) and c.trait), None)

    def merit(fit: TraitFit) -> tuple[float, bool, int]:
        trait = next(t for t in traits if t.term.name == fit.trait)
        cues = cue_stems(trait.term, broad=True)
        share = len(cues & skill) / len(skill) if skill else 0
        hinted = WAY * share + OBSTACLE_CUE * min(against_foes[fit.trait], 1)
        return fit.score + hinted, fit.trait == first, len(cues)

    return max(ranked, key=merit)


def _hits(words: Description, trait: TraitTerm) -> Iterator[_Hit]:
    for term in (trait.term, *trait.tags):
        is_trait = term is trait.term
        tag = term.name if term.usable and not is_trait else ""
        hinted = TRAIT_CUE if is_trait else TAG_CUE if tag else LOCKED_TAG_CUE
        cues: dict[Stems, float] = dict.fromkeys(cue_stems(term, broad=is_trait), hinted)
        if not term.cues:
            cues |= dict.fromkeys(name_stems(term.name), NAMED if is_trait else hinted)
        cues[cue(term.name)] = NAMED if is_trait or tag else hinted
        for phrase, strength in cues.items():
            for places in words.find(phrase):
                yield _Hit(trait.term.name, tag, places, strength)


def _longest(hits: Sequence[_Hit], words: Description) -> list[_Hit]:
    """A phrase outranks its words: "lie low" tells no lie."""
    phrases = {hit.places for hit in hits} | {p for i in _IDLE for p in words.find(cue(i))}
    length: dict[int, int] = defaultdict(int)
    for places in phrases:
        for place in places:
            length[place] = max(length[place], len(places))
    kept = [hit for hit in hits if len(hit.places) == length[hit.places[0]]]
    return kept + [hit for hit in hits if hit not in kept and _is_kin(hit, kept, words)]


def _is_kin(hit: _Hit, kept: Sequence[_Hit], words: Description) -> bool:
    """A tag's word within a phrase of the same skill still counts: "shove aside" is a shove."""

    def said(each: _Hit) -> Stems:
        return tuple(words.stems[place] for place in each.places)

    around = [each for each in kept if each.trait == hit.trait and hit.places[0] in each.places]
    return bool(hit.tag) and any(
        {said(hit), said(each)} <= skill for each in around for skill in skill_stems().values()
    )


def _weight(words: Description, place: int) -> float:
    """What is done counts for more than what it is done to, or when."""
    weight = 1 - min(place, 40) / 400
    before = words.typed[place - 1] if place else ""
    if before in (DETERMINERS - {"my"}) | {"its", "their"}:
        weight *= OBJECT
    for word in reversed(words.typed[:place]):
        if word in PAUSES or word in ("i", "then", "and"):
            break
        if word in _ASIDES:
            return weight * ASIDE
    return weight


def _fit(trait: str, hits: Sequence[_Hit], words: Description) -> TraitFit:
    by_word: dict[str, float] = defaultdict(float)
    tags: list[str] = []
    spent: set[str] = set()  # a word supports one tag, however often it is said
    weighed = [(hit.strength * _weight(words, hit.places[0]), hit) for hit in hits]
    for score, hit in sorted(weighed, key=lambda pair: (-pair[0], pair[1].places)):
        word = words.stems[hit.places[0]]
        by_word[word] = max(by_word[word], score)
        room = len(tags) < (MOST_TAGS if hit.strength == NAMED else MOST_HINTED_TAGS)
        if hit.tag and hit.tag not in tags and word not in spent and room:
            tags.append(hit.tag)
            spent.add(word)
    return TraitFit(trait, sum(by_word.values()), tuple(tags))


def _foe(words: Description, view: View, vocabulary: Vocabulary) -> str | None:
    """None leaves it to the rules."""
    standing = [foe for foe in view.foes if not foe.out]
    if len(standing) < 2:
        return None
    by_strength = sorted(standing, key=lambda foe: [meter.value for meter in foe.meters[:1]])
    pointed = {
        "weakest weaker wounded hurt injured smallest smaller": by_strength[0],
        "strongest stronger toughest biggest big bigger largest": by_strength[-1],
        "first nearest closest": standing[0],
        "second other": standing[1],
        "last furthest farthest": standing[-1],
    }
    aliases = {term.name: term.aliases for term in vocabulary.foes}
    scores = {}
    for foe in standing:
        names = (foe.name, *aliases.get(foe.id, ()))
        whole = max((len(cue(name)) for name in names if words.has(name)), default=0)
        parts = sum(any(words.find(part)) for part in name_stems(foe.name))
        points = any(f is foe and set(p.split()) & set(words.typed) for p, f in pointed.items())
        scores[foe.id] = whole + parts + points / 2
    best = max(scores.values())
    tied = [foe for foe, score in scores.items() if score == best]
    return None if len(tied) == len(standing) else tied[0]
