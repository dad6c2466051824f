"""A solo player's line that is no exact command goes to the game master."""

from narrator.core.moves import Ask, Refusal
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
    elif (grave := [m for m in moves if m.command.grave]) and context.allows(moves):
        # A reading can be wrong, and this one would kill or reveal.
        said = exchange.said

        def confirmed(answer: Exchange) -> None:
            answer.said = said
            runner.play(answer, moves)

        question = f"{grave[0].command.gravity} Are you sure?"
        offers.ask(
            exchange, question, {"Yes": confirmed}, drop="No", lapsed="That is taken as a no."
        )
    else:
        # A question is saved with the turn before it, so that `undo` takes back a real step.
        runner.play(exchange, moves, continues=all(isinstance(m.command, Ask) for m in moves))
