"""Plants one mistake at a time in the shipped packs, and counts what `rulecheck` makes of it.

Usage: mutate.py slips [PER_KIND]   seeded slips of each kind, in each pack; prints those not pinned down
       mutate.py numbers [PACK]     raises each number in the rules by 1; prints those that no example catches
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from msgspec.structs import replace

from housebook.check.checker import check_packs
from housebook.check.misspellings import declared_names
from housebook.diagnostics import Diagnostic, Problems
from housebook.engine.examples import run_example
from housebook.engine.program import Programs
from housebook.errors import HousebookError
from housebook.packs.finding import SHIPPED
from housebook.packs.reading import Pack, read_packs
from housebook.packs.yaml_reading import read_document
from housebook.review import review_packs
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.parser import parse, tokens_of

PACKS = ("palladium", "rifts-sdc", "feng-shui", "riftshui")
_WORD = re.compile(r"[a-z]\w+", re.IGNORECASE)


@dataclass(frozen=True)
class Mutant:
    pack: str
    span: Span
    text: str

    def __str__(self) -> str:
        line = self.span.file.line_text(self.span.line).strip()
        return f"{self.span.file.label}:{self.span.line}: {self.span.text} -> {self.text!r} in `{line}`"

    def planted(self, problems: Problems) -> list[Pack]:
        *beneath, top = _packs(self.pack)
        old = self.span.file
        new = SourceFile(old.text[: self.span.start] + self.text + old.text[self.span.end :], old.label)
        top = replace(top, sources=[new if each is old else each for each in top.sources])
        top.rule_files = [parse(new, problems) if each.source is old else each for each in top.rule_files]
        try:
            top.catalog_files = [
                (read_document(new), Span(new, 0, 0)) if start.file is old else (data, start)
                for data, start in top.catalog_files
            ]
        except HousebookError as error:
            problems.report(error, Span(new, 0, 0))
        return [*beneath, top]

    def diagnostics(self) -> list[Diagnostic]:
        problems = Problems()
        return review_packs(self.planted(problems), problems).diagnostics

    def is_shown_by(self, diagnostics: list[Diagnostic]) -> bool:
        """Whether the line is one that the user is shown, as the place of a problem or in a note on it."""
        spans = (span for each in diagnostics for span in (each.span, *(note.span for note in each.notes)))
        return any((each.file.label, each.line) == (self.span.file.label, self.span.line) for each in spans)


@cache
def _packs(name: str) -> list[Pack]:
    packs = read_packs(SHIPPED / name, Problems())
    assert packs
    return packs


@cache
def _tokens(pack: str) -> list[tuple[str, Span]]:
    """A dotted name counts as its parts."""
    found = []
    for file in _packs(pack)[-1].rule_files:
        for token in tokens_of(file.source):
            span = Span(file.source, token.start_pos or 0, token.end_pos or 0)
            parts = _words(span) if token.type in ("NAME", "COLUMN") else [span]
            found += [(token.type, part) for part in parts]
    return found


def _words(span: Span) -> list[Span]:
    found = _WORD.finditer(span.file.text, span.start, span.end)
    return [Span(span.file, *each.span()) for each in found]


def _of_kinds(pack: str, *kinds: str) -> list[Span]:
    return [span for kind, span in _tokens(pack) if kind in kinds]


def _uses(pack: str) -> list[Span]:
    declared = {name.span for _, name in declared_names(_packs(pack)[-1])}
    return [span for span in _of_kinds(pack, "NAME", "COLUMN") if span not in declared]


def _declarations(pack: str) -> list[Span]:
    """Those that the pack goes on to use. Any other name may be spelt as its author likes."""
    used = {span.text for span in _uses(pack)}
    written = (each for file in _packs(pack)[-1].rule_files for each in file.declarations)
    headings = {key.name for each in written if isinstance(each, tree.Table) for key in each.parameters}
    return [x.span for _, x in declared_names(_packs(pack)[-1]) if x.text in used and x not in headings]


def _keywords(pack: str) -> list[Span]:
    others = ("NAME", "COLUMN", "TEXT", "COMMENT", "DICE_LITERAL")
    return [word for kind, span in _tokens(pack) if kind not in others for word in _words(span)]


def _any_words(pack: str) -> list[Span]:
    values = _of_kinds(pack, "NAME", "NUMBER", "DICE_LITERAL")
    return [span for span in values if "." not in span.file.text[span.start - 1 : span.end + 1]] + _keywords(
        pack
    )


def _literals(pack: str) -> list[Span]:
    return _of_kinds(pack, "NUMBER", "DICE_LITERAL", "YES", "NO")


def _catalog_keys(pack: str) -> list[Span]:
    files = [start.file for _, start in _packs(pack)[-1].catalog_files]
    key = re.compile(r"(?:^ *(?:- )?|\{|, )([a-z_]{2,}): ", re.MULTILINE)
    return [Span(file, *each.span(1)) for file in files for each in key.finditer(file.text)]


def _misspelt(word: str, random: Random) -> str:
    """A letter dropped, doubled or swapped with the next."""
    at = random.randrange(len(word) - 1)
    head, letter, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    changes = [following, letter * 2 + following, *([following + letter] if letter != following else [])]
    return head + random.choice(changes) + tail


def _of_another_type(literal: str, random: Random) -> str:
    return random.choice(['"many"', "7" if literal in ("yes", "no") else "yes"])


SLIPS: dict[str, tuple[Callable[[str], list[Span]], Callable[[str, Random], str]]] = {
    "misspelt name": (_uses, _misspelt),
    "misspelt declaration": (_declarations, _misspelt),
    "misspelt keyword": (_keywords, _misspelt),
    "misspelt catalogue key": (_catalog_keys, _misspelt),
    "dropped word": (_any_words, lambda word, random: ""),
    "wrong type": (_literals, _of_another_type),
}


def slips(pack: str, kind: str, count: int) -> Iterator[Mutant]:
    find_places, change = SLIPS[kind]
    random, places = Random(f"{pack}/{kind}"), find_places(pack)
    for span in random.sample(places, min(count, len(places))):
        yield Mutant(pack, span, change(span.text, random))


def changed_numbers(pack: str) -> Iterator[Mutant]:
    """Every whole number outside the examples, but for the ends of the ranges that inputs may take."""
    starts = {each.name.span: each for file in _packs(pack)[-1].rule_files for each in file.declarations}
    in_example = False
    for kind, span in _tokens(pack):
        in_example = isinstance(starts[span], tree.Example) if span in starts else in_example
        is_range = re.search(
            r"\b(whole|number)( from -?\d+)? (from|to|up to) -?$", span.file.text[: span.start][-40:]
        )
        if kind == "NUMBER" and span.text.isdigit() and not in_example and not is_range:
            yield Mutant(pack, span, str(int(span.text) + 1))


def fails_an_example(mutant: Mutant) -> bool | None:
    """None if the pack no longer loads."""
    problems = Problems()
    if (rules := check_packs(mutant.planted(problems), problems)) is None:
        return None
    programs = Programs(rules)
    nearest_first = sorted(rules.examples, key=lambda each: each.span.file.label != mutant.span.file.label)
    return any(run_example(programs, each).failures for each in nearest_first)


def _report_slips(per_kind: int) -> None:
    rows = ["| Slip | Planted | Reported | At its line | As one problem |", "|---|---|---|---|---|"]
    for kind in SLIPS:
        tally: Counter[str] = Counter()
        for mutant in (each for pack in PACKS for each in slips(pack, kind, per_kind)):
            found = mutant.diagnostics()
            is_shown, is_lone = mutant.is_shown_by(found), len(found) == 1
            tally.update(planted=1, reported=bool(found), shown=is_shown, lone=is_lone)
            if not (is_shown and is_lone):
                print(f"{kind}: {mutant}", *(f"    {x.span}: {x.message}" for x in found[:3]), sep="\n")
        rows.append(f"| {kind.capitalize()} | {' | '.join(str(int(each)) for each in tally.values())} |")
    print(*rows, sep="\n")


def _report_numbers(packs: tuple[str, ...]) -> None:
    rows = ["| Pack | Numbers changed | Caught by an example | Caught another way |", "|---|---|---|---|"]
    for pack in packs:
        tally: Counter[str] = Counter()
        for mutant in changed_numbers(pack):
            fate = "example" if fails_an_example(mutant) else "other" if mutant.diagnostics() else "survived"
            tally[fate] += 1
            if fate == "survived":
                print(mutant, flush=True)
        rows.append(f"| {pack} | {tally.total()} | {tally['example']} | {tally['other']} |")
    print(*rows, sep="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["slips", *count]:
            _report_slips(int(count[0]) if count else 50)
        case ["numbers", *names]:
            _report_numbers(tuple(names) or PACKS)
        case _:
            sys.exit(__doc__)
