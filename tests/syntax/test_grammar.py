import pytest
from hypothesis import given
from hypothesis import strategies as st

from housebook.diagnostics import Problems
from housebook.source import SourceFile
from housebook.syntax.parser import parse, tokens_of
from housebook.syntax.vocabulary import RESERVED

PIECES = 'rule|When|or|else|at|least|1|0|.|,|d|D6|x|%|!|"|“|”|#|```|\n| |é|@|=|<|-|(|_|\\|{|}'.split("|")  # noqa: SIM905
NOT_RESERVED = "finally keeping count total for until order turns once showing lowest rules inside"


def mistakes(text):
    problems = Problems()
    parse(SourceFile(text, "x"), problems)
    return [each.message for each in problems.in_order()]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_tokens_and_comments_cover_any_text(text):
    tokens = tokens_of(SourceFile(text, "x"))
    assert all(text[each.start_pos : each.end_pos] == each for each in tokens)
    assert all(text.count("\n", 0, each.start_pos) + 1 == each.line for each in tokens)
    assert "".join("".join(tokens).split()) == "".join(text.split())


def test_a_reserved_word_is_never_a_name():
    for word in RESERVED:
        [message] = mistakes(f"fact {word.title()} = 3")
        assert message == f"`{word}` is a word of the language, so it cannot be a name."


@pytest.mark.parametrize(
    "text", ["fact d6 = 3", "rulea set b = 1", "fact a = 1 markedb", 'rule a say "{b #}"']
)
def test_a_word_is_read_whole_wherever_it_stands(text):
    assert len(mistakes(text)) == 1


@pytest.mark.parametrize("word", NOT_RESERVED.split())
def test_any_other_word_is_a_name(word):
    text = f"fact {word} = {word}\nrule {word}\n  when {word}\n  multiply {word} by {word}\n  add 1 to {word}"
    assert mistakes(text) == []
    assert {each.type for each in tokens_of(SourceFile(text, "x")) if each == word} == {"NAME"}
    assert mistakes(text.replace("when", "wen")) == ["`wen` means nothing here."]


def test_layout_and_letter_case_mean_nothing():
    [rule] = parse(SourceFile("RULE Far When\nyards>9 Keep x AT  Most 1", "x"), Problems()).declarations
    assert (rule.name.text, rule.condition.operator, rule.effects[0].verb) == ("far", ">", "at_most")
