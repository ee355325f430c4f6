"""What a pack changes, for a terminal."""

import json
import re
import shlex
from typing import Any

from housebook.cli.output import say, show, styled
from housebook.cli.wrapping import plain, say_wrapped
from housebook.service.impact import Finding, Impact, RuleUse, settings_in
from housebook.service.wording import spell
from housebook.words import listing, shorten

_MOST_MOVES = 3
_OFTEN = 0.2
_BARE = re.compile(r"[\w.=+:/@-]+")
_SAFE_IN_QUOTES = re.compile(r'[^"$`\\!%]*')
_FAILURES = {"gained": "Fails", "changes": "Fails in another way", "lost": "No longer fails"}
_VERBS = {"refusal": "refuses", "messages": "says", "follow_ups": "offers"}


def say_impact(impact: Impact, pack: str) -> None:
    """`pack` is what the commands to paste call it."""
    title = (
        f"{impact.pack} against {impact.against}"
        if impact.against
        else f"{impact.pack}, which extends nothing"
    )
    counts = f"{impact.trials.total():,} trials of {impact.requests:,} requests, seed {impact.seed}"
    show(styled(title, bold=True), styled(f"  ({counts})", dim=True))
    commands = _Commands(pack)
    for each in impact.findings:
        if each.kind == "error":
            _say_failure(each, impact.trials[each.action], commands)
    changes = [each for each in impact.findings if each.kind != "error"]
    for action in dict.fromkeys(each.action for each in changes):
        trials = impact.trials[action]
        say()
        show(styled(action, bold=True), styled(f"  ({trials:,} trials)", dim=True))
        _say_rows([row for each in changes if each.action == action for row in _rows(each, trials, commands)])
    if not impact.trials:
        say("\nNothing could be tried. Add an example that gives all the inputs of an action.")
    elif not impact.findings:
        say("\nNo difference in any trial." if impact.against else "\nNothing failed in any trial.")
        if impact.against and not all(each.applied or each.supplied for each in impact.rules):
            say("That says nothing of a rule that never applied.")
    for action, results in impact.only.items():
        new = f"{listing(results, 'and')} in {action}" if results else f"the action {action}"
        say(f"\nOnly {impact.pack} has {new}: see `housebook odds` for its odds.")
    if impact.rules:
        say("\nYour rules", bold=True)
        for use in sorted(impact.rules, key=lambda each: (bool(each.applied), each.rule)):
            _say_use(use, commands)
    commands.say()


def _share(count: int, trials: int) -> str:
    if count in (0, trials):
        return f"{count // max(trials, 1):.0%}"
    return f"{min(max(count / trials, 0.001), 0.999):.1%}"


def _say_failure(finding: Finding, trials: int, commands: "_Commands") -> None:
    case = finding.simplest
    error = case.then if finding.direction == "lost" else case.now
    often = f"{_share(finding.count, trials)} of the trials of {finding.action}"
    mark = commands.mark(case.request)
    if chance := finding.chance:
        rate = (
            f"about 1 time in {round(1 / chance)}" if chance < _OFTEN else f"{float(chance):.0%} of the time"
        )
        mark = f"Case {mark} fails {rate}."
    say()
    show(
        styled(_FAILURES[finding.direction], bold=True, fg=None if finding.direction == "lost" else "red"),
        styled(f" in {often}. {mark}"),
    )
    say(f"  {error['message']}")
    if finding.direction != "lost" and "suggestion" in error:
        say(f"  help: {error['suggestion']}")


