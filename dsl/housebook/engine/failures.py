"""What can go wrong while checked rules run."""

from housebook.errors import HousebookError
from housebook.source import Span
from housebook.words import shorten


class MissingValueError(HousebookError):
    """An input or field that has no default was needed."""

    def __init__(self, path: str, owner: object = None) -> None:
        self.owner = owner
        self.place: int | None = None
        """The target that it is about, if that is not the one being worked on."""
        whose = f" for {shorten(owner)}" if isinstance(owner, str) else ""
        super().__init__("missing-value", f"{path} is needed{whose}, but was not given.", path=path)


class MissingRollError(HousebookError):
    """A roll was needed where none may be made."""

    def __init__(self, name: str) -> None:
        super().__init__("missing-roll", f"{name} is needed, but was not given.", path=f"dice.{name}")
        self.name = name


def failure_at(
    span: Span, code: str, message: str, suggestion: str | None = None, path: str | None = None
) -> HousebookError:
    return HousebookError(
        code, f"{message} ({span})", path=path, suggestion=suggestion, file=span.file.label, line=span.line
    )


def changed_twice(path: str, one: str, other: str) -> HousebookError:
    message = f"{path} changes once, but one target would make it {one} and another {other}."
    return HousebookError("conflict", message, path=path, suggestion="Resolve these targets one at a time.")
