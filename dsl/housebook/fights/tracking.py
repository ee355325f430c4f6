"""A round at the table, worked out afresh each time from the combatants' stats."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from housebook.engine.record import record_of
from housebook.errors import HousebookError
from housebook.fights.figures import initiative_field, left_field, left_figure
from housebook.fights.order import Combatant, Round, TurnRules
from housebook.fights.steps import with_field
from housebook.model.types import Type
from housebook.model.values import Record, to_json

Json = dict[str, Any]
_TRIAL = 1
"""The one that `fight --show` tells."""


class Seat(Struct, forbid_unknown_fields=True):
    """A combatant, as a tracker has it."""

    id: str
    stats: Any
    turns: int = 0
    passed: bool = False


def next_turn(rules: TurnRules, seats: list[Seat], seed: int, number: int, opens: bool) -> Json:
    """One combatant's faulty stats leave it out, and hold up nobody else."""
    order, opened, shown = Round[Combatant](seed, _TRIAL, number), [], []
    reader, wanted = rules.programs.rules.reader, Type("record", rules.declared.record)
    for place, seat in enumerate(seats):
        who = Combatant(seat.id, place, Record({}, {}))
        try:
            who.stats = reader.read(seat.stats, wanted, "stats")
            who.standing, who.rank = rules.judge(who.stats)
            if not opens:
                who.turns, who.passed = seat.turns, seat.passed
            elif who.standing and (record := _open(rules, order, who)):
                opened.append({"id": seat.id, "record": record})
                who.standing, who.rank = rules.judge(who.stats)
            figures = _figures(rules, who.stats) | {"problem": None}
        except HousebookError as error:
            who.rank, figures = None, {"left": None, "initiative": None, "problem": error.to_json()}
        order.enter(who)
        shown.append(
            {"id": seat.id, "standing": who.standing, "acting": who.rank is not None and not who.passed}
            | figures
        )
    turns = list(iter(order.take_next, None))
    return {
        "next": turns[0][0].name if turns else None,
        "seed": turns[0][1].seed if turns else None,
        "order": [who.name for who, _ in turns],
        "combatants": shown,
        "opened": opened,
    }


def _figures(rules: TurnRules, stats: Record) -> Json:
    left, initiative = (stats.get(field(rules.declared) or "") for field in (left_field, initiative_field))
    if left is not None and (figure := left_figure(rules.declared)):
        with suppress(KeyError):  # One who is not standing may lack what only acting needs.
            left = rules.programs.compiler.compile(figure)(rules.fields(stats))
    return {"left": to_json(left), "initiative": to_json(initiative)}


def _open(rules: TurnRules, order: Round[Combatant], who: Combatant) -> Json | None:
    step, slot = rules.opening, rules.declared.opening.input
    action = step.program.action.key
    seed, inputs = order.luck(who, action).seed, {slot: who.stats}
    if step.is_refused(frame := step.frame(inputs, seed)):
        return None
    record = record_of(step.resolution(inputs, seed))
    for name, path, value, _ in step.changes(frame):
        if name == slot:
            who.stats = with_field(who.stats, path, value)
    return record
