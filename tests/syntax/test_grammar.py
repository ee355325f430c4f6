"""Our scanning and parsing loops give what Lark's own do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housebook.diagnostics import Problems
from housebook.source import SourceFile, read_source
from housebook.syntax.parser import grammar, parse
from support.docs import ROOT

PIECES = 'rule|When|or|else|at|least|1|0|.|,|d|D6|x|%|!|"|“|”|#|```|\n| |\u200b|é|@|=|<|-|(|_|\\'.split("|")  # noqa: SIM905


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_same_tokens(text):
    def described(tokens):
        return [(each.type, str(each), each.start_pos, each.end_pos, each.line) for each in tokens]

    theirs = grammar().lark.parse_interactive(text, "file").lexer_thread.lex(None)
    assert described(grammar().tokens(text)) == described(theirs)


@pytest.mark.parametrize("pack", ["rifts-sdc", "riftshui"])
def test_the_same_trees(pack):
    paths = list((ROOT / "rules" / pack).glob("*.rules"))
    assert paths
    for path in paths:
        source = read_source(path, path.name)
        ours = parse(source, Problems())
        theirs = grammar().lark.parse_interactive("", "file")
        for token in grammar().tokens(source.text):
            if token.type != "COMMENT":
                theirs.feed_token(token)
        assert list(ours.declarations) == theirs.feed_eof()


def test_layout_and_letter_case_mean_nothing():
    [rule] = parse(SourceFile("RULE Far When\nyards>9 Keep x AT  Most 1", "x"), Problems()).declarations
    assert (rule.name.text, rule.condition.operator, rule.effects[0].verb) == ("far", ">", "at_most")
