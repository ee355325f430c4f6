"""The Python API: load a pack, then ask it things."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from housebook.check.checker import check_packs
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.engine.program import Programs
from housebook.engine.record import resolve
from housebook.engine.request import Request, read_request
from housebook.packs.finding import find_pack
from housebook.packs.reading import Draft, Pack, read_packs


class RuleSet:
    """A pack and those beneath it, checked and ready. Get one from `load`."""

    def __init__(self, packs: list[Pack], problems: Problems | None = None) -> None:
        problems = problems or Problems()
        rules = check_packs(packs, problems)
        if rules is None:
            raise _broken(problems)
        self._packs = packs
        self._programs = Programs(rules)
        self._warnings = problems.in_order()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process rebuilds this very version, whatever has happened to the files since."""
        return RuleSet, (self._packs,)

    def resolve(
        self,
        action: str,
        inputs: Mapping[str, Any],
        *,
        options: Mapping[str, Any] | None = None,
        dice: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> dict[str, Any]:
        """The record of the action, ready for `json.dumps`. Raises HousebookError."""
        return resolve(self._programs, _request(action, inputs, options, dice, seed))

    def odds(
        self,
        action: str,
        inputs: Mapping[str, Any],
        *,
        of: Sequence[str] | None = None,
        options: Mapping[str, Any] | None = None,
        dice: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        """The exact chance of each value of the facts, fields and formulas in `of`, or else of the results.

        Gives `{"of": {name: {value: "3/5"}}, "remainder": "0"}`. Raises HousebookError.
        """
        from housebook.odds.formulas import odds  # Checking and resolving start sooner without it.

        return odds(self._packs, self._programs, _request(action, inputs, options, dice, None), of)


def load(pack: str | os.PathLike[str]) -> RuleSet:
    """Load a pack by its folder or its name. Raises HousebookError, with every mistake found."""
    return load_folder(find_pack(pack))


def load_folder(folder: Path, draft: Draft | None = None) -> RuleSet:
    problems = Problems()
    packs = read_packs(folder, problems, draft)
    if packs is None:
        raise _broken(problems)
    return RuleSet(packs, problems)


def programs_of(rule_set: RuleSet) -> Programs:
    """This and the next two are for the commands and the bridge, which need more than the public API."""
    return rule_set._programs


def packs_of(rule_set: RuleSet) -> list[Pack]:
    return rule_set._packs


def warnings_of(rule_set: RuleSet) -> list[Diagnostic]:
    return rule_set._warnings


def _broken(problems: Problems) -> DiagnosticError:
    return DiagnosticError(*(each for each in problems.in_order() if each.severity == "error"))


def _request(action: Any, inputs: Any, options: Any, dice: Any, seed: Any) -> Request:
    parts = {"action": action, "inputs": inputs, "options": options, "dice": dice, "seed": seed}
    return read_request(
        {key: dict(part) if isinstance(part, Mapping) else part for key, part in parts.items()}
    )[0]
