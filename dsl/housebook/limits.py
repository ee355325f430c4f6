"""Bounds on what users hand in, set well above real use. docs/limits.md lists them."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

FILE_BYTES = 2_000_000
REQUEST_FILE_BYTES = 50_000_000
PACK_BYTES = 10_000_000
PACK_FILES = 1_000
PACK_LAYERS = 50
NESTING = 60
DEPENDENCY_CHAIN = 200
CALL_STEPS = 20_000
ACTION_STEPS = 500_000
EXAMPLE_STEPS = 50_000_000
CHECKED_EXPRESSIONS = 1_000_000
NESTED_RECORDS = 100
YAML_VALUES = 500_000
SHEET_ROWS = 10_000
SHEET_COLUMNS = 200
WORKBOOK_BYTES = 20_000_000
WORKBOOK_CELLS = 2_000_000
DICE_COUNT = 1_000
DICE_SIDES = 1_000
DICE_TERMS = 10
DICE_THROWS = 10_000
DICE_WORK = 2_000_000
# JavaScript clients hold whole numbers exactly up to about 9 * 10**15.
NUMBER = 10**15
TEXT_LENGTH = 10_000
TARGETS = 100
COMBATANTS = 1_000
FIGHT_LINES = 20
FIGHT_ANSWERS = 100
FIGHT_ROUNDS = 10_000
FIGHT_TRIALS = 10_000_000
TURNS_IN_A_ROUND = 100
SHOWN_EVENTS = 10_000

_PYTHON_FRAMES = 10_000


@contextmanager
def collecting_later() -> Iterator[None]:
    """Checking keeps nearly all that it makes, so looking for garbage meanwhile only slows it."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def allow_deep_rules() -> None:
    """Let Python recurse as far as a long dependency chain needs."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
