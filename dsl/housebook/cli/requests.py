"""Request files and `name=value` arguments, for the commands that take requests."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from housebook.cli.output import say, say_error, say_json
from housebook.errors import HousebookError
from housebook.service.packs import RuleSet, find_pack, load_folder, manifest_in
from housebook.service.requests import Request, documents_in, pack_named_by, read_request, with_setting
from housebook.words import fold_name

_SETTINGS = 'Settings are written name=value, with quotes around a value that has spaces: name="two words".'


class Job(Struct, frozen=True):
    rules: RuleSet
    request: Request


class RequestStream:
    """The requests of a command line: `arguments` is an optional FILE, and any `name=value` settings."""

    def __init__(self, arguments: tuple[str, ...], rules: str | None = None, **overrides: Any) -> None:
        """`overrides` are keys of the request, such as `action` and `seed`; None leaves one alone."""
        files = [each for each in arguments if "=" not in each or Path(each).is_file()]
        if len(files) > 1:
            raise click.UsageError(f"Give one FILE, not {len(files)}. {_SETTINGS}")
        self._file = files[0] if files else None
        self._settings = [each.split("=", 1) for each in arguments if each not in files]
        self._rules = rules
        self._overrides = {key: value for key, value in overrides.items() if value is not None}
        self._loaded: dict[tuple[str, Path], RuleSet | HousebookError] = {}
        if (
            self._file is None
            and not self._settings
            and "action" not in self._overrides
            and sys.stdin.isatty()
        ):
            raise click.UsageError("Give a request FILE, or --action with name=value settings.")

    def __iter__(self) -> Iterator[Job | HousebookError]:
        from_settings = self._file is None and (self._settings or "action" in self._overrides)
        documents = [{}] if from_settings else self._documents()
        if not documents:
            raise HousebookError(
                "bad-request", "There is no request here.", suggestion="It needs `action` and `inputs`."
            )
        for document in documents:
            try:
                yield document if isinstance(document, HousebookError) else self._job(document)
            except HousebookError as error:
                yield error

    def report_each(
        self, run: Callable[[Job], Any], present: Callable[[Job, Any], None], as_json: bool
    ) -> None:
        """Give one result, or one error, for each request. Exits with status 1 if any failed."""
        failed = False
        for number, job in enumerate(self):
            if number and not as_json:
                say()
            try:
                if isinstance(job, HousebookError):
                    raise job
                result = run(job)
                say_json(result) if as_json else present(job, result)
            except HousebookError as error:
                failed = True
                say_json({"error": error.to_json()}) if as_json else say_error(error)
        if failed:
            sys.exit(1)

    def rules_of(self, pack: str, start: Path = Path()) -> RuleSet:
        if (pack, start) not in self._loaded:
            try:
                self._loaded[pack, start] = load_folder(find_pack(pack, start))
            except HousebookError as error:
                self._loaded[pack, start] = error
        if isinstance(loaded := self._loaded[pack, start], HousebookError):
            raise loaded
        return loaded

    def _documents(self) -> list[Any]:
        if self._file is None or self._file == "-":
            return documents_in(sys.stdin.buffer, "standard input")
        try:
            return documents_in(Path(self._file), self._file)
        except HousebookError as error:
            if error.code == "unreadable-file" and self._settings:
                error.suggestion = _SETTINGS
            raise

    def _job(self, document: Any) -> Job:
        if isinstance(document, dict):
            document = {
                key: each for key, each in document.items() if fold_name(key) not in self._overrides
            } | self._overrides
        request, extra = read_request(document, also=("rules",))
        for path, value in self._settings:
            request = with_setting(request, path, None if value.strip() in ("null", "~") else value)
        if self._rules is None and "rules" in extra:
            return Job(self.rules_of(pack_named_by(extra), Path(self._file or "").parent), request)
        if self._rules is None and not manifest_in(Path()):
            advice = "Add `rules: PACK` to the request, or use --rules PACK."
            raise HousebookError(
                "bad-request", "Nothing says which rules to use.", path="rules", suggestion=advice
            )
        return Job(self.rules_of(self._rules or "."), request)
