"""The methods of an editor. None of them runs on the thread that answers the table."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import field

from housebook import HousebookError, RuleSet
from housebook.service.colours import colours
from housebook.service.completion import completions
from housebook.service.editing import Analysis
from housebook.service.formatting import formatted
from housebook.service.options import with_option
from housebook.service.pack_files import Edit, is_shipped, own_files, refuse_unwritable, save_files
from housebook.service.recipes import recipes
from housebook_bridge.earlier import EarlierVersions
from housebook_bridge.protocol import writing
from housebook_bridge.protocol.params import Json, Params, read_params
from housebook_bridge.reload import LiveRules
from housebook_bridge.worker import Job, Worker


class _Format(Params):
    text: str


class _Text(Params):
    file: str
    text: str


class _Check(Params):
    draft: dict[str, str] = field(default_factory=dict)
    pack: str | None = None
    file: str | None = None


class _Complete(Params):
    draft: dict[str, str]
    file: str
    line: int
    column: int


class _SetOption(Params):
    text: str
    name: str
    value: str | int | float | bool | None = None
    unset: bool = False


class _Save(Params):
    files: dict[str, Edit]


class Editing:
    def __init__(self, rules: LiveRules, worker: Worker, earlier: EarlierVersions) -> None:
        self._rules, self._worker, self._earlier = rules, worker, earlier
        self._disk = ThreadPoolExecutor(1)  # One, so that two saves cannot both find a file unchanged.
        self.by_name: dict[str, Callable[[Json], Any]] = {
            "files": self._files,
            "colours": lambda params: worker.ask(_colours, read_params(params, _Text)),
            "check": lambda params: self._check(read_params(params, _Check)),
            "complete": lambda params: worker.ask(_complete, rules.folder, read_params(params, _Complete)),
            "format": lambda params: worker.ask(_format, read_params(params, _Format)),
            "recipes": lambda params: worker.ask(_recipes, rules.rule_set, read_params(params, Params)),
            "set_option": lambda params: worker.ask(_set_option, read_params(params, _SetOption)),
            "ways": partial(worker.ask, writing.ways, rules.folder),
            "write_rule": partial(worker.ask, writing.write_rule, rules.folder),
            "write_example": partial(worker.ask, writing.write_example, rules.folder),
            "save": lambda params: self._save(read_params(params, _Save).files),
            "earlier": self._versions,
        }

    def _files(self, params: Json) -> Future[Json]:
        read_params(params, Params)
        folder = self._rules.folder
        return self._disk.submit(lambda: {"files": own_files(folder), "shipped": is_shipped(folder)})

    def _versions(self, params: Json) -> Future[Json]:
        read_params(params, Params)
        return self._disk.submit(lambda: {"saves": self._earlier.latest()})

    def _check(self, wanted: _Check) -> Job:
        known = {(each.code, each.message) for each in self._rules.diagnostics if each.severity == "warning"}
        return self._worker.ask(_check, self._rules.folder, wanted, known)

    def _save(self, edits: dict[str, Edit]) -> Future[Json]:
        folder = self._rules.folder
        checked = self._check(_Check({name: each.text for name, each in edits.items()}))

        def save() -> Json:
            refuse_unwritable(folder, edits)
            if errors := [each for each in checked.result()["diagnostics"] if each["severity"] == "error"]:
                message = "The draft has mistakes, so nothing was saved."
                raise HousebookError("has-mistakes", message, diagnostics=errors)
            self._rules.emptied = {name for name, each in edits.items() if not each.text.strip()}
            save_files(folder, edits, self._earlier.keep)
            return {"files": own_files(folder)}

        return self._disk.submit(save)


def _check(folder: Path, wanted: _Check, known: set[tuple[str, str]]) -> Json:
    """An error that the rules in play have too keeps no save out of play, so it counts as a warning."""
    analysis = Analysis(folder, wanted.draft)
    files = analysis.files()
    found = [
        each | {"severity": "warning"}
        if analysis.loads and (each["code"], each["message"]) in known
        else each
        for each in analysis.diagnostics()
    ]
    return {
        "loads": analysis.loads,
        "diagnostics": found,
        "beneath": [{"pack": each["pack"], "file": each["file"]} for each in files if each["pack"]],
        "text": next(
            (x["text"] for x in files if (x["pack"], x["file"]) == (wanted.pack, wanted.file)), None
        ),
        "uses": analysis.uses(wanted.file, wanted.pack) if wanted.file else [],
    }


def _colours(wanted: _Text) -> Json:
    return {"colours": colours(wanted.file, wanted.text)}


def _complete(folder: Path, wanted: _Complete) -> Json:
    return {"completions": completions(folder, wanted.draft, wanted.file, wanted.line, wanted.column)}


def _format(wanted: _Format) -> Json:
    return {"text": formatted(wanted.text)}


def _recipes(rules: RuleSet, _: Params) -> Json:
    return {"recipes": recipes(rules)}


def _set_option(wanted: _SetOption) -> Json:
    return {"text": with_option(wanted.text, wanted.name, ... if wanted.unset else wanted.value)}
