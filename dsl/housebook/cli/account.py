"""A record as a readable account: what happened, then why."""

from typing import Any

from housebook.cli.output import say, show, styled
from housebook.model.paths import split_place
from housebook.model.rules import Action
from housebook.model.values import spell

_SIGNS = {
    "set": "=",
    "add": "+",
    "subtract": "-",
    "multiply": "x",
    "divide": "/",
    "at_least": ">=",
    "at_most": "<=",
}


def say_account(record: dict[str, Any], action: Action | None = None) -> None:
    """`action` picks out the results and describes the facts; a journalled record may outlive it."""
    results = [name for name in record["facts"] if action and split_place(name)[0] in action.results]
    if action:
        results.sort(key=lambda name: (split_place(name)[1] or 0, action.results.index(split_place(name)[0])))
    show(
        styled(record["action"], bold=True),
        styled(f"  ({record['rules']['packs'][-1]}, seed {record['seed']})", dim=True),
    )
    _section("Result", [(name, spell(record["facts"][name])) for name in results])
    _section(
        "Changes",
        [(each["path"], f"{spell(each['before'])} -> {spell(each['after'])}") for each in record["changes"]],
    )
    _section("Messages", [("", each["text"] + _aside(each)) for each in record["messages"]])
    _section("Follow-ups", [(each["action"], each["label"] + _aside(each)) for each in record["follow_ups"]])
    _section("Dice", [(each["name"], _throw(each)) for each in record["rolls"]])
    _steps(record, action)


def _aside(effect: dict[str, Any]) -> str:
    return "  (GM only)" if effect["to"] == "gm" else ""


def _throw(roll: dict[str, Any]) -> str:
    faces = roll["faces"]
    how = ", given" if faces is None else f": {' '.join(map(str, faces))}" if len(faces) > 1 else ""
    return f"{roll['total']}  ({roll['dice']}{how})"


def _section(title: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        say(f"\n{title}", bold=True)
    width = max((len(name) for name, _ in rows), default=0)
    for name, value in rows:
        say(f"  {name:<{width}}  {value}" if width else f"  {value}")


def _steps(record: dict[str, Any], action: Action | None) -> None:
    """Each value that a rule touched, and each number with a description, in the order worked out."""
    by_name: dict[str, list[dict[str, Any]]] = {name: [] for name in record["facts"]}
    for step in record["trace"]:
        if step["fact"]:
            by_name.setdefault(step["fact"], []).append(step)
    after = {each["path"]: each["after"] for each in record["changes"]}
    shown = {name: steps for name, steps in by_name.items() if steps or _is_notable(name, record, action)}
    if shown:
        say("\nSteps", bold=True)
    for name, steps in shown.items():
        node = action.nodes.get(split_place(name)[0]) if action else None
        value = spell(record["facts"].get(name, after.get(name, "unchanged")))
        show(
            styled(f"  {name} = {value}"),
            styled(
                f"  {node.description}" if node and node.kind == "fact" and node.description else "", dim=True
            ),
        )
        if (
            node
            and node.kind == "fact"
            and node.default
            and node.default.operands
            and _starts_from_default(steps)
        ):
            say(f"      from {node.default.span.text}", dim=True)
        for step in steps:
            _step(step)


def _starts_from_default(steps: list[dict[str, Any]]) -> bool:
    return all(step["effect"] != "set" for step in steps)


def _is_notable(name: str, record: dict[str, Any], action: Action | None) -> bool:
    node = action.nodes.get(split_place(name)[0]) if action else None
    value = record["facts"][name]
    return node is not None and not node.private and bool(value) and not isinstance(value, dict)


def _step(step: dict[str, Any]) -> None:
    overrode = f", overriding {', '.join(step['overrode'])}" if step["overrode"] else ""
    show(
        styled(f"      {_SIGNS[step['effect']]} {spell(step['value'])}  ", fg="cyan"),
        styled(f"{step['text']} " if step["text"] else ""),
        styled(f"[{step['rule']}{overrode}, {step['file']}:{step['line']}]", dim=True),
    )
