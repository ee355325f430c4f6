"""A bound on work that is counted in steps, so that the findings do not depend on the machine."""

from __future__ import annotations


class OutOfEffortError(Exception):
    pass


class Effort:
    def __init__(self, steps: int) -> None:
        self._left = self._left_for_question = steps

    def begin_question(self, steps: int) -> None:
        """No one question may use up what the others need."""
        self._left_for_question = min(steps, self._left)

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        self._left_for_question -= steps
        if self._left_for_question < 0:
            raise OutOfEffortError

    def afford(self, steps: int = 1) -> bool:
        """Spend outside any question."""
        self._left -= steps
        return self._left >= 0
