"""What happens when an action is taken."""

from typing import Any

from housebook.engine import record
from housebook.engine.request import Request
from housebook.ruleset import RuleSet, programs_of


def resolve(rules: RuleSet, request: Request) -> dict[str, Any]:
    return record.resolve(programs_of(rules), request)
