"""The figure for each value of a finished resolution, down to dice, inputs and table rows."""

from collections.abc import Hashable
from typing import Any

from housebook.engine.lookups import winning_row
from housebook.explain.why.account import Figure, Kind, Step
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.phrases import Phrase, Telling
from housebook.explain.why.steps import Told, steps_of, told
from housebook.explain.wording import key_in_words, throw_in_words
from housebook.model.expressions import TARGET_COUNT, Call
from housebook.model.rules import Node
from housebook.model.values import spell, to_json


class Figures:
    """Each method gives the index of a figure, which is made when it is first asked for."""

    def __init__(self) -> None:
        self.made: list[Figure] = []
        self.indexes: dict[tuple[Hashable, int | None], int] = {}
        """By what it is of, and for which target."""

    def of_node(self, past: Hindsight, node: Node) -> int:
        if node.kind == "input":
            return self.of_input(past, (node.key,))
        if (key := (node, past.place_of(node))) in self.indexes:
            return self.indexes[key]
        value = past.frame[node.key]
        steps = [
            self.cited(past, each, node) for each in (_throw if node.kind == "roll" else steps_of)(past, node)
        ]
        return self.add(key, node.kind, past.name_of(node), value, steps)

    def of_input(self, past: Hindsight, path: tuple[str, ...]) -> int:
        node, place = past.action.nodes[path[0]], past.frame.place
        if (key := (path, past.place_of(node))) in self.indexes:
            return self.indexes[key]
        value = past.frame[node.key] if node.default else past.frame.get(node.key)
        given = whole = past.resolution.given(node.key, place)
        for field in path[1:]:
            given, value = (
                (None, None) if value is None else (given and given.given.get(field), value.get(field))
            )
        step = Step("start", to_json(value), "not given" if value is None else "given")
        if given is None and value is not None:
            step.text = "by default"
            if whole is None and node.default and not past.phrase(node.default).is_fixed:
                origin = (telling := Telling(past.frame)).origin(past.phrase(node.default))
                text = f"by default {origin}".strip()
                step = self.cited(past, told("start", value, text, telling, node.span))
        return self.add(key, "input", past.resolution.path_at(".".join(path), place), value, [step])

    def of_option(self, past: Hindsight, name: str) -> int:
        value = past.frame[f"${name}"]
        how = "at its default" if value == past.rules.schema.options[name].default else "set in a pack.yaml"
        step = Step(
            "start", to_json(value), f"an option {'given' if name in past.resolution.options else how}"
        )
        return self.add((name, None), "option", name, value, [step])

    def cited(self, past: Hindsight, each: Told, node: Node | None = None) -> Step:
        step, telling = each
        step.uses, step.fact = self.used_by(past, telling), node.key if node else None
        return step

    def used_by(self, past: Hindsight, telling: Telling) -> tuple[int, ...]:
        """Inside a call, the parameters stand for arguments, whose figures the caller has."""
        found: dict[int, None] = {}
        for term in telling.terms:
            if not term.path:
                index = self._of_call(past, term, telling.scope)
            elif (first := term.path[0]) == TARGET_COUNT:
                count = past.frame[first]
                index = self.add((first, None), "input", term.text, count, [Step("start", count, "given")])
            elif first[0] == "$":
                index = self.of_option(past, first[1:])
            elif telling.scope is not past.frame:
                continue
            else:
                node = past.action.nodes[first]
                index = self.of_input(past, term.path) if node.kind == "input" else self.of_node(past, node)
            found[index] = None
        return tuple(found)

    def add(
        self, key: tuple[Hashable, int | None], kind: Kind, name: str, value: Any, steps: list[Step]
    ) -> int:
        if (index := self.indexes.setdefault(key, len(self.made))) == len(self.made):
            self.made.append(Figure(kind, name, to_json(value), steps, key[1]))
        return index

    def _of_call(self, past: Hindsight, term: Phrase, scope: dict[str, Any]) -> int:
        call, nodes = term.form, past.action.nodes
        assert isinstance(call, Call)
        callee, arguments = call.callee, [each(scope) for each in term.arguments]
        place = past.frame.place
        if (
            place
            and scope is past.frame
            and not any(nodes[key].per_target for key in term.keys & nodes.keys())
        ):
            place = None
        if (key := ((callee, term.text, *arguments), place)) in self.indexes:
            return self.indexes[key]
        value, asking = term.value(scope), Telling(scope)
        asking.spliced(term)
        inside = Telling(dict(zip(callee.parameters, arguments, strict=True)))
        inside.scope |= {option: past.frame[option] for option in callee.options}
        inside.statements = asking.statements
        text, span = f"from the plugin {callee.pack}", callee.span
        if not callee.python:
            row = callee.rows[winning_row(callee, arguments)]
            text, span = inside.origin(past.phrase(row.cells[call.column])), row.span
            if callee.kind == "table":
                sought = ", ".join(spell(each.value(scope)) for each in term.parts)
                keys = ", ".join(map(key_in_words, row.keys)) if row.keys else "otherwise"
                text = f"from the row `{keys}` (for {sought}){text and ', '}{text}"
        step = self.cited(past, told("start", value, text, inside, span))
        step.uses = tuple(dict.fromkeys(self.used_by(past, asking) + step.uses))
        step.sentence, step.source = callee.description, callee.source
        return self.add(key, "table" if callee.kind == "table" else "function", term.text, value, [step])


def _throw(past: Hindsight, node: Node) -> list[Told]:
    assert node.default is not None
    made, telling = past.resolution.roller.made[past.name_of(node)], Telling(past.frame)
    origin = telling.origin(past.phrase(node.default))
    text = throw_in_words(made["dice"], made["faces"]) + (origin and f" ({origin})")
    return [told("start", made["total"], text, telling, node.span)]
