"""What happens when an action is taken, and why."""

from contextlib import suppress
from typing import Any

from housebook.engine import record
from housebook.engine.request import Request
from housebook.engine.resolution import Resolution
from housebook.errors import HousebookError
from housebook.explain.why.account import Account
from housebook.explain.why.accounts import account_in_record, account_of
from housebook.explain.why.outline import Reason, outline_of
from housebook.explain.why.questions import answers
from housebook.ruleset import RuleSet, programs_of

__all__ = ["Account", "Reason", "Resolved", "account_again", "outline_of", "resolve"]
Json = dict[str, Any]


def resolve(rules: RuleSet, request: Request) -> Json:
    return record.resolve(programs_of(rules), request)


class Resolved:
    """A record, and the reasons for it, which cost nothing until they are asked for."""

    def __init__(self, rules: RuleSet, request: Request) -> None:
        self._resolution = Resolution(programs_of(rules).named(request.action), request)
        self.record = record.record_of(self._resolution)

    def account(self) -> Account:
        return account_of(self._resolution, self.record)

    def why(self, names: tuple[str, ...]) -> list[Reason]:
        return answers(self._resolution, names)


def account_again(rules: RuleSet | None, then: Json) -> Account:
    """For a record that was kept without one. Other rules' formulas are no reason for its numbers."""
    checked = rules and programs_of(rules).rules
    if rules and checked and checked.digest == then["rules"]["digest"]:
        dice = {each["name"]: each["faces"] or each["total"] for each in then["rolls"]}
        with suppress(HousebookError):
            now = Resolved(
                rules, Request(then["action"], then["inputs"], then["options"], dice, then["seed"])
            )
            if all(now.record[key] == then[key] for key in ("facts", "changes", "messages")):
                return now.account()
    return account_in_record(then, checked.actions.get(then["action"]) if checked else None)
