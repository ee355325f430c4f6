"""Damaged files and requests give diagnostics, and nothing else. tools/fuzz.py digs deeper."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housebook
from housebook.review import review
from support.docs import write_files

PIECES = re.compile(r'"[^"\n]*"|[\w.@]+|\s+|.')
ODD_PIECES = [
    "",
    "\n",
    "0",
    "-1",
    "1/2",
    "nothing",
    "1D6!",
    "{",
    '"{"',
    '""',
    "@1",
    "[",
    "*a",
    "99999999999999999999",
    "é",
]


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzzing")
    write_files("docs/language.md", folder)
    return folder


@pytest.mark.parametrize(
    ("name", "runs"),
    [
        ("skirmish/attack.rules", 100),
        ("skirmish/types.rules", 40),
        ("skirmish/tables.rules", 40),
        ("house/house.rules", 40),
        ("house/pack.yaml", 30),
        ("skirmish/catalog/weapons.yaml", 30),
    ],
)
def test_damaged_files(packs, name, runs):
    path = packs / name
    original = path.read_text(encoding="utf-8")
    pieces = PIECES.findall(original)
    words = [index for index, piece in enumerate(pieces) if piece.strip()]

    @settings(max_examples=runs)
    @given(
        st.dictionaries(
            st.sampled_from(words), st.sampled_from(sorted({*pieces, *ODD_PIECES})), min_size=1, max_size=3
        )
    )
    def check(swaps):
        path.write_text(
            "".join(swaps.get(index, piece) for index, piece in enumerate(pieces)), encoding="utf-8"
        )
        for diagnostic in review(packs / name.split("/")[0]).diagnostics:
            assert diagnostic.message in diagnostic.render()
            assert diagnostic.to_json()["line"] >= 1

    try:
        check()
    finally:
        path.write_text(original, encoding="utf-8")


NAMES = st.sampled_from(
    [
        "target",
        "weapon",
        "defense",
        "health",
        "shield",
        "points",
        "from",
        "damage",
        "kind",
        "Sling",
        "duck",
        "1D6",
        "aim_roll",
        "duck_roll@1",
        "bomb_multiplier",
    ]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | NAMES
DATA = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


def test_any_request_gives_a_record_or_an_error_in_json(packs):
    rules = housebook.load(packs / "skirmish")
    parts = st.dictionaries(NAMES, DATA, max_size=1)

    @settings(max_examples=200)
    @given(parts, parts, parts, st.none() | DATA)
    def check(inputs, options, dice, seed):
        inputs = {"weapon": "Sling", "target": {"health": 5}} | inputs
        for keywords in ({}, {"options": options}, {"dice": dice}, {"seed": seed}):
            try:
                answer = rules.resolve("attack", inputs, **{"seed": 1} | keywords)
            except housebook.HousebookError as error:
                answer = error.to_json()
            assert json.loads(json.dumps(answer, allow_nan=False)) == answer

    check()
