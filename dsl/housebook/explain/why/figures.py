"""The figure for each value of a finished resolution, down to dice, inputs and table rows."""

from collections.abc import Hashable
from typing import Any

from housebook.engine.lookups import winning_row
from housebook.explain.why.account import Figure, Kind, Step
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.phrases import Phrase, Telling
from housebook.explain.why.steps import Told, steps_of, told
from housebook.explain.wording import key_in_words, throw_in_words
from housebook.model.expressions import TARGET_COUNT, TARGET_PLACE, Call, DiceRead, Read, TotalOf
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
        if isinstance(node.default, Read) and node.default.key == node.stands_for:
            return self.of_node(past, past.action.nodes[node.default.key])  # No rule comes after `so far`.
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
        step.uses, step.fact = self.used_by(past, telling), node.known_as if node else None
        return step

    def used_by(self, past: Hindsight, telling: Telling) -> tuple[int, ...]:
        """Inside a call, the parameters stand for arguments, whose figures the caller has."""
        found: dict[int, None] = {}
        for term in telling.terms:
            if isinstance(term.form, TotalOf):
                index = self._of_total(past, term)
            elif isinstance(term.form, DiceRead):
                index = self._of_dice_read(past, term, term.form.roll)
            elif not term.path:
                index = self._of_call(past, term, telling.scope)
            elif (first := term.path[0]) in (TARGET_COUNT, TARGET_PLACE):
                key, number = (first, past.place_of_term(term)), past.frame[first]
                index = self.add(key, "input", term.text, number, [Step("start", number, "given")])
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

    def _of_total(self, past: Hindsight, term: Phrase) -> int:
        if (key := ((term.text, term.keys), None)) in self.indexes:
            return self.indexes[key]
        steps, (share,) = list[Step](), term.parts
        for place, peer in enumerate(past.peers, 1):
            value, telling = share.value(peer.frame), Telling(peer.frame)
            effect, sign = ("add", "+") if steps else ("start", "starts as")
            text = f"{sign} {telling.amount(share, value)} for target {place}"
            steps.append(self.cited(peer, told(effect, value, text, telling, term.form.span)))
        return self.add(key, "function", term.text, term.value(past.frame), steps)

    def _of_dice_read(self, past: Hindsight, term: Phrase, roll: str) -> int:
        value, telling = term.value(past.frame), Telling(past.frame)
        kept = " ".join(map(str, past.resolution.roller.kept(roll, past.frame.place)))
        text = f"among the dice {kept}" if kept else "among no dice"
        telling.terms.append(term.parts[0])
        for face in (each for each in term.parts[1:2] if not each.is_fixed):
            text += f", looking for {telling.amount(face, face.value(past.frame))}"
        step = self.cited(past, told("start", value, text, telling, term.form.span))
        return self.add(
            ((term.text, term.keys), past.place_of_term(term)), "function", term.text, value, [step]
        )

    def _of_call(self, past: Hindsight, term: Phrase, scope: dict[str, Any]) -> int:
        call = term.form
        assert isinstance(call, Call)
        callee, arguments = call.callee, [each(scope) for each in term.arguments]
        place = past.place_of_term(term) if scope is past.frame else past.frame.place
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
    text = throw_in_words(made) + (origin and f" ({origin})")
    return [told("start", made["total"], text, telling, node.span)]
