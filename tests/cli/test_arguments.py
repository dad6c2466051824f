import re
from typing import get_type_hints

import pytest
from typer.testing import CliRunner

from narrator.cli.arguments import OTHER_VALUES, SHARED_VALUES, arranged
from narrator.cli.main import COMMANDS, app
from tests.playing import run

BY_NAME = {command.__name__: command for command in COMMANDS}
ARGUMENTS = ("words", "name", "names", "folder")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "play"),
        ("--seed -5", "play --seed -5"),
        ("--json roll d6", "roll --json d6"),
        ("--save table --json", "play --save table --json"),
        ("roll - --model offline --base-url=x --crew saito --secrets", "roll -"),
        ("export --seed 1 --config c --no-secrets g", "export --config c g"),
        ("improv roll --version", "--version"),
        ("help table", "table --help"),
        ("Rules roll", "rules roll"),
        ("roll -- --seed", "roll -- --seed"),
        ("roll --sede 1", "roll --sede 1"),
    ],
)
def test_a_command_line_is_put_in_order(typed, meant):
    assert arranged(typed.split(), BY_NAME) == meant.split()


@pytest.mark.parametrize("name", BY_NAME)
def test_every_flag_that_takes_a_value_is_known_to_take_one(name):
    hints = get_type_hints(BY_NAME[name])
    valued = {key for key, hint in hints.items() if re.search("str|int|Path", str(hint))}
    flags = {f"--{key.replace('_', '-')}" for key in valued - {"player", *ARGUMENTS}}
    assert flags <= {*SHARED_VALUES, *OTHER_VALUES}


@pytest.mark.parametrize("name", BY_NAME)
def test_every_command_has_help_with_an_example(name):
    shown = CliRunner().invoke(app, [name, "--help"])
    assert shown.exit_code == 0
    assert f"Example: narrator {name}" in shown.output
    assert "--json" in shown.output


def test_a_negative_modifier_is_no_flag():
    assert "2d6-1" in run("roll", "2d6", "-1").stdout
