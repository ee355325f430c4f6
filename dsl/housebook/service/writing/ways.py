"""What can be done to one step of an outcome, and the names that its condition can read."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from housebook.engine.resolution import Frame
from housebook.errors import HousebookError
from housebook.model.operators import SET
from housebook.model.rules import Node, Rule
from housebook.model.types import Type
from housebook.service.writing.rows import cell_at
from housebook.service.writing.spelling import can_be_named, literal, path_text, words_of
from housebook.service.writing.trying import Workpiece
from housebook.source import Span
from housebook.syntax import tree

Json = dict[str, Any]
Way = Literal["add", "multiply", "set", "except", "replace", "disable"]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """As an account names it."""

    fact: str | None = None
    rule: str | None = None
    target: int | None = None
    lookup: str = ""
    """For a table, the name of its figure. The step's `file` and `line` then give the row."""
    file: str | None = None
    line: int | None = None


class Spot:
    """A step, found in the rules."""

    def __init__(self, work: Workpiece, step: Step) -> None:
        self.work, action = work, work.action
        self.node, self.rule = action.nodes.get(step.fact or ""), action.rules.get(step.rule or "")
        self.cell = cell_at(work.rules, step.lookup, step.file, step.line)
        is_found = self.node or self.rule or self.cell
        if (step.fact and not self.node) or (step.rule and not self.rule) or not is_found:
            message = "The rules no longer have that step."
            raise HousebookError("bad-request", message, suggestion="Roll again.")
        self.place = max(step.target or 1, 1)
        first = work.resolution.frames[0]
        self.frame: Frame = first.of_target(self.place) if self.place > 1 else first
        self.name = path_text(work.rules, action, self.node.key) if self.node else ""

    def ways(self) -> dict[Way, str]:
        """Each with the value to start from."""
        node, rule, rules = self.node, self.rule, self.work.rules
        ways: dict[Way, str] = {}
        if self.cell and not self.why_not():
            ways["set"] = self.cell.written
        if node and can_be_named(rules, node):
            if node.kind == "roll" and self.is_beneath(node.pack) and not self.written(tree.Roll).owner:
                ways["set"] = node.default.span.text if node.default else ""
            elif node.kind in ("fact", "field") and node.type.kind != "record":
                if node.type.is_numeric or node.type.kind == "dice":
                    ways |= {"add": "1", "multiply": "2"}
                value = self.frame[node.key]
                ways["set"] = literal(not value if isinstance(value, bool) else value, node.type)
        if rule and ":" not in rule.key:
            ways["except"] = ""
            if self.is_beneath(rule.pack):
                ways["replace"] = ""
            ways["disable"] = ""
        return ways

    def why_not(self) -> str | None:
        """What would keep a house pack from changing it, besides changing the step's rule."""
        above = "Use Change this on the step above, which reads it."
        if self.own_place():
            return "This is in your own pack, so change it there."
        if cell := self.cell:
            if cell.table.private or ":" in cell.table.name:
                return f"This table is private to {cell.table.pack}. {above}"
            if cell.is_partly_overruled():
                return f"Another pack changes part of this row. Write `extend table {cell.table.name}`."
            return None
        if self.node and self.node.private and self.is_beneath(self.node.pack):
            return f"`{self.name}` is private to {self.node.pack}, so no other pack can name it. {above}"
        if self.node and self.node.kind == "roll":
            return "This roll belongs to a rule. Replace that rule, from the step that it makes."
        return f"A house pack cannot name this as a whole. {above}"

    def own_place(self) -> Span | None:
        """Where the step's rule, row or roll is written, if that is in the topmost pack."""
        roll = self.node if self.node and self.node.kind == "roll" else None
        subject = self.rule or (self.cell.row if self.cell else roll)
        return subject.span if subject and not self.is_beneath(subject.pack) else None

    def is_modified(self) -> bool:
        """Whether, on this roll, a rule did something to the value that would come after a `set`."""
        modifiers = [x for x in self.node.adjustments() if x.verb is not SET] if self.node else []
        return any(cause in modifiers for cause, _, _ in self.frame.trace)

    def holds(self, rule: Rule) -> bool:
        """Whether its condition is known to hold on this roll."""
        with suppress(HousebookError):
            return bool(self.work.resolution.program.conditions[rule](self.frame))
        return False

    def is_beneath(self, pack: str) -> bool:
        return pack != self.work.rules.packs[-1]

    def written(self, kind: type[Any]) -> Any:
        """The declaration of the step's rule or roll."""
        subject = self.rule if kind is tree.Rule else self.node
        assert subject
        tops = [x for pack in self.work.packs for file in pack.rule_files for x in file.declarations]
        inner = [x for each in tops if isinstance(each, tree.Rule) for x in each.effects]
        return next(x for x in [*tops, *inner] if isinstance(x, kind) and x.name.span == subject.span)


