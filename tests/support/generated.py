"""Small rule sets made up by hypothesis: two layers of guards, sets, overrides, modifiers, fields and dice.

They pass the checker, but may fail when they run: by a conflict, a division by 0, a missing value or a range.
"""

from dataclasses import dataclass
from random import Random

from hypothesis import strategies as st

ACTION = "act"

_TYPES = """
choices mood = calm, angry, down
record gear
  field wear: whole from 0 = 3
record being
  field might: whole = 2
  field life: whole
    round down
  field charge: whole from 0 to 9 = 2
    round up
  field mood: mood = calm
  field luck: optional whole
    round down
  field gear: optional gear
  field grit: whole for each mood = 2
    round down
option edge: whole = 1
table grade(score: whole) gives whole
  row up to 1 gives 0
  row 2 to 4 gives edge
  row 5 to 9 gives score - 3
function vigor(who: being) = who.charge + (who.luck or else who.life)
"""
_INPUTS = [
    "input actor: being = new being(life = 5)",
    "input target: being marked target, several",
    "input bonus: whole = actor.charge - 2 marked per_target",
    "input extra: optional whole",
]
_GIVEN_NUMBERS = [
    "bonus",
    "edge",
    "actor.charge",
    "target.might",
    "target.life",
    "target.charge",
    "vigor(target)",
    "(extra or else 1)",
    "(target.luck or else 0)",
    "(target.gear.wear or else 0)",
]
_GIVEN_TESTS = ["target.mood is calm", "target.gear exists", "target.luck > 1", "target.life exists"]
_NUMBER_FIELDS = ["target.life", "target.charge", "actor.charge", "target.luck"]


@dataclass
class Generated:
    layers: dict[str, list[str]]
    """The declarations of each pack; `house` extends `base`."""
    names: list[str]
    """The facts, rolls and fields that may be asked about."""
    shared_rolls: list[str]
    named_rolls: list[str]

    def write(self, folder, shuffle=None):
        """Write both packs and give the top one's folder. `shuffle` seeds a new order and split."""
        for name, declarations in self.layers.items():
            (folder / name).mkdir(parents=True)
            extends = "extends: [base]" if name == "house" else ""
            (folder / name / "pack.yaml").write_text(f"name: {name}\n{extends}\n", encoding="utf-8")
            for number, part in enumerate(_split(declarations, shuffle)):
                text = "\n".join([f"in {ACTION}", *part])
                (folder / name / f"part{number}.rules").write_text(text, encoding="utf-8")
        heading = f"{_TYPES}\naction {ACTION} results {self.names[0]}\n"
        (folder / "base" / "types.rules").write_text(heading, encoding="utf-8")
        return folder / "house"


def _split(declarations, shuffle):
    if shuffle is None:
        return [declarations]
    chance = Random(shuffle)
    mixed, files = chance.sample(declarations, len(declarations)), chance.randint(1, 4)
    return [mixed[start::files] for start in range(files)]


