"""Packs written for a release still load and give its results, and its public names are still there."""

import json

import housebook
from housebook.review import review
from support.public_names import public_names
from support.released import holds_all_of, in_every_release


@in_every_release("packs/*")
def test_packs_load_and_their_examples_pass(path):
    found = review(path)
    assert [each.render() for each in found.diagnostics if each.severity == "error"] == []
    assert found.rules.examples


@in_every_release("records.jsonl")
def test_a_seed_gives_the_record_that_it_gave(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        old = json.loads(line)
        rules = housebook.load(path.parent / "packs" / old["rules"]["packs"][-1])
        new = rules.resolve(old["action"], old["inputs"], options=old["options"], seed=old["seed"])
        assert holds_all_of(new, old)


@in_every_release("names/*.txt")
def test_public_names_are_kept(path):
    assert set(path.read_text(encoding="utf-8").splitlines()) - set(public_names(path.stem)) == set()
