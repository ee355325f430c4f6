"""Rule text from a roll. Whatever is written must pass `rulecheck --strict`, in the one layout."""

import pytest

from housebook.review import review
from housebook.service.formatting import formatted
from housebook.service.requests import Request
from housebook.service.writing.example import example_for
from housebook.service.writing.rule import Test as When
from housebook.service.writing.rule import Wish, rule_for
from housebook.service.writing.trying import Workpiece
from housebook.service.writing.ways import Step, offers
from support.packs import failure, write_pack

GAME = """
choices kind = sword, club, spear
choices part = head, body
record fighter
  field name: text = "Someone"
  field health: whole = 10
  field bruises: whole for each part = 0
  field rank: optional whole
action attack
  results hit, damage
input target: fighter
  marked target, several
input kind: kind = sword
input charging: yes/no = no
shared roll aim = D20
shared roll hurt = 2D6
fact hit = aim >= 10
private fact hidden = aim + 1
table arms(kind: kind, aimed: whole) gives length: whole, heft: dice
  row sword or club, over 10 gives (2 - 1), 1D4
  row otherwise gives 1, 1D6
private table secrets(kind: kind) gives whole
  row otherwise gives 0
fact reach: whole = arms(kind, aim).length + secrets(kind)
fact damage: whole from 0 = hurt + reach - 1
  only when hit otherwise 0
rule clubs_are_short
  when kind is club
  set reach = 0
rule spears_are_long
  when kind is spear
  set reach = 3
rule charge
  "A charge does double."
  when charging and hidden > 0
  multiply damage by 2
rule critical
  when aim is 20
  multiply damage by 2
rule wounds
  when hit
  subtract damage from target.health
  add 1 to target.bruises[head]
"""
CATALOG = "type: fighter\nentries: [{name: Guard, health: 12}]"


def looked_up(lookup, row):
    line = 1 + GAME[: GAME.index(row)].count("\n")
    return Step(lookup=lookup, file="game/main.rules", line=line)


LENGTH = looked_up("arms(kind, aim).length", "row sword")
CLUB, SWORD = (When("kind", "is", "club"),), (When("kind", "is", "sword"),)


@pytest.fixture
def house(tmp_path):
    write_pack(tmp_path, "game", GAME, fighters=CATALOG)
    return write_pack(tmp_path, "house", "in attack\n", ["game"])


def roll(house, draft=None, **inputs):
    request = Request("attack", {"target": "Guard", **inputs}, {}, {"aim": 20, "hurt": 7}, 1)
    return Workpiece(house, draft or {}, "main.rules", request)


def saved(house, text):
    file = house / "main.rules"
    file.write_text(whole := f"{file.read_text()}\n{text}")
    assert review(house).diagnostics == []
    assert formatted(whole) == whole
    return " / ".join(line.strip() for line in text.splitlines() if line)


@pytest.mark.parametrize(
    ("step", "wish", "text", "effect"),
    [
        (
            Step("damage"),
            Wish("add", "+2", SWORD),
            "rule more_damage_for_sword / when kind is sword / add 2 to damage",
            "14 to 18",
        ),
        (
            Step("damage"),
            Wish("add", "\N{MINUS SIGN}9"),
            "subtract 9 from damage / keep damage at least 0",
            "14 to 0",
        ),
        (Step("damage"), Wish("add", "1", last=True), "finally add 1 to damage", "14 to 15"),
        (
            Step("damage"),
            Wish("multiply", "0.25"),
            "multiply damage by 0.25 / extend fact damage / round down",
            "14 to 3",
        ),
        (Step("damage"), Wish("set", "5", SWORD), "finally set damage = 5", "14 to 5"),
        (
            Step("damage"),
            Wish("multiply", "3", (When("aim", "is", "20"),)),
            "replace rule critical",
            "14 to 21",
        ),
        (
            Step("damage"),
            Wish("multiply", "3", (When("aim", "is", "20"),), other_reading=True),
            "allow counted-twice",
            "14 to 42",
        ),
        (
            Step("hit"),
            Wish("set", "no", (When("target.rank", "is missing"),)),
            "when not target.rank exists",
            "yes to no",
        ),
        (Step("target.health"), Wish("add", "-1"), "when hit / subtract 1 from target.health", "-2 to -3"),
        (Step("target.bruises.head"), Wish("add", "1"), "add 1 to target.bruises[head]", "1 to 2"),
        (
            Step("hurt"),
            Wish("set", "3D6", CLUB),
            "replace shared roll hurt = if kind is club then 3D6 else 2D6",
            "stays 7",
        ),
        (
            Step("damage", "critical"),
            Wish("except", when=SWORD),
            "disable rule critical / when kind is sword",
            "14 to 7",
        ),
        (
            Step("damage", "critical"),
            Wish("disable", sentence='No "{luck}"'),
            r'critical / "No \"{{luck}}\""',
            "14 to 7",
        ),
        (Step("damage", "critical"), Wish("replace"), "replace rule critical / when aim is 20", "stays 14"),
        (LENGTH, Wish("set", "3"), "extend table arms / row sword or club, over 10 gives 3, 1D4", "14 to 18"),
        (
            looked_up("arms(kind, 1).heft", "row otherwise"),
            Wish("set", "2D4"),
            "otherwise gives 1, 2D4",
            "stay",
        ),
    ],
)
def test_each_way_gives_clean_text(house, step, wish, text, effect):
    written = rule_for(roll(house), step, wish)
    assert text in saved(house, written["text"])
    assert effect in written["effect"]


