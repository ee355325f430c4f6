"""A fight's chances as a table, and one fight as a story."""

from typing import Any

from housebook.cli.output import say
from housebook.cli.wrapping import bold, dim, fields_of, plain, say_wrapped
from housebook.service.wording import change_in_words, spell

Json = dict[str, Any]
_USUAL_SHARE = 0.9


def say_chances(found: Json, pack: str) -> None:
    columns = [
        (pack, found),
        *([(found["against"]["rules"], found["against"])] if "against" in found else []),
    ]
    fights = f"{found['trials']:,} fight{'s' * (found['trials'] > 1)}"
    say_wrapped("", bold(fights), dim(f"({pack}, seed {found['seed']})"))
    wins = [(side, [each["wins"][side] for _, each in columns]) for side in found["wins"]]
    draws = [each["draws"] for _, each in columns]
    names = [name for side in found["sides"].values() for name in side]
    standing = [
        (name, [list(each["standing"].values())[at] for _, each in columns]) for at, name in enumerate(names)
    ]
    means = [each["rounds"]["mean"] for _, each in columns]
    sections = {
        "Wins": [_shares(*row) for row in [*wins, *([("Draw", draws)] if any(draws) else [])]],
        "Rounds": [
            ["On average", *(f"{each:.1f}" for each in means), *_change(means, 1)],
            ["9 times in 10", *(_usual_length(each["rounds"]["chances"]) for _, each in columns)],
        ],
        "Left standing": [_shares(*row) for row in standing],
    }
    _say_table(sections, [*(name for name, _ in columns), "change"] if len(columns) > 1 else [])
    say()
    say_wrapped("", dim(f"Each chance is within {found['margin'] * 100:.1f} points, 19 times in 20."))
    for name, each in columns:
        for note in each["notes"]:
            say_wrapped("", plain(f"Under {name}: {note}" if len(columns) > 1 else note), hang=2)


def _shares(name: str, shares: list[float]) -> list[str]:
    return [name, *map(_percent, shares), *_change(shares, 100)]


def _percent(share: float) -> str:
    """What happened at all is never shown as 0%, nor what failed at all as 100%."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"


def _change(values: list[float], scale: int) -> list[str]:
    return [f"{(values[0] - values[1]) * scale:+z.1f}"] if len(values) > 1 else []


def _usual_length(chances: dict[str, float]) -> str:
    tail, so_far, inside = (1 - _USUAL_SHARE) / 2, 0.0, []
    for length, chance in chances.items():
        if so_far < 1 - tail and (so_far := so_far + chance) > tail:
            inside.append(length)
    return " to ".join(dict.fromkeys((inside[0], inside[-1])))


def _say_table(sections: dict[str, list[list[str]]], headings: list[str]) -> None:
    rows = [row for each in sections.values() for row in each]
    first = max(len(each) for each in (*sections, *(f"  {row[0]}" for row in rows)))
    width = max(len(cell) for cell in (*headings, *(cell for row in rows for cell in row[1:])))

    def line(name: str, cells: list[str]) -> str:
        return f"{name:<{first}}{''.join(f'  {cell:>{width}}' for cell in cells)}".rstrip()

    for place, (title, section) in enumerate(sections.items()):
        say(f"\n{line(title, [] if place else headings)}", bold=True)
        for name, *cells in section:
            say(line(f"  {name}", cells))


def say_blows(shown: Json, pack: str) -> None:
    say_wrapped("", bold("One fight"), dim(f"({pack}, seed {shown['seed']})"))
    for number, events in enumerate(shown["rounds"], 1):
        say(f"\nRound {number}", bold=True)
        for event in events:
            _say_event(event)
    ending = f"{shown['winner']} wins" if shown["winner"] else "It is a draw"
    say()
    left = f"Left standing: {', '.join(shown['standing']) or 'nobody'}."
    say_wrapped("", bold(f"{ending} in round {len(shown['rounds'])}."), plain(left), hang=2)


def _say_event(event: Json) -> None:
    who, kind = event["who"], event["kind"]
    if kind == "falls":
        say_wrapped("  ", bold(f"{who} is out of the fight."))
    elif kind == "waits":
        say_wrapped("  ", plain(f"{who} waits out the round."), dim(" ".join(event["reasons"])), hang=4)
    elif kind == "runs_out":
        say_wrapped("  ", plain(f"{who}: {event['path']} goes back to {spell(event['after'])}."), hang=4)
    else:
        _say_action(event)


def _say_action(event: Json) -> None:
    record, target = event["record"], f" at {event['target']}" if event["target"] else ""
    heading = f"{event['who']}: {record['action']}{target}"
    rolls = ", ".join(f"{each['name']} {each['total']}" for each in record["rolls"])
    style = bold if event["kind"] == "turn" else plain
    results = fields_of(event["results"])
    say_wrapped(
        "  ", style(heading + "." * bool(results)), plain(results), dim(rolls and f"({rolls})"), hang=4
    )
    for each in record["messages"]:
        say_wrapped("      ", plain(each["text"]), hang=2)
    changes: dict[str, list[str]] = {}
    for each in record["changes"]:
        name, _, field = each["path"].partition(".")
        owner = event["whose"].get(name, name)
        changes.setdefault(owner, []).append(f"{field} {change_in_words(each)}")
    for owner, listed in changes.items() if event["kind"] != "opening" or not results else ():
        say_wrapped("      ", dim(f"{owner}: {', '.join(listed)}"), hang=2)
