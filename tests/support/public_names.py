"""The names that house packs, requests and programs may rely on."""

import click

from housebook.cli.main import main
from housebook.cli.rulecheck import rulecheck
from housebook.ruleset import load, programs_of


def public_names(subject):
    """Those of a shipped pack, or of `commands`."""
    if subject == "commands":
        return sorted([*_of_command("housebook", main), *_of_command("rulecheck", rulecheck)])
    return sorted(set(_of_pack(programs_of(load(subject)).rules)))


def _of_command(path, command):
    yield path
    yield from (
        f"{path} {flag}" for each in command.params if isinstance(each, click.Option) for flag in each.opts
    )
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from _of_command(f"{path} {name}", command.get_command(None, name))


def _of_pack(rules):
    schema = rules.schema
    yield from (f"option {key}" for key in schema.options)
    yield from (f"choice {key}.{word}" for key, each in schema.choices.items() for word in each.words)
    yield from (f"field {key}.{field}" for key, each in schema.records.items() for field in each.fields)
    yield from (f"{each.kind} {key}" for key, each in rules.callees.items() if not each.private)
    yield from (f"entry {entry.type} {entry.name}" for entry in schema.entries())
    for name, action in rules.actions.items():
        yield from (f"rule {key}" for key in action.rules)
        for key, node in action.nodes.items():
            if not node.private and node.kind != "field":
                yield f"{node.kind} {name}.{key}"
