"""The methods that only ask about some rules: those in play, or a draft's. A child process can run each."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from housebook import HousebookError, RuleSet
from housebook.service import catalog as catalogs
from housebook.service import describe as describing
from housebook.service import form as forms
from housebook.service import questions as questioning
from housebook.service.packs import version_of
from housebook.service.requests import read_request
from housebook.service.resolving import Resolved
from housebook_bridge.protocol.params import Json, Params, read_params


class _Preview(Params):
    account: bool = False


class _Questions(Params):
    asked: list[str] | None = None


class _Odds(Params):
    of: list[str] | str | None = None
    until: str | None = None
    times: int | None = None
    charts: bool = False
    before: dict[str, dict[str, Annotated[float, Meta(ge=0, le=1)]]] | None = None


class _Book(Params):
    gm: bool = False


class _Catalog(Params):
    name: str | None = None
    query: str = ""
    record: str | None = None
    limit: Annotated[int, Meta(ge=0)] | None = None


class _Read(Params):
    record: str
    cells: dict[str, str]
    unit: str = ""
    convert: str = ""


def describe(rules: RuleSet, params: Json, diagnostics: list[Json]) -> Json:
    read_params(params, Params)
    return {**version_of(rules), "diagnostics": diagnostics, **describing.describe(rules)}


def form(rules: RuleSet, params: Json) -> Json:
    return forms.form(rules, read_request(params)[0])


def questions(rules: RuleSet, params: Json) -> Json:
    request, own = read_request(params, also=("asked",))
    return questioning.questions(rules, request, read_params(own, _Questions).asked)


def preview(rules: RuleSet, params: Json) -> Json:
    request, own = read_request(params, also=("account",))
    wanted, resolved = read_params(own, _Preview), Resolved(rules, request)
    return resolved.record | {"account": resolved.account()} if wanted.account else resolved.record


def catalog(rules: RuleSet, params: Json) -> Json:
    wanted = read_params(params, _Catalog)
    return catalogs.catalog(rules, wanted.query, wanted.record, wanted.limit, wanted.name)


def read(rules: RuleSet, params: Json) -> Json:
    from housebook.service.cells import read_cells  # Only a table with items needs it.

    wanted = read_params(params, _Read)
    return read_cells(rules, wanted.record, wanted.cells, wanted.unit, wanted.convert)


def odds(rules: RuleSet, params: Json) -> Json:
    from housebook.service.charts import odds_to_draw  # Only a child needs it.

    request, own = read_request(params, also=_Odds.__struct_fields__)
    wanted = read_params(own, _Odds)
    of = [wanted.of] if isinstance(wanted.of, str) else wanted.of
    asked = {part: getattr(request, part) for part in ("action", "inputs", "options", "dice", "seed")}
    before = (wanted.before or {}) if wanted.charts else None
    return odds_to_draw(rules, of, before, wanted.until, wanted.times, **asked)


def options(rules: RuleSet, params: Json) -> Json:
    from housebook.service.options import options_of  # Only a child needs it.

    read_params(params, Params)
    return options_of(rules)


def impact(
    rules: RuleSet,
    in_play: RuleSet,
    data: Path,
    pack: str,
    params: Json,
    progress: Callable[[int, int], None],
) -> Json:
    """Of a draft against the rules in play, or of those against the packs beneath."""
    from housebook.service.impact import impact_of, rules_beneath  # Only a child needs them.
    from housebook_bridge.played import played

    read_params(params, Params)
    other = rules_beneath(rules) if rules is in_play else in_play
    requests = []
    with suppress(HousebookError):  # `history` tells of a journal that cannot be read.
        requests = played(data, lambda _: None, pack)
    return impact_of(rules, other, played=requests, progress=progress).to_json() | {"played": len(requests)}


def book(rules: RuleSet, params: Json) -> Json:
    from housebook.service.book import book_of  # Only a child needs it.

    return book_of(rules, read_params(params, _Book).gm).to_json()