def offers(work: Workpiece, step: Step) -> Json:
    spot = Spot(work, step)
    node, cell, ways, span = spot.node, spot.cell, spot.ways(), spot.own_place()
    kind = cell.type if cell else node.type if node else None
    choices = words_of(work.rules, kind) if kind else None
    own_file = span and span.file.path and span.file.path.relative_to(work.packs[-1].folder).as_posix()
    return {
        "name": spot.name,
        "kind": node.kind if node else "row" if cell else "rule",
        "description": (cell.table if cell else node or spot.rule or work.action).description,
        "ways": [{"way": way, "value": value} for way, value in ways.items()],
        "why_not": None if ways else spot.why_not(),
        "choices": choices,
        "own": {"file": own_file, "line": span.line} if span else None,
        "names": sorted(_names(spot), key=lambda each: (each["kind"] != "input", each["kind"], each["name"])),
    }


def _names(spot: Spot) -> Iterator[Json]:
    """Whatever has a value on this roll, unless it follows from the step: that would be a circle."""
    work, following = spot.work, _following(spot)
    for node in work.action.nodes.values():
        if node.kind == "field" or node.key in following or not can_be_named(work.rules, node):
            continue
        if node.kind != "roll" or not Spot(work, Step(node.key)).written(tree.Roll).owner:
            with suppress(HousebookError):
                yield from _parts(spot, node, node.key, node.type, spot.frame[node.key])


def _following(spot: Spot) -> set[str]:
    nodes, rule = spot.work.action.nodes.values(), spot.rule
    found = {spot.node.key} if spot.node else set()
    found |= {x.key for x in nodes if rule and any(each.rule.key == rule.key for each in x.adjustments())}
    for node in sorted(nodes, key=lambda each: each.depth):
        if node.reads & found:
            found.add(node.key)
    return found


def _parts(spot: Spot, node: Node, path: str, kind: Type, value: Any, about: str = "") -> Iterator[Json]:
    rules = spot.work.rules
    if kind.kind == "record" and not kind.optional:
        for key, field in rules.schema.records[kind.name].fields.items():
            if key in value and ":" not in key:
                yield from _parts(spot, node, f"{path}.{key}", field.type, value[key], field.description)
        return
    is_plain = kind.kind not in ("record", "dice")
    choices = rules.schema.choices.get(kind.name) if kind.kind == "choice" else None
    tests = ["is", "is not"] * is_plain + [">=", "<="] * bool(
        kind.is_numeric or (choices and choices.ordered)
    )
    tests = (["is"] if kind.kind == "yes_no" else tests) + ["exists", "is missing"] * kind.optional
    if tests:
        yield {
            "name": path_text(rules, spot.work.action, path),
            "kind": node.kind,
            "description": about or node.description,
            "tests": tests,
            "test": "is missing" if value is None else tests[0],
            "value": literal(value, kind) if is_plain and value is not None else "",
            "choices": words_of(rules, kind),
        }
