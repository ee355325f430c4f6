"""One fight, from its first round to its last."""

from bisect import insort
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from housebook import limits
from housebook.engine.resolution import Frame
from housebook.errors import HousebookError
from housebook.fights.fighter import Ends, Fighter
from housebook.fights.luck import Luck
from housebook.fights.order import Round
from housebook.fights.roster import Kind, Move, Roster
from housebook.fights.running import Holding
from housebook.fights.steps import Change, Path, Step
from housebook.model.expressions import FieldRead

Holders = dict[str, tuple[Fighter, Holding]]
"""Whose record each input is."""
Refused = tuple[Move, dict[str, Any], int]
"""With its inputs and seed."""
_PLACE: Callable[[Fighter], int] = attrgetter("place")
_NO_ANSWERS: list[dict[str, Any]] = [{}]


class Watcher:
    """Told of all that happens, before it takes effect. Trials run without one."""

    def round_begins(self, number: int) -> None: ...

    def acts(
        self, step: Step, who: Fighter, foe: Fighter | None, inputs: dict[str, Any], seed: int
    ) -> None: ...

    def is_refused(self, step: Step, who: Fighter, inputs: dict[str, Any], seed: int) -> None: ...

    def takes_turn(self, who: Fighter) -> None: ...

    def waits(self, who: Fighter) -> None: ...

    def runs_out(self, who: Fighter, holding: Holding, path: Path, value: Any) -> None: ...

    def falls(self, who: Fighter) -> None: ...


