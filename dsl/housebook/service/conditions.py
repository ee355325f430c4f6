"""Conditions on a request that may be incomplete."""

from collections.abc import Mapping
from typing import Any

from housebook.engine.program import Program
from housebook.errors import HousebookError
from housebook.model.expressions import Expression


def may_hold(condition: Expression | None, program: Program, values: Mapping[str, Any]) -> bool:
    """False only if the condition can be decided, and fails."""
    try:
        return condition is None or bool(program.compiler.compile(condition)(values))
    except HousebookError:
        return True
