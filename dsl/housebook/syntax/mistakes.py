"""Syntax errors, in words."""

from lark import Token

from housebook.diagnostics import Diagnostic
from housebook.syntax.tokens import span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, OPERATORS, VALUE_STARTS, in_words
from housebook.words import listing, shorten


def explain(tokens: list[Token], index: int, acceptable: set[str]) -> Diagnostic:
    """Say why `tokens[index]`, or the end if there is none, cannot stand where one of `acceptable` could."""
    wanted = _wanted(acceptable)
    if index == len(tokens):
        last = tokens[-1]
        return Diagnostic(
            "syntax", f"Something is missing after `{shorten(last)}`.", span_of(last), f"Add {wanted}."
        )
    token = tokens[index]
    if token.type == "UNCLOSED_TEXT":
        return Diagnostic("syntax", "This text has no closing quote.", span_of(token), 'End it with ".')
    return Diagnostic("syntax", f"`{shorten(token)}` cannot go here.", span_of(token), f"Expected {wanted}.")


def _wanted(acceptable: set[str]) -> str:
    if {"NUMBER", "NAME", "_OPEN"} <= acceptable:
        return listing(["a value", *sorted(map(in_words, acceptable - VALUE_STARTS))])
    kinds = acceptable - DECLARATION_STARTS - OPERATORS - {"$END"}
    return listing(sorted(set(map(in_words, kinds or acceptable - {"$END"}))))
