"""What a pack changes, found by trying its examples' requests under it and under other rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from housebook.engine.request import Request, read_request
from housebook.ruleset import RuleSet, packs_of, programs_of
from housebook.service.impact.cases import Cases, packs_on_trial
from housebook.service.impact.findings import Case, Finding, Findings
from housebook.service.impact.rules import RuleUse, RuleUses
from housebook.service.impact.settings import settings_in
from housebook.service.impact.trials import Trials
from housebook.service.layers import rules_beneath
from housebook.service.packs import name_of

__all__ = ["Case", "Finding", "Impact", "RuleUse", "impact_of", "rules_beneath", "settings_in"]

FEWEST_TRIALS = 20
MOST_TRIALS = 100_000
MOST_PLAYED = 200
_TRIALS_OF_A_SMALL_PACK = 2_000
_MOST_FAILURES_MEASURED, _TRIALS_OF_A_FAILURE = 3, 400


class Impact(Struct, frozen=True, kw_only=True):
    pack: str
    against: str | None
    seed: int
    requests: int
    trials: Counter[str]
    """By action. A trial in which both sides refuse or fail alike tells nothing, and is not counted."""
    findings: list[Finding]
    rules: list[RuleUse]
    only: dict[str, list[str]]
    """By action, the results that the other side lacks, and so cannot differ. Empty for a whole action."""

    def fails(self) -> bool:
        """Whether the pack fails on some dice where the other side does not."""
        return any(each.is_failure() for each in self.findings)

    def to_json(self) -> dict[str, Any]:
        return {
            "trials": self.trials.total(),
            "seed": self.seed,
            "differences": [each.to_json() for each in self.findings],
            "actions": dict(self.trials),
            "rules": [each.to_json() for each in self.rules],
            "only": self.only,
        }


def impact_of(
    rules: RuleSet,
    other: RuleSet | None,
    *,
    played: Iterable[Request] = (),
    trials: int | None = None,
    seed: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Impact:
    """`trials` is for each request. `progress` is told how many requests are done, and of how many."""
    checked, theirs = programs_of(rules).rules, other and programs_of(other).rules
    own = packs_on_trial(rules, other)
    files = {file for pack in packs_of(rules) if pack.name in own for file in pack.sources}
    cases = Cases(rules, other, played)
    running, findings, uses = (
        Trials(rules, other, cases, own, seed),
        Findings(),
        RuleUses(checked, own, files),
    )
    requests = cases.requests + cases.supplied
    each_gets = trials or FEWEST_TRIALS * max(
        1, _TRIALS_OF_A_SMALL_PACK // FEWEST_TRIALS // max(1, len(requests))
    )
    counts, tried = Counter[str](), 0
    for done, request in enumerate(requests, 1):
        made = running.of(request, each_gets)
        telling = [each for each in made if not each.now.failure or each.differences]
        for trial in telling:
            findings.add(trial)
            counts[trial.request.action] += trial.weight
        uses.add(made, is_supplied=done > len(cases.requests))
        tried += bool(telling)
        if progress:
            progress(done, len(requests))
    found = findings.in_order()
    for each in [each for each in found if each.is_failure()][:_MOST_FAILURES_MEASURED]:
        each.chance = running.share_failing(read_request(each.simplest.request)[0], _TRIALS_OF_A_FAILURE)
    only = {}
    for key, action in checked.actions.items() if theirs else ():
        same = theirs.actions.get(key) if theirs else None
        if (new := [name for name in action.results if same and name not in same.nodes]) or not same:
            only[key] = new
    return Impact(
        pack=name_of(rules),
        against=name_of(other) if other else None,
        seed=seed,
        requests=tried,
        trials=counts,
        findings=found,
        rules=uses.found(lambda request: running.of(request, 1)),
        only=only,
    )
