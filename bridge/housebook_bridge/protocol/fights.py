"""The methods `turn`, `fight` and `sample_fight`."""

from collections.abc import Callable
from time import monotonic
from typing import Annotated, Any

from msgspec import Meta

from housebook import RuleSet, limits
from housebook.service import turns
from housebook_bridge.protocol.params import Json, Params, read_params

_REPORT_SECONDS = 0.2


class _Turn(Params):
    combatants: Annotated[list[turns.Seat], Meta(max_length=limits.COMBATANTS)]
    seed: Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
    round: Annotated[int, Meta(ge=0, le=limits.NUMBER)]
    open: bool = False
    options: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it


class _Fight(Params):
    show: bool = False


def turn(rules: RuleSet, params: Json) -> Json:
    wanted = read_params(params, _Turn)
    return turns.turn(rules, wanted.combatants, wanted.seed, wanted.round, wanted.open, wanted.options)


def sample_fight(rules: RuleSet, params: Json) -> Json:
    from housebook.service import sample_fight as samples  # Only a worker needs it.

    read_params(params, Params)
    return {"fight": samples.sample_fight(rules)}


def fight(rules: RuleSet, params: Json, progress: Callable[[int, int], None]) -> Json:
    from housebook.service.fights import blow_by_blow, chances, read_fight  # Only a worker needs them.

    wanted, own = read_fight(params, also=("show",))
    if read_params(own, _Fight).show:
        return blow_by_blow(rules, wanted)
    last = float("-inf")

    def report(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last >= _REPORT_SECONDS:
            last = monotonic()
            progress(done, total)

    return chances(rules, wanted, report)
