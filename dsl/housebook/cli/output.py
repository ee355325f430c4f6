"""Everything that commands print goes through here, so users' text is shown and never obeyed."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.errors import HousebookError
from housebook.words import printable


def styled(text: str, **style: Any) -> str:
    """Text for `show`, in click's styles. Colour is dropped for pipes and under NO_COLOR."""
    return click.style(printable(text), **style) if style else printable(text)


def show(*pieces: str, err: bool = False) -> None:
    """Print one line made of `styled` pieces."""
    click.echo("".join(pieces), err=err, color=False if os.environ.get("NO_COLOR") else None)


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    show(styled(text, **style), err=err)


def say_json(data: Any) -> None:
    click.echo(json.dumps(data))


def say_diagnostic(diagnostic: Diagnostic, *, err: bool = False) -> None:
    heading, _, rest = diagnostic.render().partition("\n")
    say(heading, err=err, bold=True, fg="red" if diagnostic.severity == "error" else "yellow")
    say(f"{rest}\n", err=err)


def say_error(error: HousebookError) -> None:
    if isinstance(error, DiagnosticError):
        for diagnostic in error.diagnostics:
            say_diagnostic(diagnostic, err=True)
        return
    for reason in error.to_json().get("reasons", ()):
        show(
            styled("refused: ", fg="red", bold=True), styled(f"{reason['text']} ({reason['rule']})"), err=True
        )
    if error.code != "refused":
        show(styled("error: ", fg="red", bold=True), styled(error.message), err=True)
    if error.suggestion:
        say(f"  help: {error.suggestion}", err=True)


@contextmanager
def reporting_errors(as_json: bool = False) -> Iterator[None]:
    """Turn a user's mistake into a message and exit status 1."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter must not stop the game.
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
    except HousebookError as error:
        if as_json:
            say_json({"error": error.to_json()})
        else:
            say_error(error)
        sys.exit(1)
