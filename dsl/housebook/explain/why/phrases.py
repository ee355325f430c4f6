"""Expressions with their values filled in, cut down to the parts that decided them.

A phrase works out only what the engine did, so it rolls nothing and cannot fail where the action did not.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, assert_never

from housebook.engine.closures import Compiler
from housebook.explain.wording import one_line, written
from housebook.model import expressions as forms
from housebook.model.expressions import Expression, as_written, keys_read, place_of, walk
from housebook.model.values import spell

_WORKED_OUT = (forms.Call, forms.DiceRead, forms.TotalOf)


class Phrasebook(dict[int, "Phrase"]):
    """Each expression is prepared once, since the bridge makes an account of every action."""

    def __init__(self, compiler: Compiler) -> None:
        self.compiler = compiler

    def of(self, expression: Expression) -> Phrase:
        if (phrase := self.get(id(expression))) is None:
            phrase = self[id(expression)] = Phrase(as_written(expression), self)
        return phrase


class Phrase:
    def __init__(self, form: Expression, book: Phrasebook) -> None:
        self.form = form
        self.value = book.compiler.compile(form)
        self.parts = [book.of(each) for each in form.operands]
        self.arguments = list(map(book.compiler.compile, form.operands)) if type(form) is forms.Call else []
        """A call's operands as its callee gets them, conversions included."""
        self.path, self.keys, self.text = place_of(form) or (), keys_read(form), written(form.span)
        self.is_term = bool(self.path) or type(form) in _WORKED_OUT
        """Whether it has a figure of its own."""
        self.is_fixed = not self.keys and not any(type(each) in _WORKED_OUT for each in walk(form))
        self.is_test = isinstance(form, forms.Test)
        self.branches = isinstance(form, forms.If | forms.OrElse)
        while self.is_term and self.text.startswith("(") and self.text.endswith(")"):
            self.text = self.text[1:-1].strip()
        if self.path:
            self.text = _name_in_full(self.text, self.path)

    @cached_property
    def gaps(self) -> tuple[str, list[tuple[Phrase, str]]]:
        """Its text up to the first operand to fill in, then each of those with the text after it."""
        pairs = sorted(zip(self.form.operands, self.parts, strict=True), key=lambda pair: pair[0].span.start)
        pairs = [(operand, part) for operand, part in pairs if not part.is_fixed]
        span = self.form.span
        edges = [
            span.start,
            *(edge for each, _ in pairs for edge in (each.span.start, each.span.end)),
            span.end,
        ]
        between = (span.file.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        opening, *rest = one_line("\0".join(between)).split("\0")
        return opening, [(part, after) for (_, part), after in zip(pairs, rest, strict=False)]


def _name_in_full(text: str, path: tuple[str, ...]) -> str:
    """What is written does not say which member was meant, or that a value is the one so far."""
    name = ".".join(path)
    if name.endswith(" so far"):
        return name
    if "[" in text:
        return f"{name} afterwards" if len(path) == 1 else name
    return text


class Telling:
    """Puts phrases into words, and notes what they leaned on."""

    __slots__ = ("scope", "statements", "terms")

    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope = scope
        """A frame, or the arguments of a call."""
        self.terms: list[Phrase] = []
        self.statements: dict[str, None] = {}
        """What was so, that decided each test and branch."""

    @property
    def condition(self) -> str:
        return " and ".join(self.statements)

    def origin(self, phrase: Phrase) -> str:
        """`from a [1] + b [2]`. Empty for a constant, and for a test, whose condition says it all."""
        phrase = self._taken(phrase)
        if phrase.is_test:
            self.state(phrase)
        if phrase.is_fixed or phrase.is_test:
            return ""
        text = self._named(phrase)
        return f"from {Telling(self.scope).spliced(phrase) if phrase.arguments else text}"

    def amount(self, phrase: Phrase, value: Any) -> str:
        """`3`, `bonus [3]` or `3 (from a [1] + b [2])`."""
        phrase = self._taken(phrase)
        if phrase.is_term or phrase.is_test:
            return self._filled(phrase)
        return spell(value) if phrase.is_fixed else f"{spell(value)} (from {self.spliced(phrase)})"

    def spliced(self, phrase: Phrase) -> str:
        """As written, with each operand filled in."""
        text, rest = phrase.gaps
        for operand, after in rest:
            text += self._filled(operand) + after
        return text

    def state(self, test: Phrase) -> None:
        """Notes what made it yes or no, such as `roll [3] < needed [5]`."""
        if text := self._statement(self._taken(test)):
            self.statements[text] = None

    def _statement(self, test: Phrase) -> str | None:
        scope, parts = self.scope, test.parts
        match form := test.form:
            case forms.Read() | forms.FieldRead() | forms.Call() | forms.Operation() | forms.OnTarget():
                return self._named(test) if test.value(scope) else f"not {self._named(test)}"
            case forms.And() | forms.Or() | forms.Not():
                decisive = type(form) is forms.Or
                for each in next(([each] for each in parts if bool(each.value(scope)) is decisive), parts):
                    self.state(each)
                return None
            case forms.Is():
                return self._equality(test.value(scope), *parts)
            case forms.Exists():
                return f"{self._named(parts[0])} {'exists' if test.value(scope) else 'is nothing'}"
            case forms.Order():
                if absent := next((each for each in parts if each.value(scope) is None), None):
                    return f"{self._named(absent)} is nothing"
                sign = form.relation.sign if test.value(scope) else form.relation.opposite
                return f"{self._filled(parts[0])} {sign} {self._filled(parts[1])}"
            case (
                forms.Constant()
                | forms.NewRecord()
                | forms.If()
                | forms.OrElse()
                | forms.DiceRead()
                | forms.TotalOf()
            ):
                return None
            case _:
                assert_never(form)

    def _equality(self, holds: bool, subject: Phrase, *others: Phrase) -> str:
        text = f"{self._named(subject)} is {spell(subject.value(self.scope))}"
        if holds:
            is_named = len(others) == 1 and not others[0].is_fixed
            return f"{text}, as is {self._filled(others[0])}" if is_named else text
        if len(others) > 1 and all(each.is_fixed for each in others):
            return f"{text}, which is not among those listed"
        return f"{text}, not {' or '.join(map(self._filled, others))}"

    def _named(self, phrase: Phrase) -> str:
        """For where its value is about to be said."""
        phrase = self._taken(phrase)
        if not phrase.is_term:
            return self._filled(phrase)
        self.terms.append(phrase)
        return phrase.text

    def _filled(self, whole: Phrase) -> str:
        phrase = self._taken(whole)
        if phrase.is_term:
            self.terms.append(phrase)
            value, text = phrase.value(self.scope), phrase.text
            if isinstance(phrase.form, forms.DiceRead | forms.TotalOf):
                text = f"({text})"  # Or the value would seem to be its last word's.
            return text if isinstance(value, dict) else f"{text} [{spell(value)}]"
        if not phrase.text:
            return spell(phrase.value(self.scope))  # Nobody wrote the member that an index is tested against.
        if phrase.is_test:
            self.state(phrase)
            return spell(phrase.value(self.scope))
        return f"({self.spliced(phrase)})" if phrase is not whole and phrase.parts else self.spliced(phrase)

    def _taken(self, phrase: Phrase) -> Phrase:
        """Of an `if` or an `or else`, the branch that gave the value."""
        if not phrase.branches:
            return phrase
        if isinstance(phrase.form, forms.Member):
            index = phrase.parts[0].parts[0]
            self.statements[f"{self._named(index)} is {spell(index.value(self.scope))}"] = None
            while isinstance(phrase.form, forms.Member):
                phrase = phrase.parts[1 if phrase.parts[0].value(self.scope) else 2]
            return phrase
        if isinstance(phrase.form, forms.If):
            test, yes, no = phrase.parts
            self.state(test)
            return self._taken(yes if test.value(self.scope) else no)
        for each in phrase.parts[:-1]:
            if each.value(self.scope) is not None:
                return self._taken(each)
            self.statements[f"{self._named(each)} is nothing"] = None
        return self._taken(phrase.parts[-1])
