"""Timing two things fairly on a machine that may be busy: in turns, keeping the best time of each."""

import gc
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Timer = Callable[[], float]
"""Does some work, and gives the seconds that one piece of it took."""

_TURNS = 15


@dataclass(frozen=True)
class Pair:
    work: str
    baseline: str
    at_most: float
    measured: float
    reference: float
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.measured / self.reference


def in_turns(first: Timer, second: Timer, turns: int = _TURNS) -> tuple[float, float]:
    first(), second()
    times = [(first(), second()) for _ in range(turns)]
    return min(each for each, _ in times), min(each for _, each in times)


def calls(work: Callable[[], object], count: int) -> Timer:
    """The mean processor time of a batch of calls."""

    def timer() -> float:
        gc.collect()
        start = time.process_time()
        for _ in range(count):
            work()
        return (time.process_time() - start) / count

    return timer


def process(command: Sequence[str]) -> Timer:
    """The time on the clock from a process's start to its end."""

    def timer() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return timer
