import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housebook.diagnostics import Problems
from housebook.source import SourceFile, Span
from housebook.syntax.grammar import grammar, scan
from housebook.syntax.parser import parse
from housebook.syntax.vocabulary import FORMS, spellings

CONDITION = 'in attack\nrule a\n  "Described."\n  {}\n  say "x"\n'
EFFECT = 'in attack\nrule a\n  when hit\n  {}\nrule b\n  say "x"\n'
ROW = 'in attack\ntable t(n: whole) gives whole\n  "Described."\n  {}\n  row otherwise gives 1\n'
EXAMPLE = 'in attack\nexample "e"\n  using a = 1\n  {}\n  expect hit\n'
DECLARATION = "in attack\nfact a = 1\n\n{}\n"

# Each slip starts on line 4: the text, what is underlined, and some of what is said.
SLIPS = {
    CONDITION: [
        ("if a > b", "if", "`when` belongs here, not `if`"),
        ("if a > b then", "if", "`when` belongs here"),
        ("when a = b", "=", "`is` belongs here, not `=`"),
        ("when a == b", "==", "`is` belongs here"),
        ("when a != b", "!=", "Write `is not`"),
        ("when a isn't b", "isn't", "Write `is not`"),
        ("when a && b", "&&", "`and` belongs here"),
        ("when a || b", "||", "`or` belongs here"),
        ("when !a", "!", "`not` belongs here"),
        ("a > b", "a", "needs `when` at its start"),
        ("wen a > b", "wen", "Did you mean `when`?"),
        ("when a adn b", "adn", "Did you mean `and`?"),
        ("when a >", ">", "A value is missing after `>`"),
        ("when a is not", "not", "A value is missing"),
        ("when (a or b", "b", "`)` is missing"),
        ("when a or b)", ")", "Leave it out"),
        ("when hit:", ":", "Leave it out"),
        ("when a when b", "when", "only one `when`"),
        ("when a => 3", "=>", "Write `>=`"),
        ("when a is at least 3", "is at least", "Write `>=`"),
        ("when a is greater than 3", "is greater than", "Write `>`"),
        ("when 1 < a < 5", "1 < a < 5", "`1 < a and a < 5`"),
        ("when a in (b, c)", "in (", "is one of"),
        ("unless a", "unless", "`when not ...`"),
        ("when target's size > 3", "target's size", "`target.size`"),
        ("when source is 3", "source", "cannot be a name"),
        ("// A note", "//", "comment with `#`"),
        ('"Never closed', '"Never closed', "no closing quote"),
        ('"Two lines\n  in one text."', '"Two lines', "quotes around each line"),
        ('In short, never opened."', '"', "no partner"),
        ('"A 12" gun"', '"', "inch mark"),
        ("Never quoted.", "Never", "Text needs quotes"),
    ],
    EFFECT: [
        ("set a to 3", "to", "`=` belongs here, not `to`"),
        ("set a 3", "a", "`=` is missing after `a`"),
        ("a = 3", "a", "needs `set` at its start"),
        ("set a =", "=", "A value is missing"),
        ("set a = 25%", "25%", "Write 25"),
        ("set a = 1,000", "1,000", "Write 1000"),
        ("set a = min(1,2)", "1,2", "put a space"),
        ("set a = .5", ".5", "Write 0.5"),
        ("set a = 1D4 x 10", "1D4 x 10", "Write 1D4x10"),
        ("set a = 2 D6", "2 D6", "Write 2D6"),
        ("set a = 1D6 M.D.", "1D6 M.D.", 'Write "1D6 M.D."'),
        ("set a = if b then 3", "3", "Go on with `else`"),
        ("set a = b or else 0 + 1", "or else 0 +", "Add brackets"),
        ("add 2 damage", "2", "`to` is missing after `2`"),
        ("add +2 to damage", "+", "Leave it out"),
        ("substract 2 from a", "substract", "Did you mean `subtract`?"),
        ("subtract 2 to a", "to", "`from` belongs here"),
        ("damage += 2", "damage += 2", "`add 2 to damage`"),
        ("reduce damage by 2", "reduce damage by 2", "`subtract 2 from damage`"),
        ("keep a at lest 3", "at lest", "Did you mean `at least`?"),
        ('tell gm "x"', "tell gm", "Did you mean `tell the gm`?"),
        ("say 'Hi there'", "'Hi there'", 'Write "Hi there"'),
        ("say Hi there", "say Hi there", '`say "Hi there"`'),
        ('say "{target name}"', "target name", "Braces hold"),
        ("set a = 3 if b", "if", "Put `when` first"),
        ('say "x" when b', "when", "start a new rule"),
    ],
    ROW: [
        ("row 3-18 gives 1", "3-18", "`3 to 18`"),
        ("row 21+ gives 1", "21+", "`21 or more`"),
        ("row 3: 1", ":", "`gives` belongs here"),
        ("3 to 5 gives 1", "3", "needs `row`"),
    ],
    EXAMPLE: [
        ("given a = 1 b = 2", "1", "A comma is missing"),
        ("given a = 1 and b = 2", "and b =", "commas"),
        ("given a = Colt .45", "Colt .45", 'Write "Colt .45"'),
        ("given a is 1", "is", "`=` belongs here"),
        ("expect a = 1", "=", "`is` belongs here"),
    ],
    DECLARATION: [
        ("roll luck = D20", "roll", "`named roll`"),
        ('when hit\n  say "x"', "when", "under a line that starts with `rule`"),
        ("when hit", "when", "`only when hit otherwise 0`"),
        ('b\n  "Described."\n  when c\n  say "x"', "b", "needs `rule`"),
        ('rul b\n  say "x"', "rul", "Did you mean `rule`?"),
        ("rule b\n  when c", "b", "does nothing"),
        ('rule hot loads\n  say "x"', "hot loads", "`hot_loads`"),
        ('rule "Hot loads"\n  say "x"', '"Hot loads"', "`hot_loads`"),
        ('rule\n  "Described."\n  say "x"', "rule", "A name is missing"),
        ("fact source = 3\nrule b\n  when source > 2\n  add source to c", "source", "cannot be a name"),
        ("choices c = under, over", "over", "cannot be a name"),
        ("only when b", "b", "Go on with `otherwise`"),
        ("rounded down", "rounded down", "Did you mean `round down`?"),
        ("option b = 3", "option b =", "needs a type"),
        ("input b:", ":", "A type is missing"),
        ('"A title"\n  expect a', '"A title"', "needs `example`"),
    ],
}


