"""Whole solo games in free text, kept as transcripts for a judge, and the judge's verdicts scored.

    python -m benchmarks.game_master play FOLDER --model NAME [--base-url URL] --seed 1 < lines
    python -m benchmarks.game_master score FOLDER

`play` answers each line of its input, so a person or a model can play as they read. It writes
FOLDER/SEED.md, in which free lines (L), model passages (P), withheld texts (W) and scenes (S) are
numbered. The judge reads each from the top and writes FOLDER/SEED.verdicts.json:

    {"unanswered": [L, ...], "faulty": [P, ...], "sound_withheld": [W, ...], "recalling": [S, ...]}

A line is answered when the reply does what a good game master must, with nothing beside it that
ignores or contradicts the line. A passage is faulty if it contradicts the game, or speaks, feels or
decides for the player. A scene recalls if it brings back something that the player brought in.
"""

import argparse
import json
import statistics
import sys
from contextlib import closing
from pathlib import Path

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.core.story import Line
from narrator.gm.model_master import ModelMaster
from narrator.llm.factory import open_model
from narrator.llm.settings import ModelSettings
from narrator.saves.factory import new_table
from narrator.session.reply import HOST, Reply
from narrator.session.session import Session

READY = "-- your line --"


class Transcript:
    def __init__(self, session: Session, master: ModelMaster, path: Path) -> None:
        self._session, self._master, self._path = session, master, path
        self._text: list[str] = []
        self._counts = {"lines": 0, "passages": 0, "withheld": 0, "scenes": 0}
        self._calls: list[int] = []
        self._ruled = 0
        rule = master.rule

        def counted(*arguments):
            self._ruled += 1
            return rule(*arguments)

        master.rule = counted

    def answer(self, line: str) -> None:
        ruled, usage = self._ruled, self._master.model.usage
        reply = self._session.say(HOST, line)
        free = self._ruled > ruled
        if free:
            self._calls.append((self._master.model.usage - usage).calls)
        choice = f"L{self._next('lines')}" if free else "choice"
        self.add(reply, f"\n**[{choice}] > {line}**\n")

    def add(self, reply: Reply, lead: str = "") -> None:
        told, last = [lead], None
        for line in reply.lines:
            if line.continues and last:
                told[-1] += f" {line.text}"
            else:
                told.append(f"{self._mark(line, last)}{line.text}")
            last = line
        view = self._session.view()
        if roll := view.proposal:
            told.append(
                f"[waiting roll] {roll.gathered}. {roll.odds}. {roll.stakes} {roll.warning}"
            )
        print("\n".join(told[1:]))
        print(" | ".join(f"{n}. {choice.label}" for n, choice in enumerate(view.choices, 1)))
        for text, reason in self._master.writer.withheld:
            told.append(f"[W{self._next('withheld')}, never shown; {reason}] {text}")
        self._master.writer.withheld = []
        self._text += told
        self._path.write_text("\n".join(self._text), encoding="utf-8")
        counts = self._counts | {"calls": self._calls}
        self._path.with_suffix(".counts.json").write_text(json.dumps(counts), encoding="utf-8")
        print(
            f"{'The game is over.' * view.over} {READY} ({self._counts['lines']} free)", flush=True
        )

    def _mark(self, line: Line, last: Line | None) -> str:
        if line.kind == "heading" and line.text.startswith("Scene"):
            return f"\n## [S{self._next('scenes')}] "
        if not line.modelled:
            return f"[{line.by}] "
        return "" if last and last.modelled else f"[P{self._next('passages')}] "

    def _next(self, kind: str) -> int:
        self._counts[kind] += 1
        return self._counts[kind]


def play(asked: argparse.Namespace) -> None:
    settings = ModelSettings(name=asked.model, base_url=asked.base_url, timeout=3600)
    model = open_model(settings, agree=lambda _: True, notify=print, wait=True)
    options = dict(option.split("=") for option in asked.option)
    setup = Setup(mode="solo", seed=asked.seed, options=options)
    asked.folder.mkdir(parents=True, exist_ok=True)
    table = new_table(load_content(asked.game), setup, asked.folder / f"{asked.seed}.jsonl")
    with closing(Session(table, load_prompts(asked.game), model)) as session:
        if not asked.ahead:  # drafts change the wait, and not the words
            session._runner.write_ahead = lambda: None
        master = session._runner.masters.model_master
        transcript = Transcript(session, master, asked.folder / f"{asked.seed}.md")
        transcript.add(session.open())
        for line in filter(None, map(str.strip, sys.stdin)):
            session._runner.masters.wait_for_model()
            transcript.answer(line)
            if session.view().over:
                break


def score(asked: argparse.Namespace) -> None:
    counts, verdicts = [], []
    for path in sorted(asked.folder.glob("*.verdicts.json")):
        verdicts.append(json.loads(path.read_text(encoding="utf-8")))
        kept = path.with_name(path.name.replace("verdicts", "counts"))
        counts.append(json.loads(kept.read_text(encoding="utf-8")))

    def share(label: str, part: int, whole: int) -> None:
        print(f"{label}: {part} of {whole} ({part / max(whole, 1):.1%})")

    lines, passages = (sum(count[key] for count in counts) for key in ("lines", "passages"))
    missed, faulty, sound = (
        sum(len(verdict[key]) for verdict in verdicts)
        for key in ("unanswered", "faulty", "sound_withheld")
    )
    share("Lines really answered", lines - missed, lines)
    share("Passages that contradict the game or decide for the player", faulty, passages)
    share("Sound passages withheld", sound, passages - faulty + sound)
    late = sum(scene > 3 for verdict in verdicts for scene in verdict["recalling"])
    share("Scenes after the third that recall", late, sum(max(0, c["scenes"] - 3) for c in counts))
    calls = [each for count in counts for each in count["calls"]]
    print(f"Model calls for a free line, median: {statistics.median(calls):g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("play", "score"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="local")
    parser.add_argument("--base-url", default="")
    parser.add_argument("--game", default="alien-survivor")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--option", action="append", default=[], help="such as as=markham")
    parser.add_argument("--ahead", action="store_true", help="write rolls ahead, as in play")
    asked = parser.parse_args()
    (play if asked.action == "play" else score)(asked)


if __name__ == "__main__":
    main()
