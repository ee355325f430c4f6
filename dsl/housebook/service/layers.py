"""The rule sets that lie beneath a pack."""

from collections.abc import Iterator

from msgspec.structs import replace

from housebook.model.rules import Example
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.syntax import tree
from housebook.words import listing

_ADDITIONS = {
    tree.Section,
    tree.Rule,
    tree.Example,
    tree.Fact,
    tree.Roll,
    tree.Input,
    tree.Option,
    tree.Field,
}


def rules_beneath(rules: RuleSet) -> RuleSet | None:
    """The game as it would be without the pack. None if it extends nothing."""
    *lower, top = packs_of(rules)
    if not lower:
        return None
    if all(map(lower[-1].sees, lower)):
        return RuleSet(lower)
    parents = [each.name for each in lower if not any(each.name in other.beneath for other in lower)]
    bare = replace(top, name=listing(parents, "and"), options={}, sources=[], rule_files=[], catalog_files=[])
    return RuleSet([*lower, bare])


def only_adds(rules: RuleSet, other: RuleSet) -> bool:
    """Whether the pack lies on the other rules, and changes nothing unless one of its own applies,
    or an option that it sets is read."""
    *lower, top = packs_of(rules)
    return (
        lower == packs_of(other)[: len(lower)]
        and not any(each.sources for each in packs_of(other)[len(lower) :])
        and not top.catalog_files
        and all(_is_addition(each) for file in top.rule_files for each in file.declarations)
    )


def options_changed(rules: RuleSet, other: RuleSet) -> set[str]:
    """Each by the key that expressions read."""
    ours, theirs = (programs_of(each).rules.schema.option_values() for each in (rules, other))
    return {key for key in ours.keys() & theirs.keys() if ours[key] != theirs[key]}


def _is_addition(declaration: tree.Declaration) -> bool:
    if isinstance(declaration, tree.Record):
        return not declaration.replaces and all(map(_is_addition, declaration.fields))
    return type(declaration) in _ADDITIONS and not declaration.replaces


def every_example(rules: RuleSet, loaded: RuleSet | None = None) -> Iterator[Example]:
    """Those of the pack, then of each beneath it. Only a pack that is on top has its examples checked."""
    yield from programs_of(rules).rules.examples
    packs = packs_of(rules)
    for pack in packs[-2::-1]:
        is_loaded = loaded is not None and packs_of(loaded)[-1] is pack
        layer = loaded if loaded and is_loaded else RuleSet(list(filter(pack.sees, packs)))
        yield from programs_of(layer).rules.examples
