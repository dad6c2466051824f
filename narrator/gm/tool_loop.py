"""A large model's tool loop. Each call goes through the rules, and a refusal goes back to it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from narrator.core.moves import Command, Move, Refusal
from narrator.core.tools import Tool
from narrator.gm import tools as calls
from narrator.gm.briefs import as_quoted, large_values
from narrator.gm.censor import decides_for_the_player, objection
from narrator.gm.drafts import inert
from narrator.gm.master import Context
from narrator.gm.prompts import Job, Prompts
from narrator.gm.written import in_own_words, spends, with_own_pool
from narrator.llm.model import Model, Round, ToolCall, Turn

MOST_ROUNDS = 3


class Choose(Command):
    """The line picks a listed choice, such as a way to go. Speech alone is never that."""

    type: Literal["choose"] = "choose"
    choice: str


def ruling(model: Model, prompts: Prompts, line: str, context: Context) -> list[Move]:
    """Empty unless some call said what the player does. Raises ModelError."""
    view = context.view
    # A tool that says more than the choice does, such as who is asked, takes its place.
    exact = tuple(tool.command for tool in context.game.rules.tools(context.state) if tool.needed)
    labels = [
        choice.label
        for choice in view.choices
        if not (spends(choice.moves) or any(isinstance(m.command, exact) for m in choice.moves))
    ]
    values = large_values(context, prompts) | {
        "words": as_quoted(line),
        "waiting": view.proposal.stakes if view.proposal else "",
        "choices": " | ".join(labels),
    }
    choose = [Tool(Choose, {"choice": labels}, seat=view.seat)] * bool(labels)
    moves = _run(model, prompts.large.ruling, prompts, values, choose, line, context)
    return moves if any(move.seat == view.seat for move in moves) else []


def direction(model: Model, prompts: Prompts, tool: Tool, context: Context) -> list[Move]:
    values = large_values(context, prompts) | {"brief": "\n".join(tool.brief)}
    return _run(model, prompts.large.directing, prompts, values, [], "", context)[:1]


def _run(
    model: Model,
    job: Job,
    prompts: Prompts,
    values: Mapping[str, str],
    more: Sequence[Tool],
    line: str,
    context: Context,
) -> list[Move]:
    """It ends with the first round in which nothing is refused and the line has been ruled on."""
    messages: list[Turn] = [*inert(job.messages(values))]
    moves: list[Move] = []
    for _ in range(MOST_ROUNDS):
        offered = [calls.function(tool) for tool in _tools(moves, more, context).values()]
        answer = model.respond(
            messages,
            offered,
            cancel=context.cancel,
            max_tokens=job.max_tokens,
            temperature=job.temperature,
        )
        results, refused = [], False
        for call in answer.calls:
            made = _judged(call, moves, more, line, context)
            refused |= isinstance(made, Refusal)
            results.append(f"Refused. {made}" if isinstance(made, Refusal) else prompts.large.done)
            moves += [] if isinstance(made, Refusal) else made
        ruled = any(move.seat == context.view.seat for move in moves) if line else bool(moves)
        if context.cancel.is_set() or (ruled and not (refused and line)):
            break
        messages.append(Round(answer, results))
        if not refused:
            messages.append({"role": "user", "content": prompts.large.unused})
    return moves


def _tools(moves: Sequence[Move], more: Sequence[Tool], context: Context) -> dict[str, Tool]:
    """As they are after the moves so far, so that one call can prepare the next."""
    played = context.trial(moves)
    state = context.state if isinstance(played, Refusal) else played[0]
    offered = (*context.game.rules.tools(context.state), *context.game.rules.tools(state), *more)
    return {tool.name: tool for tool in offered}


def _judged(
    call: ToolCall, moves: Sequence[Move], more: Sequence[Tool], line: str, context: Context
) -> list[Move] | Refusal:
    tool = _tools(moves, more, context).get(call.name)
    if tool is None:
        return Refusal("There is no such tool now.")
    if tool.words and any(getattr(move.command, tool.words, None) == line for move in moves):
        return Refusal("The player's line has been ruled on already.")
    for text in calls.own_words(tool, call.arguments):
        if reason := objection(text, context.situation.hidden, context.limits, line):
            return Refusal(f"Your words hold {reason}. Write others.")
        if decides_for_the_player(text, line):
            return Refusal("Your words speak or choose for the player. Write others.")
    made = calls.move(with_own_pool(tool, line, context), _with_ids(call.arguments, context), line)
    if isinstance(made, Refusal):
        return made
    new = [made]
    if isinstance(made.command, Choose):
        label = made.command.choice
        new = in_own_words(next(c.moves for c in context.view.choices if c.label == label), line)
    played = context.trial([*moves, *new])
    return played if isinstance(played, Refusal) else new


def _with_ids(arguments: Mapping[str, object], context: Context) -> dict[str, object]:
    """A character may be given by name."""
    ids = {name.casefold(): seat for seat, name in context.situation.names.items()}
    return {
        key: ids.get(value.casefold(), value)
        if key in ("to", "holder") and isinstance(value, str)
        else value
        for key, value in arguments.items()
    }
