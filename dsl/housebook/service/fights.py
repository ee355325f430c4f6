"""Who wins a fight, and what other rules would do to that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from os import urandom
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.engine.resolution import SEED_BYTES
from housebook.errors import HousebookError
from housebook.fights.plan import FIGHT_KEYS, Plan, count_at, read_plan
from housebook.fights.rehearsal import rehearse
from housebook.fights.roster import Roster
from housebook.fights.trials import tallied, told
from housebook.model.scalars import read_number
from housebook.model.types import WHOLE
from housebook.packs.sections import known_keys, text_at
from housebook.packs.yaml_reading import read_document, span_at
from housebook.ruleset import RuleSet, programs_of
from housebook.service.fight_fitting import Fitting
from housebook.service.packs import name_of
from housebook.source import Span, decode_source, read_source

Json = dict[str, Any]
Progress = Callable[[int, int], None]
USUAL_TRIALS = 2_000


class Fight(Struct, frozen=True):
    plan: Plan
    trials: int
    seed: int


def read_fight(data: Any, also: tuple[str, ...] = (), **overrides: Any) -> tuple[Fight, Json]:
    """The fight in YAML or JSON data, and the values of whichever keys in `also` it has."""
    known = known_keys(data, (*also, *FIGHT_KEYS, "trials", "seed"), "A fight")
    known |= {key: value for key, value in overrides.items() if value is not None}
    given = known.get("seed")
    seed = int.from_bytes(urandom(SEED_BYTES)) if given is None else int(read_number(given, WHOLE, "seed"))
    fight = Fight(read_plan(known), count_at(known, "trials", USUAL_TRIALS, limits.FIGHT_TRIALS), seed)
    return fight, {key: known[key] for key in also if key in known}


class FightFile:
    def __init__(self, file: Path | BinaryIO, label: str, **overrides: Any) -> None:
        is_path = isinstance(file, Path)
        source = (
            read_source(file, label)
            if isinstance(file, Path)
            else decode_source(file.read(limits.FILE_BYTES + 1), label)
        )
        self.folder = Path(label).parent if is_path else Path()
        self._data, self._start = read_document(source), Span(source, 0, 0)
        with self.pointing():
            self.fight, named = read_fight(self._data, ("rules",), **overrides)
            self.pack = text_at(named, "rules", "A fight") if named else None

    @contextmanager
    def pointing(self, path: str | None = None) -> Iterator[None]:
        """Have an error show the line of the file that it is about."""
        try:
            yield
        except DiagnosticError:
            raise
        except HousebookError as error:
            span = span_at(self._data, path or error.path, self._start)
            if span is self._start:
                raise
            raise DiagnosticError(Diagnostic(error.code, error.message, span, error.suggestion)) from None


def chances(rules: RuleSet, fight: Fight, progress: Progress, against: RuleSet | None = None) -> Json:
    """With `against`, the same figures under those rules too, on the same dice."""
    pairs = [(rules, against), (against, rules)] if against else [(rules, None)]
    ready = [_ready(own, fight, other) for own, other in pairs]
    found, done, total = [], count(1), fight.trials * len(ready)
    for roster, notes in ready:
        figures = tallied(roster, fight.seed, fight.trials, lambda: progress(next(done), total))
        found.append(figures | {"notes": notes + figures["notes"]})
    return found[0] | {"against": {"rules": name_of(against), **found[1]}} if against else found[0]


def blow_by_blow(rules: RuleSet, fight: Fight, other: RuleSet | None = None) -> Json:
    """The first trial. `other` is the rules that it is set against."""
    return {"seed": fight.seed, **told(_ready(rules, fight, other)[0], fight.seed)}


def _ready(rules: RuleSet, fight: Fight, other: RuleSet | None) -> tuple[Roster, list[str]]:
    fitting = Fitting(rules, other) if other else None
    try:
        roster = Roster(programs_of(rules), fitting.plan(fight.plan) if fitting else fight.plan)
        rehearse(roster, fight.seed)
    except HousebookError as error:
        error.message = f"Under {name_of(rules)}: {error.message}" if other else error.message
        raise
    left_out = ", ".join(dict.fromkeys(fitting.left_out)) if fitting else ""
    return roster, [f"Left out, as these rules do not know them: {left_out}."] if left_out else []
