"""Names across layered packs.

Each pack sees the nearest declaration of a name, in itself or beneath it. So a name that a lower pack
gains later never changes what a higher pack means, nor the other way round.
"""

from collections.abc import Iterator
from typing import Generic, TypeVar

from housebook.check.uses import Uses
from housebook.diagnostics import Note, Problems
from housebook.packs.reading import Pack
from housebook.syntax import tree
from housebook.words import advice

D = TypeVar("D", bound=tree.Declaration, covariant=True)


class Declared(Generic[D]):
    def __init__(self, pack: Pack, declaration: D) -> None:
        self.name = self.key = declaration.name.text
        self.pack = pack
        """Where the name was first declared."""
        self.private = declaration.private
        self.versions: list[tuple[Pack, D]] = [(pack, declaration)]
        """The first declaration, then each replacement."""
        self.author, self.declaration = pack, declaration
        """Of the last version."""

    def is_visible_from(self, pack: Pack) -> bool:
        return pack is self.pack if self.private else pack.sees(self.pack)


class Namespace(Generic[D]):
    """Packs must be added lowest first."""

    def __init__(self, noun: str, problems: Problems, uses: Uses) -> None:
        self._noun = noun
        self._uses = uses
        self._problems = problems
        self._by_name: dict[str, list[Declared[D]]] = {}

    def __iter__(self) -> Iterator[Declared[D]]:
        return (each for namesakes in self._by_name.values() for each in namesakes)

    def namesakes(self, name: str) -> list[Declared[D]]:
        return self._by_name.get(name, [])

    def find(self, name: str, pack: Pack) -> Declared[D] | None:
        for each in reversed(self._by_name.get(name, ())):
            if each.is_visible_from(pack):
                return each
        return None

    def use(self, name: tree.Name, pack: Pack) -> Declared[D] | None:
        """As `find`, for a name that someone wrote."""
        if declared := self.find(name.text, pack):
            self._uses.add(name, declared.declaration.name)
        return declared

    def names(self, pack: Pack) -> list[str]:
        return [each.name for each in self if each.is_visible_from(pack)]

    def add(self, pack: Pack, declaration: D) -> None:  # type: ignore[misc]
        name = declaration.name
        nearest = self.find(name.text, pack)
        if declaration.replaces and nearest:
            self._replace(nearest, pack, declaration)
            return
        if declaration.replaces:
            message = f"There is no {self._noun} called `{name.text}` to replace."
            help = advice(name.text, self.names(pack)) or "Leave out `replace` to add a new one."
            self._problems.error(f"unknown-{self._noun}", message, name.span, help)
        namesakes = self._by_name.setdefault(name.text, [])
        for other in namesakes:
            is_peer = not pack.sees(other.pack) and not other.private and not declaration.private
            if other.author is pack or is_peer:
                report_duplicate(self._problems, name, other.declaration.name)
                if other.author is pack:
                    return
        if nearest:
            report_shadow(self._problems, name, nearest)
        namesakes.append(Declared(pack, declaration))
        keeper = next((each for each in reversed(namesakes) if not each.private), namesakes[-1])
        for each in namesakes:
            each.key = each.name if each is keeper else f"{each.pack.name}:{each.name}"

    def _replace(self, old: Declared[D], pack: Pack, new: D) -> None:  # type: ignore[misc]
        if old.author is pack or not pack.sees(old.author):
            report_duplicate(self._problems, new.name, old.declaration.name)
        elif type(old.declaration) is not type(new):
            was, now = (type(each).__name__.lower() for each in (old.declaration, new))
            message = f"`{old.name}` is declared with `{was}`, so `{now}` cannot replace it."
            self._problems.error("wrong-kind", message, new.name.span, f"Replace it with another `{was}`.")
        else:
            self._uses.add(new.name, old.declaration.name)
            old.versions.append((pack, new))
            old.author, old.declaration = pack, new


def report_duplicate(problems: Problems, name: tree.Name, other: tree.Name) -> None:
    message = f"`{name.text}` is declared twice."
    problems.error(
        "duplicate-name", message, name.span, "Rename or remove one.", [Note(other.span, "also here")]
    )


def report_shadow(problems: Problems, name: tree.Name, beneath: Declared[tree.Declaration]) -> None:
    problems.warning(
        "shadowed-name",
        f"{beneath.pack.name} already has a `{name.text}`, and its rules will go on using their own.",
        name.span,
        "Rename this one. To change that one instead, use `replace`, `extend` or `change field`.",
        [Note(beneath.declaration.name.span, "the other one")],
    )
