"""A plugin's Python function as something that rules can call, typed by its annotations."""

import inspect
import typing
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from housebook import limits
from housebook.model import types
from housebook.model.expressions import Callee
from housebook.model.types import Type
from housebook.packs.plugins import broken_plugin
from housebook.syntax import tree

_TYPES: dict[Any, Type] = {
    int: types.WHOLE,
    Fraction: types.NUMBER,
    int | Fraction: types.NUMBER,
    bool: types.YES_NO,
    str: types.TEXT,
}
_TYPES |= {python | None: own.or_nothing() for python, own in _TYPES.items()}
_RETURNS = {"whole": (int,), "number": (int, Fraction), "yes_no": (bool,), "text": (str,)}


def plugin_callee(name: tree.Name, function: Any, package: str) -> Callee:
    try:
        parameters, result = _signature(function)
    except Exception as error:  # Reading an annotation runs the plugin's code.
        raise broken_plugin(package, f"offers `{name.text}`, which rules cannot call: {error}") from error
    return Callee(
        name=name.text,
        kind="plugin",
        pack=package,
        span=name.span,
        description=(inspect.getdoc(function) or "").partition("\n")[0],
        parameters=parameters,
        columns={"": result},
        python=_guarded(function, name.text, package, list(parameters.values()), result),
    )


def _signature(function: Any) -> tuple[dict[str, Type], Type]:
    if not callable(function) or inspect.isclass(function) or inspect.iscoroutinefunction(function):
        raise TypeError("it is not a plain function")
    parameters = inspect.signature(function).parameters
    if not parameters or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in parameters.values()):
        raise TypeError("it must have one or more parameters, all positional")
    hints = typing.get_type_hints(function)
    return {each: _type_of(hints, each) for each in parameters}, _type_of(hints, "return")


def _type_of(hints: dict[str, Any], name: str) -> Type:
    for python, own in _TYPES.items():
        if hints.get(name) == python:
            return own
    what = "its result" if name == "return" else f"`{name}`"
    raise TypeError(f"{what} must be annotated int, Fraction, bool or str, with or without None")


def _guarded(
    function: Any, name: str, package: str, parameters: list[Type], result: Type
) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        # A whole number where a Fraction is declared would turn to a float at the first division.
        exact = (
            Fraction(value) if kind.kind == "number" and value is not None else value
            for value, kind in zip(arguments, parameters, strict=True)
        )
        try:
            value = function(*exact)
        except (Exception, SystemExit) as error:
            raise broken_plugin(package, f"failed in `{name}`: {type(error).__name__}: {error}") from error
        if value is None and result.optional:
            return None
        if type(value) not in _RETURNS[result.kind]:
            raise broken_plugin(
                package, f"gave a {type(value).__name__} from `{name}`, which promises {result}"
            )
        if result.is_numeric and abs(value) > limits.NUMBER:
            raise broken_plugin(package, f"gave a number over {limits.NUMBER:,} from `{name}`")
        return value

    return call
