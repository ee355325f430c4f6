"""How checking and resolving grow with the size of a pack."""

import gc
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from timing import Pair, calls, in_turns
from workload import INPUTS, PACK

import housebook
from housebook.packs.spreadsheets import as_text, grids_in
from housebook.review import review

_SMALL_RULES, _SMALL_ENTRIES = 300, 500
_UNREAD_RULES = 3000
# Timings of the same work differ by about this much.
_NO_SLOWER = 1.1
_TURNS = 5


def growth() -> Iterator[Pair]:
    for what, write, size in (
        ("rules", _rules, _SMALL_RULES),
        ("catalogue entries", _entries, _SMALL_ENTRIES),
        ("rows of CSV", _csv_rows, _SMALL_ENTRIES),
        ("rows of a workbook", _workbook_rows, _SMALL_ENTRIES),
    ):
        with tempfile.TemporaryDirectory() as folder:
            large, small = (partial(_check, write(Path(folder, f"pack{n}"), n)) for n in (10 * size, size))
            work, baseline = f"Checking {10 * size:,} {what}", f"Checking {size:,}"
            yield Pair(f"{work}: time", baseline, 12, *in_turns(calls(large, 1), calls(small, 5), _TURNS))
            yield Pair(f"{work}: memory", baseline, 12, _peak(large), _peak(small), "B")


def unread_rules() -> Pair:
    """Half are in another action, and half in the attack itself, on facts that nothing reads."""
    half = _UNREAD_RULES // 2
    with tempfile.TemporaryDirectory() as folder:
        other = f"action other results fact_0\ninput number: whole\n{_rule_text(half, 'other')}"
        own = f"in attack\ninput number: whole = 1\n{_rule_text(half, 'own')}"
        crowded = housebook.load(_pack(Path(folder), f"{other}\n{own}", PACK))
    timers = (calls(partial(each.resolve, "attack", INPUTS), 500) for each in (crowded, housebook.load(PACK)))
    work = f"One attack, with {_UNREAD_RULES:,} more rules that it never reads"
    return Pair(work, "One attack without them", _NO_SLOWER, *in_turns(next(timers), next(timers)))


def _check(folder: Path) -> None:
    for path in (folder / "main.rules", *folder.glob("catalog/*.yaml")):
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n# Not in the cache since {time.time_ns()}.")
    grids_in.cache_clear()
    gc.disable()  # As `rulecheck` does.
    diagnostics = review(folder).diagnostics
    gc.enable()
    if errors := [each for each in diagnostics if each.severity == "error"]:
        raise SystemExit(errors[0].render())


def _peak(work: Callable[[], None]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _pack(folder: Path, rules: str, extends: str = "") -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "pack.yaml").write_text(f"name: made-up\nextends: [{extends}]\n", encoding="utf-8")
    (folder / "main.rules").write_text(rules, encoding="utf-8")
    return folder


def _rule_text(count: int, prefix: str) -> str:
    """Three rules to a fact: a `set`, an exception to it, and a sum. The facts read each other as a tree."""
    return "\n".join(
        f"fact fact_{n} = {f'fact_{n // 2}' if n else 'number'} + 1\n"
        f"rule {prefix}_set_{n} when number > {n} set fact_{n} = {n}\n"
        f"rule {prefix}_but_{n} when number > {n + 5} overrides {prefix}_set_{n} set fact_{n} = 0\n"
        f"rule {prefix}_add_{n} when number is {n} add 2 to fact_{n}"
        for n in range(count // 3)
    )


def _rules(folder: Path, count: int) -> Path:
    return _pack(folder, f"action act results fact_0\ninput number: whole\n{_rule_text(count, 'rule')}")


def _entries(folder: Path, count: int) -> Path:
    _pack(folder, "record thing\n field name: text\n field size: whole from 0\n field force: dice")
    entries = (
        f"  - {{name: Thing {n}, aliases: [T{n}], size: {n}, force: {n % 9 + 1}D6}}\n" for n in range(count)
    )
    (folder / "catalog").mkdir()
    (folder / "catalog" / "things.yaml").write_text(
        f"type: thing\nentries:\n{''.join(entries)}", encoding="utf-8"
    )
    return folder


def _sheet(folder: Path, count: int, name: str) -> list[list[str]]:
    """Writes all but the spreadsheet, and gives its rows."""
    units = 'unit feet = "ft" measures length\nunit meters = "m" worth 1 / 0.3048 feet'
    _pack(folder, f"{units}\nrecord thing\n field reach: whole measured in feet\n field force: dice")
    (folder / "catalog").mkdir()
    (folder / "catalog" / "things.yaml").write_text(f"type: thing\nrows: ../{name}\n", encoding="utf-8")
    return [["Name", "Reach", "Force"], *([f"Thing {n}", f"{n:,} m", f"{n % 9 + 1}D6"] for n in range(count))]


def _csv_rows(folder: Path, count: int) -> Path:
    text = as_text(_sheet(folder, count, "things.csv"))
    (folder / "things.csv").write_text(text, encoding="utf-8")
    return folder


def _workbook_rows(folder: Path, count: int) -> Path:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, row)) for row in _sheet(folder, count, "things.ods"))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with ZipFile(folder / "things.ods", "w", ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<table:table table:name="Things">{table}</table:table>')
    return folder
