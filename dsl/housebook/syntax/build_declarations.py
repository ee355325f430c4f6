"""Grammar callbacks for declarations. Each method is named after a rule of grammar.lark."""

from fractions import Fraction
from typing import Any

from lark import Token
from msgspec import Struct
from msgspec.structs import replace

from housebook.source import Span
from housebook.syntax import tree
from housebook.syntax.build_expressions import Children, ExpressionBuilder
from housebook.syntax.tokens import mistake, name_of, number_of, span_of, unquoted, word_of
from housebook.syntax.vocabulary import FORMS, in_words

_AUDIENCES = {"SAY": "all", "TELL_THE_GM": "gm", "REFUSE": "refusal", "OFFER": "all", "OFFER_THE_GM": "gm"}


class _Clause(Struct, frozen=True):
    """A part of a declaration, bound for the tree's attribute of this name. Tuples accumulate."""

    attribute: str
    value: Any
    span: Span


def _gather(children: Children) -> dict[str, Any]:
    attributes: dict[str, Any] = {}
    for child in children:
        if isinstance(child, Token) and child.type in ("REPLACE", "CHANGE_FIELD", "PRIVATE"):
            attributes["private" if child.type == "PRIVATE" else "replaces"] = True
        elif isinstance(child, Token) and child.type == "NAME":
            attributes.setdefault("name", name_of(child))
        elif isinstance(child, str) and not isinstance(child, Token):
            attributes["description"] = child
        elif isinstance(child, _Clause):
            _merge(attributes, child)
    return attributes


def _merge(attributes: dict[str, Any], clause: _Clause) -> None:
    if clause.attribute not in attributes:
        attributes[clause.attribute] = clause.value
    elif clause.attribute == "source":
        attributes["source"] += f"; {clause.value}"
    elif isinstance(clause.value, tuple):
        attributes[clause.attribute] += clause.value
    else:
        raise mistake(f"`{clause.span.text}` is said twice here.", clause.span, "Keep only one.")


def _first(kind: type, children: Children) -> Any:
    return next((child for child in children if isinstance(child, kind)), None)


def _every(kind: Any, children: Children) -> tuple[Any, ...]:
    return tuple(child for child in children if isinstance(child, kind))


def _value(children: Children) -> dict[str, Any]:
    return {
        "type": _first(tree.TypeName, children),
        "default": _first(tree.Expression, children),
        **_gather(children),
    }


def _titled(token: Token) -> tree.Name:
    return tree.Name(unquoted(token), span_of(token))


class ClauseBuilder(ExpressionBuilder):
    def description(self, children: Children) -> str:
        return " ".join(map(unquoted, children))

    def names(self, children: Children) -> tuple[tree.Name, ...]:
        return tuple(map(name_of, children))

    def source(self, children: Children) -> _Clause:
        return _Clause("source", unquoted(children[1]), span_of(children[0]))

    def marks(self, children: Children) -> _Clause:
        return _Clause("marks", children[1], span_of(children[0]))

    def results(self, children: Children) -> _Clause:
        return _Clause("results", children[1], span_of(children[0]))

    def overrides(self, children: Children) -> _Clause:
        return _Clause("overrides", children[1], span_of(children[0]))

    def shown(self, children: Children) -> _Clause:
        return _Clause("shown", children[1], span_of(children[0]))

    def when(self, children: Children) -> Any:
        return children[1]

    def each(self, children: Children) -> _Clause:
        return _Clause("each", name_of(children[1]), span_of(children[0]))

    def rounding(self, children: Children) -> _Clause:
        return _Clause("rounding", word_of(children[0]), span_of(children[0]))

    def titles(self, children: Children) -> tuple[tree.Name, ...]:
        return tuple(map(_titled, children))

    def other_names(self, children: Children) -> _Clause:
        return _Clause("other_names", children[1], span_of(children[0]))

    def measured(self, children: Children) -> _Clause:
        return _Clause("measured", name_of(children[1]), span_of(children[0]))

    def measures(self, children: Children) -> _Clause:
        return _Clause("measures", name_of(children[1]), span_of(children[0]))

    def worth(self, children: Children) -> _Clause:
        keyword, top, _, bottom, unit = children
        if zero := next((each for each in (top, bottom) if each and not number_of(each)), None):
            raise mistake("A unit's worth cannot have a 0 in it.", span_of(zero), "Use a number above 0.")
        amount = Fraction(number_of(top)) / (number_of(bottom) if bottom else 1)
        return _Clause("worth", tree.Worth(amount, name_of(unit)), span_of(keyword))

    def guard(self, children: Children) -> _Clause:
        return _Clause("guard", tree.Guard(*children[1:]), span_of(children[0]))

    def repeats(self, children: Children) -> _Clause:
        keyword, digits, _, condition = children
        rounds = number_of(digits)
        if not isinstance(rounds, int) or rounds < 1:
            raise mistake(
                "An action repeats after a whole number of rounds.", span_of(digits), "Use 1 or more."
            )
        return _Clause("repeats", tree.Repeats(rounds, condition), span_of(keyword))

    def type(self, children: Children) -> tree.TypeName:
        optional, name, low, high = children
        if low and high and low.value > high.value:
            raise mistake(
                "This range runs backwards.", low.span.through(high.span), "Put the lower end first."
            )
        return tree.TypeName(name, bool(optional), low and low.value, high and high.value)

    def type_name(self, children: Children) -> tree.Name:
        if len(children) == 1:
            return name_of(children[0])
        return tree.Name("yes/no", span_of(children[0]).through(span_of(children[-1])))

    def parameters(self, children: Children) -> tuple[tree.Parameter, ...]:
        return tuple(children)

    def parameter(self, children: Children) -> tree.Parameter:
        return tree.Parameter(name_of(children[0]), children[1])


