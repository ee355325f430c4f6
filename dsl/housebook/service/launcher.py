"""A file that starts Housebook on the pack in its folder when it is double-clicked."""

import shlex

from msgspec import Struct

# -P keeps the pack's folder off Python's import path: a folder of rules must not be able to run code.
_ARGUMENTS = "-P -m housebook start ."
_PURPOSE = "Starts Housebook with the rules in this folder. Close the window to stop it."


class Launcher(Struct, frozen=True):
    name: str
    text: str


def launcher_for(platform: str, python: str) -> Launcher:
    """`platform` is as in `sys.platform`, and `python` is the path of the interpreter to run."""
    if platform == "win32":
        return Launcher("start.bat", "\r\n".join(_batch_lines(python)) + "\r\n")
    name = "start.command" if platform == "darwin" else "start.sh"
    return Launcher(name, "\n".join(_shell_lines(python)) + "\n")


def _batch_lines(python: str) -> list[str]:
    return [
        "@echo off",
        f"rem {_PURPOSE}",
        "chcp 65001 >nul",  # The lines below are read as UTF-8.
        'pushd "%~dp0"',  # Unlike `cd`, it reaches a network share.
        f'"{python.replace("%", "%%")}" {_ARGUMENTS}',
        "if %errorlevel% neq 0 pause",
    ]


def _shell_lines(python: str) -> list[str]:
    return [
        "#!/bin/sh",
        f"# {_PURPOSE}",
        f'cd -- "$(dirname -- "$0")" && {shlex.quote(python)} {_ARGUMENTS} && exit',
        "status=$?",
        "printf 'Press Enter to close this window. '",
        "read -r _",
        'exit "$status"',
    ]
