"""What each method does. A call reads the rules in play once, so it sees one version throughout."""

import hmac
import secrets
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw

from housebook import HousebookError, RuleSet
from housebook.service.catalog import match
from housebook.service.packs import lasting_name
from housebook.service.requests import read_request
from housebook.service.resolving import Resolved, account_again
from housebook.words import advice, shorten
from housebook_bridge import limits
from housebook_bridge.earlier import EarlierVersions
from housebook_bridge.journal import Entry, Journal
from housebook_bridge.protocol import asking, fights
from housebook_bridge.protocol.editing import Editing
from housebook_bridge.protocol.importing import understand
from housebook_bridge.protocol.messages import PROTOCOL
from housebook_bridge.protocol.params import Json, Params, read_params
from housebook_bridge.reload import LiveRules
from housebook_bridge.worker import Drafted, Job, Workers

_SEED_BYTES = 6  # JavaScript holds these exactly.
_Key = Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]


class _Draft(Params):
    draft: dict[str, str] | None


class _Resolve(Params):
    key: _Key | None = None


class _Match(Params):
    name: str
    among: list[str]


class _History(Params):
    limit: Annotated[int, Meta(ge=0, le=limits.HISTORY_ENTRIES)] = 20
    before: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    key: _Key | None = None
    account: bool = False


class Methods:
    def __init__(self, rules: LiveRules, journal: Journal, workers: Workers, data: Path) -> None:
        self._rules = rules
        self._journal = journal
        self._workers = workers
        self._data = data
        self._version = version("housebook")
        self._pack = lasting_name(rules.folder)
        self._secret = secrets.token_bytes()
        self._by_name: dict[str, Callable[[Json], Any]] = {
            "hello": lambda _: self.welcome(),
            "resolve": self._resolve,
            "questions": self._questions,
            "preview": partial(self._ask, asking.preview),
            "form": partial(self._ask, asking.form),
            "describe": self._describe,
            "catalog": partial(self._ask, asking.catalog),
            "read": partial(self._ask, asking.read),
            "odds": self._odds,
            "options": lambda params: workers.drafts.ask(asking.options, *self._about(params)),
            "book": lambda params: workers.drafts.ask(asking.book, *self._about(params)),
            "impact": self._impact,
            "turn": partial(self._ask, fights.turn),
            "fight": self._fight,
            "sample_fight": lambda params: workers.drafts.ask(fights.sample_fight, *self._about(params)),
            "import": lambda params: workers.drafts.ask(understand, self._rules.rule_set, params),
            "match": self._match,
            "history": self._history,
            **Editing(rules, workers.drafts, EarlierVersions(data, rules.folder)).by_name,
        }

    def welcome(self) -> Json:
        return {"protocol": PROTOCOL, "version": self._version, **self._rules.summary()}

    def call(self, name: str, params: object) -> Any:
        """The result, or a Future of it."""
        if name not in self._by_name:
            message = f"There is no method called `{shorten(name)}`."
            raise HousebookError("unknown-method", message, suggestion=advice(name, self._by_name))
        if params is None or params == []:
            params = {}
        if not isinstance(params, dict):
            raise HousebookError("bad-params", "`params` must be an object, with each parameter by name.")
        return self._by_name[name](params)

    def _about(self, params: Json) -> tuple[RuleSet | Drafted, Json]:
        """The rules that a question is about, and the rest of it."""
        rest = dict(params)
        if draft := read_params({"draft": rest.pop("draft", None)}, _Draft).draft:
            return Drafted(self._rules.folder, tuple(draft.items()), self._rules.readings), rest
        return self._rules.rule_set, rest

    def _ask(self, question: Callable[..., Json], params: Json, *more: object) -> Json | Job:
        rules, rest = self._about(params)
        if isinstance(rules, Drafted):
            return self._workers.drafts.ask(question, rules, rest, *more)
        return question(rules, rest, *more)

    def _describe(self, params: Json) -> Json | Job:
        return self._ask(asking.describe, params, self._rules.summary()["diagnostics"])

    def _odds(self, params: Json) -> Job:
        rules, rest = self._about(params)
        worker = self._workers.draft_odds if isinstance(rules, Drafted) else self._workers.odds
        return worker.ask(asking.odds, rules, rest)

    def _fight(self, params: Json) -> Job:
        # One fight is soon told, and must not wait for thousands.
        worker = self._workers.draft_odds if params.get("show") else self._workers.long
        return worker.ask(fights.fight, *self._about(params), reports=True)

    def _impact(self, params: Json) -> Job:
        rules, rest = self._about(params)
        arguments = rules, self._rules.rule_set, self._data, self._pack, rest
        return self._workers.long.ask(asking.impact, *arguments, reports=True)

    def _resolve(self, params: Json) -> Raw:
        request, own = read_request(params, also=("key",))
        key = read_params(own, _Resolve).key
        sent = {name: value for name, value in params.items() if name != "key"}
        if key is None or (first := self._journal.find(key)) is None:
            resolved = Resolved(self._rules.rule_set, request)
            record, asked = msgspec.json.encode(resolved.record), msgspec.json.encode(sent)
            first = self._journal.add(key, self._pack, asked.decode(), record.decode(), resolved.account())
            if first is None:
                return Raw(record)
        return _repeated(first, sent)

    def _questions(self, params: Json) -> Json | Job:
        rest = dict(params)
        key = read_params({"key": rest.pop("key", None)}, _Resolve).key
        if key is not None and rest.get("seed") is None:
            # Players make up their own keys, so the dice must not follow from the key alone.
            digest = hmac.digest(self._secret, ascii(key).encode(), "sha256")
            rest["seed"] = int.from_bytes(digest[:_SEED_BYTES])
        return self._ask(asking.questions, rest)

    def _match(self, params: Json) -> Json:
        wanted = read_params(params, _Match)
        return match(wanted.name, wanted.among)

    def _history(self, params: Json) -> Json:
        wanted = read_params(params, _History)
        damage: list[HousebookError] = []
        if wanted.key:
            entries = [found] if (found := self._journal.find(wanted.key)) else []
        else:
            entries = self._journal.latest(wanted.limit, wanted.before, damage.append)
        problem = {"problem": damage[0].to_json()} if damage else {}
        return {"entries": [self._shown(entry, wanted.account) for entry in entries], **problem}

    def _shown(self, entry: Entry, with_account: bool) -> Json:
        shown = entry.to_json()
        if with_account:
            kept = self._journal.account_of(entry)
            shown["account"] = kept or account_again(self._rules.rule_set, shown["record"])
        return shown


def _repeated(first: Entry, sent: Json) -> Raw:
    if not _same(first.to_json()["request"], sent):
        message = f"The key `{first.key}` was already used for a different request."
        raise HousebookError("key-reused", message, path="key", suggestion="Give each action a new key.")
    return Raw(first.record)


def _same(one: object, other: object) -> bool:
    """As JSON values: 12.0 is 12, but `true` is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)
