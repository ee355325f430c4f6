"""Slow work is done by child processes, because a busy thread would hold up everybody's attacks.

Parent and child trade pickles over the child's standard streams. The child ends when its input does,
so it does not outlive a bridge that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from subprocess import PIPE
from typing import Any, BinaryIO, NamedTuple

from msgspec import Struct

from housebook import HousebookError, RuleSet
from housebook.service.packs import load_folder
from housebook_bridge import limits

_SECONDS_BETWEEN_REPORTS = 0.1


class Drafted(Struct, frozen=True):
    """An argument that the child turns into the rules of a draft, so that the bridge never loads one."""

    folder: Path
    texts: tuple[tuple[str, str], ...]
    reading: int
    """Tells apart the versions of the files under the draft."""


class _Work(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    reports: bool


class Job(Future[Any]):
    def __init__(self, reports: bool) -> None:
        super().__init__()
        self.reports = reports
        self.on_report: Callable[[list[Any]], object] = lambda _: None
        """Called from another thread."""
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def stop(self) -> None:
        """Unlike `cancel`, this also ends work that has begun."""
        with self._lock:
            self._is_stopped = True
            if not self.cancel() and self._child:
                self._child.kill()

    def hand_to(self, child: subprocess.Popen[bytes] | None) -> None:
        with self._lock:
            self._child = child
            if self._is_stopped:
                raise CancelledError


class Worker:
    """One job at a time. The child starts with the first, so a table that asks nothing has no child."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)
        self._waiting: list[Job] = []
        self._child: subprocess.Popen[bytes] | None = None
        self._childs_rules: RuleSet | None = None

    def ask(
        self, function: Callable[..., Any], *arguments: Any, reports: bool = False, **keywords: Any
    ) -> Job:
        """Has the child call a module's function. With `reports`, that also gets a `progress` to call."""
        self._waiting = [each for each in self._waiting if not each.done()]
        if len(self._waiting) >= limits.WAITING_JOBS:
            raise HousebookError("busy", "Too much is being worked out. Ask again in a moment.")
        self._waiting.append(job := Job(reports))
        self._queue.submit(self._do, job, _Work(function, arguments, keywords, reports))
        return job

    def close(self) -> None:
        for job in self._waiting:
            job.stop()
        self._queue.shutdown()
        self._forget_child()

    def _do(self, job: Job, work: _Work) -> None:
        if not job.set_running_or_notify_cancel():
            return
        try:
            try:
                kind, answer = self._exchange(job, work)
            finally:
                job.hand_to(None)
        except Exception as error:
            self._forget_child()
            job.set_exception(error)
        else:
            job.set_result(answer) if kind == "result" else job.set_exception(HousebookError(**answer))

    def _exchange(self, job: Job, work: _Work) -> tuple[str, Any]:
        if self._child and self._child.poll() is not None:
            self._forget_child()
        # -P keeps the current folder, which is often a pack, out of Python's path.
        command = [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve_parent()"]
        child = self._child = self._child or subprocess.Popen(command, stdin=PIPE, stdout=PIPE)
        job.hand_to(child)
        assert child.stdin and child.stdout
        # The child keeps the last rules that it was sent, and `...` stands for them.
        held = self._childs_rules
        rules = self._childs_rules = next((x for x in work.arguments if isinstance(x, RuleSet)), held)
        arguments = tuple(... if rules and each is rules else each for each in work.arguments)
        # Straight into the pipe: pickling the rules in one piece would stop every other thread meanwhile.
        pickle.dump((None if rules is held else rules, work._replace(arguments=arguments)), child.stdin)
        child.stdin.flush()
        while (message := pickle.load(child.stdout))[0] == "report":
            job.on_report(message[1])
        return message[0], message[1]

    def _forget_child(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
        self._child = self._childs_rules = None


class Workers(NamedTuple):
    """Each kind of question waits only for its like."""

    odds: Worker
    drafts: Worker
    draft_odds: Worker
    long: Worker

    @classmethod
    def idle(cls) -> "Workers":
        return cls(*(Worker() for _ in cls._fields))

    def close(self) -> None:
        for worker in self:
            worker.close()


def serve_parent() -> None:
    # Ctrl+C reaches both processes, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    to_parent, sys.stdout = sys.stdout.buffer, sys.stderr  # A plugin's print must not get among the pickles.
    rules = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            new_rules, work = pickle.load(sys.stdin.buffer)
            rules = new_rules or rules
            try:
                _send(to_parent, "result", _result(work, rules, to_parent))
            except HousebookError as error:
                _send(to_parent, "error", error.to_json())


def _result(work: _Work, rules: RuleSet | None, to_parent: BinaryIO) -> Any:
    due = 0.0

    def progress(*report: Any) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            _send(to_parent, "report", list(report))

    arguments = [rules if x is ... else _loaded(x) if isinstance(x, Drafted) else x for x in work.arguments]
    return work.function(*arguments, **work.keywords, **({"progress": progress} if work.reports else {}))


@lru_cache(1)
def _loaded(draft: Drafted) -> RuleSet:
    return load_folder(draft.folder, dict(draft.texts))


def _send(to_parent: BinaryIO, kind: str, content: Any) -> None:
    to_parent.write(pickle.dumps((kind, content)))
    to_parent.flush()
