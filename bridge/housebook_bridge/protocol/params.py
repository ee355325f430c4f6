"""Reading a call's parameters."""

from typing import Any, TypeVar

import msgspec

from housebook import HousebookError

Json = dict[str, Any]


class Params(msgspec.Struct, forbid_unknown_fields=True):
    pass


_Shape = TypeVar("_Shape", bound=Params)


def read_params(params: Json, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(params, shape, strict=False)
    except msgspec.ValidationError as error:
        raise HousebookError("bad-params", f"The parameters do not fit. {error}.") from None
