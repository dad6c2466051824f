"""Dice requests within a running game."""

import re
from dataclasses import replace
from functools import partial

from narrator.core.moves import Help, Move, Refusal, Roll
from narrator.core.seats import NARRATOR
from narrator.core.view import View
from narrator.language.requests import Request, read_request
from narrator.language.results import Doubt, Entered, PlainRoll, SheetRequest
from narrator.saves.table import STALE
from narrator.session.exchange import Exchange
from narrator.session.plain_rolls import roll_plain
from narrator.session.rolling import NOTHING_WAITS, gathering
from narrator.session.stage import Stage

# At a table a request is rolled at once, unless it starts like this.
HOLD = re.compile(
    r"^(?:ready|prepare|gather|(?:what are the )?odds(?: for| of| on)?)\b[\s,:]*", re.I
)
CORRECTION = re.compile(r"(?:no|sorry|actually),.*\b(?:pool|hits?|difficulty|helps?)\b", re.I)
# "use the cutting torch on it" is a deed, however much it sounds like two tags.
DEED = re.compile(r"(?!.*(?:,|\d|\b(?:roll|dice|die|pool|trait|tag|help))).*\b(?:the|an?)\b", re.I)
NOTHING_TO_CORRECT = 'No roll can be corrected now. "undo" takes back the last step, real dice too.'


def _stands_on_nothing(read: Request, last: SheetRequest | None) -> bool:
    """A correction with no roll before it must not pass for a new one."""
    if isinstance(read, SheetRequest):
        return not read.amends and not read.propose.trait
    return last is None and not isinstance(read, PlainRoll | Refusal)


class DiceTalk:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._table = stage.table
        self._last: tuple[int, SheetRequest] | None = None  # the roll just made, at this version

    def handle(self, exchange: Exchange, text: str, view: View) -> bool | Doubt:
        """False if the line asks for no dice."""
        stage = self._stage
        words = text if stage.solo else HOLD.sub("", text).rstrip("?" if HOLD.match(text) else "")
        last = self._last[1] if self._last and self._last[0] == exchange.version else None
        vocabulary = stage.game.views.vocabulary(self._table.state)
        reading = partial(read_request, words, vocabulary, waiting=view.proposal, last=last)
        if exchange.seat == NARRATOR:
            # From the narrator, "Saito, brawl" is a request and no shout to a crewmate.
            read = reading(speaker=view.awaited) or reading(speaker=None)
            if not view.proposal and CORRECTION.match(words) and _stands_on_nothing(read, last):
                exchange.refuse(NOTHING_TO_CORRECT)
                return True
        else:
            read = reading(speaker=exchange.seat)
        match read:
            case None:
                return False
            case Doubt():
                return False if stage.solo and not view.proposal and DEED.match(text) else read
            case Refusal():
                exchange.refuse(read)
            case PlainRoll():
                self._roll_plain(exchange, read)
            case Entered():
                self.roll_waiting(exchange, view, read.roll)
            case SheetRequest() if read.amends and last and not view.proposal:
                self._correct(exchange, read)
            case SheetRequest():
                self._request(exchange, read, view, hold=words != text)
        return True

    def roll_waiting(self, exchange: Exchange, view: View, roll: Roll) -> None:
        if not view.proposal:
            exchange.refuse(NOTHING_WAITS if roll != Roll() else "No roll is waiting.")
            return
        offered = (c.moves for c in view.choices if any(m.command == roll for m in c.moves))
        seat = view.proposal.character if exchange.seat == NARRATOR else exchange.seat
        played = self._stage.play(exchange, next(offered, [Move(seat, roll)]))
        if played and exchange.seat == NARRATOR and roll == Roll():
            was = view.proposal
            self._last = (exchange.version, SheetRequest(was.character, was.request, was.helpers))

    def _request(self, exchange: Exchange, request: SheetRequest, view: View, hold: bool) -> None:
        if exchange.seat != NARRATOR:
            self._request_own(exchange, request, view)
            return
        moves = gathering(request, view.proposal)
        physical = self._table.header.setup.options.get("physical-dice") == "yes"
        waits = hold or physical or request.amends or (exchange.heard and self._lethal(moves))
        if request.entered or not waits:
            moves.append(Move(request.character, request.entered or Roll()))
        if self._stage.play(exchange, moves) and (request.entered or not waits):
            self._last = (exchange.version, request)

    def _request_own(self, exchange: Exchange, request: SheetRequest, view: View) -> None:
        """A player gathers only their own dice, and looks at them before they roll."""
        if request.character != exchange.seat:
            exchange.refuse("You can only roll for your own character.")
            return
        moves = [Move(exchange.seat, request.propose)]
        if self._stage.solo:  # the rules put it to the crewmate, who may hold back
            given = view.proposal.helpers if view.proposal else ()
            moves += [Move(seat, Help()) for seat in request.helpers if seat not in given]
        elif request.helpers and not request.amends:
            exchange.aside("The others decide for themselves whether to give a die.")
        if request.entered:
            moves.append(Move(exchange.seat, request.entered))
        self._stage.play(exchange, moves)

    def _lethal(self, moves: list[Move]) -> bool:
        played = self._table.preview(moves)
        if isinstance(played, Refusal):
            return False
        proposal = self._stage.game.views.view(played[0], NARRATOR).proposal
        return proposal is not None and proposal.lethal

    def _correct(self, exchange: Exchange, request: SheetRequest) -> None:
        """Take back the roll just made and make it as corrected. The faces stay the same."""
        with self._table.lock:
            before = self._table.chronicle.turns[-1].before
            moves = gathering(request, self._stage.game.views.view(before, NARRATOR).proposal)
            moves.append(Move(request.character, request.entered or Roll()))
            played = self._table.preview(moves, state=before)
            if exchange.version != self._table.version:
                exchange.refuse(STALE)
                return
            if isinstance(played, Refusal):
                exchange.refuse(replace(played, instead=f"{played.instead} The roll stands."))
                return
        if self._stage.play(exchange, moves, replaces=True):
            exchange.aside("Corrected. The dice that were already rolled stay.", aloud=True)
            self._last = (exchange.version, request)

    def _roll_plain(self, exchange: Exchange, roll: PlainRoll) -> None:
        with self._table.lock:
            if exchange.version != self._table.version:
                exchange.refuse(STALE)
                return
            line = roll_plain(self._table, roll)
            self._table.log_plain_roll([*exchange.said, line])
            exchange.show(line)
