"""Telling the user that long work is going on."""

from time import process_time

from housebook.cli.output import say

PATIENCE_SECONDS = 2.0


class Progress:
    """A line on standard error every few seconds of work, so that short work prints none."""

    def __init__(self, noun: str) -> None:
        self._noun, self._last = noun, process_time()

    def __call__(self, done: int, total: int) -> None:
        if process_time() - self._last >= PATIENCE_SECONDS:
            self._last = process_time()
            say(f"Working: {done:,} of {total:,} {self._noun}", err=True, dim=True)
