"""Bringing a list into a pack's catalogue: how it is understood, and what would be written."""

import itertools
import math
import os
import re
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct, field

from housebook.check.columns import UNIT, is_unit, unit_in
from housebook.errors import HousebookError
from housebook.model.measures import fold_unit, parted
from housebook.model.reader import known_key
from housebook.model.types import Type
from housebook.packs import finding
from housebook.packs.spreadsheets import column_letters, grids_in
from housebook.packs.writing import write_whole
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.service.importing.columns import IGNORED, Proposal, Proposer
from housebook.service.importing.figures import rates_of
from housebook.service.importing.trial import Trial
from housebook.service.pack_files import Edit, refuse_unwritable, save_files
from housebook.source import read_bytes
from housebook.words import advice, fold_name, listing, shorten

__all__ = ["IGNORED", "Choices", "Import", "import_of_file"]
Json = dict[str, Any]


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """What the GM has said. These are the catalogue file's keys, and a column may hold IGNORED."""

    type: str
    sheet: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    empty: dict[str, list[str]] = field(default_factory=dict)
    means: dict[str, dict[str, str]] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)
    convert: str = ""
    """The name of one of the conversions on offer."""


def import_of_file(rules: RuleSet, path: Path, choices: Choices) -> "Import":
    """A file inside the pack is read where it lies. Any other is copied in."""
    path, pack = path.resolve(), packs_of(rules)[-1]
    refuse_unwritable(pack.folder, ())
    inside = next((each for each in finding.files_in(pack.folder) if each.resolve() == path), None)
    found = Import(rules, path.name, read_bytes(path, path.name), choices, inside)
    for catalog, table in pack.tables.items():
        if (table.source.path, table.tab) == (inside, found.tab):
            message = f"{catalog.label} already reads {path.name}, and follows it as it is saved."
            raise HousebookError("duplicate-name", message, suggestion="`rulecheck` shows its mistakes.")
    return found


