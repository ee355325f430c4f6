"""A pack's options as a form: what can be set, and a manifest's text with one of them set."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml
from msgspec.structs import replace

from housebook.errors import HousebookError
from housebook.packs.yaml_reading import read_document
from housebook.packs.yaml_tidying import tidied
from housebook.ruleset import RuleSet, packs_of
from housebook.service.describe import describe
from housebook.source import SourceFile
from housebook.words import fold_name


def options_of(rules: RuleSet) -> dict[str, Any]:
    """The `options`, with the defaults that the manifest overrules, and the values that it has `set`."""
    *lower, top = packs_of(rules)
    slots, own = describe(rules)["options"], set(map(fold_name, top.options))
    values = {each["name"]: each["default"] for each in slots if each["name"] in own}
    if own:
        with suppress(HousebookError):  # Two packs beneath may disagree, so that there is no default.
            slots = describe(RuleSet([*lower, replace(top, options={})]))["options"]
    return {"options": slots, "set": values}


def with_option(manifest: str, name: str, value: object) -> str:
    """The value `...` takes the setting out. The other lines stay as they are, comments and all."""
    source = tidied(SourceFile(manifest, "pack.yaml"), 2)
    data = read_document(source)
    with suppress(yaml.YAMLError, HousebookError):
        text = _edited(source.text.rstrip("\n") + "\n", name, value)
        if isinstance(data, dict) and _others(read_document(SourceFile(text, "")), name) == _others(
            data, name
        ):
            return text
    message = "The manifest is laid out in a way that the form cannot change."
    raise HousebookError("bad-manifest", message, suggestion="Set the option in pack.yaml itself.")


def _edited(text: str, name: str, value: object) -> str:
    entry = "" if value is ... else f"{_in_yaml(name)}: {_in_yaml(value)}"
    key, options = _entry(yaml.compose(text, yaml.BaseLoader), "options")
    if key is None:
        return f"{text}options:\n  {entry}\n" if entry else text
    old_key, old = _entry(options, name)
    if old_key and entry:
        return text[: old_key.start_mark.index] + entry + text[old.end_mark.index :]
    entries = options.value if isinstance(options, yaml.MappingNode) else []
    others = [text[x.start_mark.index : y.end_mark.index] for x, y in entries if x is not old_key]
    if not (others or entry):
        return _without_lines(text, key, options if options.flow_style else old or options)
    if not entries or options.flow_style:
        lines = "".join(f"\n  {each}" for each in [*others, entry] if each)
        return f"{text[: key.end_mark.index]}:{lines}{text[options.end_mark.index :]}"
    if old_key:
        return _without_lines(text, old_key, old)
    end = text.index("\n", entries[-1][1].end_mark.index - 1) + 1
    return text[:end] + f"{' ' * entries[0][0].start_mark.column}{entry}\n" * bool(entry) + text[end:]


def _entry(node: Any, name: str) -> tuple[Any, Any]:
    entries = node.value if isinstance(node, yaml.MappingNode) else []
    return next((each for each in entries if fold_name(str(each[0].value)) == fold_name(name)), (None, None))


def _without_lines(text: str, first: Any, last: Any) -> str:
    """Those from one node to another, but for the comments between them."""
    start, end = (
        text.rfind("\n", 0, first.start_mark.index) + 1,
        text.index("\n", last.end_mark.index - 1) + 1,
    )
    return text[:start] + "".join(re.findall(r"(?m)^ *#.*\n", text[start:end])) + text[end:]


def _others(data: Any, name: str) -> dict[tuple[str, str], Any]:
    """All that a manifest says, but for one option."""
    top = {fold_name(key): each for key, each in data.items()}
    options = top.pop("options", None)
    said = {("options", fold_name(key)): x for key, x in options.items()} if isinstance(options, dict) else {}
    said.pop(("options", fold_name(name)), None)
    return {**{("", key): each for key, each in top.items()}, **said}


def _in_yaml(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_plain = isinstance(value, str) and re.fullmatch(r"\w[\w.+/-]*", value)
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
