"""Plays every line of a text file as a solo player's input: none may crash or dead-end."""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.sessions import opened
from narrator.games.catalog import GAMES
from narrator.session.reply import HOST


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    lines = parser.parse_args().file.read_text(encoding="utf-8").splitlines()
    for game in GAMES:
        session, counts = opened(game), Counter()
        for number, line in enumerate(lines):
            if session.view().over:
                session = opened(game, seed=number)
            reply = session.say(HOST, line)
            view = session.view()
            answered = reply.lines or reply.exhibit or view.proposal
            counts["refused" if reply.refusal else "answered" if answered else "unanswered"] += 1
            counts["dead ends"] += not view.over and session.say(HOST, "1").refusal is not None
        print(f"{game}: {len(lines)} lines; {dict(counts)}")


if __name__ == "__main__":
    main()
