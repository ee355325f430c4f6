"""The formatter keeps meaning and comments, and a second run changes nothing."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook.diagnostics import Problems
from housebook.service.formatting import formatted
from housebook.source import SourceFile, Span
from housebook.syntax.layout import laid_out
from housebook.syntax.parser import parse, tokens_of
from housebook.syntax.vocabulary import DECLARATION_STARTS
from support.docs import ROOT
from support.generated import rule_sets

TIDY = """\
# A heading.

choices part = head,
  body
unit heavy = "Heavy", "Hv."

record fighter
  "Someone."
  field health: whole from -5 up to 9 for each part = 3
    "Two lines"
    "of text."
    round down
  # Not every table uses this.
  field blow: optional dice
    shown when health.head > 0
      or health.body > 0

private table bonus(might: whole, kind: unit) gives sum: dice, loud: yes/no
  row up to -1, heavy or nothing gives 1D4x10, no
  row otherwise gives D%, yes

action attack
  results hit
  repeats every 2 rounds while not hit

input target: fighter = new fighter(
    health = 2
)
  marked target, several
shared roll pool = 4d6 exploding on 6 or more - 1 keeping highest 3
fact hit = count of pool showing 5 or more > -bonus(2, nothing).sum / (1 - 2)  # rulecheck: allow table-gap
  only when target.health[head] afterwards > 0 otherwise no

replace rule Wounds
  "Keeps  # its   spaces."
  when hit so far
  finally keep target.health.head at least 0
  set target.down = yes for 3 rounds
  offer the gm attack "Again"
    with target = new fighter(from target,
      health = 1)
  # say "Not yet."

# About the example.
example "It works"
  dice pool = [1, 2, -3]
  expect not to say "x"
  expect to offer attack

disable rule other
  when hit
"""


def meaning(text):
    """The tree without its places, and the comments."""

    def plain(value):
        if isinstance(value, msgspec.Struct) and type(value).__module__.endswith("tree"):
            return type(value), plain(msgspec.structs.astuple(value))
        return tuple(map(plain, value)) if type(value) in (tuple, list) else type(value) is Span or value

    parsed = parse(SourceFile(text, "test"), problems := Problems())
    assert not problems.has_errors, problems.in_order()[0].render()
    return plain(parsed.declarations), [each.text for each in parsed.comments]


def scrambled(text, chance):
    """The same words with other spaces, line breaks, comments and capitals."""
    pieces, last = [], None
    for token in tokens_of(SourceFile(text, "test")):
        gaps = [" ", " ", " ", " \t ", "\xa0"]
        # `dice` is a type too, and `unit` would be taken for a declaration at the start of a line.
        if token.type not in DECLARATION_STARTS or token.line != (last and last.line):
            gaps += ["\n", "\r\n   ", "\n\n\n ", f" #{len(pieces)} \n", f"\n  # {len(pieces)}\n", "\n#\n\n"]
        if last and token.type in ("_OPEN", "CLOSE", "_COLON", "_EQUALS", "PLUS"):
            gaps += [""] * 5
        pieces += ["\n" * (last is not None and last.type == "COMMENT"), chance.choice(gaps)]
        is_keyword = token.type not in ("NAME", "COLUMN", "TEXT", "DICE_LITERAL", "COMMENT")
        pieces.append(token.upper().replace(" ", "  ") if is_keyword and chance.random() < 0.2 else token)
        last = token
    return "".join(pieces)


@settings(max_examples=6)
@given(rule_sets(), st.integers(0, 2**32).map(Random))
def test_any_layout_keeps_its_meaning_and_settles_at_once(generated, chance):
    clean = "\n".join([TIDY, *generated.layers["house"][:6]])
    messy = scrambled(clean, chance)
    once = laid_out(SourceFile(messy, "test"))
    assert meaning(once) == meaning(messy)
    assert laid_out(SourceFile(once, "test")) == once


def test_the_layout_comes_back_from_no_indents():
    assert formatted(TIDY) == TIDY
    flat = "\n".join(line if "Not yet" in line else line.strip() for line in TIDY.splitlines())
    assert formatted(flat) == TIDY


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("", ""),
        ("\n\n  # Only this. \n\n", "# Only this.\n"),
        (
            'IN a Rule b "Why."WHEN x>=- 1 Tell  The GM "Hi" fact c:yes / no=f( 1,x )#d',
            'in a\n\nrule b\n  "Why."\n  when x >= -1\n  tell the gm "Hi"\n\nfact c: yes/no = f(1, x)  #d\n',
        ),
        ('example "a" dice b=[1,2] expect b', 'example "a"\n  dice b = [1, 2]\n  expect b\n'),
        ('fact a = "text" "Its meaning."', 'fact a = "text"\n  "Its meaning."\n'),
        ("fact finally = round + turns", "fact finally = round + turns\n"),
    ],
)
def test_a_first_draft(typed, tidy):
    assert formatted(typed) == tidy


def test_the_shipped_packs_and_examples_are_laid_out():
    paths = [path for top in ("rules", "examples") for path in (ROOT / top).rglob("*.rules*")]
    texts = {path: path.read_text(encoding="utf-8") for path in paths}
    untidy = [str(path) for path, text in texts.items() if laid_out(SourceFile(text, path.name)) != text]
    assert len(texts) > 90 and not untidy, "Run `housebook format` on each."
