"""A request: what is asked, and its reading against an action's declared inputs."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from housebook import limits
from housebook.engine.program import Program
from housebook.errors import HousebookError
from housebook.model.paths import at_place, split_place
from housebook.model.reader import given_twice, known_key
from housebook.model.rules import Node
from housebook.model.scalars import quoted, read_number
from housebook.model.types import WHOLE
from housebook.model.values import PerTarget
from housebook.packs.sections import known_keys, mapping_at, text_at
from housebook.words import fold_name

REQUEST_KEYS = ("action", "inputs", "options", "dice", "seed")
GivenDice = dict[str, int | list[int]]


class Request(Struct, frozen=True):
    action: str
    inputs: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    dice: Mapping[str, Any] = field(default_factory=dict)
    seed: Any = None


def read_request(data: Any, also: tuple[str, ...] = ()) -> tuple[Request, dict[str, Any]]:
    """The request in YAML or JSON data, and the values of whichever keys in `also` it has."""
    known = known_keys(data, (*also, *REQUEST_KEYS), "A request")
    action = text_at(known, "action", "A request")
    inputs, options, dice = (
        mapping_at(known, "inputs"),
        mapping_at(known, "options"),
        mapping_at(known, "dice"),
    )
    return Request(action, inputs, options, dice, known.get("seed")), {
        key: known[key] for key in also if key in known
    }


def read_inputs(program: Program, inputs: Mapping[str, Any]) -> tuple[dict[str, Any], int | None]:
    """The values given, and how many targets there are if they were given as a list."""
    given: dict[str, Any] = {}
    for written, data in inputs.items():
        key = known_key(written, program.inputs, "input")
        if key in given:
            raise given_twice(key)
        node = program.inputs[key]
        try:
            if type(data) is list:
                given[key] = _read_each(program, node, data)
            else:
                given[key] = program.rules.reader.read(data, node.type, key)
        except HousebookError as error:
            error.suggestion = _pointer_to_converter(program, error) or error.suggestion
            raise
    targets = given.get(program.action.several or "")
    count = len(targets) if type(targets) is PerTarget else None
    for key, value in given.items():
        if type(value) is PerTarget:
            _check_count(program, key, value, count)
    return given, count


def _pointer_to_converter(program: Program, error: HousebookError) -> str | None:
    """A figure that needs converting must not be taken for the field with the nearest name."""
    name = fold_name((error.path or "").rpartition(".")[2])
    for action in program.rules.actions.values() if error.code == "unknown-field" else ():
        if "converter" in action.marks and any(node.key == name for node in action.nodes_of("input")):
            return f"The action `{action.key}` takes `{name}`, and gives the fields to use."
    return None


def _read_each(program: Program, node: Node, items: list[Any]) -> PerTarget:
    if not node.marks & {"several", "per_target", "target_choice"} or program.action.several is None:
        raise HousebookError("wrong-type", f"{node.key} takes one value, not a list.", path=node.key)
    if not 1 <= len(items) <= limits.TARGETS:
        raise HousebookError(
            "limit", f"{node.key} must list from 1 to {limits.TARGETS} values.", path=node.key
        )
    may_skip = node.key != program.action.several
    return PerTarget(
        None
        if each is None and may_skip
        else program.rules.reader.read(each, node.type, at_place(node.key, place))
        for place, each in enumerate(items, 1)
    )


def _check_count(program: Program, key: str, values: PerTarget, count: int | None) -> None:
    if count is None or len(values) != count:
        targets = f"{program.action.several} {'is not a list' if count is None else f'has {count}'}"
        message = (
            f"{key} has {len(values)} value{'s' * (len(values) > 1)}, one for each target, but {targets}."
        )
        raise HousebookError(
            "bad-request", message, path=key, suggestion="Give one value for all, or one for each."
        )


def read_options(program: Program, options: Mapping[str, Any]) -> dict[str, Any]:
    declared, values = program.rules.schema.options, dict[str, Any]()
    for written, data in options.items():
        key = known_key(written, declared, "option", "options")
        if key in values:
            raise given_twice(f"options.{key}")
        values[key] = program.rules.reader.read(data, declared[key].type, f"options.{key}")
    return values


def read_dice(program: Program, dice: Mapping[str, Any], targets: int | None) -> GivenDice:
    given: GivenDice = {}
    for written, data in dice.items():
        if (name := _roll_name(program, str(written), targets)) in given:
            raise given_twice(f"dice.{name}")
        path = f"dice.{name}"
        if isinstance(data, list | tuple):
            given[name] = [int(read_number(each, WHOLE, path)) for each in data]
        else:
            given[name] = int(read_number(data, WHOLE, path))
    return given


def _roll_name(program: Program, written: str, targets: int | None) -> str:
    name, place = split_place(written)
    node = program.action.nodes.get(name)
    if node is None or node.kind != "roll":
        actions = program.rules.actions.values()
        name = known_key(
            name,
            dict.fromkeys(each.key for action in actions for each in action.nodes_of("roll")),
            "roll",
            "dice",
        )
        node = program.action.nodes.get(name)
    if node is None or node.kind != "roll":
        return at_place(name, place)
    if not node.per_target or targets is None:
        if place is None:
            return name
        problem, remedy = "is rolled once here", f"Write {name}, with no @."
    elif (place is None and targets == 1) or (place is not None and place <= targets):
        return at_place(name, place or 1)
    else:
        problem, remedy = f"is rolled for each of {targets} targets", f"Write {name}@1 to {name}@{targets}."
    raise HousebookError(
        "bad-request",
        f"{name} {problem}, so {quoted(written)} does not fit.",
        path=f"dice.{written}",
        suggestion=remedy,
    )
