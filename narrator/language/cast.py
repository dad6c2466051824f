"""Who rolls and who helps."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from narrator.core.seats import Seat
from narrator.language.draft import Step
from narrator.language.lexicon import Fit
from narrator.language.marks import Mark
from narrator.language.mentions import Mention, closest


@dataclass(slots=True)
class Cast:
    helpers: list[Seat] = field(default_factory=list)
    rollers: list[Mention] = field(default_factory=list)  # more than one is a puzzle
    bystanders: list[Mention] = field(default_factory=list)
    listed_together: list[Seat] = field(default_factory=list)  # helpers; one may be the roller
    own_dice: list[Seat | None] = field(default_factory=list)  # "adds a die": help, or their pool
    presumed: list[Seat] = field(default_factory=list)  # helpers only by an "and" before the name
    doubtful_helper: Mark | None = None
    run_in: Seat | None = None  # the first name of "Zoe Marten helps", which lost its comma
    _latest_helpers: list[Seat] = field(default_factory=list)
    _vacancy: bool = False  # "not Zoe, Marten": a helper was just struck out

    def take(self, step: Step, speaker: Seat | None) -> None:
        mark = step.mark
        if mark.kind == "alone":
            self.helpers.clear()
        elif mark.kind == "die" and not (mark.mentions or speaker):
            self.own_dice.append(None)
        elif mark.kind in ("help", "die") or (mark.kind == "same" and self.helpers):
            self._take_help(step, speaker)
        elif mark.kind == "pool" and step.after == "die" and step.how in ("fix", "no"):
            del self.own_dice[-1:]  # "I spend a pool die, no, two pool dice"
        elif mark.kind == "retract" and step.after in ("help", "die"):
            self.helpers = [seat for seat in self.helpers if seat not in self._latest_helpers]
        elif mark.kind == "same":
            self.doubtful_helper = mark
        elif mark.kind in ("name", "object"):
            self._take_name(step)

    def _take_help(self, step: Step, speaker: Seat | None) -> None:
        mark, mentions = step.mark, step.mark.mentions
        if "to" in mark.groups:  # "Brace gives Costich a die"
            self._roll(mentions[-1])
            mentions = mentions[:-1]
        seats = [closest(mention, "character") for mention in mentions]
        unsure = any(mention.fit > Fit.TYPO for mention in mentions)
        if unsure or any(len(each) > 1 for each in seats) or not (seats or speaker):
            self.doubtful_helper = mark
            return
        named = [each[0] for each in seats] or [speaker or ""]
        if mark.kind == "die":
            self.own_dice += named
        if len(named) > 1 or mark.kind == "die":
            self.listed_together += named
        if len(named) > 1 and mark.says("helps", "assists", "is") and not mark.says("and", ","):
            self.run_in = named[0]
        self._help(named, step)

    def _help(self, seats: list[Seat], step: Step) -> None:
        if step.how in ("drop", "not") or (step.how == "no" and step.mark.says("from")):
            self.helpers = [seat for seat in self.helpers if seat not in seats]
            self._vacancy = self._vacancy or step.mark.kind == "help"
            return
        if step.how == "only" or (step.how in ("fix", "no") and not step.after):
            self.helpers.clear()
        elif step.how in ("fix", "no") and (step.after == "help" or self._latest_helpers):
            replaced = self._latest_helpers[-len(seats) :]
            self.helpers = [seat for seat in self.helpers if seat not in replaced]
        self.helpers += [seat for seat in seats if seat not in self.helpers]
        self._latest_helpers = seats

    def _take_name(self, step: Step) -> None:
        mention = step.mark.mention
        seats = closest(mention, "character")
        is_roller = any(closest(roller, "character") == seats for roller in self.rollers)
        is_sure = len(seats) == 1 and mention.fit <= Fit.TYPO
        if step.how in ("drop", "not"):
            self.rollers = [each for each in self.rollers if closest(each, "character") != seats]
            self._vacancy = not set(seats).isdisjoint(self.helpers)
            self._help(seats, step)
        elif step.how in ("fix", "no") and step.after == "help" and seats == self._latest_helpers:
            self.doubtful_helper = step.mark  # "Zoe helps, no, Zoe, keep your die"
        elif step.mark.kind == "object" and step.how != "fix":
            self.bystanders.append(mention)
        elif is_sure and not is_roller and self._also_helps(step):
            self.presumed += seats if step.joined else []
            self._help(seats, step)
        else:
            if step.how in ("fix", "no"):
                self.rollers.clear()
            self._roll(mention)

    def _also_helps(self, step: Step) -> bool:
        if self._vacancy and self.rollers and step.after in ("name", "help"):
            return True
        if step.after == "help" and step.how in ("fix", "no", "add", "only"):
            return True
        if step.after in ("name", "object") and self._latest_helpers and self.rollers:
            return step.how == "fix" or step.joined
        return step.joined and (step.after not in ("", "name") or step.how == "add")

    def _roll(self, mention: Mention) -> None:
        if all(
            closest(each, "character") != closest(mention, "character") for each in self.rollers
        ):
            self.rollers.append(mention)


def owners(terms: Sequence[Mark], seats: Sequence[Seat]) -> list[Seat]:
    """Those of `seats` whose sheets explain every term, and explain them best."""

    def misfit(seat: Seat) -> tuple[bool, bool, int] | None:
        owned = [{n: fit for n, fit in t.mention.fits.items() if n.owner == seat} for t in terms]
        if not all(owned):
            return None
        together = set.intersection(*({named.trait for named in fits} for fits in owned))
        barred = any(not any(named.usable for named in fits) for fits in owned)
        return not together, barred, sum(min(fits.values()) for fits in owned)

    scores = {seat: score for seat in seats if terms and (score := misfit(seat)) is not None}
    return [seat for seat, score in scores.items() if score == min(scores.values())]
