"""Reading what each release stored."""

from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released"


def in_every_release(pattern):
    return pytest.mark.parametrize(
        "path", sorted(RELEASED.glob(f"[0-9]*/{pattern}")), ids=lambda path: str(path.relative_to(RELEASED))
    )


def holds_all_of(new, old):
    """Later releases may add keys, at any depth."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old
