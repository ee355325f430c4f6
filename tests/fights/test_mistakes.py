"""What is wrong with a fight file, or with a `turns` declaration, is said before any trial."""

import pytest

from housebook.review import review
from support.commands import run
from support.fights import DUEL, DUEL_RULES
from support.packs import write_pack

FIGHT = (DUEL / "fight.yaml").read_text(encoding="utf-8")
SLOW = "- stats: {name: Slow, skill: 2}"


def complaint(tmp_path, fight=FIGHT, rules=DUEL_RULES):
    (file := write_pack(tmp_path, "duel", rules) / "fight.yaml").write_text(fight, encoding="utf-8")
    return " ".join(run("fight", file, status=1).split())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("skill: 2", "skil: 2", ["fight.yaml:8", "Did you mean `skill`?"]),
        ("skill: 2", "skill: 9", ["fight.yaml:8", "from 0 to 6"]),
        ("lunge", "lung", ["fight.yaml:6", "Did you mean `lunge`?"]),
        ("sides", "side", ["Did you mean `sides`?"]),
        ("rules: .", "rules: nowhere", ["fight.yaml:2", "nowhere"]),
        (SLOW, f"{SLOW}\n      count: 0", ["fight.yaml:9", "from 1 to 1000"]),
        (SLOW, f"{SLOW}\n      aims_at: randm", ["fight.yaml:9", "Did you mean `random`?"]),
        (SLOW, f"{SLOW}\n      answers: {{dodge: yes}}", ["fight.yaml:9", "dodge"]),
        (SLOW, "- name: Slow", ["fight.yaml:8", "A combatant of Blue needs `stats`"]),
        ("lunge}", "lunge, inputs: {target: {}}}", ["The fight itself says who the target is"]),
        ("skill: 2", "lives: 0", ["Nobody on Blue is standing", "`lives > 0`"]),
        ("[{action: lunge}]", "[]", ["Nobody in this fight can act", "Quick has no `does`"]),
        (SLOW, f"{SLOW}\n  count: 2\n  Green:\n    {SLOW}", ["fight.yaml:9", "indented as if"]),
        ("  Blue:\n", "", ["two sides"]),
    ],
)
def test_a_mistake_in_the_file(tmp_path, old, new, said):
    message = complaint(tmp_path, FIGHT.replace(old, new))
    assert [each for each in said if each not in message] == [], message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rule wound", 'rule no_way refuse "Too far."\nrule wound', "Quick is refused `lunge`: Too far."),
        ("= target.moves", "= 0", "Quick gets no turn, which takes `moves_left > 0`"),
        ("skill: whole from 0 to 6 = 3", "skill: whole = 3 field aim: whole", None),
        ("subtract 1 from", "subtract 0 from", "over 100 turns in one round, as `lunge` spends nothing"),
    ],
)
def test_a_fight_that_the_rules_leave_stuck(tmp_path, old, new, said):
    rules = DUEL_RULES.replace(old, new).replace(
        "<= attacker.skill", "<= attacker.skill" if said else "<= attacker.aim"
    )
    message = complaint(tmp_path, rules=rules)
    assert (said or "Quick, in `lunge`: attacker.aim is needed for Quick") in message
    assert "trial" not in message


def test_a_pack_without_turns(tmp_path):
    assert "duel does not say how turns are taken" in complaint(tmp_path, rules="action lunge")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("turns of", "turn of", "`turns of`"),
        ("turns of", "turns for", "`turns of`"),
        ("turns of", "turns", "`turns of`"),
        ("opened by", "open by", "`opened by`"),
        ("opened by", "started by", "`opened by`"),
        ("standing while", "standing when", "`standing while`"),
        ("acting while", "acts while", "`acting while`"),
        ("order by", "ordered by", "`order by`"),
        ("order by", "sort by", "`order by`"),
        ("highest", "higest", "`highest`"),
        ("highest", "most", "`highest`"),
        ("highest ", "", "`highest` or `lowest` is missing"),
        ("  opened by ready\n", "", "`opened by`"),
        ("opened by ready", "opened by redy", "Did you mean `ready`?"),
        ("opened by ready", "opened by lunge", "`attacker` must be given"),
        ("opened by ready", "opened by ready closed by redy", "Did you mean `ready`?"),
        ("of duellist", "of duelist", "Did you mean `duellist`?"),
        ("while lives > 0", "while lives", "yes or no"),
        ("highest initiative", "highest name", "no highest or lowest"),
        ("turns of", "replace turns of", "none to replace"),
    ],
)
def test_a_slip_in_the_declaration(tmp_path, old, new, said):
    [found] = review(write_pack(tmp_path, "duel", DUEL_RULES.replace(old, new, 1))).diagnostics
    assert said in f"{found.message} {found.help}"


def test_a_second_declaration_must_replace_the_first(tmp_path):
    write_pack(tmp_path, "duel", DUEL_RULES)
    again = "turns of duellist opened by ready standing while yes acting while moves_left > 0"
    [found] = review(write_pack(tmp_path, "house", again, ["duel"])).diagnostics
    assert "`replace turns of`" in found.help


def test_its_words_are_still_names(tmp_path):
    names = ["turns", "order", "opened", "closed", "standing", "acting", "highest", "lowest", "of"]
    facts = "\n".join(f"fact {name} = 1\nrule {name} multiply {name} by 2" for name in names)
    found = review(write_pack(tmp_path, "old", f"action act results {', '.join(names)}\n{facts}"))
    assert found.diagnostics == []


def test_turns_are_explained():
    said = " ".join(run("explain", "turns", "--rules", DUEL).split())
    assert "turns of duellist" in said
    assert "order by lowest moves - moves_left, highest initiative, chance" in said
    assert "turns" in run("explain", "lives", "--rules", DUEL)