class Import:
    """Nothing is written until `write`."""

    def __init__(
        self, rules: RuleSet, name: str, content: bytes, choices: Choices, inside: Path | None = None
    ) -> None:
        self._programs, self._folder = programs_of(rules), packs_of(rules)[-1].folder
        self._choices, self._content, self._inside = choices, content, inside
        self._schema = schema = self._programs.rules.schema
        self._suffix = Path(name).suffix.casefold()
        if self._suffix not in finding.SHEETS:
            message = f"`{shorten(name)}` is not a {listing(finding.SHEETS)} file."
            raise HousebookError("unreadable-file", message, suggestion="Save it as one of those.")
        records = [key for key, each in schema.records.items() if not each.each]
        self._shape = schema.records[known_key(choices.type, records, "type")]
        proposer = Proposer(self._programs.rules, self._shape, choices.columns)
        self._targets = proposer.targets
        grids = grids_in(content, name, Path(name))
        self._tabs = [each.tab for each in grids if each.tab and each.rows]
        self._table = proposer.table_in(grids, choices.sheet)
        self._columns = proposer.columns(self._table)
        self._offers = self._conversions()
        if choices.convert and fold_name(choices.convert) not in self._offers:
            help = advice(choices.convert, self._offers) or "Nothing in this list needs converting."
            raise HousebookError(
                "unknown-choice", f"`{shorten(choices.convert)}` is no conversion.", suggestion=help
            )
        self._stem = _free_stem(self._folder, Path(name).stem, inside)
        self.tab, self.catalog = self._table.tab, f"{self._stem}.yaml"

    def texts(self) -> dict[str, str]:
        """The catalogue file and the list, by their paths in the pack. A workbook's tab becomes CSV."""
        rows = self._stem + (self._suffix if self._suffix in finding.TEXT_SHEETS else ".csv")
        # Without the mark, Excel would open it with its accents garbled.
        return {
            self.catalog: self._catalog_text(Path(rows).name, ""),
            rows: f"\ufeff{self._table.source.text}",
        }

    def write(self) -> list[Path]:
        """Never over a file."""
        rows = self._inside or self._folder / f"{self._stem}{self._suffix}"
        relative = Path(os.path.relpath(rows, (self._folder / self.catalog).parent)).as_posix()
        # The list goes first, since a catalogue without its rows would keep the pack from loading.
        refuse_unwritable(self._folder, [self.catalog])
        if not self._inside:
            if os.path.lexists(rows):
                raise HousebookError(
                    "file-changed", f"{rows} has appeared meanwhile, so nothing was written."
                )
            rows.parent.mkdir(exist_ok=True)
            write_whole(rows, self._content)
        save_files(self._folder, {self.catalog: Edit(self._catalog_text(relative, self.tab), None)})
        return [self._folder / self.catalog, rows]

    def to_json(self) -> Json:
        trial = Trial(self._folder, self.texts(), self.catalog)
        rows, by_letters = trial.rows(), {each.letters: each for each in self._columns}
        for row in rows:
            cells = {column_letters(index): cell for index, cell in enumerate(row.pop("cells"))}
            name = next((cells.get(each.letters) for each in self._columns if each.holds == "name"), None)
            row["is_entry"] = row["name"] is not None
            row["name"] = row["name"] or name or ""
            for problem in row["problems"]:
                if (column := by_letters.get(problem["column"])) and problem["fix"]:
                    problem |= {"field": column.holds, "text": cells[column.letters]}
        held = {each.holds for each in self._columns} | self._shape.defaults.keys()
        return {
            "type": self._shape.key,
            "tab": self.tab,
            "tabs": self._tabs,
            "fields": {path: self._words_of(path, each) for path, each in self._targets.types.items()},
            "lacking": [key for key in self._shape.fields if key not in held],
            "columns": [
                {"column": x.letters, "header": x.key, "holds": x.holds, "why": x.why, "samples": x.cells[:3]}
                for x in self._columns
            ],
            "conversions": [{"name": name, "rates": rates} for name, rates in self._offers.items()],
            "problems": trial.problems,
            "rows": rows,
            "ready": trial.is_sound and all(each.holds for each in self._columns),
        }

    def _words_of(self, path: str, wanted: Type) -> list[str]:
        if path == UNIT:
            return [each.spelling for each in self._schema.measures.values()]
        if wanted.kind == "choice":
            return self._schema.choices[wanted.name].words
        return ["yes", "no"] if wanted.kind == "yes_no" else []

    def _conversions(self) -> dict[str, dict[str, str]]:
        """By name, the catalogue file's `convert` for figures in a unit that their field lacks."""
        offers: dict[str, dict[str, str]] = {}
        for column in self._columns:
            if column.holds in self._shape.fields and (unit := self._targets.types[column.holds].unit):
                measure = self._schema.measures[unit]
                for other in self._units_in(column):
                    if fold_unit(other) not in measure.worth:
                        for name, rate in rates_of(self._programs, column.holds, other):
                            offers.setdefault(name, {})[other] = f"{rate} {measure.spelling}"
        return offers

    def _units_in(self, column: Proposal) -> list[str]:
        """One spelling of each."""
        said = [
            unit_in(column.header, self._schema),
            *((parted(each) or ("", ""))[1] for each in column.cells),
        ]
        said += [cell for each in self._columns if each.holds == UNIT for cell in each.cells]
        said += self._choices.means.get(UNIT, {}).values()
        measures = self._schema.measures.values()
        folded = {fold_unit(each) for each in said if is_unit(each, self._schema)}
        return [each.spelling for each in measures if any(each.worth.get(x) == 1 for x in folded)]

    def _catalog_text(self, rows: str, tab: str) -> str:
        read = [each for each in self._columns if each.holds not in (None, IGNORED)]
        keys = {
            "type": self._shape.key,
            "rows": rows,
            "sheet": tab,
            "columns": {each.key: each.holds for each in read if self._targets.named(each.key) != each.holds},
            "ignore": list(dict.fromkeys(each.key for each in self._columns if each not in read)),
            "empty": self._choices.empty,
            "means": self._choices.means,
            "convert": self._offers.get(fold_name(self._choices.convert)),
            "defaults": self._choices.defaults,
        }
        return "".join(_yaml_line(key, value) for key, value in keys.items() if value)


def _yaml_line(key: str, value: Any) -> str:
    in_braces = yaml.safe_dump(
        {key: value}, allow_unicode=True, default_flow_style=True, sort_keys=False, width=math.inf
    )
    return f"{in_braces.strip()[1:-1]}\n"


def _free_stem(folder: Path, wanted: str, inside: Path | None) -> str:
    """A path in the catalogue folder, without its ending, that no other file there has with any ending."""
    files = [each for each in finding.files_in(folder) if each != inside]
    taken = {each.relative_to(folder).with_suffix("").as_posix().casefold() for each in files}
    home = next(
        (x.relative_to(folder).parts[0] for x in files if finding.is_catalog_file(x, folder)), "catalog"
    )
    stem = re.sub(r"[\W_]+", "-", wanted).strip("-")[:60] or "list"
    names = (f"{home}/{stem}{f'-{number}' if number > 1 else ''}" for number in itertools.count(1))
    return next(each for each in names if each.casefold() not in taken)
