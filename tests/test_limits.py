import re
from pathlib import Path

import pytest

import housebook
from housebook import limits
from housebook.dice.parsing import parse_dice
from housebook.odds import budget
from housebook.review import review
from housebook_bridge import limits as bridge_limits
from support.packs import failure, write_pack

PAGE = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")


def lines(template, count):
    return "".join(template.format(n=n, m=n + 1) + "\n" for n in range(count))


def chain(length):
    return "action a results f0\n" + lines("fact f{n} = f{m} + 1", length - 1) + f"fact f{length - 1} = 1\n"


DOUBLING_CALLS = lines("function g{m}(x: whole) = g{n}(x) + g{n}(x + 1)", 12) + "function g0(x: whole) = x\n"
RUN_IT = 'example "It runs" expect f40 exists\n'
PAIR = "record pair field left: optional pair field right: optional pair\n"

TOO_MUCH = {
    "file size": {"rules": "#" * (limits.FILE_BYTES + 1)},
    "brackets": {"rules": "action a fact f = " + "-(" * 3000 + "1" + ")" * 3000},
    "a long sum": {"rules": "action a fact f = 1" + " + 1" * 3000},
    "a long chain": {"rules": chain(limits.DEPENDENCY_CHAIN + 1)},
    "a very long chain": {"rules": chain(3000)},
    "calls that double": {
        "rules": lines("function g{m}(x: whole) = g{n}(x) + g{n}(x + 1)", 40) + "function g0(x: whole) = x"
    },
    "many costly calls": {"rules": DOUBLING_CALLS + "action a\n" + lines("fact f{n} = g11({n})", 100)},
    "a large number": {"rules": "action a fact f = " + "9" * 5000},
    "many dice": {"rules": "action a named roll r = 1001D6"},
    "YAML nesting": {"things": "[" * 100 + "]" * 100},
    "YAML aliases": {"things": "a0: &a0 [x, x]\n" + lines("a{m}: &a{m} [*a{n}, *a{n}]", 40)},
    "entries that double": {
        "rules": PAIR,
        "things": "type: pair\nentries:\n- {name: e0}\n"
        + lines("- {{name: e{m}, left: e{n}, right: e{n}}}", 40),
    },
}
GROWING = {
    "numbers": "fact f0 = 3\n" + lines("fact f{m} = f{n} * f{n}", 40),
    "fractions": "fact f0 = 1 / 3\n" + lines("fact f{m} = f{n} * f{n}", 40),
    "texts": 'fact f0 = "ab"\n' + lines('fact f{m} = "{{f{n}}}{{f{n}}}"', 40),
    "records": "fact f0 = new pair()\n" + lines("fact f{m} = new pair(left = f{n}, right = f{n})", 40),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused(tmp_path, case):
    found = review(write_pack(tmp_path, "big", **TOO_MUCH[case])).diagnostics
    assert {each.code for each in found if each.severity == "error"} == {"limit"}
    assert max(len(each.render()) for each in found) < 2000


@pytest.mark.parametrize("case", GROWING)
def test_values_that_grow_without_bound_are_stopped(tmp_path, case):
    folder = write_pack(tmp_path, "big", f"{PAIR}action a results f40\n{GROWING[case]}{RUN_IT}")
    assert failure(housebook.load(folder).resolve, "a", {}).code == "limit"
    assert "failed-example" in [each.code for each in review(folder).diagnostics]


def test_the_longest_chain_allowed_runs(tmp_path):
    rules = housebook.load(write_pack(tmp_path, "big", chain(limits.DEPENDENCY_CHAIN)))
    assert rules.resolve("a", {})["facts"]["f0"] == limits.DEPENDENCY_CHAIN
    assert rules.odds("a", {}, of=["f0"])["of"] == {"f0": {str(limits.DEPENDENCY_CHAIN): "1"}}


def test_too_many_packs_files_or_targets(tmp_path):
    for n in range(limits.PACK_LAYERS + 1):
        top = write_pack(tmp_path, f"p{n}", extends=[f"p{n - 1}"] if n else [])
    assert failure(housebook.load, top).code == "limit"
    folder = write_pack(tmp_path, "crowd", "action a input n: whole marked several")
    assert failure(housebook.load(folder).resolve, "a", {"n": [1] * (limits.TARGETS + 1)}).code == "limit"
    for n in range(limits.PACK_FILES):
        (folder / f"{n}.rules").touch()
    assert failure(housebook.load, folder).code == "limit"


def test_the_page_states_every_limit():
    stated = [
        int(digits.replace(",", "")) for digits in re.findall(r"\| ([\d,]+)[^|]*\|$", PAGE, re.MULTILINE)
    ]
    of_odds = [
        (name, value) for name, value in vars(budget).items() if name not in ("CLOSURE_WORK", "USUAL_TIMES")
    ]
    for name, value in [*vars(limits).items(), *of_odds, *vars(bridge_limits).items()]:
        if name.isupper() and not name.startswith("_"):
            assert value in stated, name
            stated.remove(value)


def test_the_pages_dice_are_read_or_refused_as_it_says():
    rows = re.findall(r"^\| (`.*) \| (`.*) \|$", PAGE.split("## Dice")[1], re.MULTILINE)
    assert len(rows) == 6
    for read, refused in rows:
        assert all(parse_dice(text, {}).lowest() for text in re.findall("`(.*?)`", read))
        assert {failure(parse_dice, text, {}).code for text in re.findall("`(.*?)`", refused)} == {"bad-dice"}
