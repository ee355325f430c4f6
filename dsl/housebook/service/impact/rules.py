"""How often each of a pack's rules applied in the trials, where, and what held it back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from housebook.engine.program import Program
from housebook.engine.request import Request
from housebook.engine.resolution import Frame, Resolution
from housebook.errors import HousebookError
from housebook.explain.wording import written
from housebook.model.expressions import Expression, FieldRead, Read, conjuncts, place_of, walk
from housebook.model.rules import Action, Rule, Rules
from housebook.service.impact.distinctions import Distinctions
from housebook.service.impact.reach import Reach
from housebook.service.impact.scaling import Scaling, Scalings
from housebook.service.impact.trials import Trial
from housebook.source import SourceFile
from housebook.words import listing


class Note(Struct, frozen=True):
    """Something that a rule did, and that its author may not have had in mind."""

    text: str
    request: dict[str, Any] | None = None


class RuleUse(Struct, kw_only=True):
    rule: str
    file: str
    line: int
    trials: int = 0
    """Those of its actions that were not refused, or that it refused."""
    applied: int = 0
    supplied: int = 0
    """If no request as it was found set it off: the trials in which it applied once given what it needs."""
    held: int = 0
    """While it had not applied: the trials in which its condition held all the same."""
    failed: Counter[str] = field(default_factory=Counter)
    """While it had not applied: how often each part of its condition failed."""
    unset: Counter[str] = field(default_factory=Counter)
    """How often a failing part of its condition read each optional value that was `nothing`."""
    notes: list[Note] = field(default_factory=list)

    def obstacle(self) -> tuple[str, int] | None:
        """For a rule that never applied, the part of its condition that failed most often."""
        return self.failed.most_common(1)[0] if self.failed and not (self.applied or self.held) else None

    def mostly_unset(self) -> list[tuple[str, int]]:
        common = self.unset.most_common()
        return [(path, min(count, self.trials)) for path, count in common if 2 * count > self.trials]

    def to_json(self) -> dict[str, Any]:
        data = {key: getattr(self, key) for key in ("rule", "file", "line", "trials", "applied", "supplied")}
        if obstacle := self.obstacle():
            data["failed"] = dict(zip(("condition", "count"), obstacle, strict=True))
        return data | {"unset": dict(self.mostly_unset()), "notes": list(map(asdict, self.notes))}


class RuleUses:
    def __init__(self, rules: Rules, packs: set[str], files: set[SourceFile]) -> None:
        self._exceptions = {key: list(_exceptions_in(action, files)) for key, action in rules.actions.items()}
        self._rules = {
            key: [rule for rule in action.rules.values() if rule.pack in packs] + self._exceptions[key]
            for key, action in rules.actions.items()
        }
        self._uses = {
            rule.key: RuleUse(rule=rule.key, file=rule.span.file.label, line=rule.span.line)
            for rules in self._rules.values()
            for rule in rules
        }
        self._parts: dict[Rule, list[_Part]] = {}
        self._distinctions = cache(lambda action: Distinctions(action, rules, packs))
        self._scalings = cache(lambda action: Scalings(action, packs))
        self._reaches: dict[Rule, Reach] = {}
        self._scaled = defaultdict[Rule, dict[tuple[str, str], Scaling]](dict)

    def found(self, try_once: Callable[[Request], list[Trial]]) -> list[RuleUse]:
        """The trials that this makes show only where a rule applies, and count toward no share."""
        for rule in self._reaches:
            known = self._uses[rule.key].notes
            known += [new for new in self._notes(rule, try_once) if all(new.text != x.text for x in known)]
        return list(self._uses.values())

    def _notes(self, rule: Rule, try_once: Callable[[Request], list[Trial]]) -> Iterator[Note]:
        def applying(requests: Iterable[Request]) -> Iterator[tuple[Trial, Frame]]:
            for trial in (each for request in requests for each in try_once(request)):
                if (frame := _frames_by_rule(trial).get(rule.key)) is not None:
                    yield trial, frame

        reach = self._reaches[rule]
        if count := self._uses[rule.key].supplied:
            text = f"So more requests were made up to suit it, and in {count:,} of their trials it did."
            yield Note(text, reach.simplest())
        for trial, _ in islice(applying(reach.repeats()), 1):
            yield Note(
                "It applied again when the action was repeated from where it left off.", trial.to_request()
            )
        for trial, frame in applying(reach.untried()):
            reach.add(trial, frame)
            self._note_scalings(trial)
        for when, request in reach.also().items():
            yield Note(f"It also applied when {when}.", request)
        for read, unread in reach.overlooked.one_sided:
            yield Note(f"It changes figures of both sides, but goes by {read} and never by {unread}.")
        for fact, guard in reach.overlooked.guards:
            yield Note(f"It changes {fact} only when {written(guard.span)}.")
        if unasked := [f"`{written(each.span)}`" for each in reach.overlooked.unasked]:
            yield Note(f"If the action is run by hand, nothing tests {listing(unasked)}.")
        for changed, status, where in reach.overlooked.unfollowed[:1]:
            text = f"It changes {changed}, and no rule here goes on to change {status}, as in {where}."
            yield Note(text)
        for each in self._scaled[rule].values():
            yield Note(each.in_words(), each.trial.to_request())
        for words in reach.choices():
            yield Note(f"It applied {words}.")

    def add(self, trials: list[Trial], is_supplied: bool) -> None:
        """The trials of one request."""
        for number, trial in enumerate(trials):
            if (resolution := trial.now.resolution) is None:
                continue
            applied = _frames_by_rule(trial)
            self._note_scalings(trial)
            exceptions = () if trial.now.failure else self._exceptions[resolution.program.action.key]
            made = {each for each in exceptions if _holds(each, resolution)}
            for rule in self._rules[resolution.program.action.key]:
                use = self._uses[rule.key]
                if rule.key in applied:
                    self._note_reach(rule, trial, applied[rule.key])
                if is_supplied and use.obstacle():
                    use.supplied += trial.weight * (rule.key in applied or rule in made)
                    continue
                if rule.key in applied or rule in made:
                    use.applied += trial.weight
                elif trial.now.failure:
                    continue
                elif not use.applied or not number:
                    parts = self._parts_of(rule, resolution.program)
                    # What a request leaves out is the same in all its trials.
                    unset_weight = 0 if number else sum(each.weight for each in trials)
                    _note_obstacles(use, parts, resolution.frames[0], trial.weight, unset_weight)
                use.trials += trial.weight

    def _note_reach(self, rule: Rule, trial: Trial, frame: Frame) -> None:
        assert trial.now.resolution
        action = trial.now.resolution.program.action
        if rule not in self._reaches:
            self._reaches[rule] = Reach(self._distinctions(action).overlooked_by(rule))
        self._reaches[rule].add(trial, frame)

    def _note_scalings(self, trial: Trial) -> None:
        resolution = trial.now.resolution
        assert resolution
        for frame in resolution.frames:
            for rule, each in self._scalings(resolution.program.action).of(trial, frame):
                scaled, key = self._scaled[rule], (each.verb, each.name)
                scaled[key] = min(scaled.get(key, each), each, key=Scaling.obscurity)

    def _parts_of(self, rule: Rule, program: Program) -> "list[_Part]":
        if rule not in self._parts:
            self._parts[rule] = [_Part(each, program) for each in conjuncts(rule.condition)]
        return self._parts[rule]


def _exceptions_in(action: Action, files: set[SourceFile]) -> Iterator[Rule]:
    """Each `disable rule ... when` of these files, as a rule that applies where it stops the other."""
    for rule in action.rules.values():
        for test in (each for each in rule.exceptions if each.span.file in files):
            key, own = f"the exception to {rule.key}", rule.own_condition()
            yield replace(rule, key=key, span=test.span, condition=own).narrowed(test)


def _holds(rule: Rule, resolution: Resolution) -> bool:
    with suppress(HousebookError):
        return any(map(resolution.program.conditions[rule], resolution.frames))
    return False


def _frames_by_rule(trial: Trial) -> dict[str, Frame]:
    """For each rule that applied, a target that it applied to."""
    frames = trial.now.resolution.frames if trial.now.resolution else ()
    return {cause.rule.key: frame for frame in frames for cause, _, _ in frame.trace}


class _Part:
    def __init__(self, condition: Expression, program: Program) -> None:
        self.text, self.holds = written(condition.span), program.compiler.compile(condition)
        reads = [each for each in walk(condition) if isinstance(each, Read | FieldRead)]
        # A record comes before its fields.
        self._relied_on = [
            program.compiler.compile(each)
            for each in reversed(reads)
            if not (each.type.optional or each.lenient)
        ]
        self.optional = {
            ".".join(path): program.compiler.compile(each)
            for each in reads
            if (path := place_of(each))
            and path[0] in program.inputs
            and (each.type.optional or each.lenient)
            and each.type.kind != "record"
        }

    def can_stand_alone(self, frame: Frame) -> bool:
        """False if it relies on an earlier part to show that something is there, and that is not."""
        return all(read(frame) is not None for read in self._relied_on)


def _note_obstacles(use: RuleUse, parts: list[_Part], frame: Frame, weight: int, unset_weight: int) -> None:
    is_held, unset = True, set()
    for part in parts:
        with suppress(HousebookError):
            if (is_held or part.can_stand_alone(frame)) and not part.holds(frame):
                is_held = False
                use.failed[part.text] += weight
                unset |= {path for path, read in part.optional.items() if read(frame) is None}
    use.held += weight * is_held
    use.unset.update(dict.fromkeys(unset, unset_weight))
