"""Telling the user that long work is going on."""

from time import monotonic

from housebook.cli.output import say

PATIENCE_SECONDS = 2.0


class Progress:
    """A line on standard error every few seconds, so that short work prints none."""

    def __init__(self, noun: str) -> None:
        self._noun, self._last = noun, monotonic()

    def __call__(self, done: int, total: int) -> None:
        if monotonic() - self._last >= PATIENCE_SECONDS:
            self._last = monotonic()
            say(f"Working: {done:,} of {total:,} {self._noun}", err=True, dim=True)
