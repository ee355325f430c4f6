"""Odds found the slow way, by running the engine on every way that the dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from housebook.engine.failures import MissingRollError
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.paths import split_place
from housebook.ruleset import programs_of


def throws(dice):
    """The chance of each total of dice that are not open-ended."""
    each_die = [
        [face * term.factor for face in range(1, term.sides + 1)]
        for term in dice.terms
        for _ in range(term.count)
    ]
    totals = Counter(sum(faces) + dice.bonus for faces in product(*each_die))
    return {total: Fraction(count, totals.total()) for total, count in totals.items()}


def every_way(rule_set, request, read, chance=Fraction(1)):
    """Yield (chance, what `read` gives for the resolution or the error that it raises), rolling on demand."""
    program = programs_of(rule_set).named(request["action"])
    resolution = Resolution(program, Request(**request))
    resolution.roller.may_roll = False
    try:
        yield chance, read(resolution)
    except MissingRollError as needed:
        key, place = split_place(needed.name)
        dice = program.compiler.compile(program.action.nodes[key].default)(
            resolution.frames[(place or 1) - 1]
        )
        for total, share in throws(dice).items():
            given = {**request.get("dice", {}), needed.name: total}
            yield from every_way(rule_set, {**request, "dice": given}, read, chance * share)
    except HousebookError as error:
        yield chance, error


def every_record(rule_set, request):
    return every_way(rule_set, request, record_of)


def tally(pairs):
    chances = defaultdict(Fraction)
    for chance, value in pairs:
        chances[value] += chance
    return dict(chances)