class RuleBuilder(ClauseBuilder):
    def rule(self, children: Children) -> tree.Rule:
        attributes = _gather(children)
        effects = tuple(
            replace(effect, owner=attributes["name"]) if isinstance(effect, tree.Roll) else effect
            for effect in _every(tree.Adjustment | tree.Speech | tree.Offer | tree.Roll, children)
        )
        return tree.Rule(condition=_first(tree.Expression, children), effects=effects, **attributes)

    def disabling(self, children: Children) -> tree.Disabling:
        rules, before, condition, *after = children[2:]
        description = before or "".join(filter(None, after))
        return tree.Disabling(name=rules[0], rules=rules, description=description, condition=condition)

    def final(self, children: Children) -> Any:
        keyword, adjustment = children
        return replace(adjustment, span=span_of(keyword).through(adjustment.span), is_final=True)

    def set(self, children: Children) -> tree.Adjustment:
        *assignment, duration = children
        plain = self.scale(assignment)
        return (
            replace(plain, lasts=duration.value, span=plain.span.through(duration.span))
            if duration
            else plain
        )

    def duration(self, children: Children) -> _Clause:
        lasts, keyword = children
        return _Clause("lasts", name_of(lasts) if isinstance(lasts, Token) else lasts, span_of(keyword))

    def scale(self, children: Children) -> tree.Adjustment:
        verb, target, value = children
        return tree.Adjustment(word_of(verb), target, value, span_of(verb).through(value.span))

    def shift(self, children: Children) -> tree.Adjustment:
        verb, value, target = children
        return tree.Adjustment(word_of(verb), target, value, span_of(verb).through(target.span))

    def bound(self, children: Children) -> tree.Adjustment:
        keyword, target, verb, value = children
        return tree.Adjustment(word_of(verb), target, value, span_of(keyword).through(value.span))

    def own_roll(self, children: Children) -> tree.Roll:
        return tree.Roll(**_value(children))

    def speech(self, children: Children) -> tree.Speech:
        text = self.text(children[1:])
        return tree.Speech(_AUDIENCES[children[0].type], text, span_of(children[0]).through(text.span))

    def offer(self, children: Children) -> tree.Offer:
        verb, action, label, bindings = children
        span = span_of(verb).through(bindings[-1].value.span if bindings else span_of(label))
        return tree.Offer(_AUDIENCES[verb.type], name_of(action), self.text([label]), bindings or (), span)

    def example(self, children: Children) -> tree.Example:
        return tree.Example(name=_titled(children[1]), **_gather(children))

    def setting(self, children: Children) -> _Clause:
        return _Clause(word_of(children[0]), children[1], span_of(children[0]))

    def faces(self, children: Children) -> tree.Binding:
        roll, *numbers, close = children
        faces = "".join("-" if each.type == "MINUS" else f"{each}," for each in numbers).split(",")[:-1]
        if wrong := next((face for face in faces if "." in face or len(face) > 9), None):
            raise mistake(f"No die has a face of {wrong}.", roll.span, "Faces are whole numbers.", "bad-dice")
        span = span_of(numbers[0]).through(span_of(close))
        return tree.Binding(roll, tree.Faces(span, tuple(map(int, faces))))

    def expectation(self, children: Children) -> _Clause:
        return _Clause("expectations", (children[1],), span_of(children[0]))

    def effect_expectation(self, children: Children) -> _Clause:
        keyword, negated, verb, subject = children
        span = span_of(keyword).through(span_of(subject))
        name = _titled(subject) if subject.type == "TEXT" else name_of(subject)
        return _Clause(
            "expectations", (tree.EffectExpectation(word_of(verb), name, not negated, span),), span
        )


