import pytest

from housebook.review import review
from support.packs import write_pack


def two_rules(first, second, fact="damage"):
    return f"\nrule one when {first} set {fact} = 1\nrule two when {second} set {fact} = 2\n"


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        ("kind is bomb", "yards > 50", "kind is bomb and yards is 51"),
        ("yards <= 20", "yards >= 20", "yards is 20"),
        ("kind is not sling", "kind is not bomb", "kind is curse"),
        ("wind > 3", "wind < 4", "wind is 7/2"),
        ("gritty", "aim_roll is 20", "gritty is yes and aim_roll is 20"),
        ("not bonus > 3", "not bonus <= 3", "bonus is nothing"),
        ("target.size > small", "target.size < large", "target.size is human"),
        ('target.name is "Rook"', 'target.name is "ROOK"', "target.name is Rook"),
        ("target.shield.points exists", "yards is 2", "yards is 2"),
        ("hit", "aim_roll is 1", "bonus is "),
        ("yards > target.health * 3", "target.health > 40", "target.health is 41"),
        ("target.size > attacker.size", "attacker.size is human", "target.size is large"),
    ],
)
def test_rules_that_can_meet_conflict(lint, first, second, values):
    [found] = lint(two_rules(first, second))
    assert (found.code, found.span.line, found.notes[0].span.line) == ("conflict", 3, 2)
    assert values in found.message


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("kind is bomb", "kind is sling"),
        ("yards < 20", "yards >= 20"),
        ("yards > 3", "yards < 4"),
        ("hit", "aim < 10"),
        ("bonus > 3", "not bonus exists"),
        ("yards > target.health", "target.health >= yards"),
        ("burn > 0", "kind is sling"),
        ("target.shield.points exists", "not target.shield exists"),
        ("yards * yards is 2", "kind is bomb"),
        ("yards > target.health and yards < 3", "target.health > 5"),
    ],
)
def test_rules_that_cannot_meet_do_not(lint, first, second):
    assert lint(two_rules(first, second)) == []


@pytest.mark.parametrize(
    "more",
    [
        "rule three when kind is bomb and yards > 9 overrides one, two set damage = 3",
        'rule three when kind is bomb and yards > 30 refuse "Too far."',
    ],
)
def test_a_case_that_never_reaches_them_is_no_conflict(lint, more):
    assert lint(two_rules("kind is bomb", "yards > 50") + more) == []


def test_nor_is_one_outside_the_guard(lint):
    assert lint(two_rules("kind is not sling", "kind is not bomb or yards < 0", "burn"))[0].code != "conflict"


def test_fields_conflict_too(places):
    assert places(two_rules("hit", "yards > 2", "target.health")) == [("conflict", "set target.health = 2")]


def test_a_house_rule_can_bring_two_rules_beneath_it_together(lint):
    beneath = "fact far = yards > 50" + two_rules("far", "yards < 10")
    assert lint("", beneath) == []
    [found] = lint("rule fog when gritty set far = yes", beneath)
    assert (found.code, found.span.file.label) == ("conflict", "game/main.rules")


def test_peers_conflict_until_a_pack_over_both_settles_it(tmp_path):
    write_pack(tmp_path, "base", "action go results x input n: whole fact x = 0")
    write_pack(tmp_path, "left", "in go rule low when n < 5 set x = 1", ["base"])
    write_pack(tmp_path, "right", "in go rule high when n > 3 set x = 2", ["base"])
    [found] = review(write_pack(tmp_path, "top", "", ["left", "right"])).diagnostics
    assert "n is 4" in found.message and "Neither of left and right" in found.help
    settled = write_pack(tmp_path, "top", "in go rule four when n is 4 set x = 3", ["left", "right"])
    assert review(settled).diagnostics == []


def test_the_one_conflict_among_many_rules_is_found(lint):
    rules = "".join(f"\nrule r{n} when yards is {n} set damage = {n}" for n in range(1000))
    [found] = lint(rules + "\nrule again when yards is 777 and hit set damage = 0")
    assert "`r777` and `again`" in found.message


def test_a_puzzle_too_hard_to_decide_is_left_alone(lint):
    """Eleven pigeons in ten holes, which takes this kind of search millions of steps to rule out."""
    pigeons, holes = range(11), range(1, 11)
    inputs = "".join(f"\ninput p{n}: whole from 1 to 10" for n in pigeons)
    apart = (f"(p{a} is not {h} or p{b} is not {h})" for a in pigeons for b in range(a) for h in holes)
    assert lint(inputs + two_rules(" and ".join(apart), "hit")) == []
