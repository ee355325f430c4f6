"""What each method does. A call reads the rules in play once, so it sees one version throughout."""

import hmac
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import version
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from housebook import HousebookError
from housebook.service.catalog import catalog, match
from housebook.service.describe import describe
from housebook.service.form import form
from housebook.service.packs import lasting_name
from housebook.service.questions import questions
from housebook.service.requests import read_request
from housebook.service.resolving import Resolved, account_again
from housebook.words import advice, shorten
from housebook_bridge import limits
from housebook_bridge.journal import Entry, Journal
from housebook_bridge.odds_worker import OddsWorker
from housebook_bridge.protocol.messages import PROTOCOL
from housebook_bridge.reload import LiveRules

Json = dict[str, Any]
_SEED_BYTES = 6  # JavaScript holds these exactly.
_Key = Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]


class _Params(Struct, forbid_unknown_fields=True):
    pass


class _Resolve(_Params):
    key: _Key | None = None


class _Preview(_Params):
    account: bool = False


class _Odds(_Params):
    of: list[str] | str | None = None
    charts: bool = False
    before: dict[str, dict[str, Annotated[float, Meta(ge=0, le=1)]]] | None = None


class _Catalog(_Params):
    name: str | None = None
    query: str = ""
    record: str | None = None
    limit: Annotated[int, Meta(ge=0)] | None = None


class _Match(_Params):
    name: str
    among: list[str]


class _History(_Params):
    limit: Annotated[int, Meta(ge=0, le=limits.HISTORY_ENTRIES)] = 20
    before: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    key: _Key | None = None
    account: bool = False


class Methods:
    def __init__(self, rules: LiveRules, journal: Journal, odds: OddsWorker) -> None:
        self._rules = rules
        self._journal = journal
        self._odds_worker = odds
        self._version = version("housebook")
        self._pack = lasting_name(rules.folder)
        self._secret = secrets.token_bytes()
        self._by_name: dict[str, Callable[[Json], Any]] = {
            "hello": lambda _: self.welcome(),
            "resolve": self._resolve,
            "preview": self._preview,
            "form": lambda params: form(self._rules.rule_set, read_request(params)[0]),
            "questions": self._questions,
            "odds": self._odds,
            "describe": self._describe,
            "catalog": self._catalog,
            "match": self._match,
            "history": self._history,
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

    def _resolve(self, params: Json) -> Raw:
        request, own = read_request(params, also=("key",))
        key = _read(own, _Resolve).key
        sent = {name: value for name, value in params.items() if name != "key"}
        if key is None or (first := self._journal.find(key)) is None:
            resolved = Resolved(self._rules.rule_set, request)
            record, asked = msgspec.json.encode(resolved.record), msgspec.json.encode(sent)
            first = self._journal.add(key, self._pack, asked.decode(), record.decode(), resolved.account())
            if first is None:
                return Raw(record)
        return _repeated(first, sent)

    def _preview(self, params: Json) -> Json:
        request, own = read_request(params, also=("account",))
        wanted, resolved = _read(own, _Preview), Resolved(self._rules.rule_set, request)
        return resolved.record | {"account": resolved.account()} if wanted.account else resolved.record

    def _questions(self, params: Json) -> Json:
        request, own = read_request(params, also=("key",))
        key = _read(own, _Resolve).key
        if key is not None and request.seed is None:
            # Players make up their own keys, so the dice must not follow from the key alone.
            digest = hmac.digest(self._secret, ascii(key).encode(), "sha256")
            request = msgspec.structs.replace(request, seed=int.from_bytes(digest[:_SEED_BYTES]))
        return questions(self._rules.rule_set, request)

    def _odds(self, params: Json) -> Future[Any]:
        request, own = read_request(params, also=_Odds.__struct_fields__)
        wanted = _read(own, _Odds)
        question: Json = {"action": request.action, "inputs": request.inputs, "options": request.options}
        question |= {"dice": request.dice, "of": [wanted.of] if isinstance(wanted.of, str) else wanted.of}
        question["before"] = (wanted.before or {}) if wanted.charts else None
        return self._odds_worker.ask(self._rules.rule_set, question)

    def _describe(self, params: Json) -> Json:
        _read(params, _Params)
        return {**self._rules.summary(), **describe(self._rules.rule_set)}

    def _catalog(self, params: Json) -> Json:
        wanted = _read(params, _Catalog)
        return catalog(self._rules.rule_set, wanted.query, wanted.record, wanted.limit, wanted.name)

    def _match(self, params: Json) -> Json:
        wanted = _read(params, _Match)
        return match(wanted.name, wanted.among)

    def _history(self, params: Json) -> Json:
        wanted = _read(params, _History)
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


_Shape = TypeVar("_Shape", bound=_Params)


def _read(params: Json, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(params, shape, strict=False)
    except msgspec.ValidationError as error:
        raise HousebookError("bad-params", f"The parameters do not fit. {error}.") from None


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
