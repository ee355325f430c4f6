"""Closures that read a record's field."""

from collections.abc import Callable
from typing import Any

from housebook.engine.failures import MissingValueError
from housebook.engine.lookups import Closure
from housebook.model.expressions import Expression, FieldRead, Read, place_of


def field_reader(expression: FieldRead, compile: Callable[[Expression], Closure]) -> Closure:
    owner, key = expression.operands[0], expression.key
    get_record = compile(owner)
    if expression.lenient and isinstance(owner, Read) and owner.lenient:
        root = owner.key
        return lambda frame: None if (record := frame.get(root)) is None else record.get(key)
    if expression.lenient:
        return lambda frame: None if (record := get_record(frame)) is None else record.get(key)

    name = owner.key if isinstance(owner, Read) and not owner.lenient else None

    def read(frame: Any) -> Any:
        record = frame[name] if name else get_record(frame)
        try:
            return record[key]
        except (KeyError, TypeError):
            raise missing_field(expression, record) from None

    return read


def missing_field(expression: FieldRead, record: Any) -> MissingValueError:
    path = ".".join(place_of(expression) or (expression.key,))
    return MissingValueError(path, record and record.given.get("name"))
