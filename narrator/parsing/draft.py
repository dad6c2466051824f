"""One character's roll, as the parts of a request build it up."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from narrator.core.moves import Propose, Roll
from narrator.core.vocabulary import Roller
from narrator.english.names import Fit
from narrator.english.tokens import bare
from narrator.parsing.chart import Match
from narrator.parsing.commands import meaning, which
from narrator.parsing.line import Line, Value
from narrator.parsing.results import Refused, SheetRequest, Unclear
from narrator.parsing.terms import Named

FOREIGN = 10  # added to the fit of a term that is not on the roller's sheet


def ranked(value: Value, roller: Roller) -> Mapping[Named, int]:
    """What a term may be for this roller, and how far each is from the words."""
    own = {
        named: fit + 2 * (named.kind == "tag" and not named.usable)
        for named, fit in value.names.items()
        if named.owner == roller.id
    }
    return own or {named: fit + FOREIGN for named, fit in value.names.items()}


class Draft:
    def __init__(self, line: Line, roller: Roller, base: SheetRequest | None, spent: int) -> None:
        """`spent` pool dice come back, since the roll that `base` made is being corrected."""
        self._line, self._roller, self._spent = line, roller, spent
        start = base.propose if base else Propose()
        self._fields: dict[str, Any] = dict(start)
        self._kept = list(start.tags)  # from `base`
        self._tags: list[Value] = []  # from this line
        self._dropped: set[str] = set()
        self._all_tags = False
        self._said: dict[str, Match] = {}  # the part that set each field
        self._last = ""  # what the part before was
        self._amends = base is not None
        self._helpers = list(base.helpers) if base else []
        self.restated = False  # a whole request names its tags anew
        self.entered: Roll | None = None

    def add(self, part: Match) -> None:
        if step := getattr(self, f"_{part.kind}", None):
            kind = step(part)
            self._last = kind or part.kind

    def request(self, action: str) -> SheetRequest:
        trait, tags = self._trait_and_tags()
        if trait in self._dropped and "trait" not in self._said:
            raise Refused(f"{tags[0]} is a tag of {trait}.", "Name the trait, or other tags.")
        fields = self._fields | {"trait": trait, "tags": tags}
        propose = Propose(**fields | ({"action": action} if action else {}))
        return SheetRequest(self._roller.id, propose, tuple(self._helpers), self.entered)

    def _unclear(self, question: str, part: Match, *wordings: str) -> Unclear:
        return Unclear(question, self._line.span(part.start, part.end), *wordings)

    def _set(self, name: str, value: Any, part: Match) -> None:
        earlier = self._said.get(name)
        if earlier and self._fields[name] != value and not part.get("corrects"):
            first, second = (self._line.said(each.start, each.end) for each in (earlier, part))
            raise self._unclear(f'Is it "{first}" or "{second}"?', part, f"no, {second}", "")
        self._fields[name], self._said[name] = value, part

    def _closest(self, value: Value) -> list[Named]:
        ranks = ranked(value, self._roller)
        return [named for named, rank in ranks.items() if rank == min(ranks.values())]

    def _who(self, part: Match) -> None:
        if part.get("starts_over") and self._fields["trait"] not in (
            t.term.name for t in self._roller.traits
        ):
            self._fields["trait"], self._tags = None, []
            self._said.pop("trait", None)

    def _term(self, part: Match) -> str:
        value = part.slot("term")
        assert value
        closest = self._closest(value)
        traits = list(dict.fromkeys(named.value for named in closest if named.kind == "trait"))
        as_tag = any(n.kind == "tag" and n.trait == self._fields["trait"] for n in closest)
        if not traits or as_tag:
            self._tag(part, value)
            return "tag"
        if len(traits) > 1:
            raise which(value, self._line, traits)
        before = self._fields["trait"]
        if "trait" in self._said and before != traits[0] and not part.get("corrects"):
            raise Refused("A roll uses one trait.", f"Choose {before or 'none'} or {traits[0]}.")
        if before != traits[0] and ("trait" in self._said or part.get("corrects")):
            self._tags = [
                t for t in self._tags if any(n.trait == traits[0] for n in self._closest(t))
            ]
        if before != traits[0] or part.get("only") or self.restated:
            self._kept = []
        self._fields["trait"], self._said["trait"] = traits[0], part
        return "trait"

    def _tag(self, part: Match, value: Value) -> None:
        name = self._closest(value)[0].value
        if part.get("only") and (self._amends or part.get("corrects")):
            self._kept, self._tags = [], []
        elif part.get("corrects"):
            held = [*self._kept, *(self._closest(tag)[0].value for tag in self._tags)]
            if self._last == "tag" and self._tags:
                self._tags.pop()
            elif part.get("instead") and len(held) == 1:
                self._kept, self._tags = [], []
            elif held and name not in held and not self._is_new_trait(value):
                ways = (f"{name} instead of {old}" for old in held)
                raise self._unclear(f"Is {name} as well, or instead?", part, f"{name} too", *ways)
            if self._is_new_trait(value):
                self._fields["trait"], self._kept, self._tags = None, [], []
        self._tags.append(value)

    def _is_new_trait(self, tag: Value) -> bool:
        trait = self._fields["trait"]
        return bool(trait) and all(named.trait != trait for named in ranked(tag, self._roller))

    def _drop(self, part: Match) -> str:
        value = part.slot("old") or part.slot("term")
        assert value
        names = {named.value for named in ranked(value, self._roller)}
        held = (len(self._kept), len(self._tags), self._fields["trait"])
        self._spell_out_tags()
        self._kept = [tag for tag in self._kept if tag not in names]
        self._tags = [t for t in self._tags if names.isdisjoint(n.value for n in self._closest(t))]
        if self._fields["trait"] in names:
            self._fields["trait"], self._kept, self._tags = None, [], []
            self._said.pop("trait", None)
        unchanged = held == (len(self._kept), len(self._tags), self._fields["trait"])
        line = self._line
        # "Fencing, but not armor" rules a tag out. With no pause, "no" may be a change of mind.
        rules_out = self._last == "tag" and line.word(part.start - 1) in (",", "and", "but")
        is_tag = all(named.kind == "tag" for named in self._closest(value))
        if unchanged and not is_tag and self._last == "trait" and line.words[part.start] == "not":
            return "drop"  # "Brainy, not Pilot"
        if (
            unchanged
            and not part.get("swaps")
            and not (is_tag and (rules_out or line.words[part.start] == "but"))
        ):
            words = line.said(value.start, value.end)
            raise self._unclear(f'Is it with "{words}" or without?', part, "", f", no, {words}")
        self._dropped |= names
        return "drop"

    def _swap(self, part: Match) -> str:
        self._drop(replace(part, fixed={"swaps": True}))
        return self._term(replace(part, fixed={"corrects": self._is_trait(part)}))

    def _is_trait(self, part: Match) -> bool:
        value = part.slot("term")
        return value is not None and any(named.kind == "trait" for named in self._closest(value))

    def _spell_out_tags(self) -> None:
        if self._all_tags:
            trait = self._trait_and_tags()[0]
            tags = next((t.tags for t in self._roller.traits if t.term.name == trait), ())
            self._kept, self._all_tags = [tag.name for tag in tags if tag.usable], False

    def _every_tag(self, part: Match) -> None:
        self._kept, self._all_tags = [], part.get("all")
        self._tags = self._tags if self._all_tags else []
        if part.slot("old"):
            self._drop(part)

    def _no_trait(self, part: Match) -> None:
        self._set("trait", None, part)
        if self._tags and not part.get("corrects"):
            raise Refused("A tag counts only with its trait.", "Name the trait, or no tags.")
        self._kept, self._tags = [], []

    def _trait_and_tags(self) -> tuple[str | None, tuple[str, ...]]:
        """Whatever is illegal is passed on, for the rules to say why."""
        trait = self._fields["trait"]
        options = [ranked(tag, self._roller) for tag in self._tags]
        if options and not trait:
            costs = {
                name: sum(
                    min((r for n, r in each.items() if n.trait == name), default=2 * FOREIGN)
                    for each in options
                )
                for name in (named.trait for each in options for named in each)
            }
            trait, *rivals = [name for name in costs if costs[name] == min(costs.values())]
            if rivals and costs[trait] < FOREIGN:
                place = self._line.tokens[self._tags[0].start].start
                ways = [f"{name}, " for name in (trait, *rivals)]
                raise Unclear(f"With {trait} or {' or '.join(rivals)}?", (place, place), *ways)
        tags = list(self._kept)
        for value, each in zip(self._tags, options, strict=True):
            within = {n: r for n, r in each.items() if n.trait == trait and n.kind == "tag"} or each
            names = list(
                dict.fromkeys(n.value for n in within if within[n] == min(within.values()))
            )
            if len(names) > 1 and min(within.values()) < FOREIGN:
                raise which(value, self._line, names)
            tags.append(names[0])
        if self._all_tags:
            own = next((t.tags for t in self._roller.traits if t.term.name == trait), None)
            if own is None:
                raise Refused("Tags belong to a trait.", "Name the trait as well.")
            tags += [tag.name for tag in own if tag.usable]
        return trait, tuple(dict.fromkeys(tags))

    def _pool(self, part: Match) -> None:
        owner, how, now = part.slot("owner"), part.get("how"), self._fields["pool"]
        if owner and all(named.value != self._roller.id for named in owner.names):
            name = next(iter(owner.names)).written
            raise Refused(f"Only {name} spends that pool.", f'Say "{name} helps" for one die.')
        if how == "all" and self._roller.pool is None:
            raise self._unclear("How many pool dice?", part, "1 from the pool", "2 from the pool")
        said, held = self._line.words[part.start : part.end], (self._roller.pool or 0) + self._spent
        if how == "set" and "all" in said and self._roller.pool and part.get("number") != held:
            ways = (f"{count} from the pool" for count in (part.get("number"), held))
            raise self._unclear(f"The pool holds {held}. How many?", part, *ways)
        if how == "all":
            self._set("pool", held, part)
        elif (
            how == "set"
            or part.get("instead")
            or (how == "more" and "pool" in self._said and part.get("corrects"))
        ):
            self._set("pool", part.get("number"), part)
        else:
            step = part.get("number") if how == "more" else -part.get("number")
            if {"more", "another"} & set(said) or how == "less":
                self._said.pop("pool", None)
            self._set("pool", now + step, part)

    def _difficulty(self, part: Match) -> None:
        self._set("difficulty", part.get("difficulty"), part)

    def _foe(self, part: Match) -> None:
        self._named("foe", part)

    def _stance(self, part: Match) -> None:
        self._named("stance", part)

    def _named(self, name: str, part: Match) -> None:
        value = part.slot(name)
        assert value
        self._set(name, meaning(value, self._line), part)

    def _help(self, part: Match) -> None:
        line, listed = self._line, part.slot("characters")
        seats = [meaning(item, line) for _, value in part.filled for item in value.items]
        if part.get("withdrawn"):
            if self._roller.id in seats:
                raise self._unclear(f"Does {self._roller.term.name} roll?", part, "")
            self._helpers = [seat for seat in self._helpers if listed and seat not in seats]
            return
        if seats == [self._roller.id] and part.get("or_pool"):
            self._set("pool", self._fields["pool"] + (part.get("number") or 1), part)
            return
        if part.get("number") not in (None, 1, len(seats)):
            raise Refused("A helper gives one die.", "The roller can add more from their own pool.")
        if not seats and line.context.speaker in (None, self._roller.id):
            names = (r.term.name for r in line.vocabulary.rollers if r is not self._roller)
            raise self._unclear("Who helps?", part, *(f"{name} helps" for name in names))
        seats = seats or [line.context.speaker]
        if part.get("corrects") and set(self._helpers) - set(seats):
            if not part.get("instead"):
                words = line.said(part.start, part.end)
                raise self._unclear(
                    "As well, or instead?", part, f"{words} instead", f"and {words}"
                )
            self._helpers = []
        self._helpers = list(dict.fromkeys([*self._helpers, *seats]))

    def _entered(self, part: Match) -> None:
        roll = Roll(hits=part.get("hits"), faces=part.get("faces"))
        if self.entered not in (None, roll) and not part.get("corrects"):
            words = self._line.said(part.start, part.end)
            raise self._unclear("Which did the dice show?", part, f"no, {words}", "")
        self.entered = roll

    def _number(self, part: Match) -> None:
        number = part.get("number")
        ways = [f"{number} from the pool", f"difficulty {number}"]
        if self._line.context.waiting:
            rolled = self._line.words[part.start] in ("got", "rolled")
            ways.insert(0 if rolled else len(ways), f"got {number} hits")
        raise self._unclear(f"What is the {number} for?", part, *ways)

    def overlooked(self, deed: Value, request: SheetRequest) -> Named | None:
        """A trait or tag that the words of a deed name, and the request lacks."""
        chosen = request.propose
        for at in range(deed.start, deed.end):
            for value in self._line.on_sheets(at, "trait", "tag"):
                for named, fit in value.names.items():
                    fits = named.kind == "trait" or chosen.trait in (None, named.trait)
                    mine = named.owner == self._roller.id and named.usable and fits
                    new = named.value not in (chosen.trait, *chosen.tags)
                    if (
                        mine
                        and new
                        and (fit != Fit.SHORT or self._line.words[at] in bare(named.value))
                    ):
                        return named
        return None
