"""A solo player's line that is no exact command goes to the game master."""

from collections.abc import Sequence

from narrator.core.moves import Ask, Move, Refusal, Say
from narrator.gm.master import Context
from narrator.session.exchange import Exchange
from narrator.session.offers import Offers
from narrator.session.turn_runner import TurnRunner


def play_free_text(runner: TurnRunner, offers: Offers, exchange: Exchange, text: str) -> None:
    runner.masters.drop_draft()
    exchange.in_own_words = True
    context = runner.context(exchange.cancel)
    moves = runner.master.rule(text, context)
    if exchange.cancel.is_set():
        exchange.refuse("Stopped. Nothing was done.")
    elif isinstance(moves, Refusal):
        exchange.refuse(moves)
    elif (warning := _warning(runner, text, moves, context)) and context.allows(moves):
        said = exchange.said

        def confirmed(answer: Exchange) -> None:
            answer.said = said
            runner.play(answer, moves)

        question = f"{warning} Are you sure?"
        offers.ask(
            exchange, question, {"Yes": confirmed}, drop="No", lapsed="That is taken as a no."
        )
    elif way := _way_after_talk(moves, context):
        # What is said belongs to this scene, so it is told before the crew leaves.
        if runner.play(exchange, moves[: -len(way)]) and not exchange.cancel.is_set():
            runner.play(exchange, way, continues=True)
    else:
        # A question is saved with the turn before it, so that `undo` takes back a real step.
        runner.play(exchange, moves, continues=all(isinstance(m.command, Ask) for m in moves))


def _way_after_talk(moves: Sequence[Move], context: Context) -> tuple[Move, ...]:
    """The listed choice that the moves end with, if something is said or done first."""
    for way in (choice.moves for choice in context.view.choices if choice.moves):
        before, last = moves[: -len(way)], tuple(moves[-len(way) :])
        if last == way and any(isinstance(move.command, Say) for move in before):
            return way
    return ()


def _warning(runner: TurnRunner, text: str, moves: Sequence[Move], context: Context) -> str:
    """A reading can be wrong, so one that would kill, reveal or spend is shown first."""
    grave = [move.command.gravity for move in moves if move.command.grave]
    prices = [move.command.price for move in moves if move.command.price]
    # The written reader goes by plain words alone, so its agreement is the player's word.
    plainly = runner.masters.written.rule(text, context) if prices else ()
    meant = () if isinstance(plainly, Refusal) else [move.command.price for move in plainly]
    return " ".join([*grave, *(price for price in prices if price not in meant)])
