"""How one version of a pack differs from the one before it."""

from housebook.packs.reading import digest_of
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.source import SourceFile


def edited_packs(before: RuleSet, now: RuleSet) -> list[str]:
    digests = {pack.name: digest_of([pack]) for pack in packs_of(before)}
    return [pack.name for pack in packs_of(now) if digests.get(pack.name) != digest_of([pack])]


def lost_files(before: RuleSet, now: RuleSet) -> list[str]:
    """Those that are now missing or blank. One that was only renamed is not lost."""
    kept = _files_of(now)
    paths, texts = {file.path for file in kept}, {file.text for file in kept}
    return [file.label for file in _files_of(before) if file.path not in paths and file.text not in texts]


def rules_only_in(rules: RuleSet, other: RuleSet) -> list[str]:
    return sorted(_rule_names(rules) - _rule_names(other))


def _files_of(rules: RuleSet) -> list[SourceFile]:
    return [file for pack in packs_of(rules) for file in pack.sources if file.text.strip()]


def _rule_names(rules: RuleSet) -> set[str]:
    return {key for action in programs_of(rules).rules.actions.values() for key in action.rules}
