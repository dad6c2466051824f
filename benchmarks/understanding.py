"""How well a solo player's free text is understood: its kind, and the trait proposed first.

python -m benchmarks.understanding [--model local] [--base-url URL] [--cases FILE] [--misses]

A case is one JSON object a line: `character`, `situation` (battle, obstacle or clear), `foes` (the
names on screen), `text`, `kind`, and `traits` (all that fit an attempt; none, no score).
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from narrator.content.loading import load_game, load_prompts
from narrator.core.data import UserError
from narrator.core.dice import Dice
from narrator.core.playout import run_on
from narrator.core.setup import Setup
from narrator.core.view import Figure, Meter, View
from narrator.core.vocabulary import Term, Vocabulary
from narrator.language.kinds import read_line
from narrator.language.signs import KINDS
from narrator.language.suggestions import usable_traits
from narrator.llm.factory import open_model
from narrator.llm.model import Function, Model, ModelError, Usage
from narrator.llm.settings import OFFLINE, ModelSettings, choose_model
from narrator.storyteller.understanding.reader import Reader

GAME = "alien-survivor"
CASES = Path(__file__).parent / "cases" / "player-lines-held-out.jsonl"
BARE_PROMPT = """Classify a line from a player of a role-playing game.
attempt: tries to do something. question: asks the narrator. move: says where to go next.
talk: speaks to a crewmate. overreach: declares an outcome or cheats.
Also give the character's trait that fits the line best."""

Answer = tuple[str | None, str | None]  # a kind and a trait


@dataclass(frozen=True)
class Case:
    text: str
    kind: str
    traits: list[str]
    view: View
    vocabulary: Vocabulary


def load_cases(path: Path) -> list[Case]:
    """Each line is met with a fresh sheet, the whole crew present, and no numbered choices."""
    game = load_game(GAME)
    setup = game.rules.settle(Setup(mode="dice", seed=1))
    state, _ = run_on(game.rules, game.rules.start(setup), Dice(1))
    vocabulary = game.views.vocabulary(state)
    cases = []
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        case = json.loads(line)
        foes = [
            Figure(f"foe-{number}", name, (Meter("Difficulty", 3, 5),))
            for number, name in enumerate(case.get("foes", ()), 1)
        ]
        view = replace(
            game.views.view(state, case["character"]),
            awaiting="choice" if case["situation"] == "clear" else "action",
            foes=tuple(foes),
            choices=(),
        )
        words = replace(vocabulary, foes=tuple(Term(foe.id, (foe.name,)) for foe in foes))
        # Nothing is rolled where the way is clear, so no trait is proposed there.
        traits = case.get("traits", []) if view.awaiting == "action" else []
        cases.append(Case(case["text"], case["kind"], traits, view, words))
    return cases


def offline(case: Case) -> Answer:
    reading = read_line(case.text, case.view, case.vocabulary)
    return reading.kind, reading.propose.trait if reading.propose else None


def product(model: Model, first: Case) -> Callable[[Case], Answer]:
    reader = Reader(model, load_prompts(GAME), warn)
    reader.warm(first.view, first.vocabulary, Event())

    def answer(case: Case) -> Answer:
        reading = reader.read(case.text, case.view, case.vocabulary, (), Event())
        return reading.kind, reading.propose.trait if reading.propose else None

    return answer


def bare(model: Model) -> Callable[[Case], Answer]:
    """The model alone, given the sheet and held to a schema: no examples, signs or cue words."""

    def answer(case: Case) -> Answer:
        traits = usable_traits(case.view, case.vocabulary)
        sheet = [
            f"{trait.term.name}: {', '.join(tag.name for tag in trait.tags if tag.usable)}"
            for trait in traits
        ]
        fields = {
            "kind": {"type": "string", "enum": list(KINDS)},
            "trait": {"type": "string", "enum": [trait.term.name for trait in traits]},
        }
        tool = Function("read", "", {"properties": fields})
        system = "\n".join([BARE_PROMPT, *sheet])
        try:
            calls = model.call(
                [{"role": "system", "content": system}, {"role": "user", "content": case.text}],
                [tool],
                cancel=Event(),
            )
        except ModelError as error:
            warn(str(error))
            calls = []
        given = calls[0].arguments if calls else {}
        return given.get("kind"), given.get("trait")

    return answer


def measure(
    name: str,
    answer: Callable[[Case], Answer],
    cases: list[Case],
    model: Model | None,
    misses: bool,
) -> None:
    kinds, traits, seconds, costs = [], [], [], []
    for case in cases:
        before, start = model.usage if model else Usage(), time.perf_counter()
        kind, trait = answer(case)
        seconds.append(time.perf_counter() - start)
        if model and (cost := model.usage - before).calls:
            costs.append(cost)
        kinds.append(kind == case.kind)
        if case.traits:
            traits.append(trait in case.traits)
        if misses and (kind != case.kind or (case.traits and trait not in case.traits)):
            wanted = f"{case.kind} {case.traits or ''}".strip()
            warn(f"{name}: {case.text!r} ({case.view.seat}) is {wanted}, not {kind} {trait or ''}")
    uncached = statistics.median(c.prompt - c.cached for c in costs) if costs else 0
    print(
        f"| {name} | {share(kinds)} | {share(traits)} | {len(costs) / len(cases):.0%} "
        f"| {uncached:.0f} | {statistics.mean(seconds) * 1000:.0f} |",
        flush=True,
    )


def share(right: list[bool]) -> str:
    return f"{sum(right) / len(right):.1%} ({sum(right)}/{len(right)})" if right else "-"


def warn(line: str) -> None:
    print(line, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", help="offline (the default), local, or a model's name")
    parser.add_argument("--base-url")
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--only", choices=["product", "bare"], help="leave the other row out")
    parser.add_argument("--misses", action="store_true", help="list each line that is misread")
    options = parser.parse_args()
    cases = sorted(load_cases(options.cases), key=lambda case: case.view.seat)
    settings = choose_model(
        ModelSettings(), os.environ, name=options.model, base_url=options.base_url, default=OFFLINE
    )
    model = open_model(settings, agree=lambda _: True, notify=warn, wait=True)
    print("| Reader | Kind | Fitting trait first | Lines with a call | Uncached tokens | Mean ms |")
    print("|---|---|---|---|---|---|")
    measure("offline", offline, cases, None, options.misses)
    if model is None:
        return
    try:
        if options.only != "bare":
            measure(f"with {model.name}", product(model, cases[0]), cases, model, options.misses)
        if options.only != "product":
            measure(f"{model.name} alone", bare(model), cases, model, options.misses)
    finally:
        model.close()


if __name__ == "__main__":
    try:
        main()
    except (UserError, OSError) as error:
        sys.exit(str(error))