def _rows(finding: Finding, trials: int, commands: "_Commands") -> list[list[str]]:
    case = finding.simplest
    start = [_share(finding.count, trials), commands.mark(case.request)]
    if verb := _VERBS.get(finding.kind):
        if finding.direction == "changes":
            text = f'{verb} "{shorten(case.now)}"' + (
                f', not "{shorten(case.then)}"' if case.then != case.now else " differently"
            )
        else:
            text = (
                f'now {verb} "{shorten(case.now)}"'
                if case.then is None
                else f'no longer {verb} "{shorten(case.then)}"'
            )
        return [[start[0], f"{text} ({finding.name})", start[1]]]
    if finding.by:
        least, most = finding.by
        text, widest = f"{finding.direction} by {least}", finding.widest
        if most > least:
            text += f" to {most}"
        if most > least and finding.kind == "result":
            start[1] += f", as far as {widest.then} -> {widest.now} {commands.mark(widest.request)}"
    else:
        moves = [f"{shorten(then)} -> {shorten(now)}" for (then, now), _ in finding.moves.most_common()]
        text = ", ".join(
            moves[:_MOST_MOVES] + [f"and {len(moves) - _MOST_MOVES} more"] * (len(moves) > _MOST_MOVES)
        )
    return [[start[0], finding.name, text, start[1]]]


def _say_rows(rows: list[list[str]]) -> None:
    width = max((len(row[1]) for row in rows if len(row) == 4), default=0)
    for share, *middle, case in rows:
        text = f"{middle[0]:{width}}  {middle[1]}" if len(middle) == 2 else middle[0]
        say(f"  {share:>5}  {text} {case}")


def _say_use(use: RuleUse, commands: "_Commands") -> None:
    if use.applied:
        say(f"  {use.rule} applied in {_share(use.applied, use.trials)} of trials.")
    elif not use.trials:
        say(f"  {use.rule} was never tried. Give it an example with all its action's inputs.", fg="yellow")
    elif obstacle := use.obstacle():
        why = f"`{obstacle[0]}` failed in {_share(obstacle[1], use.trials)} of trials"
        say(f"  {use.rule} never applied: {why}.", fg="yellow")
        if not use.supplied:
            say("    Write an example in which it should, and that will be tried too.")
    else:
        why = f"its condition held in {_share(use.held, use.trials)} of trials, but it had nothing to change"
        say(f"  {use.rule} never applied: {why}.", fg="yellow")
        say(f"    To see why, add `--why {use.rule}` to `housebook resolve`.")
    for path, count in use.mostly_unset():
        say(
            f"    It is off wherever {path} is not given: {_share(count, use.trials)} of trials.",
            fg="yellow",
        )
    for note in use.notes:
        mark = f" {commands.mark(note.request)}" if note.request else ""
        say_wrapped("    ", plain(note.text + mark), hang=2)


class _Commands:
    """The cases that the report points to, numbered as it meets them."""

    def __init__(self, pack: str) -> None:
        self._pack, self._numbers = pack, dict[str, int]()

    def mark(self, request: dict[str, Any]) -> str:
        return f"[{self._numbers.setdefault(command_for(request, self._pack), len(self._numbers) + 1)}]"

    def say(self) -> None:
        if self._numbers:
            say("\nCases to paste", bold=True)
        for command, number in self._numbers.items():
            show(styled(f"  [{number}] ", dim=True), styled(command))


def command_for(request: dict[str, Any], pack: str) -> str:
    settings = [*settings_in(request["inputs"]), *settings_in(request.get("options") or {}, "options")]
    settings = [(path, value) for path, value in settings if path != "options"]
    start = f"housebook resolve --rules {_quoted(pack)}"
    if any(isinstance(value, dict | list) or value in ("null", "~") for _, value in settings):
        return f"echo {shlex.quote(json.dumps(request))} | {start} -"
    words = [
        f"{_quoted(path)}={'null' if value is None else _quoted(spell(value))}" for path, value in settings
    ]
    return " ".join([start, "--action", _quoted(request["action"]), *words, "--seed", str(request["seed"])])


def _quoted(text: str) -> str:
    """Double quotes where they will do, since Windows knows no others."""
    if _BARE.fullmatch(text):
        return text
    return f'"{text}"' if _SAFE_IN_QUOTES.fullmatch(text) else shlex.quote(text)
