"""The shapes of a rule set's data: choices, records, options and catalogue entries."""

from typing import Any

from msgspec import Struct, field

from housebook.dice.value import Unit
from housebook.model.expressions import Expression
from housebook.model.measures import Measure
from housebook.model.types import Type
from housebook.source import Span


class Named(Struct, eq=False, kw_only=True):
    key: str
    """Its name, or `pack:name` where a later pack has taken the name."""
    pack: str
    span: Span
    description: str = ""
    source: str | None = None
    marks: frozenset[str] = frozenset()


class ChoiceList(Named, eq=False, kw_only=True):
    words: list[str]
    ordered: bool = False


class Field(Named, eq=False, kw_only=True):
    type: Type
    rounding: str | None = None
    shown: Expression | None = None
    """Reads the record's other fields by their keys, and options."""
    is_timed: bool = False
    """Whether any rule sets it for a time."""
    other_names: tuple[str, ...] = ()
    """What a spreadsheet's column for it may be headed."""


class RecordType(Named, eq=False, kw_only=True):
    fields: dict[str, Field] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    """A field that is not in here is required."""
    each: str | None = None
    """For the type of a field `for each`, the list of choices that its fields are named after."""


class Option(Named, eq=False, kw_only=True):
    type: Type
    default: Any = None
    value: Any = None
    """The default, unless a manifest sets the option."""


class Entry(Struct, eq=False, kw_only=True):
    name: str
    type: str
    pack: str
    span: Span
    aliases: tuple[str, ...] = ()
    note: str | None = None
    source: str | None = None
    written: dict[str, Any]
    """Its fields as its file gives them."""
    file_defaults: dict[str, Any]
    amends: "Entry | None" = None


class Schema(Struct, eq=False):
    choices: dict[str, ChoiceList] = field(default_factory=dict)
    records: dict[str, RecordType] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    """Those for dice, by `fold_title` of each spelling."""
    measures: dict[str, Measure] = field(default_factory=dict)
    """Every unit as numbers take it, by its name."""
    options: dict[str, Option] = field(default_factory=dict)
    catalog: dict[str, dict[str, Entry]] = field(default_factory=dict)
    """By record type, then by `fold_title` of each name and alias."""

    def option_values(self) -> dict[str, Any]:
        """Each by the key that expressions read."""
        return {f"${key}": each.value for key, each in self.options.items()}

    def entries(self) -> list[Entry]:
        return list(dict.fromkeys(entry for by_name in self.catalog.values() for entry in by_name.values()))
