"""A command line as people and scripts write it, put in the order that the parser wants."""

import re
from collections.abc import Callable, Mapping
from inspect import signature

Commands = Mapping[str, Callable[..., None]]

# A script may pass these to every command. One that has no use for a flag leaves it out.
SHARED_VALUES = (
    *("--game", "--rules", "--crew", "--length", "--variant", "--seed"),
    *("--model", "--base-url", "--config"),
)
SHARED_SWITCHES = ("--secrets", "--no-secrets", "--pvp", "--plain")
OTHER_VALUES = ("--as", "--save", "--count", "--games", "--style", "--delete", "--prep")


def arranged(arguments: list[str], commands: Commands) -> list[str]:
    """`narrator --seed 1` plays, and `narrator --json roll d6` rolls."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    groups = _grouped(arguments[:end])
    if ["--version"] in groups:
        return ["--version"]
    first = next((group for group in groups if not group[0].startswith("-")), None)
    if first == ["help"]:
        return [*(word for word in arguments if word in commands), "--help"]
    if first is None and arguments[:1] in (["--help"], ["-h"]):
        return ["--help"]
    if first:
        groups.remove(first)
    name = first[0].lower() if first else "play"
    if name not in commands:
        return [name]
    kept = [word for group in groups if _wanted(group[0], commands[name]) for word in group]
    return [name, *kept, *arguments[end:]]


def _grouped(arguments: list[str]) -> list[list[str]]:
    """Each flag with its value."""
    groups: list[list[str]] = []
    for word in arguments:
        if groups and len(groups[-1]) == 1 and groups[-1][0] in SHARED_VALUES + OTHER_VALUES:
            groups[-1].append(word)
        else:
            # The space keeps the end of "roll 2d6 -1" from being taken for a flag.
            groups.append([f" {word}" if re.match(r"-\d", word) else word])
    return groups


def _wanted(word: str, command: Callable[..., None]) -> bool:
    flag = word.partition("=")[0]
    parameter = flag.removeprefix("--").removeprefix("no-").replace("-", "_")
    return flag not in SHARED_VALUES + SHARED_SWITCHES or parameter in signature(command).parameters
