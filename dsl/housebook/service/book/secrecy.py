"""Which of a GM's own declarations the players' book keeps back.

It goes by names as they are written, whichever pack or action declares them, and so errs towards silence.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from housebook.model.rules import Rules
from housebook.source import Span
from housebook.syntax import tree
from housebook.words import fold_title

_LONGEST_NAME = 8
"""In words."""
_HOLD_FIGURES = (tree.Table, tree.TableExtension, tree.Function, tree.Option)
_SUPPORT = (tree.Value, tree.Action, tree.Choices)


class Foes:
    """The catalogue's entries for whatever acts or is acted on."""

    def __init__(self, rules: Rules) -> None:
        inputs = (node for action in rules.actions.values() for node in action.nodes_of("input"))
        records = {node.type.name for node in inputs if node.marks & {"actor", "target"}}
        self._titles = {title for record in records for title in rules.schema.catalog.get(record, ())}

    def are_named_in(self, text: str) -> bool:
        words = [fold_title(each) for each in re.findall(r"[^\W_]+", text)]
        for start in range(len(words)):
            run = ""
            for word in words[start : start + _LONGEST_NAME]:
                run += word
                if not self._titles.isdisjoint((run, run.removesuffix("s"), run.removesuffix("es"))):
                    return True
        return False


def kept_back(own: Sequence[tree.Declaration], foes: Foes) -> list[tree.Declaration]:
    """What is secret, what speaks of that, and what is there only to serve it."""
    hidden = {index for index, each in enumerate(own) if _is_secret(each, foes)}
    _hide_readers(own, hidden)
    _hide_support(own, hidden)
    return [own[index] for index in sorted(hidden)]


def _hide_readers(own: Sequence[tree.Declaration], hidden: set[int]) -> None:
    readers = defaultdict[str, set[int]](set)
    for index, each in enumerate(own):
        for name in {each.name.text} | _uses(each):
            readers[name].add(index)
    pending = list(hidden)
    while pending:
        if _passes_secrecy_on(each := own[pending.pop()]):
            pending += (more := readers.pop(each.name.text, set()) - hidden)
            hidden |= more


def _hide_support(own: Sequence[tree.Declaration], hidden: set[int]) -> None:
    """Figures that a secret reads would give it away. Anything else goes only if nothing reads it openly."""
    declaring = defaultdict[str, set[int]](set)
    for index, each in enumerate(own):
        declaring[each.name.text].add(index)
    openly = Counter(name for index, x in enumerate(own) if index not in hidden for name in _open_uses(x))
    uses = [(name, index in hidden) for index, each in enumerate(own) for name in _uses(each)]
    while uses:
        name, is_by_secret = uses.pop()
        for index in declaring[name] - hidden:
            each = own[index]
            is_unseen = isinstance(each, _HOLD_FIGURES + _SUPPORT) and not openly[name] and not each.replaces
            if is_unseen or (is_by_secret and isinstance(each, _HOLD_FIGURES)):
                hidden.add(index)
                openly.subtract(_open_uses(each))
                uses += ((used, True) for used in _uses(each))


def is_marked_secret(written: tree.Declaration) -> bool:
    return any(mark.text == "secret" for mark in written.marks)


def is_for_the_gm(written: tree.Declaration) -> bool:
    """A rule that does nothing but tell the GM, or offer them something."""
    if not isinstance(written, tree.Rule):
        return False
    return all(isinstance(each, tree.Roll) or is_whisper(each) for each in written.effects)


def is_whisper(effect: object) -> bool:
    return isinstance(effect, tree.Speech | tree.Offer) and effect.audience == "gm"


def figures_in(written: tree.Declaration) -> set[str]:
    """Its own name, and the facts, rolls and inputs that it reads or changes."""
    parts = _parts(written, in_whispers=False)
    return {written.name.text} | {each.names[0].text for each in parts if isinstance(each, tree.Reference)}


def _is_secret(written: tree.Declaration, foes: Foes) -> bool:
    tests = [getattr(written, "condition", None), getattr(written, "guard", None)]
    parts = list(_parts(written, in_whispers=False))
    for each in parts:
        if isinstance(each, tree.Key) or (isinstance(each, tree.Operation) and each.operator == "is"):
            compared = each.values if isinstance(each, tree.Key) else each.operands
            tests += (x for x in compared if isinstance(x, tree.Text))
    singles_out = any(isinstance(each, tree.Text) for each in _parts(tests, in_whispers=False))
    texts = (each for each in parts if isinstance(each, str))
    return (
        is_marked_secret(written)
        or is_for_the_gm(written)
        or singles_out
        or any(map(foes.are_named_in, texts))
    )


def _passes_secrecy_on(written: tree.Declaration) -> bool:
    """A name that the game already had stays open to other rules."""
    is_borrowed = written.replaces or getattr(written, "extends", False)
    return isinstance(written, tree.Rule) or not (
        is_borrowed or isinstance(written, tree.TableExtension | tree.Disabling)
    )


def _uses(written: tree.Declaration, in_whispers: bool = True) -> set[str]:
    parts = _parts(written, in_whispers)
    return {each.text for each in parts if isinstance(each, tree.Name) and each is not written.name} | {
        each.text for each in getattr(written, "rules", ())
    }


def _open_uses(written: tree.Declaration) -> set[str]:
    return _uses(written, in_whispers=False)


def _parts(whole: Any, in_whispers: bool) -> Iterator[Any]:
    pending = [whole]
    while pending:
        each = pending.pop()
        if isinstance(each, Span) or (is_whisper(each) and not in_whispers):
            continue
        yield each
        if isinstance(each, Struct | tuple | list):
            pending += astuple(each) if isinstance(each, Struct) else each
