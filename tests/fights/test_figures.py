import pytest

import housebook
from housebook.service.describe import describe
from support.fights import DUEL_RULES


@pytest.mark.parametrize(
    ("acting", "field"),
    [
        ("moves_left > 0", "moves_left"),
        ("lives < 9 and moves_left - quickness >= 1", "moves_left"),
        ("moves_left < 3", None),
        ("3 - moves_left > 0", None),
        ("moves - moves_left > 0", None),
    ],
)
def test_a_tracker_may_spend_only_what_a_round_refills(tmp_path, acting, field):
    (tmp_path / "pack.yaml").write_text("name: duel\n")
    (tmp_path / "duel.rules").write_text(DUEL_RULES.replace("while moves_left > 0", f"while {acting}"))
    assert describe(housebook.load(tmp_path))["turns"]["left"] == field
