"""The `housebook` command. Each subcommand is imported only when it is run."""

from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from housebook.cli.output import reporting_errors

_PACKAGES = {
    "start": "housebook_bridge.cli",
    **dict.fromkeys(
        (
            "new",
            "rulecheck",
            "resolve",
            "odds",
            "compare",
            "fight",
            "explain",
            "catalog",
            "import",
            "book",
            "format",
        ),
        "housebook.cli",
    ),
    **dict.fromkeys(("impact", "serve", "history", "replay", "foundry"), "housebook_bridge.cli"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_PACKAGES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _PACKAGES:
            return None
        name = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(import_module(f"{_PACKAGES[cmd_name]}.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args or ctx.resilient_parsing else ["start"])

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_errors(as_json="--json" in ctx.args):
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="housebook")
def main() -> None:
    """House rules for tabletop games, with the reason for every number.

    With no command, it opens the workbench in your browser.

    \b
    Example:
      housebook new my-table --extends rifts-sdc
      rulecheck my-table
      housebook serve my-table
    """
