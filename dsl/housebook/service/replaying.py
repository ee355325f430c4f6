"""A past action under other rules."""

from typing import Any

from msgspec.structs import replace

from housebook.engine.record import resolve
from housebook.engine.request import read_request
from housebook.errors import HousebookError
from housebook.ruleset import RuleSet, programs_of
from housebook.service.differences import differences, outcome_of_record

Json = dict[str, Any]


def rerun(rules: RuleSet, sent: Json, then: Json) -> Json:
    """`differences` and the new `record`, or else the `error` that the request would now meet."""
    programs = programs_of(rules)
    try:
        request = replace(read_request(sent, also=("key",))[0], seed=then["seed"])
        now = resolve(programs, request)
    except HousebookError as error:
        return {"same": False, "error": error.to_json()}
    results = programs.named(request.action).action.results
    found = differences(outcome_of_record(then, results), outcome_of_record(now, results))
    return {"same": not found, "differences": [each.to_json() for each in found], "record": now}
