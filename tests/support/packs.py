"""Small packs written on the spot."""

import pytest

import housebook


def write_pack(parent, name, rules="", extends=(), manifest="", **catalogs):
    folder = parent / name
    folder.mkdir(parents=True, exist_ok=True)
    heading = f"name: {name}\nextends: [{', '.join(extends)}]\n"
    (folder / "pack.yaml").write_text(heading + manifest, encoding="utf-8")
    (folder / "main.rules").write_text(rules, encoding="utf-8")
    for stem, text in catalogs.items():
        (folder / "catalog").mkdir(exist_ok=True)
        (folder / "catalog" / f"{stem}.yaml").write_text(text, encoding="utf-8")
    return folder


def load_layers(parent, *layers):
    """Load rule texts as packs p0, p1, ..., each extending the one before."""
    for index, rules in enumerate(layers):
        folder = write_pack(parent, f"p{index}", rules, [f"p{index - 1}"] if index else [])
    return housebook.load(folder)


def failure(call, *arguments, **keywords):
    with pytest.raises(housebook.HousebookError) as caught:
        call(*arguments, **keywords)
    return caught.value


def changes_of(record):
    return {change["path"]: change["after"] for change in record["changes"]}


def totals_of(record):
    return {roll["name"]: roll["total"] for roll in record["rolls"]}
