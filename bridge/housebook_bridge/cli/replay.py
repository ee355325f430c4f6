"""`housebook replay`: which past actions today's rules would end differently."""

from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import click

from housebook import HousebookError
from housebook.cli.output import say, say_json, show, styled
from housebook.service.packs import RuleSet, load
from housebook.service.replaying import rerun
from housebook.service.wording import spell
from housebook_bridge.cli.common import data_option, heading, title
from housebook_bridge.data_folder import journal_in
from housebook_bridge.journal import Entry, Journal

Json = dict[str, Any]


@click.command()
@click.option("--rules", metavar="PACK", help="The pack to try; the one each was played under if left out.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N records.")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print a line for each record.")
def replay(rules: str | None, last: int | None, data: Path, as_json: bool) -> None:
    """Rerun the journal under today's rules, and show what would change.

    Each action starts from its own inputs and its own dice. The journal is only read.

    \b
    Example:
      housebook replay --last 50 --rules my-table
    """
    chosen = load(rules) if rules else None
    rules_for = cache(_load)
    same: Counter[bool] = Counter()
    damage: list[HousebookError] = []
    with closing(Journal.to_read(journal_in(data))) as journal:
        for entry in journal.oldest_first(last, on_damage=damage.append):
            kept, rule_set = entry.to_json(), chosen or rules_for(entry.pack)
            outcome = rerun(rule_set, kept["request"], kept["record"])
            same[outcome["same"]] += 1
            if as_json:
                say_json({"id": entry.id, "time": entry.time, "key": entry.key, **outcome})
            elif not outcome["same"]:
                _say_outcome(entry, kept["record"], outcome)
    if not as_json:
        say(f"{same[False]} of {same.total()} would now end differently.", bold=True)
    if damage:
        raise damage[0]


def _load(pack: str) -> RuleSet:
    try:
        return load(pack)
    except HousebookError as error:
        if error.code != "unknown-pack":
            raise
        message = f"Some records were played under {pack}, which is no longer there."
        advice = "Name the pack to try with --rules, or leave older records out with --last."
        raise HousebookError(error.code, message, suggestion=advice) from None


def _say_outcome(entry: Entry, then: Json, outcome: Json) -> None:
    show(styled(heading(entry), dim=True), styled(f"  {title(then)}", bold=True))
    if error := outcome.get("error"):
        say(f"    would now {'be refused' if error['code'] == 'refused' else 'fail'}: {error['message']}")
    for each in outcome.get("differences", ()):
        if each["kind"] in ("result", "field"):
            say(f"    {each['name']}: then {spell(each['then'])}, now {spell(each['now'])}")
        else:
            _say_effects("no longer", each["then"], each["now"])
            _say_effects("now", each["now"], each["then"])
    say()


def _say_effects(when: str, effects: list[Json], others: list[Json]) -> None:
    for effect in effects:
        if effects.count(effect) > others.count(effect):
            what = f'says "{effect["text"]}"' if "text" in effect else f'offers "{effect["label"]}"'
            say(f"    {when} {what}")
