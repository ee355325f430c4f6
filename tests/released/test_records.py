"""Records of the shipped games, and plain throws, as a release made them from their seeds."""

import gzip
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

import housebook
from support.packs import load_layers
from support.released import holds_all_of, in_every_release

CORRECTED = yaml.safe_load((Path(__file__).parent / "corrected.yaml").read_text(encoding="utf-8")) or {}


def corrected(folder, part):
    reasons = CORRECTED[int(folder.parent.name)][part]
    return sorted({number for numbers in reasons.values() for number in numbers})


def replays(folder, load):
    """Yield (line number, the record as it was, the record now)."""
    loaded = {}
    with gzip.open(folder / "records.jsonl.gz", "rt", encoding="utf-8") as lines:
        for number, old in enumerate(map(json.loads, lines), 1):
            pack = old["rules"]["packs"][-1]
            if pack not in loaded:
                loaded[pack] = load(pack)
            try:
                new = loaded[pack].resolve(
                    old["action"], old["inputs"], options=old["options"], seed=old["seed"]
                )
            except housebook.HousebookError as error:
                new = error.to_json()
            yield number, old, new


@in_every_release("shipped")
def test_the_packs_of_a_release_give_its_records_whole(path, tmp_path):
    with ZipFile(path / "packs.zip") as packs:
        packs.extractall(tmp_path)
    compared = list(replays(path, lambda pack: housebook.load(tmp_path / pack)))
    assert len(compared) > 500
    differing = [number for number, old, new in compared if not holds_all_of(new, old)]
    assert differing == corrected(path, "language")


def outcome(record, facts):
    """What the table saw. A pack may be reworded and rearranged, so its trace is left out."""
    return {
        "rolls": sorted(record["rolls"], key=lambda each: each["name"]),
        "facts": {name: value for name, value in record["facts"].items() if name in facts},
        "changes": record["changes"],
        "messages": sorted([each["to"], each["text"]] for each in record["messages"]),
        "follow_ups": [[each["action"], each["inputs"]] for each in record["follow_ups"]],
    }


@in_every_release("shipped")
def test_todays_packs_give_the_same_outcomes_unless_corrected(path):
    differing = {
        number
        for number, old, new in replays(path, housebook.load)
        if "facts" not in new or not holds_all_of(outcome(new, old["facts"]), outcome(old, new["facts"]))
    }
    assert sorted(differing) == corrected(path, "packs")


@pytest.fixture
def thrower(tmp_path):
    rules = (
        "action throw results total input typed: dice named roll typed_roll = typed fact total = typed_roll"
    )
    return load_layers(tmp_path, rules)


@in_every_release("throws.jsonl")
def test_a_seed_throws_the_faces_that_it_threw(path, thrower):
    for old in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        record = thrower.resolve("throw", {"typed": old["typed"]}, seed=old["seed"])
        assert holds_all_of(record["rolls"], [old["roll"]])
