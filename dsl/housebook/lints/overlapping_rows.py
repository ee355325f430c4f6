"""Two rows of a table that match the same keys, in one pack or among peers."""

from collections.abc import Iterator

from housebook.diagnostics import Diagnostic, Note
from housebook.lints.reasoning.overlaps import overlaps
from housebook.lints.rows import box_in_words, box_of
from housebook.lints.subject import Subject
from housebook.model.expressions import Callee, Row


def overlapping_rows(subject: Subject) -> Iterator[Diagnostic]:
    for table in subject.rules.callees.values():
        if not any(subject.unsettled.holds(row.span) for row in table.rows):
            continue
        rows = sorted(table.rows, key=lambda row: subject.place_in_order(row.span))
        yield from _among(subject, table, [row for row in rows if row.keys])
        yield from _among(subject, table, [row for row in rows if not row.keys])


def _among(subject: Subject, table: Callee, rows: list[Row]) -> Iterator[Diagnostic]:
    boxes = [box_of(subject.scale, table, row) for row in rows]
    reported: set[int] = set()
    for earlier, later in overlaps(boxes, subject.effort):
        first, second = rows[earlier], rows[later]
        is_layered = first.pack in second.beneath or second.pack in first.beneath
        if is_layered or reported & {earlier, later}:  # One row that is too wide may meet many.
            continue
        reported |= {earlier, later}
        shared = {axis: allowed & boxes[later][axis] for axis, allowed in boxes[earlier].items()}
        yield Diagnostic(
            "overlapping-rows",
            f"Two rows of `{table.name}` match {box_in_words(subject.scale, table, shared)}.",
            second.span,
            "The order of rows means nothing, so narrow one. `row otherwise` catches all that is left.",
            (Note(first.span, "the other row"),),
        )
