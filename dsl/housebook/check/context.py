"""What the checker's passes share."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from housebook import limits
from housebook.check.namespace import Namespace
from housebook.check.uses import Uses
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.errors import HousebookError
from housebook.model.reader import EntryError, Reader
from housebook.model.schema import Schema
from housebook.packs.reading import Pack
from housebook.source import Span
from housebook.syntax import tree
from housebook.words import advice, fold_name

D = TypeVar("D", bound=tree.Declaration)

_MOST_UNKNOWN_NAMES = 100
_MOST_UNKNOWN_USES = 500


def over_limit(message: str, span: Span, help: str) -> DiagnosticError:
    """Raised where checking any further would take too long."""
    return DiagnosticError(Diagnostic("limit", message, span, help))


class Context:
    def __init__(self, packs: list[Pack], problems: Problems, uses: Uses) -> None:
        self.packs = packs
        self.problems = problems
        self.uses = uses
        self.schema = Schema()
        self.reader = Reader(self.schema)
        self.types: Namespace[tree.Choices | tree.Record] = Namespace("type", problems, uses)
        self.fields: dict[str, Namespace[tree.Field]] = {}
        self.options: Namespace[tree.Option] = Namespace("option", problems, uses)
        self.lost_words = {word for _, each in self.declared(tree.Unreadable) for word in each.words}
        """Names that a mistake already reported may have declared."""
        self.has_lost_entry = False
        self.hazards: list[Diagnostic] = []
        self.steps = 0
        """A running bound on the work of evaluating all that has been checked."""
        self._checked = 0
        self._unknown: list[str] = []

    def count_checked(self, span: Span, amount: int = 1) -> None:
        self._checked += amount
        self.steps += amount
        if self._checked > limits.CHECKED_EXPRESSIONS:
            message = f"These rules come to over {limits.CHECKED_EXPRESSIONS:,} pieces, in all actions."
            raise over_limit(message, span, "Name fewer actions on `in` lines, or split the pack.")

    def declared(self, *kinds: type[D]) -> Iterator[tuple[Pack, D]]:
        """Declarations of these kinds, lowest pack first."""
        for pack in self.packs:
            for file in pack.rule_files:
                yield from ((pack, each) for each in file.declarations if isinstance(each, kinds))

    def is_lost(self, word: str) -> bool:
        is_any_lost = tree.ANY_WORD in self.lost_words or not all(pack.is_whole for pack in self.packs)
        return is_any_lost or word in self.lost_words

    def unknown(
        self,
        noun: str,
        name: tree.Name,
        known: Iterable[str],
        message: str | None = None,
        help: str | None = None,
    ) -> None:
        if not self.is_lost(name.text):
            known = self.uses.unknown[name.span] = list(known)
            self._note_unknown(name.text)
            message = message or f"There is no {noun} called `{name.text}`."
            help = (
                help
                or advice(name.text, known)
                or "Check its spelling, or declare it. `housebook explain` lists what there is."
            )
            self.problems.error(f"unknown-{noun}", message, name.span, help)

    def _note_unknown(self, word: str) -> None:
        """Looking for the nearest name is slow, and so many mistakes have some other cause."""
        self._unknown.append(word)
        if len(self._unknown) >= _MOST_UNKNOWN_USES or len(set(self._unknown)) >= _MOST_UNKNOWN_NAMES:
            self.lost_words.add(tree.ANY_WORD)

    def report(self, error: HousebookError, span: Span) -> None:
        """Report a fault in data, unless it follows from one that has been reported."""
        words = [(error.path or "").rpartition(".")[2], *error.message.split('"')[1::2]]
        lacks_name = error.code.startswith("unknown-") or error.code == "bad-dice"  # Its unit may be lost.
        is_sequel = lacks_name and any(self.is_lost(fold_name(word)) for word in words if word)
        is_sequel |= error.code == "unknown-entry" and self.has_lost_entry
        if not is_sequel and not isinstance(error, EntryError):
            self.problems.report(error, span)
