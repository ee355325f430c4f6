"""Comparisons for a terminal."""

from msgspec.structs import replace

from housebook.cli.odds_tables import say_caveats, say_fault, say_table
from housebook.cli.output import say, say_error
from housebook.errors import HousebookError
from housebook.service.comparison import Comparison, Side
from housebook.service.figures import MEAN, SPREAD, Figure, chance_of, chance_of_any, in_brief, in_full
from housebook.service.odds import Distribution
from housebook.words import listing, shorten

_MOST_NAMED = 6


def say_comparisons(comparisons: list[Comparison], is_numbered: bool) -> None:
    """The names that were asked for in one request are shown in full, and all else in brief."""
    for index, each in enumerate(comparisons):
        say_title(each, index, is_numbered)
        if len(each.answers()) == len(each.sides):
            _say_figures(each, is_brief=is_numbered or each.is_whole)
        for side in each.sides:
            if isinstance(side.odds, HousebookError) and side.odds.code == "refused":
                say(f"  {side.label} refuses: {side.odds.message}")
        say_notes([each])
    say_caveats([answer for each in comparisons for answer in each.answers()])


def say_title(comparison: Comparison, index: int, is_numbered: bool) -> None:
    if index:
        say()
    say(f"Request {comparison.number}: {comparison.title}" if is_numbered else comparison.title, bold=True)


def _say_figures(comparison: Comparison, is_brief: bool) -> None:
    sides, shifts = comparison.sides, comparison.shifts()
    shown = [name for name in shifts if shifts[name]] + [name for side in sides for name in _own(side, sides)]
    shown.sort(key=lambda name: not comparison.is_of_target(name))
    rows = [row for name in shown for row in _rows(name, sides, is_brief)]
    for name in comparison.moved_effects():
        row = _row(shorten(name), chance_of_any(name), [side.effect(name) for side in sides])
        rows.append([*row[:-1], row[-1] or "differs"])
    if rows:
        say_table([["", *(side.label for side in sides), "change"], *rows])
    same = [name for name in shifts if not shifts[name]]
    is_sound = not any(side.unanswered or side.fault for side in sides)
    if comparison.is_whole and is_sound:
        say("  Nothing else moves." if rows else "  No change in any result, field or message.")
    elif same and (rows or not is_sound):
        say(f"  The same on both sides: {listing(same, 'and')}.")
    elif same:
        say(f"  No change in {listing(same)}.")


def _own(side: Side, sides: list[Side]) -> list[str]:
    """The names that no other side has."""
    others = [each for each in sides if each is not side]
    return [
        name for name in side.of() if not any(name in each.of() or name in each.unanswered for each in others)
    ]


def figures_of(name: str, sides: list[Side]) -> list[Figure]:
    """In brief. A mean can hide how often a field is spared, so that is given too."""
    found = [each.of()[name] for each in sides if name in each.of()]
    figures, starts = in_brief(found), {each.before.get(name) for each in sides if name in each.of()}
    if MEAN in figures and len(starts) == 1 and None not in starts:
        stays = chance_of(list(starts))
        figures.append(replace(stays, label=f"stays {stays.label}"))
    return figures


def _rows(name: str, sides: list[Side], is_brief: bool) -> list[list[str]]:
    pair = [side.of().get(name) for side in sides]
    found = [each for each in pair if each]
    if is_brief:
        rows = [_row(f"{name}: {each.label}", each, pair) for each in figures_of(name, sides)]
        if moving := [row for row in rows if row[-1] or len(found) == 1]:
            return moving
    figures = [MEAN, SPREAD] * any(each.numbers() for each in found) + in_full(found)
    return [[name], *(_row(f"  {figure.label}", figure, pair) for figure in figures)]


def _row(label: str, figure: Figure, pair: list[Distribution | None]) -> list[str]:
    one, other = pair
    texts = (figure.text(each) if each else "-" for each in pair)
    return [label, *texts, figure.change(one, other) if one and other else ""]


def say_notes(comparisons: list[Comparison]) -> None:
    """What only one side has; then each different fault once, with the first place where it was met."""
    for note in dict.fromkeys(note for each in comparisons for note in _notes(each)):
        say(f"  {note}")
    said = set()
    for each in comparisons:
        for side in each.sides:
            where = ", ".join([side.label, *(f"{path}={value}" for path, value in each.varied.items())])
            if isinstance(side.odds, HousebookError):
                if side.odds.code != "refused" and str(side.odds) not in said:
                    said.add(str(side.odds))
                    say(f"With {where}:", err=True)
                    say_error(side.odds)
            elif side.fault and (gist := f"{side.label} {side.fault.code} {side.fault.path}") not in said:
                said.add(gist)
                say_fault(side.fault, where)


def _notes(comparison: Comparison) -> list[str]:
    sides, notes = comparison.sides, [comparison.caution] if comparison.caution else []
    for side, other in zip(sides, sides[::-1], strict=True):
        if len(comparison.answers()) == 2 and (own := _own(side, sides)):
            notes.append(f"Only {side.label} has {listing(own, 'and')}.")
        notes += (
            f"Only {other.label} has {each}, so {side.label} goes without it." for each in side.left_out
        )
        if side.unanswered and not side.fault:
            notes.append(
                "Fields and messages have too many outcomes to be shown. Add --sample 10000, or use --of."
            )
        elif side.unanswered:
            names = [
                *map(shorten, side.unanswered[:_MOST_NAMED]),
                *["others"] * (len(side.unanswered) > _MOST_NAMED),
            ]
            notes.append(f"{side.label} has no odds for {listing(names)}.")
    return notes
