"""Which steps of a walk have all that they read."""

from housebook.odds.plan import Step


class Schedule:
    def __init__(self, steps: list[Step]) -> None:
        self._readers: dict[str, list[Step]] = {step.name: [] for step in steps}
        self._lacking = dict.fromkeys(steps, 0)
        for step in steps:
            for name in step.reads:
                if name in self._readers:
                    self._readers[name].append(step)
                    self._lacking[step] += 1
        self.ready = [step for step in steps if not self._lacking[step]]

    def done(self, step: Step) -> None:
        self.ready.remove(step)
        for reader in self._readers[step.name]:
            self._lacking[reader] -= 1
            if not self._lacking[reader]:
                self.ready.append(reader)
