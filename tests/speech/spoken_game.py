"""A short solo game, played to its end by voice through a virtual microphone and speaker.

    python -m tests.speech.spoken_game [--save FILE --seconds 240]

Nothing is typed. The player talks as soon as the voice has fallen silent or, after --patience
seconds, over it. With --save, a later run resumes.
"""

import argparse
import queue
import tempfile
import time
from pathlib import Path

from narrator.speech.audio import RATE
from tests.speech.sound_card import SoundCard
from tests.speech.sounds import speech

ACTIONS = (
    "I look for something heavy and force my way through.",
    "I keep low and run for the nearest cover.",
    "I hold my ground and fight it off.",
)
TRIES = 4


def words_for(turn, number):
    if turn["awaiting"] == "confirm":
        return "roll it"
    if turn["awaiting"] == "action" and number % 4 == 0:
        return ACTIONS[number // 4 % len(ACTIONS)]
    return "yes" if turn["choices"] == ["Yes", "No"] else "number one"


def listen(card, seconds):
    """Seconds of speech that came from the speaker."""
    deadline = time.monotonic() + seconds
    time.sleep(min(1.0, seconds))
    while time.monotonic() < deadline and abs(card.spoken()[-RATE:]).max(initial=0) > 0.01:
        time.sleep(0.1)
    sound = card.spoken(forget=True)
    tenths = abs(sound[: len(sound) // 1600 * 1600]).reshape(-1, 1600).max(axis=1, initial=0)
    return float((tenths > 0.01).sum()) / 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="alien-survivor")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--voice", default="kristin")
    parser.add_argument("--patience", type=float, default=60)
    parser.add_argument("--loop-back", action="store_true", help="speakers, not headphones")
    parser.add_argument("--save", type=Path)
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    options = parser.parse_args()
    deadline, turns, repeats, heard = time.monotonic() + options.seconds, 0, 0, 0.0
    with SoundCard() as card:
        if options.loop_back:
            card.loop_back(0.2)
        save = (
            options.save or Path(card.enter_context(tempfile.TemporaryDirectory())) / "game.jsonl"
        )
        flags = ["--game", options.game, "--seed", options.seed, "--save", str(save)]
        flags += ["--length", "short", "--model", "offline", "--listen", "--speak", "--json"]
        with card.narrator("play", *flags) as narrator:
            turn = narrator.next()
            narrator.wait_for_notice("Listening")
            while turn["awaiting"] != "nothing" and time.monotonic() < deadline:
                words = words_for(turn, turns)
                for attempt in range(TRIES):
                    heard += listen(card, 90 if attempt else options.patience)
                    assert narrator.objects.empty(), "a turn came that nobody asked for"
                    card.talk(speech(f"Narrator, {words}", options.voice))
                    try:
                        turn = narrator.next(patience=12)
                        break
                    except queue.Empty:
                        repeats += 1
                else:
                    raise SystemExit(f'"{words}" was never understood: {narrator.notices[-3:]}')
                turns += 1
                said = narrator.noticed("Heard")[-1].strip()
                print(f"scene {turn['state']['scene']}: {words!r} | {said}", flush=True)
    ending = "reached its end" if turn["awaiting"] == "nothing" else "is not over yet"
    print(f"The game {ending}: {turns} spoken turns, {repeats} repeats, {heard:.0f} s of voice.")


if __name__ == "__main__":
    main()
