"""Odds are worked out by a child process, because a busy thread would hold up everybody's attacks.

Parent and child trade pickles over the child's standard streams. The child ends when its input does,
so it does not outlive a bridge that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE
from typing import Any

from housebook import HousebookError, RuleSet
from housebook_bridge import limits

Question = dict[str, Any]
"""The arguments of `odds_to_draw`."""


class OddsWorker:
    """One question at a time. The child starts with the first, so a table that asks none has no child."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)
        self._waiting: list[Future[Any]] = []
        self._child: subprocess.Popen[bytes] | None = None
        self._childs_rules: RuleSet | None = None

    def ask(self, rule_set: RuleSet, question: Question) -> Future[Any]:
        self._waiting = [each for each in self._waiting if not each.done()]
        if len(self._waiting) >= limits.WAITING_ODDS:
            raise HousebookError("busy", "Too many odds are being worked out. Ask again in a moment.")
        self._waiting.append(self._queue.submit(self._answer, rule_set, question))
        return self._waiting[-1]

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        if child := self._child:
            child.kill()
        self._queue.shutdown()
        self._forget_child()

    def _answer(self, rule_set: RuleSet, question: Question) -> Any:
        if self._child and self._child.poll() is not None:
            self._forget_child()
        try:
            succeeded, answer = self._exchange(rule_set, question)
        except BaseException:
            self._forget_child()
            raise
        if not succeeded:
            raise HousebookError(**answer)
        return answer

    def _exchange(self, rule_set: RuleSet, question: Question) -> Any:
        # -P keeps the current folder, which is often a pack, out of Python's path.
        command = [sys.executable, "-P", "-m", __name__]
        child = self._child = self._child or subprocess.Popen(command, stdin=PIPE, stdout=PIPE)
        assert child.stdin and child.stdout
        child.stdin.write(pickle.dumps((None if rule_set is self._childs_rules else rule_set, question)))
        child.stdin.flush()
        self._childs_rules = rule_set
        return pickle.load(child.stdout)

    def _forget_child(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
        self._child = self._childs_rules = None


def _serve_parent() -> None:
    # Ctrl+C reaches both processes, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    to_parent, sys.stdout = sys.stdout.buffer, sys.stderr  # A plugin's print must not get among the pickles.
    rule_set: Any = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            new_rules, question = pickle.load(sys.stdin.buffer)
            rule_set = new_rules or rule_set
            to_parent.write(pickle.dumps(_outcome(rule_set, question)))
            to_parent.flush()


def _outcome(rule_set: RuleSet, question: Question) -> tuple[bool, Any]:
    from housebook.service.charts import odds_to_draw  # Only the child needs it.

    try:
        return True, odds_to_draw(rule_set, **question)
    except HousebookError as error:
        return False, error.to_json()


if __name__ == "__main__":
    _serve_parent()
