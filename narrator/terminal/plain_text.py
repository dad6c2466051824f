"""Views as plain sentences, for screen readers and for scripts."""

from narrator.core.story import Line
from narrator.core.text import listed
from narrator.core.view import Figure, Map, Meter, Proposal, Sheet, Trait, View


def sentences(*parts: str) -> str:
    return " ".join(p if p[-1] in ".?!" else f"{p}." for p in parts if p)


def line_text(line: Line) -> str:
    if not line.faces:
        return line.text
    return f"{line.text} Faces: {', '.join(str(face.value) for face in line.faces)}."


def meters_text(meters: tuple[Meter, ...]) -> str:
    return ", ".join(f"{meter.label} {meter.value}" for meter in meters)


def figure_text(figure: Figure) -> str:
    details = ", ".join(filter(None, (meters_text(figure.meters), *figure.marks)))
    return sentences(f"{figure.name}: {details}" if details else figure.name)


def trait_text(trait: Trait) -> str:
    notes = "; ".join(filter(None, (trait.note, trait.barred)))
    tags = ", ".join(f"{tag.name} ({tag.barred})" if tag.barred else tag.name for tag in trait.tags)
    return sentences(trait.name + (f" ({notes})" if notes else "") + (f": {tags}" if tags else ""))


def proposal_text(proposal: Proposal) -> list[str]:
    return [
        sentences(proposal.gathered),
        sentences(proposal.odds, proposal.stakes),
        *([f"Warning: {proposal.warning}"] if proposal.warning else []),
    ]


def amending_text(view: View) -> str:
    """What the player's own waiting roll could use instead, for one who has not read the sheet."""
    if not (view.proposal and view.sheet and view.proposal.character == view.seat):
        return ""
    request = view.proposal.request
    traits = [trait for trait in view.sheet.traits if not trait.barred]
    tags = [
        tag.name
        for trait in traits
        for tag in trait.tags
        if trait.name == request.trait and not tag.barred and tag.name not in request.tags
    ]
    others = [trait.name for trait in traits if trait.name != request.trait]
    if not tags:
        return ""
    return f'If it fits, "add" {listed(tags, "or")}; or "use" {listed(others, "or")} instead.'


def exhibit_text(exhibit: Map | Sheet | View) -> list[str]:
    match exhibit:
        case Map():
            return [sentences(exhibit.title, exhibit.in_words)]
        case Sheet():
            return [
                sentences(f"{exhibit.name}, {exhibit.role}", meters_text(exhibit.meters)),
                *([sentences(*exhibit.marks)] if exhibit.marks else []),
                *([sentences(*exhibit.bullets)] if exhibit.bullets else []),
                *(trait_text(trait) for trait in exhibit.traits),
                *([f"Secret: {exhibit.secret}"] if exhibit.secret else []),
            ]
    return [
        sentences(exhibit.place),
        *(figure_text(figure) for figure in (*exhibit.characters, *exhibit.foes)),
        *(sentences(panel.title, *panel.lines) for panel in exhibit.panels),
    ]