def mistakes(text):
    problems = Problems()
    parse(SourceFile(text, "x.rules"), problems)
    return problems.in_order()


@pytest.mark.parametrize(
    ("text", "underlined", "said"),
    [pytest.param(frame.format(x[0]), *x[1:], id=x[0]) for frame, slips in SLIPS.items() for x in slips],
)
def test_a_slip_is_put_into_words_at_its_line(text, underlined, said):
    [found] = mistakes(text)
    assert (found.code, found.span.line, found.span.text) == ("syntax", 4, underlined)
    assert said in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('rule a set b = out\n"Out."', "needs `refuse`, `say`"),
        ("fact a = new b(c = 1,\n= 2)", "A name is missing before `=`"),
    ],
)
def test_a_line_is_not_blamed_for_the_next_ones_slip(text, said):
    [found] = mistakes(text)
    assert found.span.line == 2 and said in found.message


def test_each_declaration_is_read_on_its_own():
    assert [each.span.line for each in mistakes("fact a = 1 +\nfact b = 2\nfact c == 3\n")] == [1, 3]


def test_a_file_of_nonsense_gets_a_bounded_report():
    assert len(mistakes("fact ? ?\n" * 500)) == 100


def kinds_in(text):
    return [each.type for each in scan(Span(SourceFile(text, "x"), 0, len(text)))]


def test_keywords_are_spelt_as_the_grammar_reads_them():
    kinds = [each.name for each in grammar().terminals if not each.name.startswith("__")]
    for kind in set(kinds) - {"COMMENT", "SPACE"}:
        for spelling in spellings(kind):
            assert kinds_in(spelling) == [kind]
    assert all(kinds_in(sample)[0] == kind for kind, sample in FORMS.items())


WORDS = [word for sample in FORMS.values() for word in sample.split()] + ["\n"] * 30 + list("'%({}:\"")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_any_text_gets_advice_in_plain_words(text):
    for each in mistakes(text):
        assert each.help
        assert not re.search(r"[A-Z]{2}_[A-Z]|\b_[A-Z]|\$END|\b[A-Z]{4}|\bnone\b", each.message + each.help)
