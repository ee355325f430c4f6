import pytest

from housebook.service.options import options_of, with_option
from housebook.service.packs import load_folder
from support.packs import failure, write_pack


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("#options:", True, "#options:\noptions:\n  big_hits: yes\n"),
        ("options: {}\nlanguage: 1\n", 2, "options:\n  big_hits: 2\nlanguage: 1\n"),
        (
            "options:\n    a: 1 # why\n# end\n",
            "2D6 M.D.",
            'options:\n    a: 1 # why\n    big_hits: "2D6 M.D."\n# end\n',
        ),
        ("Options:\n  Big hits: 1 # why\n", None, "Options:\n  big_hits: null # why\n"),
        ("options: {a: 1} # why\n", "x: #", 'options:\n  a: 1\n  big_hits: "x: #" # why\n'),
        ("options:\n  big_hits: 1\n  a: 1\n", ..., "options:\n  a: 1\n"),
        ("options:\n  # why\n  big_hits: 1\nlanguage: 1\n", ..., "  # why\nlanguage: 1\n"),
        ("options: {big_hits: 1}\n", ..., ""),
        ("options:\n  a: 1\n", ..., "options:\n  a: 1\n"),
    ],
)
def test_setting_an_option_leaves_the_rest_of_the_manifest(before, value, after):
    assert with_option(f"name: é\n{before}", "big_hits", value) == f"name: é\n{after}"


@pytest.mark.parametrize("manifest", ["{name: a}", "name: [", "- a"])
def test_a_manifest_that_cannot_be_changed_safely_is_refused(manifest):
    assert failure(with_option, manifest, "a", 1).code in ("bad-manifest", "bad-yaml")


def test_the_form_knows_what_clearing_a_setting_would_give(tmp_path):
    write_pack(
        tmp_path, "game", "option edge: whole = 1\noption luck: whole = 1", manifest="options: {edge: 2}"
    )
    found = options_of(load_folder(write_pack(tmp_path, "house", "", ["game"], "options: {Edge: 3}")))
    assert ([each["default"] for each in found["options"]], found["set"]) == ([2, 1], {"edge": 3})
