"""A list's rows, read by the same checker that will read them in play, with the pack as it is on disk."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from housebook.check.cells import IN_THE_FILE
from housebook.check.checker import check_packs
from housebook.diagnostics import Diagnostic, Problems
from housebook.engine.program import Programs
from housebook.lints.stray_figures import stray_figures
from housebook.lints.subject import Subject
from housebook.lints.unusable_entries import unusable_entries
from housebook.model.schema import Entry
from housebook.model.values import spell
from housebook.packs.reading import read_packs
from housebook.packs.spreadsheets import Row, column_letters
from housebook.service.importing.figures import previews_of

Json = dict[str, Any]

_MOST_PASSES = 4


class Trial:
    """Bad rows are set aside and the rest is checked again, so that the good ones can be shown meanwhile."""

    def __init__(self, folder: Path, draft: dict[str, str], catalog: str) -> None:
        self.problems: list[Json] = []
        """Those of no one row."""
        self._of_row: dict[int, list[Json]] = {}
        self._entries: dict[int, Entry] = {}
        self._programs: Programs | None = None
        self._paths = {folder / name for name in draft}
        self._rows: list[Row] = []
        self._by_line: dict[int, Row] = {}
        packs = read_packs(folder, problems := Problems(), draft) or []
        source = next((each for pack in packs for each in pack.tables if each.path == folder / catalog), None)
        if source is None or problems.has_errors:
            self.problems = [_problem(each) for each in problems.in_order() if each.severity == "error"]
            return
        self._table = table = packs[-1].tables[source]
        self._rows = table.rows
        for row in table.rows:
            self._by_line |= dict.fromkeys(
                range(row.span.line, replace(row.span, start=row.span.end).line + 1), row
            )
        for _ in range(_MOST_PASSES):
            rules = check_packs(packs, problems := Problems())
            self._note(problems.in_order())
            if rules or _has_errors(self.problems):
                break
            good = [row for row in table.rows if not _has_errors(self._of_row.get(row.number, []))]
            packs[-1] = replace(packs[-1], tables=packs[-1].tables | {source: replace(table, rows=good)})
        if rules:
            self._programs = Programs(rules)
            subject = Subject(self._programs, packs, frozenset())
            self._note([*unusable_entries(subject), *stray_figures(subject)])
            own = (each for each in rules.schema.entries() if each.span.file is table.source)
            self._entries = {self._by_line[each.span.line].number: each for each in own}

    @property
    def is_sound(self) -> bool:
        return bool(self._entries) and not any(map(_has_errors, (self.problems, *self._of_row.values())))

    def rows(self) -> list[Json]:
        shown = (row for row in self._rows if row.number in self._entries or row.number in self._of_row)
        return [
            {"row": row.number, **self._understood(row), "problems": self._of_row.get(row.number, [])}
            for row in shown
        ]

    def _note(self, found: list[Diagnostic]) -> None:
        for each in found:
            spans = (each.span, *(note.span for note in each.notes))
            span = next((span for span in spans if span.file is self._table.source), None)
            if span and (row := self._by_line.get(span.line)):
                places = (column_letters(index) for index, cell in enumerate(row.spans()) if cell == span)
                problem, known = _problem(each, next(places, None)), self._of_row.setdefault(row.number, [])
            elif each.severity == "error" or span:
                problem, known = _problem(each), self.problems
            else:
                continue
            if problem not in known:
                known.append(problem)

    def _understood(self, row: Row) -> Json:
        if not (self._programs and (entry := self._entries.get(row.number))):
            return {"name": None, "cells": row.cells, "fields": {}, "previews": []}
        rules = self._programs.rules
        declared, fields = rules.schema.records[entry.type].fields, {}
        for key, value in rules.reader.entry(entry).given.items():
            if key != "name" and value is not None:
                measure = rules.schema.measures.get(declared[key].type.unit)
                fields[key] = f"{spell(value)} {measure.spelling}" if measure else spell(value)
        previews = previews_of(self._programs, entry)
        return {"name": entry.name, "cells": row.cells, "fields": fields, "previews": previews}


def _has_errors(problems: list[Json]) -> bool:
    return any(each["severity"] == "error" for each in problems)


def _problem(found: Diagnostic, column: str | None = None) -> Json:
    """`fix` is the catalogue file's key that could settle it, which a front end offers in its own way."""
    help, _, hint = (found.help or "").partition(IN_THE_FILE)
    fix = hint.strip(" `").partition(":")[0]
    return {
        "severity": found.severity,
        "message": found.message,
        "help": help.strip() or None,
        "column": column,
        "fix": fix if fix in ("empty", "means", "convert") else None,
    }
