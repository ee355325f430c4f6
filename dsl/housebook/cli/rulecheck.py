"""`rulecheck`: find the mistakes in packs."""

import sys

import click

from housebook.cli.output import reporting_errors, say, say_diagnostic, say_json
from housebook.packs.finding import find_pack
from housebook.review import review


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.version_option(package_name="housebook")
def rulecheck(packs: tuple[str, ...], output_format: str, strict: bool) -> None:
    """Check packs and run their examples. A PACK is a folder, a file in one, or a name.

    \b
    Example:
      rulecheck my-table
    """
    with reporting_errors():
        reviews = [review(folder) for folder in dict.fromkeys(map(find_pack, packs or ["."]))]
    found = [each for one in reviews for each in one.diagnostics]
    if output_format == "json":
        say_json([each.to_json() for each in found])
    else:
        for each in found:
            say_diagnostic(each)
        examples = sum(len(one.rules.examples) for one in reviews if one.rules)
        say(f"{len(found)} problems, {examples} examples run.")
    sys.exit(any(strict or each.severity == "error" for each in found))
