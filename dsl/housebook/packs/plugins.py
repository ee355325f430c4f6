"""Installed Python packages that offer packs or functions. Nothing else can bring code in."""

from typing import TYPE_CHECKING, Any

from housebook.errors import HousebookError
from housebook.words import fold_name

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

PACKS = "housebook.packs"
FUNCTIONS = "housebook.functions"


def installed(group: str) -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points  # Slow to import, and most runs never get here.

    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=group):
        found.setdefault(fold_name(point.name), []).append(point)
    return found


def load_plugin(group: str, name: str) -> tuple[Any, str] | None:
    """What is offered under this name, and the name of the package that offers it."""
    points = installed(group).get(fold_name(name), [])
    packages = sorted(point.dist.name if point.dist else point.value for point in points)
    if len(points) > 1:
        raise broken_plugin(packages[0], f"offers `{name}`, and so does `{packages[1]}`")
    try:
        return (points[0].load(), packages[0]) if points else None
    except (Exception, SystemExit) as error:
        raise broken_plugin(
            packages[0], f"failed to load `{name}`: {type(error).__name__}: {error}"
        ) from error


def broken_plugin(package: str, what: str) -> HousebookError:
    return HousebookError("plugin", f"The plugin `{package}` {what}.", suggestion="Update or uninstall it.")
