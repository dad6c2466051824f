"""Trains Alien Survivor's adapter for SmolLM2-1.7B on a file of lessons. See docs/adapter.md."""

import argparse
import json
import random
import time
import tomllib
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch.nn import functional

from benchmarks.adapter.network import Network

BASE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
CUES = Path(__file__).parents[2] / "prompts" / "alien-survivor" / "adapter" / "cues.toml"
HELD_OUT = 24  # situations
IN_A_PASS, PASSES_IN_A_STEP = 2, 2
RATE = 7e-4
WARMING_STEPS = 12
REPORT_EVERY = 10  # steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the converted.gguf that the game keeps")
    parser.add_argument("lessons", type=Path)
    parser.add_argument("adapter", type=Path, help="the file to write")
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--done", type=int, default=0, help="steps that a broken-off run has taken")
    options = parser.parse_args()
    torch.manual_seed(0)
    network, lessons = Network(options.model), read_lessons(options.lessons)
    if options.start:
        network.load(options.start)
    random.Random(0).shuffle(lessons)
    passes = [lessons[at : at + IN_A_PASS] for at in range(0, len(lessons), IN_A_PASS)]
    held_out, passes = passes[: HELD_OUT // IN_A_PASS], passes[HELD_OUT // IN_A_PASS :]
    steps, started = len(passes) // PASSES_IN_A_STEP, time.monotonic()
    optimizer = torch.optim.Adam(network.parameters(), betas=(0.9, 0.98))
    losses = []
    del passes[len(passes) - options.done * PASSES_IN_A_STEP :]
    for step in range(options.done + 1, steps + 1):
        warmth = (step - options.done) / WARMING_STEPS
        optimizer.param_groups[0]["lr"] = RATE * min(warmth, 1 - (step - 1) / steps)
        for _ in range(PASSES_IN_A_STEP):
            loss = surprise(network, passes.pop())
            loss.backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        if step % REPORT_EVERY == 0 or step == steps:
            network.save(options.adapter)
            minutes = (time.monotonic() - started) / 60
            print(
                f"{step} of {steps}, {minutes:.1f} min: {sum(losses) / len(losses):.3f}", flush=True
            )
            losses.clear()
    with torch.no_grad():
        print(f"Held out: {sum(surprise(network, each) for each in held_out) / len(held_out):.3f}")


def read_lessons(path: Path) -> list[list[tuple[list[int], int]]]:
    """For each situation, its conversations as tokens, and how many of those the game gives."""
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    system = tomllib.loads(CUES.read_text(encoding="utf-8"))["system"]
    lessons = []
    for lesson in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        start = (
            f"<|im_start|>system\n{system}<|im_end|>\n"
            f"<|im_start|>user\n{lesson['situation']}<|im_end|>\n<|im_start|>assistant\n"
        )
        lessons.append([])
        for begun, rest in lesson["replies"]:
            given = tokenizer.encode(start + begun).ids
            lessons[-1].append((given + tokenizer.encode(f"{rest}<|im_end|>").ids, len(given)))
    return lessons


def surprise(network: Network, lessons) -> torch.Tensor:
    """The mean loss on the replies. What conversations begin with in common is read only once."""
    nodes: dict[tuple[int, int], int] = {}  # by the node before and the token
    paths, asked, answers = [], [], []
    for tokens, given in (each for lesson in lessons for each in lesson):
        path = [-1]
        for token in tokens[:-1]:
            path.append(nodes.setdefault((path[-1], token), len(nodes)))
        paths.append(torch.tensor(path[1:]))
        asked += path[given:]
        answers += tokens[given:]
    places = torch.zeros(len(nodes), dtype=torch.long)
    sees = torch.zeros(len(nodes), len(nodes), dtype=torch.bool)
    for path in paths:
        places[path] = torch.arange(len(path))
        sees[path[:, None], path] = torch.ones(len(path), len(path), dtype=torch.bool).tril()
    tokens = torch.tensor([token for _, token in nodes])
    logits = network.logits(tokens, places, sees, torch.tensor(asked))
    return functional.cross_entropy(logits, torch.tensor(answers))


if __name__ == "__main__":
    main()
