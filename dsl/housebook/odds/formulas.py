"""From what a user types after `--of` and `--until` to the subjects of a question."""

import re
from typing import Any

from msgspec import Struct

from housebook import limits
from housebook.check.checker import check_packs
from housebook.check.formulas import Formulas
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.engine.program import Programs
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import Expression
from housebook.odds.asking import Question
from housebook.odds.names import Subject, are_subjects, names_in, subjects_of
from housebook.odds.plan_formulas import Formula
from housebook.packs.reading import Pack
from housebook.source import SourceFile
from housebook.syntax import tree
from housebook.syntax.parser import parse_expression
from housebook.words import shorten

_ONE_WORD = re.compile(r"[\w.@:]*")


class Asked(Struct, frozen=True):
    programs: Programs
    """Checked anew, if there are formulas."""
    of: list[Subject]
    until: Formula | None


def odds(packs: list[Pack], programs: Programs, request: Request, of: Any) -> dict[str, Any]:
    """Exact odds as JSON. Without `of`, for the action's results."""
    asked = read_question(packs, programs, request, of)
    return Question(asked.programs, request, asked.of).exact().to_json()


def read_question(
    packs: list[Pack], programs: Programs, request: Request, of: Any, until: str | None = None
) -> Asked:
    if are_subjects(of):
        return Asked(programs, of, None)
    resolution, of = Resolution(programs.named(request.action), request), names_in(of)
    values = {text: _parsed(text, "of") for text in of if not _is_name(resolution, text)}
    formulas = Formulas(
        resolution.program.action.key, values, None if until is None else _parsed(until, "until")
    )
    if values or until is not None:
        if (rules := check_packs(packs, problems := Problems(), formulas=formulas)) is None:
            raise _mistake(next(each for each in problems.in_order() if each.severity == "error"))
        programs = Programs(rules)
        resolution = Resolution(programs.named(request.action), request)
    subjects = {
        each.name: each
        for text in of
        for each in (
            [_formula(text, formulas.values[text])] if text in values else subjects_of(resolution, [text])
        )
    }
    ending = _formula(until, formulas.test) if until and formulas.test else None
    return Asked(programs, list(subjects.values()), ending)


def _is_name(resolution: Resolution, text: str) -> bool:
    """A name may be typed with spaces or hyphens, so that reading is tried first."""
    try:
        return bool(subjects_of(resolution, [text]))
    except HousebookError:
        return bool(_ONE_WORD.fullmatch(text.strip()))


def _parsed(text: str, key: str) -> tree.Expression:
    if len(text) > limits.TEXT_LENGTH:
        raise HousebookError("limit", f"`{key}` is over {limits.TEXT_LENGTH:,} characters.", path=key)
    try:
        return parse_expression(SourceFile(text, key))
    except DiagnosticError as error:
        raise _mistake(error.diagnostics[0]) from None


def _formula(text: str, checked: Expression) -> Formula:
    if checked.type.kind == "record":
        raise HousebookError("wrong-type", f"`{shorten(text)}` is a whole record.", path="of")
    return Formula(text, text, None, checked, False)


def _mistake(found: Diagnostic) -> HousebookError:
    file = found.span.file
    message = f"In `{shorten(file.text)}`: {found.message}"
    return HousebookError(found.code, message, path=file.label, suggestion=found.help)