class _Writer:
    """Each value reads only those before it, so there are no cycles."""

    def __init__(self, chance):
        self.chance = chance
        self.made = Generated({"base": list(_INPUTS), "house": []}, [], [], [])
        self.numbers, self.tests, self.optionals = [], [], []
        self.rule_count = 0
        self.is_rich = chance.random() < 0.6
        """Whether it also uses pools, members, totals, `finally`, `so far`, exceptions and durations."""
        self.says_so_far = False

    def sometimes(self):
        return self.is_rich and self.chance.random() < 0.25

    def member(self):
        varying = f"if {self.test(0)} then calm else angry"
        return f"target.grit[{self.pick('calm', 'target.mood', varying)}]"

    def pick(self, *choices):
        return self.chance.choice(choices)

    def number(self, depth=2):
        if depth and self.sometimes():
            return self.pick(self.member(), "place_of(target)", f"total of ({self.number(depth - 1)})")
        if depth == 0 or self.chance.random() < 0.4:
            given = self.pick(*_GIVEN_NUMBERS, "0", "1", "2", "3", "4")
            return self.pick(*self.numbers) if self.numbers and self.chance.random() < 0.7 else given
        one, other = self.number(depth - 1), self.number(depth - 1)
        return self.pick(
            f"({one} + {other})",
            f"({one} - {other})",
            f"({one} * {other})",
            f"min({one}, {other})",
            f"max({one}, {other}, {self.number(0)})",
            f"round_down({one} / {self.divisor()})",
            f"grade({one})",
            f"(if {self.test(depth - 1)} then {one} else {other})",
            f"({self.pick('extra', *self.optionals)} or else {one})",
        )

    def divisor(self):
        return self.pick("2", "3", self.pick(*_GIVEN_NUMBERS, *self.numbers))

    def test(self, depth=2):
        if depth and self.chance.random() < 0.4:
            one, other = self.test(depth - 1), self.test(depth - 1)
            return self.pick(f"({one} and {other})", f"({one} or {other})", f"({one} and not {other})")
        optional = self.pick("extra", *self.optionals)
        return self.pick(
            *[f"({self.number(depth // 2)} {sign} {self.number(0)})" for sign in ("<", ">=", "is")],
            f"({self.pick(*_GIVEN_TESTS)})",
            f"({optional} exists and {optional} + 1 > {self.number(0)})",
            f"({optional} < {self.number(0)})",
            *self.tests[-3:],
        )

    def rule(self, pack, effect, condition=None):
        self.rule_count += 1
        self.made.layers[pack].append(
            f"rule rule{self.rule_count} when {condition or self.test()}\n  {effect}"
        )
        if self.sometimes() and "refuse" not in effect and not condition:
            self.made.layers["house"].append(f"disable rule rule{self.rule_count} when {self.test(1)}")
        return f"rule{self.rule_count}"

    def sets(self, name, value):
        earlier = []
        for pack in sorted(self.pick("base", "house") for _ in range(self.pick(0, 0, 1, 2, 3))):
            beaten = [each for each in earlier if self.chance.random() < 0.7]
            overrides = f"overrides {', '.join(beaten)} " if beaten else ""
            earlier.append(
                self.rule(pack, f"{overrides}{'finally ' * self.sometimes()}set {name} = {value()}")
            )

    def modifiers(self, name):
        for _ in range(self.pick(0, 1, 1, 2, 4)):
            effect = self.pick(
                f"add {self.number(1)} to {name}",
                f"subtract {self.number(1)} from {name}",
                f"multiply {name} by {self.pick('2', '3 / 2')}",
                f"divide {name} by {self.divisor()}",
                f"keep {name} at {self.pick('least', 'most')} {self.number(0)}",
            )
            condition = None
            if self.sometimes() and "[" not in name:
                self.says_so_far, condition = True, f"{name} so far < {self.number(0)}"
            self.rule(self.pick("base", "house"), "finally " * self.sometimes() + effect, condition)

    def declare(self, text, name, among):
        self.made.layers["base"].append(text)
        self.made.names.insert(0, name)
        among.append(name)

    def pool(self, name):
        dice = self.pick(
            "3D2 keeping highest 2",
            "2D3 dropping highest 1",
            "2D2 rerolling 1 once",
            "1D3 exploding on 2 or more once",
            "3D2 counting 2",
            "best_of(1D2, 1D3)",
            "repeat(die(-1, 0, 0), 2)",
            "1D2 + 1D3",
        )
        self.made.shared_rolls.append(name)
        self.declare(f"shared roll {name} = {dice}", name, self.numbers)
        face = self.pick("2", "up to 1", "2 or more", f"({self.number(0)}) or more")
        readings = ["highest die of", "lowest die of", "largest match of"]
        self.numbers += [f"({self.pick(*readings)} {name})", f"(count of {name} showing {face})"]

    def roll(self, name):
        if self.is_rich and self.chance.random() < 0.5:
            self.pool(name)
        elif self.chance.random() < 0.4:
            self.made.shared_rolls.append(name)
            self.declare(f"shared roll {name} = {self.pick('D2', 'D3', '2D2')}", name, self.numbers)
        else:
            self.made.named_rolls.append(name)
            varying = "D2" if self.says_so_far else f"repeat(D2, min({self.number(1)}, 2))"
            self.declare(
                f"named roll {name} = {self.pick('D2', 'D3', 'D2x3 - 2', varying)}", name, self.numbers
            )

    def guard(self, otherwise):
        return self.pick("", f" only when {self.test()} otherwise {otherwise}")

    def number_fact(self, name):
        kind = self.pick("whole", "whole", "whole", "whole from -3 to 20", "optional whole")
        is_optional = kind.startswith("optional")
        guard = self.guard("nothing" if is_optional else "0")
        text = f"fact {name}: {kind} = {self.number()}{guard} round {self.pick('down', 'up', 'nearest')}"
        self.sets(name, self.number)
        self.modifiers(name)
        self.declare(text, name, self.optionals if is_optional else self.numbers)

    def yes_no_fact(self, name):
        text = f"fact {name} = {self.test()}{self.guard('no')}"
        self.sets(name, self.test)
        self.declare(text, name, self.tests)

    def field(self, path):
        if path == "target.mood":
            self.sets(path, lambda: self.pick("angry", "down") + " for 2 rounds" * self.sometimes())
            self.tests.append("(target.mood afterwards is down)")
        elif path == "target.grit.calm":
            self.modifiers(self.member())
        elif path == "target.gear.wear":
            self.rule(
                "base", f"add abs({self.number(1)}) to {path}", f"target.gear exists and {self.test(1)}"
            )
        else:
            self.sets(path, self.number)
            if path != "target.luck":
                self.modifiers(path)
                self.numbers.append(f"({path} afterwards)")
            if path.endswith("charge") and self.chance.random() < 0.7:
                self.rule("base", f"keep {path} at least 0 keep {path} at most 9", "yes")
        self.made.names.append(path)

    def rule_set(self):
        fields = self.chance.sample([*_NUMBER_FIELDS, "target.mood", "target.gear.wear"], 3)
        fields += ["target.grit.calm"] * self.sometimes()
        self.roll("roll0")
        for number in range(1, self.chance.randint(3, 8)):
            rolls = len(self.made.shared_rolls + self.made.named_rolls)
            if rolls < 3 and self.chance.random() < 0.3:
                self.roll(f"roll{number}")
            self.pick(self.number_fact, self.yes_no_fact)(f"fact{number}")
            if fields and self.chance.random() < 0.6:
                self.field(fields.pop())
        if self.chance.random() < 0.5:
            reason = self.pick("actor.charge is 0", "target.mood is down", "target.life < 1")
            self.rule("house", 'refuse "Not now."', reason)
        self.rule("base", f'say "It came to {{{self.number()}}}."')
        self.rule("house", 'say "So it goes."')
        return self.made


def _target(chance):
    sometimes = {"luck": chance.randint(0, 3), "gear": {"wear": chance.randint(0, 2)}, "charge": 4}
    target = {key: value for key, value in sometimes.items() if chance.random() < 0.5}
    return target if chance.random() < 0.1 else {**target, "life": chance.randint(1, 6)}


def _request(chance, most_targets):
    count = chance.randint(0, most_targets)
    inputs = {"target": [_target(chance) for _ in range(count)] if count else _target(chance)}
    if chance.random() < 0.4:
        inputs["bonus"] = [chance.choice([None, 0, 2]) for _ in range(count)] if count else 1
    if chance.random() < 0.4:
        inputs["extra"] = chance.randint(0, 3)
    return {"action": ACTION, "inputs": inputs, "options": chance.choice([{}, {"edge": 2}])}


# One seed makes each, since drawing every choice through hypothesis would take most of a test's time.
_CHANCES = st.integers(0, 2**32).map(Random)


def rule_sets():
    return _CHANCES.map(lambda chance: _Writer(chance).rule_set())


def requests(most_targets=2):
    """Keyword arguments for `RuleSet.resolve`, without dice or seed."""
    return _CHANCES.map(lambda chance: _request(chance, most_targets))
