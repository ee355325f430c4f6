"""From data (a request, a manifest, a catalogue, an example) to values of a declared type."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any, assert_never

from housebook import limits
from housebook.dice.parsing import parse_dice
from housebook.dice.value import Dice, Unit, make_dice
from housebook.errors import HousebookError
from housebook.model.measures import read_measured
from housebook.model.scalars import quoted, read_number, read_text, read_yes_no, wrong_type
from housebook.model.schema import Entry, RecordType, Schema
from housebook.model.types import WHOLE, Type
from housebook.model.values import Record
from housebook.words import advice, fold_name, fold_title, shorten


class EntryError(HousebookError):
    """A fault in a catalogue entry, perhaps met while reading another that uses it."""

    def __init__(self, entry: Entry, cause: HousebookError) -> None:
        super().__init__(cause.code, cause.message, path=cause.path, suggestion=cause.suggestion)
        self.entry = entry


def known_key(written: Any, known: Collection[str], noun: str, path: str = "") -> str:
    """The key that `written` means. `noun` is `field`, `input`, `option` or the like."""
    if written in known:
        return str(written)
    name = fold_name(str(written))
    for key in known:
        if fold_name(key) == name:
            return key
    message = f"{path} has no {noun}" if path else f"There is no {noun} called"
    raise HousebookError(
        f"unknown-{noun}",
        f"{message} `{shorten(str(written))}`.",
        path=f"{path}.{written}" if path else str(written),
        suggestion=advice(name, known) or (f"`housebook explain` lists each {noun}." if known else None),
    )


def given_twice(path: str) -> HousebookError:
    return HousebookError("duplicate-key", f"{path} is given twice.", path=path, suggestion="Keep only one.")


class Reader:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._entries: dict[Entry, Record] = {}

    @cached_property
    def _units(self) -> frozenset[tuple[str, Unit]]:
        return frozenset(self._schema.units.items())

    def read(self, data: Any, wanted: Type, path: str, within: tuple[Entry | None, ...] = ()) -> Any:
        """`within` has an item for each record being read around this value."""
        kind = wanted.kind
        if wanted.optional and (data is None or (type(data) is str and self._means_nothing(data, wanted))):
            return None
        if kind == "whole" or kind == "number":
            if wanted.unit and isinstance(data, str):
                return read_measured(data, wanted, self._schema.measures[wanted.unit], path)
            return read_number(data, wanted, path)
        if kind == "record":
            return self._record(data, self._schema.records[wanted.name], path, within)
        if kind == "choice":
            return self._choice(data, wanted, path)
        if kind == "yes_no":
            return read_yes_no(data, wanted, path)
        if kind == "text":
            return read_text(data, wanted, path)
        if kind == "dice":
            return self._dice(data, wanted, path)
        if kind == "nothing" or kind == "unknown":
            return None
        assert_never(kind)

    def entry(self, entry: Entry, within: tuple[Entry | None, ...] = ()) -> Record:
        if entry not in self._entries:
            if entry in within:
                message = f"{entry.name} is made from itself."
                raise EntryError(entry, HousebookError("cycle", message, suggestion="Remove one `from`."))
            try:
                self._entries[entry] = self._read_entry(entry, (*within, entry))
            except EntryError:
                raise
            except HousebookError as error:
                raise EntryError(entry, error) from None
        return self._entries[entry]

    def find_entry(self, name: Any, type_key: str, path: str) -> Entry:
        entries = self._schema.catalog.get(type_key, {})
        if not isinstance(name, str):
            raise HousebookError(
                "wrong-type", f"{path} must be a catalogue name, not {quoted(name)}.", path=path
            )
        if entry := entries.get(fold_title(name[: limits.TEXT_LENGTH])):
            return entry
        message = f"{path.removesuffix('.from')}: the catalogue has no {type_key} called {quoted(name)}."
        names = dict.fromkeys(each.name for each in entries.values())
        remedy = advice(name, names)
        if path.endswith(".from") and "name" in self._schema.records[type_key].fields:
            own = f"For a {type_key} of your own, give that as {path.removesuffix('.from')}.name."
            remedy = f"{remedy} {own}" if remedy else own
        raise HousebookError("unknown-entry", message, path=path, suggestion=remedy)

    def _means_nothing(self, text: str, wanted: Type) -> bool:
        word = text.strip().casefold()
        if wanted.kind == "text" or word not in ("none", "nothing", "null"):
            return False
        return wanted.kind != "choice" or word not in self._schema.choices[wanted.name].words

    def _choice(self, data: Any, wanted: Type, path: str) -> str:
        words = self._schema.choices[wanted.name].words
        if not isinstance(data, str):
            raise wrong_type(data, wanted, path, advice("", words))
        word = data if data in words else fold_name(data)
        if word not in words:
            message = f"{path} cannot be {quoted(data)}."
            raise HousebookError("unknown-choice", message, path=path, suggestion=advice(word, words))
        return word

    def _dice(self, data: Any, wanted: Type, path: str) -> Dice:
        if isinstance(data, Dice):
            return data
        if type(data) in (int, float):
            return make_dice((), int(read_number(data, WHOLE, path)))
        if not isinstance(data, str):
            raise wrong_type(data, wanted, path)
        try:
            return _dice_in(read_text(data, wanted, "The text"), self._units)
        except HousebookError as error:
            raise HousebookError(
                error.code, f"{path}: {error.message}", path=path, suggestion=error.suggestion
            ) from None

    def _read_entry(self, entry: Entry, within: tuple[Entry | None, ...]) -> Record:
        shape = self._schema.records[entry.type]
        _check_depth(within, entry.name)
        if entry.amends:
            beneath = self.entry(entry.amends, within)
        else:
            beneath = self._record(entry.file_defaults, shape, entry.name, within)
        record = self._record(entry.written, shape, entry.name, within, beneath)
        if "name" in shape.fields and shape.fields["name"].type.kind == "text":
            return Record(shape.defaults, {"name": "", **record.given} | {"name": entry.name})
        return record

    def _record(
        self,
        data: Any,
        shape: RecordType,
        path: str,
        within: tuple[Entry | None, ...],
        beneath: Record | None = None,
    ) -> Record:
        if shape.each and not isinstance(data, dict):
            return Record(shape.defaults, self._for_all(data, shape, path, within))
        if isinstance(data, str):
            return self.entry(self.find_entry(data, shape.key, path), within)
        if not isinstance(data, dict):
            message = f"{path} must be a catalogue name or the fields of a {shape.key}, not {quoted(data)}."
            raise HousebookError("wrong-type", message, path=path)
        within = (*within, None)
        _check_depth(within, path)
        fields = shape.fields
        if not data.keys() <= fields.keys():
            data = _with_known_keys(data, shape, path)
        given = dict(beneath.given) if beneath else {}
        if "from" in data and shape.each:
            given = self._for_all(data.pop("from"), shape, path, within)
        elif "from" in data:
            given |= self.entry(self.find_entry(data.pop("from"), shape.key, f"{path}.from"), within).given
        for key, value in data.items():
            wanted = fields[key].type
            if wanted.kind == "record" and isinstance(value, dict) and not _has_origin(value):
                given[key] = self._record(
                    value, self._schema.records[wanted.name], f"{path}.{key}", within, given.get(key)
                )
            else:
                given[key] = self.read(value, wanted, f"{path}.{key}", within)
        return Record(shape.defaults, given)

    def _for_all(
        self, data: Any, shape: RecordType, path: str, within: tuple[Entry | None, ...]
    ) -> dict[str, Any]:
        """A field `for each`, from one value for all or from a list of those that are yes."""
        first, member = next((key, each.type) for key, each in shape.fields.items())
        if member.kind == "yes_no" and isinstance(data, str) and data[:1] + data[-1:] == "[]":
            data = [each for each in map(str.strip, data[1:-1].split(",")) if each]  # From a command line.
        if isinstance(data, list) and member.kind == "yes_no":
            listed = {self._choice(each, Type("choice", shape.each or ""), path) for each in data}
            return {key: key in listed for key in shape.fields}
        try:
            return dict.fromkeys(shape.fields, self.read(data, member, path, within))
        except HousebookError as error:
            if error.code == "wrong-type" and not error.suggestion:
                as_list = f", or list those that are yes as in [{first}]" * (member.kind == "yes_no")
                error.suggestion = f"Give one value for all, or name each as in {path}.{first}{as_list}."
            raise


@lru_cache(1024)
def _dice_in(text: str, units: frozenset[tuple[str, Unit]]) -> Dice:
    """Kept between loads, as a draft's catalogue is read again after every edit."""
    return parse_dice(text, dict(units))


def _has_origin(data: dict[Any, Any]) -> bool:
    return "from" in data or "From" in data or "FROM" in data


def _check_depth(within: tuple[Entry | None, ...], path: str) -> None:
    if len(within) > limits.NESTING:
        raise HousebookError("limit", f"{shorten(path)} is nested over {limits.NESTING} deep.", path=path)


def _with_known_keys(data: dict[Any, Any], shape: RecordType, path: str) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for written, value in data.items():
        key = (
            "from" if written in ("from", "From", "FROM") else known_key(written, shape.fields, "field", path)
        )
        if key in known:
            raise given_twice(f"{path}.{key}")
        known[key] = value
    return known
