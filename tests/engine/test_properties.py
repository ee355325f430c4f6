"""Order means nothing, and a record holds enough to replay it."""

import json
import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housebook
from housebook.diagnostics import Problems
from housebook.packs.finding import SHIPPED
from housebook.ruleset import programs_of
from housebook.source import SourceFile
from housebook.syntax import tree
from housebook.syntax.parser import parse
from support.generated import requests, rule_sets

KEYS = ("rolls", "facts", "changes", "messages", "follow_ups")


def outcome(rules, **request):
    try:
        record = rules.resolve(**request)
    except housebook.HousebookError as error:
        return error.code
    return {key: record[key] for key in KEYS}


def assert_replays(rules, request, seed):
    try:
        record = json.loads(json.dumps(rules.resolve(**request, seed=seed)))
    except housebook.HousebookError:
        return False
    nodes = programs_of(rules).named(record["action"]).action.nodes
    needs_faces = any(node.has_dice_read for node in nodes.values())
    for part in ["faces"] if needs_faces else ["total", "faces"]:
        dice = {roll["name"]: roll["total"] if roll[part] is None else roll[part] for roll in record["rolls"]}
        again = rules.resolve(
            record["action"], record["inputs"], options=record["options"], dice=dice, seed=seed + 1
        )
        assert [again[key] for key in KEYS[1:4]] == [record[key] for key in KEYS[1:4]]
        assert [each[part] for each in again["rolls"]] == [each[part] for each in record["rolls"]]
    return True


@settings(max_examples=40)
@given(rule_sets(), st.lists(requests(), min_size=3, max_size=3), st.integers(0, 1000))
def test_generated_rules(generated, asked, seed):
    with tempfile.TemporaryDirectory() as scratch:
        written = housebook.load(generated.write(Path(scratch, "written")))
        shuffled = housebook.load(generated.write(Path(scratch, "shuffled"), shuffle=seed))
    for request in asked:
        assert outcome(shuffled, **request, seed=seed) == outcome(written, **request, seed=seed)
        assert_replays(written, request, seed)


def declarations_of(path):
    """Each declaration's text, under the `in` line that it needs to stand alone."""
    source = SourceFile(path.read_text(encoding="utf-8"), path.name)
    found = parse(source, Problems()).declarations
    starts = [source.line_starts[each.name.span.line - 1] for each in found]
    heading = ""
    for each, start, end in zip(found, starts, [*starts[1:], None], strict=True):
        if isinstance(each, tree.Section | tree.Action):
            heading = f"in {', '.join(name.text for name in getattr(each, 'actions', [each.name]))}\n"
        if not isinstance(each, tree.Section | tree.Example):
            yield heading + source.text[start:end]


@pytest.fixture(scope="module")
def shuffled_rifts(tmp_path_factory):
    parent, chance = tmp_path_factory.mktemp("shuffled"), Random(1)
    for name in ("palladium", "rifts-sdc"):
        shutil.copytree(SHIPPED / name, parent / name, ignore=shutil.ignore_patterns("*.rules"))
        declarations = [
            text for path in sorted((SHIPPED / name).glob("*.rules")) for text in declarations_of(path)
        ]
        chance.shuffle(declarations)
        for number in range(7):
            (parent / name / f"{number}.rules").write_text(
                "\n".join(declarations[number::7]), encoding="utf-8"
            )
    return housebook.load(parent / "rifts-sdc")


def test_the_rifts_pack(shuffled_rifts):
    shipped, chance = housebook.load("rifts-sdc"), Random(2)
    weapons = [
        "Colt .45",
        {"type": "rail_gun", "damage": "1D4"},
        {"type": "grenade", "damage": "3D6"},
        {"type": "vibro_blade", "damage": "2D6"},
    ]
    targets = [
        "Sample soldier",
        "CS SAMAS",
        {"nature": "supernatural", "hp": 90, "sdc": 50, "armor": "Juicer Plate"},
    ]
    replayed = 0
    for seed in range(300):
        inputs = {
            "attacker": {"wp": True, "level": chance.randint(1, 15)},
            "weapon": chance.choice(weapons),
            "target": chance.choice([*targets, targets]),
            "defense": chance.choice(["none", "dodge"]),
        }
        request = {"action": "attack", "inputs": inputs}
        assert outcome(shuffled_rifts, **request, seed=seed) == outcome(shipped, **request, seed=seed)
        replayed += assert_replays(shipped, request, seed)
    assert replayed == 300
