"""A small model's ruling on a line: its label, checked against what code can know."""

from narrator.core.fiction import of_kind
from narrator.core.moves import Move, Refusal
from narrator.core.tools import Tool
from narrator.english.address import clauses
from narrator.english.sentences import split
from narrator.english.words import stems, words
from narrator.gm.censor import objection, tells
from narrator.gm.drafts import YES_OR_NO, Drafts, request
from narrator.gm.label_moves import LabelledLine
from narrator.gm.labels import PEOPLE, TRAVEL, crew_named, read_label
from narrator.gm.master import Context, Ruling
from narrator.gm.prompts import Label, Labels, Prompts
from narrator.gm.written import spends, with_extras
from narrator.parsing.intents import Reading, is_harmful, read_line


def ruling(drafts: Drafts, prompts: Prompts, line: str, context: Context) -> Ruling:
    """Empty when the answer is of no use, or leaves the line to the written reader."""
    if named := _named_choice(line, context):
        return named
    tools = {tool.name: tool for tool in context.game.rules.tools(context.state)}
    every = prompts.readings.suited(context.situation.danger, backing="hold_back" in tools)
    written = read_line(line, context.view, context.game.views.vocabulary(context.state))
    answer = read_label(drafts, prompts, every, line, written.kind, tools, context)
    if answer is None:
        return []
    label, slots = answer
    way = _way_named(line, written, context)
    if label.tool == TRAVEL:
        return way or _way_on(line, context)
    if (other := _second_look(drafts, prompts, every, label, line, tools, context)) is not label:
        label, slots = other, {key: slots[key] for key in other.slots if key in slots}
    if any(
        objection(text, context.situation.hidden, context.limits, line) for text in slots.values()
    ):
        return []
    for field in set(PEOPLE) & set(slots):
        if not _is_a_person(drafts, prompts, slots[field], context):
            del slots[field]
    reading = LabelledLine(label, slots, line, context, prompts.style.names)
    if label.to_a_foe and "?" not in line and reading.is_to_a_foe():
        label = every.labels.get(label.to_a_foe, label)
        reading = LabelledLine(label, {}, line, context, prompts.style.names)
    moves = reading.moves(tools)
    if isinstance(moves, Refusal):
        return way or moves
    if way and not context.allows(moves):
        return way
    if way and label.tool in ("say", "deed"):
        return with_extras(moves, way, context)
    if not (label.tool == "say" and context.view.proposal):
        return moves
    asks = [move for move in reading.helpers(tools) if context.allows([move, *moves])][:1]
    if asks and _agrees(drafts, prompts, line, prompts.small.asks_for_help, context):
        return [*asks, *moves]
    return moves


def _named_choice(line: str, context: Context) -> tuple[Move, ...]:
    """One whose label is the line's first sentence: "Leave it to Ann. I hide."."""
    said = [words(sentence) for sentence in split(line)[:1] if "?" not in line]
    named = (c for c in context.view.choices if words(c.label) in said and not is_harmful(c))
    return next((choice.moves for choice in named), ())


def _way_named(line: str, written: Reading, context: Context) -> tuple[Move, ...]:
    """A direction that the written reader takes for a move, or that is called out: "Up. East!"."""
    view = context.view
    numbers = [square.choice for square in view.map.squares if square.choice] if view.map else []
    named = [n for n in numbers if {*words(view.choices[n - 1].label)[1:2]} <= {*words(line)}]
    if written.kind == "move" and written.choice in named:
        return view.choices[written.choice - 1].moves
    if len(named) != 1 or "?" in line:
        return ()
    way = view.choices[named[0] - 1]
    return way.moves if words(way.label)[1:2] in map(words, clauses(line)) else ()


def _second_look(
    drafts: Drafts,
    prompts: Prompts,
    every: Labels,
    label: Label,
    line: str,
    tools: dict[str, Tool],
    context: Context,
) -> Label:
    """The label that stands once the questions in `labels.toml` have been put."""
    situation, labels = context.situation, every.labels.values()
    for rival in labels if "?" not in line and label.tool != "aside" else ():
        doubt = rival is not label and rival.rather in tools and rival.overrules
        if doubt and _agrees(drafts, prompts, line, doubt, context):
            return rival
    if label.unless and not _agrees(drafts, prompts, line, label.unless[0], context):
        return every.labels.get(label.unless[1], label)
    knowing = {each.name for each in situation.cast if each.shares}
    overheard = set(crew_named(line, situation)) - knowing
    if label.tool == "say" and overheard and tells(line, situation.own):
        return next((each for each in labels if each.confesses and each.before in tools), label)
    return label


def _way_on(line: str, context: Context) -> tuple[Move, ...]:
    """The one listed choice that shares most words with the line."""
    said = stems(line)
    shared = [len(said & stems(choice.label)) for choice in context.view.choices]
    if not any(shared) or shared.count(max(shared)) > 1:
        return ()
    moves = context.view.choices[shared.index(max(shared))].moves
    return () if spends(moves) else moves


def _agrees(drafts: Drafts, prompts: Prompts, text: str, question: str, context: Context) -> bool:
    asked = request(prompts.small.check, {"passage": text, "doubt": question}, YES_OR_NO)
    return words(drafts.answer(asked, context.cancel))[:1] == ["yes"]


def _is_a_person(drafts: Drafts, prompts: Prompts, phrase: str, context: Context) -> bool:
    """Asked only of a stranger, since "the guns" must not join the story as one."""
    situation = context.situation
    known = [each.name for each in situation.cast]
    known += [each.name for each in of_kind(situation.fiction, "person")]
    if stems(phrase) & stems(" ".join(known)):
        return True
    return _agrees(drafts, prompts, phrase, prompts.small.is_a_person, context)
