"""Declared units: those that may follow dice, and those that numbers are measured in."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from housebook.check.context import Context
from housebook.check.namespace import Declared, report_duplicate
from housebook.dice.value import Unit
from housebook.model.measures import Measure, fold_unit
from housebook.model.schema import ChoiceList
from housebook.model.types import Type
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import fold_title

_Written = list[tuple[Pack, tree.Unit]]


def declare_units(context: Context) -> None:
    written = list(context.declared(tree.Unit))
    for _, unit in written:
        context.uses.declare_parts(("choice", "unit"), [unit.name])
    for_dice = [(pack, unit) for pack, unit in written if unit.is_for_dice]
    for folded, unit in _by_spelling(context, for_dice, fold_title).items():
        context.schema.units[folded] = Unit(unit.name.text, unit.spellings[0].text)
    top, words = context.packs[-1], sorted({unit.name.text for _, unit in for_dice})
    context.schema.choices["unit"] = ChoiceList(key="unit", pack=top.name, span=top.span, words=words)
    _declare_measures(context, written)


def with_unit(context: Context, stated: Type, declared: Declared[tree.Value]) -> Type:
    """A replacement keeps the unit, as long as it is a number too."""
    unit = next((each.measured for _, each in reversed(declared.versions) if each.measured), None)
    if unit and stated.is_numeric:
        if unit.text in context.schema.measures:
            context.uses.add_part(("choice", "unit"), unit)
            return replace(stated, unit=unit.text)
        context.unknown("name", unit, context.schema.measures, f"There is no unit called `{unit.text}`.")
    elif unit and unit is declared.declaration.measured and stated.kind != "unknown":
        message = f"`{declared.name}` is {stated}, and only numbers are measured."
        context.problems.error("wrong-type", message, unit.span, "Remove the `measured in` line.")
    return stated


def _by_spelling(context: Context, written: _Written, fold: Callable[[str], str]) -> dict[str, tree.Unit]:
    spelt: dict[str, tuple[Pack, tree.Unit, tree.Name]] = {}
    for pack, unit in written:
        for spelling in unit.spellings:
            other = spelt.get(folded := fold(spelling.text))
            if other and other[1].name.text != unit.name.text and other[0].name not in pack.beneath:
                report_duplicate(context.problems, spelling, other[2])
            spelt[folded] = (pack, unit, spelling)
    return {folded: unit for folded, (_, unit, _) in spelt.items()}


def _declare_measures(context: Context, written: _Written) -> None:
    bases = [unit.name.text for _, unit in written if unit.measures]
    sizes = {unit.name.text: (unit.name.text, Fraction(1)) for _, unit in written}
    for _, unit in written:
        if unit.worth and (base := unit.worth.unit).text in bases:
            context.uses.add_part(("choice", "unit"), base)
            sizes[unit.name.text] = (base.text, unit.worth.amount)
        elif unit.worth:
            message = f"There is no unit called `{base.text}` that says what it `measures`."
            context.unknown("name", base, bases, message)
    families: dict[str, _Written] = {}
    for pack, unit in written:
        families.setdefault(sizes[unit.name.text][0], []).append((pack, unit))
    for family in families.values():
        spelt = _by_spelling(context, family, fold_unit)
        usual = {unit.name.text: unit.spellings[0].text for _, unit in reversed(family)}
        context.count_checked(family[0][1].name.span, len(usual) * len(spelt))
        for name, spelling in usual.items():
            worth = {folded: sizes[unit.name.text][1] / sizes[name][1] for folded, unit in spelt.items()}
            context.schema.measures[name] = Measure(spelling, worth, tuple(reversed(usual.values())))
