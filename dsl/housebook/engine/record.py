"""Running a resolution to its end, and writing down what happened."""

from collections.abc import Container
from itertools import islice
from typing import Any, assert_never

from housebook.dice.rolling import random_numbers
from housebook.engine.failures import changed_twice
from housebook.engine.program import CompiledEffect, Program, Programs
from housebook.engine.request import Request
from housebook.engine.resolution import SEED_BYTES, Frame, Resolution
from housebook.errors import HousebookError
from housebook.model.expressions import FieldRead, Read
from housebook.model.paths import with_value
from housebook.model.rules import Adjustment, Message, Node, Offer, Refusal, Rule
from housebook.model.values import spell, to_json

RECORD_VERSION = 1
Json = dict[str, Any]
_AS_IN_JSON = frozenset({int, bool, str})


def resolve(programs: Programs, request: Request) -> Json:
    return record_of(Resolution(programs.named(request.action), request))


def record_of(resolution: Resolution) -> Json:
    resolution.check_refusals()
    return _Recorder(resolution).record()


def effects_of(resolution: Resolution) -> Json:
    """Only the `changes`, `messages` and `follow_ups` of its record, once its refusals have been checked."""
    return _Recorder(resolution).effects()


def facts_of(resolution: Resolution, keys: Container[str]) -> Json:
    """Those of these facts that have been worked out, as a record has them."""
    nodes = resolution.program.action.nodes
    facts: Json = {}
    options = len(resolution.program.option_values)  # A frame starts with these.
    for frame in resolution.frames:
        own = {
            key: value if type(value) in _AS_IN_JSON else to_json(value)
            for key, value in islice(frame.items(), options, None)
            if key in keys
        }
        facts |= {frame.name_of(nodes[key]): value for key, value in own.items()} if frame.place else own
    return facts


def value_before(node: Node, frame: Frame) -> Any:
    """A field as it was given; None if it was not."""
    first, *rest = node.key.split(".")
    value = frame[first]
    for key in rest:
        value = None if value is None else value.get(key)
    return value


def lasting(program: Program, node: Node, frame: Frame) -> int | str | None:
    """For a field that can be timed, what its `set` said: so many rounds, until an input acts, or 0 for good.

    Any `set` counts, as it renews the ends or cancels them. None if there was none, or it gave the default.
    """
    passes = (node, node.first_pass)
    winners = [each for each, touched, _ in frame.trace if touched in passes and type(each) is Adjustment]
    read = node.start
    assert isinstance(read, FieldRead)
    default = program.rules.schema.records[read.operands[0].type.name].defaults[read.key]
    if not winners or frame[node.key] == default:
        return None
    if (lasts := winners[-1].lasts) is None:
        return 0
    return lasts if isinstance(lasts, str) else int(program.compiler.compile(lasts)(frame))