def test_a_set_wins_on_the_roll_in_view_and_spares_other_cases_unless_asked(house):
    work, step = roll(house, kind="club"), Step("reach", "clubs_are_short")
    spared, not_spared = (rule_for(work, step, Wish("set", "2", other_reading=x)) for x in (False, True))
    assert "overrides clubs_are_short, spears_are_long" in not_spared["text"]
    assert "spear) / overrides clubs_are_short / set reach = 2" in saved(house, spared["text"])
    assert spared["other_reading"]
    assert "from 0 to 2" in spared["effect"]


def test_a_rule_that_a_guard_keeps_out_says_so(house):
    miss = Workpiece(house, {}, "main.rules", Request("attack", {"target": "Guard"}, {}, {"aim": 2}, 1))
    effect = rule_for(miss, Step("damage"), Wish("add", "1"))["effect"]
    assert effect == "On this roll, damage stays 0, as rules change it only when hit."


def test_a_second_rule_has_its_own_name_and_wins_over_the_first(house):
    for wish in (Wish("set", "4", SWORD), Wish("set", "5", (*SWORD, When("charging", "is", "no")))):
        text = saved(house, rule_for(roll(house), Step("reach"), wish)["text"])
    assert text.startswith("rule house_reach_for_sword_2 / when kind is sword and not charging")
    assert text.endswith("overrides house_reach_for_sword / set reach = 5")


def test_only_what_fits_is_offered(house):
    def ways(step):
        return [each["way"] for each in offers(roll(house), step)["ways"]]

    assert ways(Step("damage", "critical")) == ["add", "multiply", "set", "except", "replace", "disable"]
    assert (ways(Step("hit")), ways(Step("aim")), ways(Step("hidden"))) == (["set"], ["set"], [])
    names = {each["name"]: each for each in offers(roll(house), Step("reach"))["names"]}
    assert not {"reach", "damage", "hidden"} & names.keys()
    assert {"hit", "aim", "target.bruises[head]"} <= names.keys()
    assert (names["kind"]["value"], names["kind"]["choices"]) == ("sword", ["sword", "club", "spear"])


def test_where_nothing_fits_the_reason_is_given(house):
    def why_not(step):
        return offers(roll(house), step)["why_not"]

    assert why_not(LENGTH) is None
    assert "private to game" in why_not(Step("hidden"))
    assert "private to game" in why_not(looked_up("secrets(kind)", "row otherwise gives 0"))
    saved(house, "extend table arms\n  row club, 5 to 12 gives 2, 1D4\n")
    assert "part of this row" in why_not(LENGTH)
    own = offers(roll(house), Step(lookup=LENGTH.lookup, file="house/main.rules", line=4))
    assert (own["ways"], own["own"]) == ([], {"file": "main.rules", "line": 4})


@pytest.mark.parametrize(
    ("step", "wish", "words"),
    [
        (Step("damage"), Wish("add", " "), "Give a value"),
        (Step("damage"), Wish("add", "two"), "`two`"),
        (Step("damage"), Wish("add", "1", (When("aim", ">=", "21"),)), "never"),
        (Step("hit"), Wish("add", "1"), "does not fit"),
        (Step("damage", "critical"), Wish("except"), "needs a condition"),
        (Step("gone"), Wish("add", "1"), "no longer"),
    ],
)
def test_what_cannot_be_written_cleanly_is_refused(house, step, wish, words):
    assert words in failure(rule_for, roll(house), step, wish).message


def test_a_draft_with_mistakes_is_named_as_the_cause(house):
    assert failure(roll, house, {"main.rules": "rule"}).message == "The draft has mistakes."


def test_an_example_pins_the_roll_and_is_told_of_when_a_rule_breaks_it(house):
    targets = [{"from": "Guard", "name": 'Al "{Ace}"', "bruises": {"head": "2"}}, {}]
    text = saved(house, example_for(roll(house, target=targets, kind="spear"), "Two at once")["text"])
    for part in (
        'target@1 = "Guard"',
        "aim = 20",
        "target@1.bruises[head] afterwards is 3",
        "target@2.health afterwards is -8",
    ):
        assert part in text
    [failing] = {
        x.partition(" fails")[0] for x in rule_for(roll(house), Step("damage"), Wish("add", "1"))["failing"]
    }
    assert "Two at once" in failing