class Bout:
    def __init__(self, roster: Roster, seed: int, trial: int, watcher: Watcher | None = None) -> None:
        self._roster, self._seed, self._trial, self._watcher = roster, seed, trial, watcher
        self.fighters = [Fighter(name, place, kind) for place, (name, kind) in enumerate(roster.fighters)]
        self.standing: list[list[Fighter]] = [[] for _ in roster.sides]
        """For each side, in the order written."""
        self._sides_left = 0
        self.round = Round[Fighter](seed, trial, 0)
        self.moves_made: set[Move] = set()
        self.reached: set[Kind] = set()
        """Those who have been the target of a move."""
        self.spared: dict[Kind, Refused] = {}
        """The first move that was refused with each as its target."""
        self._awaited: dict[Fighter, set[Fighter]] = {}
        """By the combatant whose turn ends a duration, those who have one."""
        self.doing: tuple[Fighter, Step | None] = (self.fighters[0], None)
        """What an error is about."""

    @property
    def winner(self) -> int | None:
        return (
            next(side for side, each in enumerate(self.standing) if each) if self._sides_left == 1 else None
        )

    @property
    def is_over(self) -> bool:
        return self._sides_left < 2

    def play(self, stop_after_a_move: bool = False) -> None:
        """If it stops early, it does so at the end of a round."""
        self.muster()
        while self._sides_left > 1 and self.round.number < self._roster.max_rounds:
            if stop_after_a_move and self.moves_made:
                return
            self.begin_round()
            while self._sides_left > 1 and (turn := self.round.take_next()):
                self._take_turn(*turn)

    def muster(self) -> None:
        for who in self.fighters:
            for each in who.kind.running:
                turns = {self.fighters[place]: 1 for place in each.awaited}
                who.ends[each.holding, each.path] = Ends(each.default, each.rounds, turns)
                for awaited in turns:
                    self._awaited.setdefault(awaited, set()).add(who)
            self._judge(who)

    def begin_round(self) -> None:
        self.round = Round(self._seed, self._trial, number := self.round.number + 1)
        if self._watcher:
            self._watcher.round_begins(number)
        for who in self.fighters:
            who.turns, who.passed, who.luck = 0, False, None
            if who.ends:
                self._run_out(who)
        for step, slot in self._roster.repeating:
            for who in self.fighters:
                if step not in who.clocks:  # One that is running is wound at each change.
                    self._wind(who, step, slot, max(number - 1, 1))
        # Each action reaches everyone before the fight can end, so that no side gains by being listed last.
        for step, slot in self._roster.repeating:
            for who in self.fighters if self._sides_left > 1 else ():
                if step in who.clocks and who.clocks[step][1] <= number:
                    del who.clocks[step]
                    self._run_on(who, step, slot)
                    self._wind(who, step, slot, number)
        for who in self.fighters if self._sides_left > 1 else ():
            if who.standing:
                self._run_on(who, self._roster.opening, self._roster.turns.declared.opening.input)
        for who in self.fighters:
            self.round.enter(who)

    def _run_on(self, who: Fighter, step: Step, slot: str) -> None:
        self.doing = who, step
        seed, inputs = self.round.luck(who, step.program.action.key).seed, {slot: who.stats}
        quick = self._roster.quickest(step, who.kind, None, inputs) if step is self._roster.opening else step
        if not quick.is_refused(frame := quick.frame(inputs, seed)):
            if self._watcher:
                self._watcher.acts(step, who, None, inputs, seed)
            self._apply(step, quick.changes(frame), {slot: (who, None)})
            self._judge(who)

    def _take_turn(self, who: Fighter, luck: Luck) -> None:
        for other in sorted(self._awaited.pop(who, ()), key=_PLACE):
            self._run_out(other, who)
        if who.rank is None or self._sides_left < 2:  # What let it act has just run out.
            return
        if self._watcher:
            self._watcher.takes_turn(who)
        foe = self._foe_of(who, luck.aim)
        who.turns += 1
        for move in who.kind.moves:
            if self.attempt(who, move, foe, luck.seed):
                if who.turns > limits.TURNS_IN_A_ROUND:
                    raise self._endless(move)
                return
        who.passed = True
        if self._watcher:
            self._watcher.waits(who)

    def _foe_of(self, who: Fighter, aim: int) -> Fighter:
        sides = self.standing.copy()
        del sides[who.kind.side]
        place = aim % sum(map(len, sides)) if who.kind.aims_at_random else 0
        for side in sides:
            if place < len(side):
                break
            place -= len(side)
        return side[place]

    def attempt(self, who: Fighter, move: Move, foe: Fighter, seed: int) -> bool:
        """Make the move, unless it is refused whichever of its answers the foe gives."""
        step, target = move.step, move.target
        self.doing = who, step
        inputs = {**move.fixed, move.actor: who.stats}
        holders: Holders = {move.actor: (who, None)}
        for key, place in move.gear.items():
            inputs[key], holders[key] = who.gear[place], (who, place)
        if target:
            inputs[target], holders[target] = foe.stats, (foe, None)
        quick = self._roster.quickest(step, move, foe.kind if target else None, inputs)
        for answers in foe.kind.answers[step] if target else _NO_ANSWERS:
            frame, given = _answered(quick, inputs, answers, seed)
            if not quick.is_refused(frame):
                break
        else:
            if self._watcher:
                self._watcher.is_refused(step, who, inputs, seed)
            if target:
                self.spared.setdefault(foe.kind, (move, inputs, seed))
            return False
        if target:
            self.reached.add(foe.kind)
        if self._watcher:
            self._watcher.acts(step, who, foe if target else None, given, seed)
        before = foe.stats
        self._apply(step, quick.changes(frame), holders)
        self.moves_made.add(move)
        self._judge(who)
        self.round.enter(who)
        if foe.stats is not before:
            self._rejudge(foe)
        return True

    def _apply(self, step: Step, changes: list[Change], holders: Holders) -> None:
        for name, path, value, lasts in changes:
            if name in holders:
                who, holding = holders[name]
                if lasts is not None or who.ends:
                    self._time(step, (name, path, value, lasts), holders)
                who.put(holding, path, value)

    def _time(self, step: Step, change: Change, holders: Holders) -> None:
        name, path, value, lasts = change
        who, holding = holders[name]
        is_held = who.value(holding, path) == value
        if not (lasts and is_held):
            who.cancel_ends(holding, path)
        if not lasts or (is_held and (holding, path) not in who.ends):
            return
        read = step.program.action.nodes[".".join((name, *path))].start
        assert isinstance(read, FieldRead)
        default = step.program.rules.schema.records[read.operands[0].type.name].defaults[read.key]
        ends = who.ends.setdefault((holding, path), Ends(default, 0, {}))
        if isinstance(lasts, str):
            awaited = holders.get(lasts, (who,))[0]
            ends.turns[awaited] = self.round.number + bool(awaited.turns)
            self._awaited.setdefault(awaited, set()).add(who)
        else:
            ends.round = max(ends.round, self.round.number + lasts)

    def _run_out(self, who: Fighter, acting: Fighter | None = None) -> None:
        """As a round begins, or else as a turn does."""
        number = self.round.number
        for (holding, path), ends in list(who.ends.items()):
            ends.turns = {k: due for k, due in ends.turns.items() if k is not acting and due >= number}
            if ends.round <= number and not ends.turns:
                del who.ends[holding, path]
                if self._watcher:
                    self._watcher.runs_out(who, holding, path, ends.default)
                who.put(holding, path, ends.default)
                self._rejudge(who) if acting and acting is not who else self._judge(who)

    def _wind(self, who: Fighter, step: Step, slot: str, since: int) -> None:
        """Start or stop a clock, as the action's condition has it."""
        self.doing = who, step
        if not step.is_due(step.frame({slot: who.stats}, self._seed)):
            who.clocks.pop(step, None)
        elif step not in who.clocks:
            who.clocks[step] = slot, since + step.every

    def _rejudge(self, who: Fighter) -> None:
        """For one who is in the order already."""
        rank = who.rank
        self._judge(who)
        if who.rank != rank:
            self.round.enter(who)

    def _judge(self, who: Fighter) -> None:
        if who.clocks:
            for step, (slot, _) in list(who.clocks.items()):
                self._wind(who, step, slot, self.round.number)
        self.doing = who, None
        standing, who.rank = self._roster.turns.judge(who.stats)
        if standing != who.standing:
            who.standing, side = standing, self.standing[who.kind.side]
            self._sides_left -= bool(side)
            insort(side, who, key=_PLACE) if standing else side.remove(who)
            self._sides_left += bool(side)
            if self._watcher and not standing:
                self._watcher.falls(who)

    def _endless(self, move: Move) -> HousebookError:
        action, acting = move.step.program.action.key, self._roster.turns.declared.acting.span.text
        return HousebookError(
            "endless-round",
            f"It has had over {limits.TURNS_IN_A_ROUND} turns in one round, as `{action}` spends nothing.",
            path=move.path,
            suggestion=f"Add a rule to `{action}` that brings `{' '.join(acting.split())}` to an end.",
        )


def _answered(
    step: Step, inputs: dict[str, Any], answers: dict[str, Any], seed: int
) -> tuple[Frame, dict[str, Any]]:
    """A frame with those answers that a player would be asked for, and all that it was given."""
    frame = step.frame(inputs, seed)
    for key, value in answers.items():
        if key not in inputs and step.asks(key, frame):
            inputs = {**inputs, key: value}
            if key in frame:  # Deciding whether to ask has used the default.
                frame = step.frame(inputs, seed)
            frame[key] = value
    return frame, inputs
