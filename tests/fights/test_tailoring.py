"""A simulated action's short cuts change nothing but its speed."""

from hypothesis import given, settings

import housebook
from housebook.dice.parsing import parse_dice
from housebook.dice.rolling import roll, roll_plain
from housebook.engine.request import read_inputs, read_options
from housebook.fights.steps import Step, with_field
from housebook.fights.tailoring import changed_by
from housebook.model.values import to_json
from housebook.ruleset import programs_of
from support.fights import DUEL_RULES, duellist, tally
from support.generated import ACTION, requests, rule_sets
from support.packs import changes_of, load_layers


def test_a_total_alone_is_that_of_the_whole_throw():
    for text in ("D20", "4D6+2", "3D4x10", "8D6", "9D6", "1D6!", "4d6kh3", "4dF", "2D6-1D4", "7"):
        dice = parse_dice(text, {})
        for key in map(str, range(30)):
            throw = roll(dice, key)
            assert roll_plain(dice, key) in (None, (throw.total, throw.faces, *throw.sides[:1])), text
    assert roll_plain(parse_dice("4D6x2+1", {}), "")


def test_what_a_guard_keeps_from_nothing_is_not_worked_out(tmp_path):
    house = """
    extend record duellist field edge: optional whole
    in lunge
    fact extra = attacker.edge + 1 only when attacker.edge exists otherwise target.lives
    rule deeper when hit subtract extra from target.lives
    """
    rules = load_layers(tmp_path, DUEL_RULES, house)
    found = tally(rules, duellist("R", skill=6, quickness=9, lives=5), duellist("B", lives=5), trials=60)
    assert (found["wins"]["Red"], found["rounds"]["mean"]) == (1, 1)


@settings(max_examples=30)
@given(rule_sets(), requests(0))
def test_on_any_rules_a_tailored_step_changes_what_resolve_does(tmp_path_factory, generated, asked):
    rules = housebook.load(generated.write(tmp_path_factory.mktemp("packs")))
    program = programs_of(rules).named(ACTION)
    inputs = read_inputs(program, asked["inputs"] | {"actor": {"life": 5}})[0]
    options = {f"${key}": value for key, value in read_options(program, asked["options"]).items()}
    plain = Step(program.rules, program.action, program.compiler, options)
    step = plain.tailored(inputs, ["extra"] * ("extra" not in inputs), changed_by([program.action]))
    answer = {} if "extra" in inputs else {"extra": 2}
    for seed in range(8):
        given = inputs | (answer if seed % 2 else {})
        try:
            record = rules.resolve(
                ACTION, {k: to_json(v) for k, v in given.items()}, options=asked["options"], seed=seed
            )
        except housebook.HousebookError as error:
            assert error.code != "refused" or step.is_refused(step.frame(given, seed))
            continue
        frame = step.frame(given, seed)
        assert not step.is_refused(frame)
        changes = step.changes(frame)
        assert {".".join((name, *path)): to_json(value) for name, path, value, _ in changes} == changes_of(
            record
        )
        for name, path, value, _ in changes:
            inputs = inputs | {name: with_field(inputs[name], path, value)}
