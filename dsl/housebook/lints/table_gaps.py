"""Keys for which a table has no row."""

from collections.abc import Iterator
from itertools import pairwise

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.effort import Effort
from housebook.lints.reasoning.overlaps import Box
from housebook.lints.reasoning.ranges import EMPTY, NOTHING, NUMBERS, Ranges, between, union
from housebook.lints.reasoning.reach import Reach
from housebook.lints.reasoning.scale import fitted
from housebook.lints.rows import box_in_words, box_of, values_in
from housebook.lints.subject import Subject, expressions_of
from housebook.model.expressions import Call, Callee, walk
from housebook.model.types import Type
from housebook.source import Span
from housebook.syntax import tree


def table_gaps(subject: Subject) -> Iterator[Diagnostic]:
    calls: dict[Callee, list[tuple[Reach, Call]]] | None = None
    adds_choices = any(subject.written(tree.Choices))
    for table in subject.rules.callees.values():
        if not (adds_choices or subject.owns(table.span)) or any(row.keys is None for row in table.rows):
            continue
        boxes = [box_of(subject.scale, table, row) for row in table.rows]
        kinds = list(table.parameters.values())
        if not _gap(boxes, list(map(subject.scale.every, kinds)), kinds, subject.effort):
            continue
        calls = _calls(subject) if calls is None else calls
        sought = [
            _sought(subject, kind, axis, boxes, calls.get(table, [])) for axis, kind in enumerate(kinds)
        ]
        if (gap := _gap(boxes, sought, kinds, subject.effort)) and (span := _cause(subject, table, gap)):
            keys = box_in_words(subject.scale, table, gap)
            how = "Add" if span is table.span else f"Under `extend table {table.name}`, add"
            yield Diagnostic(
                "table-gap",
                f"The table `{table.name}` has no row for {keys}, and looking that up would stop the action.",
                span,
                f"{how} a row for it, or a `row otherwise`.",
                () if span is table.span else (Note(table.span, "the table"),),
                "warning",
            )


def _calls(subject: Subject) -> dict[Callee, list[tuple[Reach, Call]]]:
    cells = [cell for each in subject.rules.callees.values() for row in each.rows for cell in row.cells]
    scopes = [(reasoner.reach, expressions_of(action)) for action, reasoner in subject.reasoners.items()]
    found: dict[Callee, list[tuple[Reach, Call]]] = {}
    for reach, expressions in [*scopes, (Reach({}, subject.scale), cells)]:
        for call in (each for part in expressions for each in walk(part) if isinstance(each, Call)):
            found.setdefault(call.callee, []).append((reach, call))
    return found


def _sought(
    subject: Subject, kind: Type, axis: int, boxes: list[Box], calls: list[tuple[Reach, Call]]
) -> Ranges:
    """The keys that need a row. Past the rows' ends, only those that a range or a roll is known to reach."""
    declared, listed = subject.scale.every(kind), union(box[axis] for box in boxes)
    if not kind.is_numeric:
        return declared if kind.kind in ("choice", "yes_no") else listed
    given = [reach.of(call.operands[axis]) for reach, call in calls]
    known = union([listed, *(each for each in given if each.is_bounded)]) & NUMBERS
    low = known.low if known and kind.low is None else kind.low
    high = known.high if known and kind.high is None else kind.high
    return declared & (between(low, high) | NOTHING) & (union(given) if given else declared)


def _gap(boxes: list[Box], sought: list[Ranges], kinds: list[Type], effort: Effort, axis: int = 0) -> Box:
    """Keys that no box covers, from this axis on; empty if there are none."""
    if not effort.afford(len(boxes)):
        return {}
    if missing := fitted(sought[axis] - union(box[axis] for box in boxes), kinds[axis]):
        return {axis: missing} | dict(enumerate(sought[axis + 1 :], axis + 1))
    if axis + 1 == len(sought):
        return {}
    for cuts in pairwise(sorted({cut for box in boxes for cut in box[axis].cuts})):
        slab = fitted(Ranges(cuts) & sought[axis], kinds[axis]) if effort.afford(len(boxes)) else EMPTY
        if slab and (rest := _gap([x for x in boxes if x[axis] & slab], sought, kinds, effort, axis + 1)):
            return {axis: slab} | rest
    return {}


def _cause(subject: Subject, table: Callee, gap: Box) -> Span | None:
    """The table if it is this pack's, or else a choice that this pack added and the table lacks."""
    if subject.owns(table.span):
        return table.span
    missing = {
        (kind.name, word)
        for axis, kind in enumerate(table.parameters.values())
        if kind.kind == "choice" and gap[axis] != subject.scale.every(kind)
        for word in values_in(subject.scale, gap[axis], kind)
    }
    added = ((each.name.text, word) for each in subject.written(tree.Choices) for word in each.words)
    return next((word.span for name, word in added if (name, word.text) in missing), None)
