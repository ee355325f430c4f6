"""The `help:` line names the way out, where the checker can know it."""

import pytest

from housebook.review import review
from support.packs import write_pack

GAME = """
choices rank = mook, boss
record fighter field rank: rank field health: whole field brave: yes/no
action rest
action hit
input target: fighter
fact base = 3
fact damage = base
"""


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ("rule r add 1 to damage", "`in hit`"),
        ("in hit rule r when damage > 9 add 1 to damage", "such as `base`"),
        ("in hit rule r when target.health afterwards < 9 add 1 to target.health", "Without `afterwards`"),
        ("in hit rule r when target is mook add 1 to damage", "`target.rank is mook`"),
        ("in hit rule r when target is not brave add 1 to damage", "`target.brave`"),
        (
            "in hit rule r when target.rank is lieutenant add 1 to damage",
            "`extend choices rank with lieutenant`",
        ),
    ],
)
def test_one_error_with_its_remedy(tmp_path, rules, advice):
    write_pack(tmp_path, "game", GAME + "in hit")
    (found,) = review(write_pack(tmp_path, "house", rules, ["game"])).diagnostics
    assert advice in found.help
