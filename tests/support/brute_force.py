"""Odds found the slow way, by running the engine on every way that the dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction

from housebook.engine.failures import MissingRollError
from housebook.engine.record import record_of
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.model.paths import split_place
from housebook.ruleset import programs_of


class _NeedsFace(Exception):
    pass


def every_throw(dice, most_faces=None, given=(), chance=Fraction(1)):
    """Yield (chance, throw) for each way that the dice can fall, leaving out those of over `most_faces`."""
    left = list(reversed(given))

    def draw(faces):
        if not left:
            raise _NeedsFace(faces)
        return left.pop()

    try:
        yield chance, dice.throw(draw)
    except _NeedsFace as needed:
        (faces,) = needed.args
        for face, count in Counter(faces).items() if len(given) != most_faces else ():
            yield from every_throw(dice, most_faces, (*given, face), chance * count / len(faces))


def throws(dice):
    """Faces for each distinct result of dice that are not open-ended, with its chance."""
    examples, chances = {}, Counter()
    for chance, throw in every_throw(dice):
        result = (throw.total, *sorted(throw.kept))
        examples[result] = throw.faces
        chances[result] += chance
    return [(examples[result], chance) for result, chance in chances.items()]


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
        for faces, share in throws(dice):
            given = {**request.get("dice", {}), needed.name: faces}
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