class TreeBuilder(RuleBuilder):
    def file(self, children: Children) -> Children:
        return children

    def section(self, children: Children) -> tree.Section:
        return tree.Section(name=children[1][0], actions=children[1])

    def action(self, children: Children) -> tree.Action:
        return tree.Action(**_gather(children))

    def action_extension(self, children: Children) -> tree.Action:
        return tree.Action(extends=True, **_gather(children))

    def turns(self, children: Children) -> tree.Turns:
        attributes, keyword = _gather(children), span_of(children[1])
        for kind in ("OPENED_BY", "STANDING_WHILE", "ACTING_WHILE"):
            if kind.lower() not in attributes:
                message = f"These turns need a line that starts with {in_words(kind)}."
                raise mistake(message, keyword, f"Add one such as `{FORMS[kind]}`.")
        return tree.Turns(record=attributes.pop("name"), name=tree.Name("turns", keyword), **attributes)

    def turns_action(self, children: Children) -> _Clause:
        return _Clause(word_of(children[0]), name_of(children[1]), span_of(children[0]))

    def turns_test(self, children: Children) -> _Clause:
        return _Clause(word_of(children[0]), children[1], span_of(children[0]))

    def turn_order(self, children: Children) -> _Clause:
        return _Clause("order_by", tuple(children[1:]), span_of(children[0]))

    def ranking(self, children: Children) -> tree.Ranking:
        return tree.Ranking(children[0].type == "HIGHEST", children[1])

    def input(self, children: Children) -> tree.Input:
        return tree.Input(**_value(children))

    def fact(self, children: Children) -> tree.Fact:
        return tree.Fact(**_value(children))

    def fact_extension(self, children: Children) -> tree.FactExtension:
        return tree.FactExtension(**_gather(children))

    def named_roll(self, children: Children) -> tree.Roll:
        return tree.Roll(shared=children[1].type == "SHARED_ROLL", **_value(children))

    def option(self, children: Children) -> tree.Option:
        return tree.Option(**_value(children))

    def field(self, children: Children) -> tree.Field:
        return tree.Field(**_value(children))

    def choices(self, children: Children) -> tree.Choices:
        return tree.Choices(words=children[2], ordered=children[0].type != "CHOICES", **_gather(children))

    def choices_extension(self, children: Children) -> tree.Choices:
        words, before = children[3:5]
        return tree.Choices(words=words, extends=True, before=before and name_of(before), **_gather(children))

    def unit(self, children: Children) -> tree.Unit:
        return tree.Unit(spellings=children[2], **_gather(children))

    def record(self, children: Children) -> tree.Record:
        extends = children[0].type == "EXTEND"
        return tree.Record(fields=_every(tree.Field, children), extends=extends, **_gather(children))

    record_extension = record

    def function(self, children: Children) -> tree.Function:
        parameters, _, gives, body = children[3:7]
        return tree.Function(parameters=parameters, gives=gives, body=body, **_gather(children))

    def table(self, children: Children) -> tree.Table:
        parameters, _, gives = children[3:6]
        return tree.Table(
            parameters=parameters, gives=gives, rows=_every(tree.Row, children), **_gather(children)
        )

    def table_extension(self, children: Children) -> tree.TableExtension:
        return tree.TableExtension(rows=_every(tree.Row, children), **_gather(children))

    def row(self, children: Children) -> tree.Row:
        keyword, *keys, cells = children
        return tree.Row(keys[0] if keys else None, cells, span_of(keyword).through(cells[-1].span))

    def keys(self, children: Children) -> tuple[tree.Key, ...]:
        return tuple(children)

    def values_key(self, children: Children) -> tree.Key:
        return tree.Key(children[0].span.through(children[-1].span), tuple(children))

    def between_key(self, children: Children) -> tree.Key:
        low, high = children
        return tree.Key(low.span.through(high.span), low=low.value, high=high.value)

    def from_key(self, children: Children) -> tree.Key:
        return tree.Key(children[0].span, low=children[0].value)

    def up_to_key(self, children: Children) -> tree.Key:
        return tree.Key(children[0].span, high=children[0].value)

    def over_key(self, children: Children) -> tree.Key:
        keyword, low, high = children
        span = span_of(keyword).through((high or low).span)
        return tree.Key(span, low=low.value, high=high and high.value, includes_low=False)

    def any_key(self, children: Children) -> tree.Key:
        return tree.Key(span_of(children[0]))
