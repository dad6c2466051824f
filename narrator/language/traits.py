"""Which trait and tags a request names, once it is known whose sheet they are on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from narrator.core.vocabulary import Roller
from narrator.language.draft import Step
from narrator.language.lexicon import Fit
from narrator.language.listing import is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import Named
from narrator.language.wording import EXCLAMATIONS
from narrator.language.words import texts


@dataclass(slots=True)
class Picks:
    """What another sheet or trait holds is kept as named, for the rules to refuse."""

    roller: Roller
    traits: list[str] = field(default_factory=list)  # more than one is not allowed
    tags: list[str] = field(default_factory=list)
    unsure: tuple[Mark, list[Named]] | None = None
    _stale: set[str] = field(default_factory=set)  # said before a change of trait or character
    _removed: bool = False

    def follow(self, steps: Sequence[Step]) -> None:
        self._stale = {*self.traits, *self.tags}
        named = [self._meanings(step.mark, ()) for step in steps if step.mark.kind == "term"]
        sure = [options[0] for options in named if len(options) == 1]
        likely = [named.trait for named in sure if named.kind == "trait"] or [
            *self.traits,
            *(named.trait for named in sure),
        ]
        for at, step in enumerate(steps):
            kind = step.mark.kind
            if kind == "term":
                self._take(step, self._meanings(step.mark, likely))
            elif kind == "name" and step.how in ("fix", "no") and step.after != "help":
                self._stale = {*self.traits, *self.tags}
                if any(later.mark.kind == "term" and is_trait(later.mark) for later in steps[at:]):
                    self.traits, self.tags = [], []
            elif kind == "no_tags":
                self.tags.clear()
            elif kind == "no_trait":
                self.traits.clear()
                self.tags.clear()
        every = [step.mark for step in steps if step.mark.kind == "all_tags"]
        # "All three tags" may go on to list which three.
        if every and not (len(self.tags) > 1 and every[0].says(str(len(self.tags)))):
            self._take_every_tag(steps)

    def possible_traits(self) -> list[str]:
        """The traits named, or else those under which the tags stand."""
        if self.traits or not self.tags:
            return self.traits
        counts = {
            trait.term.name: sum(
                1 + tag.usable / 100 for tag in trait.tags if tag.name in self.tags
            )
            for trait in self.roller.traits
        }
        best = [name for name, count in counts.items() if count and count == max(counts.values())]
        fit_all = all(tag in self._tags_of(trait) for trait in best for tag in self.tags)
        return best if fit_all else best[:1]

    def unlisted(self, marks: Sequence[Mark], trait: str | None) -> list[Named]:
        """What a describing sentence says in so many words, and the request could have used."""
        found = {
            named.name: named
            for mark in marks
            if mark.kind == "loose"
            for named, fit in mark.mention.fits.items()
            if named.owner == self.roller.id
            and named.trait
            and (named.usable or (trait and fit == Fit.EXACT and mark.lead_in != "a"))
            if fit == Fit.EXACT or (fit == Fit.SHORT and (named.kind == "trait" or not self.tags))
            if fit == Fit.EXACT or mark.said in texts(named.name)
            if trait is None or (named.kind == "tag" and named.trait == trait)
        }
        return [named for name, named in found.items() if name not in self.tags]

    def _meanings(self, mark: Mark, likely: Sequence[str]) -> list[Named]:
        fits = {named: fit for named, fit in mark.mention.fits.items() if named.trait}
        own = {named: fit for named, fit in fits.items() if named.owner == self.roller.id}
        if own and min(own.values()) > Fit.TYPO > min(fits.values()):
            own = {}

        def misfit(named: Named) -> tuple[bool, ...]:
            fit = fits[named]
            is_repeat = named.kind == "trait" and named.name in self.traits
            return (
                fit > Fit.TYPO,
                fit > Fit.EXACT,
                named.trait not in likely,
                is_repeat,
                not named.usable,
                named.kind == "tag" and not likely,
                fit > Fit.BENT,
                fit > Fit.SHORT,
            )

        best = min(map(misfit, own or fits))
        return list({n.name: n for n in own or fits if misfit(n) == best}.values())

    def _take(self, step: Step, options: list[Named]) -> None:
        named, mark = options[0], step.mark
        fit, is_own = mark.mention.fits[named], named.owner == self.roller.id
        if mark.said in EXCLAMATIONS and named.trait not in self.traits:
            return
        if fit > Fit.TYPO or (len(options) > 1 if is_own else fit > Fit.SHORT):
            self.unsure = mark, options if is_own else []
        elif step.how in ("drop", "not") or (step.how == "no" and named.name in self.tags):
            self._remove(named)
        elif named.kind == "trait":
            self._take_trait(named, step)
        else:
            self._take_tag(named, step)

    def _remove(self, named: Named) -> None:
        self._removed = True
        if named.name in self.tags:
            self.tags.remove(named.name)
        elif named.name in self.traits:
            self.traits.remove(named.name)
            self.tags = [tag for tag in self.tags if tag not in self._tags_of(named.name)]

    def _take_trait(self, named: Named, step: Step) -> None:
        if step.how in ("fix", "no", "only"):
            self._stale |= {*self.traits, *self.tags}
        self.traits = [name for name in self.traits if name not in {*self._stale, named.name}]
        self.traits.append(named.name)
        kept = self._tags_of(named.name) if step.how != "only" else ()
        self.tags = [tag for tag in self.tags if tag not in self._stale or tag in kept]
        self._stale.discard(named.name)

    def _take_tag(self, named: Named, step: Step) -> None:
        if step.how == "no":
            # "shooting, no body armor" leaves it out; without the comma it may be a correction.
            if step.after == "term" and self.tags and not step.paused:
                self.unsure = step.mark, [named]
            return
        if step.how == "only":
            self.tags.clear()
        elif step.how == "fix" and not self._removed:
            self._replace(named, step)
        elif self._stale and not any(map(self._is_own, self._stale)):
            self.traits, self.tags, self._stale = [], [], set()
        if named.name not in self.tags:
            self.tags.append(named.name)

    def _replace(self, named: Named, step: Step) -> None:
        if named.name in self.tags:  # "shooting and armor, no, shooting and SOP" starts afresh
            self.tags.clear()
        elif step.after in ("term", "") and self.tags:
            if not step.after and len(self.tags) > 1 and named.trait in self.traits:
                self.unsure = step.mark, [named]
            self.tags.pop()
        elif self.tags:
            self.unsure = step.mark, [named]
        if not step.after and named.owner == self.roller.id and named.trait not in self.traits:
            self.traits.clear()
            self.tags = [tag for tag in self.tags if tag in self._tags_of(named.trait)]

    def _take_every_tag(self, steps: Sequence[Step]) -> None:
        left_out = {
            named.name
            for step in steps
            if step.mark.kind == "term" and step.how in ("drop", "not", "no")
            for named in step.mark.mention.fits
        }
        for trait in self.roller.traits:
            if trait.term.name in self.traits:
                usable = (tag.name for tag in trait.tags if tag.usable and tag.name not in left_out)
                self.tags = list(dict.fromkeys([*self.tags, *usable]))

    def _tags_of(self, name: str) -> list[str]:
        traits = (trait for trait in self.roller.traits if trait.term.name == name)
        return [tag.name for trait in traits for tag in trait.tags]

    def _is_own(self, name: str) -> bool:
        return any(
            name == trait.term.name or name in self._tags_of(trait.term.name)
            for trait in self.roller.traits
        )
