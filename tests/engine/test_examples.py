import pytest

from housebook.review import review
from support.packs import write_pack

RULES = """
action test
  results total
input n: whole = 1
  marked several
named roll first = D6
named roll second = D6
fact total = first + n
rule doubling multiply total by 2
rule shouting when second > 0 say "Hurrah."
rule odd_one when n is 13 refuse "Unlucky."
rule broken when n is 0 say "{1 / n}"
"""


def failures(tmp_path, clauses):
    found = review(write_pack(tmp_path, "game", f'{RULES}example "It" {clauses}')).diagnostics
    return [f"{each.message} {each.help}" for each in found if each.code == "failed-example"]


def test_dice_that_no_expectation_needs_may_be_left_out(tmp_path):
    assert failures(tmp_path, 'dice first = 3 expect total is 8 expect not to say "Boo"') == []


@pytest.mark.parametrize(
    ("clauses", "said"),
    [
        ("dice first = 3 expect total > 0 and total is 4", "expected total is 4, but total is 8."),
        ("dice first = 3 expect total is 4", "total = 8  (doubling: multiply 2)\n          first = 3"),
        ("expect total > 0", "depends on first"),
        ('expect not to say "Boo" expect second > 0', "depends on second"),
        ('expect to say "Hurrah"', "depends on second"),
        ('expect not to say "hurrah"', 'the rules said "Hurrah."'),
        ('expect to refuse "Unlucky"', "refused with nothing"),
        ("given n = 13 expect n is 13", "the action is refused. Unlucky."),
        ("given n = 0 expect n is 0", "divides by 0"),
        ("dice first = 7 expect total > 0", "cannot total 7"),
        ("given n@1 = 1, n@2 = 2 expect n is 1", "could mean any"),
        ("given n@1 = 1, n@2 = 2 expect n@3 is 1", "no target @3"),
    ],
)
def test_a_failure_says_what_happened(tmp_path, clauses, said):
    [failure] = failures(tmp_path, clauses)
    assert said in failure