class _Recorder:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._program = resolution.program
        self._changes: dict[str, Json] = {}
        self._kept: dict[str, tuple[Node, Frame]] = {}
        """Fields that rules applied to, and that some target leaves as they were."""
        self._messages: list[Json] = []
        self._follow_ups: list[Json] = []

    def effects(self) -> Json:
        resolution = self._resolution
        try:
            for step in (self._settle, self._speak):
                for frame in resolution.frames:
                    step(frame)
        except (HousebookError, RecursionError):
            with resolution.working_on(frame):
                raise
        return {
            "changes": list(self._changes.values()),
            "messages": self._messages,
            "follow_ups": self._follow_ups,
        }

    def record(self) -> Json:
        resolution, program, effects = self._resolution, self._program, self.effects()
        return {
            "version": RECORD_VERSION,
            "action": program.action.key,
            "inputs": {key: to_json(value) for key, value in resolution.inputs.items()},
            "options": {key: to_json(value) for key, value in resolution.options.items()},
            "seed": resolution.seed,
            "rules": {"packs": list(program.rules.packs), "digest": program.rules.digest},
            "rolls": list(resolution.roller.made.values()),
            "facts": facts_of(resolution, program.fact_keys),
            **effects,
            "trace": self._trace(),
        }

    def _settle(self, frame: Frame) -> None:
        for key in self._program.action.results:
            frame[key]
        for node, conditions in self._program.changes:
            for applies in conditions:
                if applies(frame):
                    self._note_change(node, frame)
                    break
        if frame.place:
            self._refuse_cancelled_changes()

    def _refuse_cancelled_changes(self) -> None:
        for path in sorted(self._kept.keys() & self._changes.keys()):
            (node, frame), change = self._kept.pop(path), self._changes[path]
            if self._program.compiler.compile(self._program.action.common_charge(node))(frame):
                raise changed_twice(path, spell(change["before"]), _in_words(change))

    def _note_change(self, node: Node, frame: Frame) -> None:
        after, before = frame[node.key], value_before(node, frame)
        timing = self._timing(node, frame) if node.declared_field and node.declared_field.is_timed else None
        path = node.key if frame.place is None else self._resolution.path_at(node.key, frame.place)
        if after == before and timing is None:
            self._kept[path] = node, frame
            return
        change = {"path": path, "before": to_json(before), "after": to_json(after), **(timing or {})}
        if self._changes.setdefault(path, change) != change:
            raise changed_twice(path, _in_words(self._changes[path]), _in_words(change))

    def _timing(self, node: Node, frame: Frame) -> Json | None:
        lasts = lasting(self._program, node, frame)
        if isinstance(lasts, str):
            return {"lasts": {"until": self._resolution.path_at(lasts, frame.place)}}
        return None if lasts is None else {"lasts": {"rounds": lasts}} if lasts else {}

    def _speak(self, frame: Frame) -> None:
        for each in self._resolution.applying(self._program.effects, frame):
            match effect := each.effect:
                case Message():
                    self._messages.append(
                        {"text": each.text(frame), "to": effect.audience, "rule": effect.rule.key}
                    )
                case Offer():
                    self._follow_ups.append(self._follow_up(effect, each, frame))
                case Refusal():
                    continue
                case _:
                    assert_never(effect)
            frame.trace.append((effect, None, None))

    def _follow_up(self, effect: Offer, offer: CompiledEffect, frame: Frame) -> Json:
        inputs: Json = {}
        carried = {}
        for path, get_value in offer.inputs.items():
            inputs = with_value(inputs, path, to_json(get_value(frame)))
            source = effect.inputs[tuple(path.split("."))]
            if (
                isinstance(source, Read)
                and source.key in self._program.inputs
                and source.type.kind == "record"
            ):
                carried[path] = self._resolution.path_at(source.key, frame.place)
                for changed, change in self._changes.items():
                    if changed.startswith(f"{carried[path]}."):
                        inputs = with_value(
                            inputs, path + changed.removeprefix(carried[path]), change["after"]
                        )
        siblings = sum(each["rule"] == effect.rule.key for each in self._follow_ups)
        seed = next(
            random_numbers(
                f"{self._resolution.seed}/follow-up/{effect.rule.key}/{frame.place or 1}/{siblings}"
            )
        )
        return {
            "action": effect.action,
            "label": offer.text(frame),
            "inputs": _plain(inputs),
            "seed": seed % 256**SEED_BYTES,
            "to": effect.audience,
            "rule": effect.rule.key,
            "carried": carried,
        }

    def _trace(self) -> list[Json]:
        steps, seen = [], set()
        nodes = self._program.action.nodes
        # Looking for beaten rules works more out, in other targets' frames too.
        for frame, trace in [(each, each.trace.copy()) for each in self._resolution.frames]:
            for cause, node, value in trace:
                if node and node.is_so_far:
                    continue
                name = frame.name_of(nodes[node.stands_for] if node.stands_for else node) if node else None
                if frame.place is not None and node and not node.per_target:
                    if (cause, node) in seen:
                        continue
                    seen.add((cause, node))
                overrode = (
                    self._overrode(cause, node, frame)
                    if node and type(cause) is Adjustment and cause.beats
                    else []
                )
                steps.append(
                    {
                        **self._program.step_for(cause),
                        "fact": name,
                        "value": to_json(value),
                        "overrode": overrode,
                    }
                )
        return steps

    def _overrode(self, winner: Adjustment, node: Node, frame: Frame) -> list[str]:
        """The beaten rules that would have applied, as far as that shows without rolling anything more."""
        length, made, may_roll = len(frame.trace), len(frame.roller.made), frame.roller.may_roll
        frame.roller.may_roll = False
        known = len(frame)
        rivals = (each.rule for each in node.sets if each.rule.key in winner.beats)
        beaten = sorted(rule.key for rule in rivals if self._would_apply(rule, frame))
        frame.roller.may_roll = may_roll
        del frame.trace[length:]
        for values, size in ((frame, known), (frame.roller.made, made)):
            while len(values) > size:
                values.popitem()
        return beaten

    def _would_apply(self, rule: Rule, frame: Frame) -> bool:
        try:
            return bool(self._program.conditions[rule](frame))
        except HousebookError:
            return False


def _in_words(change: Json) -> str:
    lasts = change.get("lasts", {})
    if "until" in lasts:
        return f"{spell(change['after'])} until {lasts['until']} acts"
    rounds = lasts.get("rounds")
    return spell(change["after"]) + (f" for {rounds} round{'s' * (rounds > 1)}" if rounds else "")


def _plain(data: Any) -> Any:
    return {key: _plain(value) for key, value in data.items()} if isinstance(data, dict) else data
