"""Where a rule applied, among the things that its condition says nothing of."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import Any

from msgspec.structs import replace

from housebook.engine.request import Request
from housebook.engine.resolution import Frame
from housebook.errors import HousebookError
from housebook.model.paths import split_place, with_value
from housebook.service.impact.distinctions import Overlooked
from housebook.service.impact.trials import Trial
from housebook.words import listing

_TRIALS_OF_A_CHOICE, _TRIALS_REPEATED = 60, 6
_MOST_LISTED = 3


class Reach:
    """Of one rule in one action."""

    def __init__(self, overlooked: Overlooked) -> None:
        self.overlooked = overlooked
        self._met = {path: Counter[str]() for path in overlooked.choices}
        self._shortest: dict[tuple[str, ...], Trial] = {}
        """For each set of remarks that has held, a trial in which it did."""
        self._first_trials: list[Trial] = []
        """Of each request."""

    def add(self, trial: Trial, frame: Frame) -> None:
        if not self._first_trials or self._first_trials[-1].request.inputs is not trial.request.inputs:
            self._first_trials.append(trial)
        for path, words in self._met.items():
            words[_value_at(path, frame)] += 1
        if trial.now.failure:
            return
        known = self._shortest.setdefault(remarks := tuple(self._remarks(trial, frame)), trial)
        if trial.size < known.size:
            self._shortest[remarks] = trial

    def _remarks(self, trial: Trial, frame: Frame) -> Iterator[str]:
        for key in self.overlooked.facts:
            if _value_at(key, frame) is False:
                yield f"{key} is no"
        if (target := self.overlooked.target) and trial.then and trial.then.record:
            places = (split_place(each["path"]) for each in trial.then.record["changes"])
            changed = {path for path, place in places if place in (None, frame.place)}
            owners = {path.rpartition(".")[0] for path in changed}
            if target not in owners:
                parts = sorted(each for each in owners if each.startswith(f"{target}."))
                yield f"nothing else happens to {target}" + (f", except to {parts[0]}" if parts else "")
            elif (field := self.overlooked.last_reached) and field not in changed:
                yield f"the game leaves {field} as it is"

    def untried(self) -> Iterator[Request]:
        """Trials in which it applied, on the same dice, with a word that it has not yet met."""
        for path, words in self.overlooked.choices.items():
            requests = [each.request for each in self._some_trials(ceil(_TRIALS_OF_A_CHOICE / len(words)))]
            for word in words:
                for request in requests:
                    if word not in self._met[path]:
                        yield replace(request, inputs=with_value(dict(request.inputs), path, word))

    def repeats(self) -> Iterator[Request]:
        """If it reads a field afterwards: trials in which it applied, again from where they left off."""
        for trial in self._some_trials(_TRIALS_REPEATED) if self.overlooked.reads_afterwards else ():
            inputs = dict(trial.request.inputs)
            for change in trial.now.record.get("changes", ()):
                inputs = with_value(inputs, change["path"], change["after"])
            yield replace(trial.request, inputs=inputs)

    def simplest(self) -> dict[str, Any]:
        return self._some_trials(1)[0].to_request()

    def _some_trials(self, count: int) -> list[Trial]:
        trials = sorted(self._first_trials, key=lambda each: each.size)
        return trials[:: ceil(len(trials) / count)]

    def choices(self) -> Iterator[str]:
        """The words that it met, if a few. Of many, only the unusual one that the game makes most of."""
        broad = []
        for path, words in self.overlooked.choices.items():
            met = [word for word in words if word in self._met[path]]
            unusual = set(met) - {word for word, _ in self._met[path].most_common(1)}
            special = [word for each, word in self.overlooked.tested if each == path and word in unusual]
            if len(met) > _MOST_LISTED and special:
                broad.append(f"{path} is {special[0]}")
            elif 1 < len(met) <= _MOST_LISTED:
                yield f"where {path} is {listing(met)}"
        if broad:
            yield f"even where {listing(broad)}"

    def also(self) -> dict[str, dict[str, Any]]:
        """A request for each remark that held only at times, unless those before it always explain it."""
        found, left = {}, dict(self._shortest)
        facts = [f"{key} is no" for key in self.overlooked.facts]
        for remark in dict.fromkeys(facts + sorted({each for held in left for each in held})):
            fresh = [held for held in left if remark in held]
            if fresh and not all(remark in held for held in self._shortest):
                found[remark] = left[min(fresh, key=lambda held: (len(held), left[held].size))].to_request()
                left = {held: trial for held, trial in left.items() if remark not in held}
        return found


def _value_at(path: str, frame: Frame) -> Any:
    """None if it was not given."""
    first, _, key = path.partition(".")
    with suppress(HousebookError):
        return (frame[first] or {}).get(key) if key else frame[first]
    return None
