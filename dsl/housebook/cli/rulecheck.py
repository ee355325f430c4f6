"""`rulecheck`: find the mistakes in packs."""

import atexit
import gc
import sys
import time
from contextlib import suppress
from pathlib import Path

import click

from housebook.cli.output import reporting_errors, say, say_diagnostic, say_json
from housebook.diagnostics import Diagnostic
from housebook.limits import collecting_later
from housebook.service.checking import Review, explained, review
from housebook.service.packs import POLL_SECONDS, Watcher, find_pack
from housebook.words import listing


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--coverage", is_flag=True, help="Warn of each rule that no example makes apply.")
@click.option("--watch", is_flag=True, help="Check again after each save, until Ctrl+C.")
@click.option("--explain", "code", metavar="CODE", help="Explain one code, such as table-gap.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="JSON is a list of the problems.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.version_option(package_name="housebook")
def rulecheck(
    packs: tuple[str, ...],
    strict: bool,
    coverage: bool,
    watch: bool,
    code: str | None,
    output_format: str,
    as_json: bool,
) -> None:
    """Check packs and run their examples.

    A PACK is a folder, a file in one, or a name; the default is this folder. The exit status is 1 if
    there are errors.

    \b
    Example:
      rulecheck my-table --watch
    """
    as_json = as_json or output_format == "json"
    with reporting_errors(as_json):
        if code is not None:
            say_json(explained(code).to_json()) if as_json else say(explained(code).in_words())
            return
        folders = list(dict.fromkeys(map(find_pack, packs or ["."])))
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(folders, coverage, as_json)
            return
        atexit.register(gc.freeze)  # Python would search all that is left, only to exit.
        found = _problems(_check(folders, coverage, as_json))
    sys.exit(int(any(strict or each.severity == "error" for each in found)))


def _watch(folders: list[Path], coverage: bool, as_json: bool) -> None:
    watcher = Watcher(*folders)
    while True:
        for one in _check(folders, coverage, as_json):
            watcher.follow((pack.folder for pack in one.packs), one.diagnostics)
        gc.collect()
        say("Watching for changes. Ctrl+C stops.", err=True, dim=True)
        while not watcher.has_seen_save():
            time.sleep(POLL_SECONDS)
        say(f"\n--- {time.strftime('%X')} ---\n", err=True, dim=True)


def _check(folders: list[Path], coverage: bool, as_json: bool) -> list[Review]:
    with collecting_later():
        reviews = [review(folder, coverage) for folder in folders]
        gc.freeze()  # Freezing and thawing makes it all old, which spares it the next search.
        gc.unfreeze()
    found = _problems(reviews)
    if as_json:
        say_json([each.to_json() for each in found])
        return reviews
    for each in found:
        say_diagnostic(each)
    for folder, one in zip(folders, reviews, strict=True):
        say(_summary(folder, one, coverage), bold=True, fg=None if one.diagnostics else "green")
    if found:
        say(f"To learn more about a code: rulecheck --explain {found[0].code}")
    return reviews


def _problems(reviews: list[Review]) -> list[Diagnostic]:
    """An error in a pack beneath several of those checked counts once."""
    found = (each for one in reviews for each in one.diagnostics)
    return list({(x.span.file.path, x.span.start, x.message): x for x in found}.values())


def _summary(folder: Path, one: Review, coverage: bool) -> str:
    severities = [each.severity for each in one.diagnostics]
    counts = [_count(severities.count(each), each) for each in ("error", "warning") if each in severities]
    start = (
        f"{one.packs[-1].name if one.packs else folder.name}: {listing(counts or ['no problems'], 'and')}."
    )
    if one.rules is None:
        return f"{start} Examples run once the pack loads."
    total = len(one.rules.examples)
    examples = f"{one.examples_passed} of {_count(total, 'example')} passed" if total else "no examples"
    rules = _count(one.own_rules, "rule")
    return f"{start} {f'{one.covered_rules} of {rules} covered' if coverage else rules}, {examples}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
