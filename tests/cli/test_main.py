"""What every command has in common."""

import os
import subprocess
import sys
from importlib.metadata import version

import click
import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from housebook.cli.rulecheck import rulecheck
from support.docs import ROOT

COLT = str(ROOT / "examples/requests/colt.yaml")


def commands(path, command):
    yield path
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from commands([*path, name], command.get_command(None, name))


@pytest.mark.parametrize("path", list(commands([], main)), ids=" ".join)
def test_help_has_an_example(path):
    run = CliRunner().invoke(main, [*path, "--help"])
    assert run.exit_code == 0
    assert "Example" in run.stdout


@pytest.mark.parametrize("command", [main, rulecheck])
def test_version(command):
    assert version("housebook") in CliRunner().invoke(command, ["--version"]).stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["resolve", COLT], 0),
        (["resolve", COLT, "ammo=marbles"], 1),
        (["resolve", "--frobnicate"], 2),
        (["frobnicate"], 2),
    ],
)
def test_exit_status(arguments, status):
    run = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert run.exit_code == status


@pytest.mark.parametrize(
    ("terminal", "no_color", "colored"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_color_is_for_terminals_that_want_it(terminal, no_color, colored):
    run = CliRunner().invoke(main, ["resolve", COLT], color=terminal, env={"NO_COLOR": no_color})
    assert ("\x1b[" in run.stdout) == colored


def test_a_name_cannot_command_the_terminal():
    run = CliRunner().invoke(
        main,
        ["resolve", COLT, "attacker.name=\x1b]0;Rook\x07", "dice.strike_roll=1"],
        color=True,
        env={"NO_COLOR": "1"},
    )
    assert "Rook" in run.stdout
    assert not {"\x1b", "\x07"} & set(run.stdout)


def test_a_console_that_lacks_a_letter_does_not_stop_the_game():
    command = [
        sys.executable,
        "-m",
        "housebook",
        "resolve",
        COLT,
        "attacker.name=Zoë 李",
        "dice.strike_roll=1",
    ]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}, check=True
    )
    assert "Zoë \\u674e misses." in run.stdout.decode("cp437")
