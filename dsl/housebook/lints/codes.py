"""The reason for each diagnostic code, with a bad sample and a good one, from codes.yaml."""

import textwrap
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct
from msgspec.structs import asdict

from housebook.check.silencing import WARNINGS
from housebook.errors import HousebookError
from housebook.words import advice, fold_name, shorten

Sample = dict[str, str]
"""Texts by file name. A remark on how the file is saved may follow the name, after a comma."""

_WIDTH = 78


class Code(Struct, frozen=True):
    code: str
    severity: str
    reason: str
    bad: Sample
    good: Sample

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def in_words(self) -> str:
        parts = [f"{self.code} ({self.severity})", textwrap.fill(self.reason, _WIDTH)]
        for verdict, sample in (("Wrong", self.bad), ("Right", self.good)):
            parts += (f"{verdict}, in {x}:\n\n{textwrap.indent(sample[x].rstrip(), '    ')}" for x in sample)
        if self.severity == "warning" and self.code not in ("bad-allow", "misnamed-file", "skipped-row"):
            parts.append(f"To keep it as it is, put this above it:\n\n    # rulecheck: allow {self.code}")
        return "\n\n".join(parts)


@cache
def _data() -> Any:
    return yaml.safe_load(Path(__file__).with_name("codes.yaml").read_text(encoding="utf-8"))


def sample_game() -> Sample:
    """The pack that the samples extend."""
    return dict(_data()["game"])


def all_codes() -> dict[str, Code]:
    return {
        code: Code(
            code,
            "warning" if code in WARNINGS else "error",
            each["reason"],
            _sample(each["bad"]),
            _sample(each["good"]),
        )
        for code, each in _data()["codes"].items()
    }


def _sample(written: str | Sample) -> Sample:
    return {"house.rules": written} if isinstance(written, str) else written


def find_code(written: str) -> Code:
    """`warning[table-gap]:`, as copied from a report, serves too."""
    codes = all_codes()
    wanted = fold_name(written.rpartition("[")[2].strip("]: ")).replace("_", "-")
    if wanted not in codes:
        help = advice(wanted, codes) or f"The codes are: {', '.join(sorted(codes))}."
        raise HousebookError("unknown-code", f"There is no code `{shorten(written)}`.", suggestion=help)
    return codes[wanted]
