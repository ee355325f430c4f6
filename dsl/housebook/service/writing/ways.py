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
from housebook.service.writing.spelling import can_be_named, literal, path_text, words_of
from housebook.service.writing.trying import Workpiece
from housebook.syntax import tree

Json = dict[str, Any]
Way = Literal["add", "multiply", "set", "except", "replace", "disable"]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """As an account names it."""

    fact: str | None = None
    rule: str | None = None
    target: int | None = None


class Spot:
    """A step, found in the rules."""

    def __init__(self, work: Workpiece, step: Step) -> None:
        self.work, action = work, work.action
        self.node, self.rule = action.nodes.get(step.fact or ""), action.rules.get(step.rule or "")
        if (step.fact and not self.node) or (step.rule and not self.rule) or not (self.node or self.rule):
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
    node, ways = spot.node, spot.ways()
    is_own = spot.rule and not spot.is_beneath(spot.rule.pack)
    span = spot.rule.span if spot.rule and is_own else None
    own_file = span and span.file.path and span.file.path.relative_to(work.packs[-1].folder).as_posix()
    return {
        "name": spot.name,
        "kind": node.kind if node else "rule",
        "description": (node or spot.rule or work.action).description,
        "ways": [{"way": way, "value": value} for way, value in ways.items()],
        "choices": words_of(work.rules, node.type) if node else None,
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
