"""House rules for tabletop games. Whatever is not exported here is private."""

from housebook.errors import HousebookError
from housebook.ruleset import RuleSet, load

__all__ = ["HousebookError", "RuleSet", "load"]
