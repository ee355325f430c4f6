"""A seeded sample of the mistakes that tools/mutate.py plants in the shipped packs."""

import runpy
from types import SimpleNamespace

import pytest

from support.docs import ROOT

mutate = SimpleNamespace(**runpy.run_path(str(ROOT / "tools/mutate.py")))
PER_PACK = 3


def sample(kind):
    return [
        (each, each.diagnostics()) for pack in mutate.PACKS for each in mutate.slips(pack, kind, PER_PACK)
    ]


@pytest.mark.parametrize(
    "kind", ["misspelt name", "misspelt keyword", "misspelt catalogue key", "wrong type"]
)
def test_each_slip_is_reported_at_its_line(kind):
    mutants = sample(kind)
    assert len(mutants) >= 10
    assert [str(each) for each, found in mutants if not each.is_shown_by(found)] == []
    assert all(each.help for _, found in mutants for each in found)


@pytest.mark.parametrize("kind", ["misspelt declaration", "dropped word"])
def test_slips_that_can_leave_valid_rules(kind):
    """Without its `not` a rule still reads well, and a field that no rule reads may be spelt any way."""
    mutants = sample(kind)
    assert sum(each.is_shown_by(found) for each, found in mutants) >= 0.75 * len(mutants) > 0
