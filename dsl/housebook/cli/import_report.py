"""A list as `housebook import` understood it, with the flags that would settle what it did not."""

import re
from typing import Any

from housebook.cli.output import say
from housebook.cli.wrapping import Piece, accent, bold, dim, plain, say_pairs, say_wrapped
from housebook.service.importing import IGNORED

Json = dict[str, Any]


def say_report(report: Json) -> None:
    say(f"Columns of {report['tab']}" if report["tab"] else "Columns", bold=True)
    say_pairs([(each["header"], _column(each)) for each in report["columns"]])
    say("\nEntries", bold=True)
    for row in report["rows"]:
        _say_row(row)
    for problem in report["problems"]:
        _say_problem(problem, "  ")
    if not report["rows"] and not report["problems"]:
        say("  There is no row below the headers.")
    if not report["ready"] and (settling := _flags(report)):
        say("\nTo settle it, correct the list or add", bold=True)
        say_pairs([(flag, [dim(why)]) for flag, why in settling.items()])
    say()


def _column(column: Json) -> list[Piece]:
    if column["holds"] is None:
        return [("not known, and it may change a number", {"fg": "red"})]
    if column["holds"] == IGNORED:
        return [dim("left out")]
    return [accent(column["holds"]), dim("(going by its cells)" if column["why"] == "cells" else "")]


def _say_row(row: Json) -> None:
    fields = ", ".join(f"{key} {text}" for key, text in row["fields"].items())
    say_wrapped(f"{row['row']:>4}  ", bold(row["name"] + ":" * bool(fields)), plain(fields), hang=2)
    for each in row["previews"]:
        figures = ", ".join(
            f"{key} {each[key]:g}" for key in ("least", "mean", "greatest") if each[key] is not None
        )
        name = f"{each['name']}, {each['case']}:" if each["case"] else f"{each['name']}:"
        say_wrapped(" " * 8, dim(name), accent(each["value"]), plain(f"({figures})" if figures else ""))
    for problem in row["problems"]:
        _say_problem(problem, " " * 8)


def _say_problem(problem: Json, indent: str) -> None:
    colour = "red" if problem["severity"] == "error" else "yellow"
    heading: Piece = (f"{problem['severity']}:", {"fg": colour, "bold": True})
    say_wrapped(indent, heading, plain(problem["message"]), dim(problem["help"] or ""), hang=2)


def _flags(report: Json) -> dict[str, str]:
    flags = {}
    for header in (each["header"] for each in report["columns"] if each["holds"] is None):
        flags[_flag("column", f"{header}=FIELD")] = f"or {_flag('ignore', header)}"
    for problem in (each for row in report["rows"] for each in row["problems"]):
        if problem["fix"] == "empty":
            flags[_flag("empty", f"{problem['field']}={problem['text']}")] = "to leave the field empty there"
        elif problem["fix"] == "means":
            flags[_flag("means", f"{problem['field']}:{problem['text']}=VALUE")] = (
                "to say what that stands for"
            )
        elif problem["fix"] == "convert":
            for offer in report["conversions"]:
                rates = ", ".join(f"1 {unit} is {worth}" for unit, worth in offer["rates"].items())
                flags[_flag("convert", offer["name"])] = rates
    return flags


def _flag(name: str, value: str) -> str:
    return f"--{name} {value}" if re.fullmatch(r"[\w=:.-]+", value) else f'--{name} "{value}"'
