"""A rule file as written. Names are case-folded; spans lead back to the exact text."""

from __future__ import annotations

from fractions import Fraction

from msgspec import Struct

from housebook.dice.value import Dice
from housebook.source import SourceFile, Span


class Name(Struct, frozen=True):
    text: str
    span: Span


class Expression(Struct, frozen=True):
    span: Span


class Literal(Expression, frozen=True):
    value: int | Fraction | bool | Dice | None


class Text(Expression, frozen=True):
    parts: tuple[str | Expression, ...]

    @property
    def plain(self) -> str | None:
        """The text, if it has no braces to fill in."""
        pieces = [part for part in self.parts if isinstance(part, str)]
        return "".join(pieces) if len(pieces) == len(self.parts) else None


class Index(Struct, frozen=True):
    """`[place]` in `target.health[place]`."""

    position: int
    """How many names come before it."""
    value: Expression


class Reference(Expression, frozen=True):
    """`damage`, `target.armor.points afterwards`, or in an example `hit@2`."""

    names: tuple[Name, ...]
    place: int | None = None
    afterwards: bool = False
    so_far: bool = False
    index: Index | None = None

    @property
    def word(self) -> str | None:
        """The text of a bare word, which may be a choice."""
        is_bare = len(self.names) == 1 and not (self.place or self.afterwards or self.so_far or self.index)
        return self.names[0].text if is_bare else None


class Operation(Expression, frozen=True):
    operator: str
    operands: tuple[Expression, ...]


class Call(Expression, frozen=True):
    name: Name
    arguments: tuple[Expression, ...]
    column: Name | None


class DiceClause(Struct, frozen=True):
    """`keeping highest 3`, `rerolling up to 2 once`, or what `count of` looks for."""

    span: Span
    word: str = ""
    amount: Expression | None = None
    sign: str = "="
    once: bool = False


class ModifiedDice(Expression, frozen=True):
    dice: Expression
    clause: DiceClause


class DiceRead(Expression, frozen=True):
    """`highest die of pool`, `count of pool showing 6`."""

    roll: Reference
    clause: DiceClause


class Faces(Expression, frozen=True):
    faces: tuple[int, ...]


class Binding(Struct, frozen=True):
    target: Reference
    value: Expression


class NewRecord(Expression, frozen=True):
    type: Name
    base: Expression | None
    bindings: tuple[Binding, ...]


class TypeName(Struct, frozen=True):
    name: Name
    optional: bool
    low: int | Fraction | None
    high: int | Fraction | None


class Declaration(Struct, frozen=True, kw_only=True):
    name: Name
    description: str = ""
    source: str | None = None
    marks: tuple[Name, ...] = ()
    replaces: bool = False
    private: bool = False


class Guard(Struct, frozen=True):
    condition: Expression
    otherwise: Expression


class Value(Declaration, frozen=True, kw_only=True):
    """Anything that names one value."""

    type: TypeName | None = None
    default: Expression | None = None
    guard: Guard | None = None
    rounding: str | None = None
    shown: Expression | None = None
    measured: Name | None = None


class Input(Value, frozen=True, kw_only=True):
    pass


class Fact(Value, frozen=True, kw_only=True):
    pass


class Roll(Value, frozen=True, kw_only=True):
    shared: bool = False
    owner: Name | None = None
    """The rule that declares the roll, and alone may read it."""


class Option(Value, frozen=True, kw_only=True):
    pass


class Field(Value, frozen=True, kw_only=True):
    each: Name | None = None
    """The list of choices that it has a value for each of."""
    other_names: tuple[Name, ...] = ()


class FactExtension(Declaration, frozen=True, kw_only=True):
    rounding: str


class Repeats(Struct, frozen=True):
    rounds: int
    condition: Expression


class Section(Declaration, frozen=True, kw_only=True):
    """`in attack, rest`. Its `name` is the first of `actions`."""

    actions: tuple[Name, ...]


class Action(Declaration, frozen=True, kw_only=True):
    extends: bool = False
    results: tuple[Name, ...] = ()
    repeats: Repeats | None = None


class Ranking(Struct, frozen=True):
    highest_first: bool
    value: Expression


class Turns(Declaration, frozen=True, kw_only=True):
    """Its `name` is `turns`, as a game has only one."""

    record: Name
    opened_by: Name
    standing_while: Expression
    acting_while: Expression
    closed_by: Name | None = None
    order_by: tuple[Ranking, ...] = ()


class Adjustment(Struct, frozen=True):
    verb: str
    """set, add, subtract, multiply, divide, at_least or at_most."""
    target: Reference
    value: Expression
    span: Span
    lasts: Expression | Name | None = None
    """So many rounds, or until this input acts."""
    is_final: bool = False


class Speech(Struct, frozen=True):
    audience: str
    """all, gm, or for a refusal, refusal."""
    text: Text
    span: Span


class Offer(Struct, frozen=True):
    audience: str
    action: Name
    label: Text
    bindings: tuple[Binding, ...]
    span: Span


class Rule(Declaration, frozen=True, kw_only=True):
    condition: Expression | None
    overrides: tuple[Name, ...] = ()
    effects: tuple[Adjustment | Speech | Offer | Roll, ...]


class Disabling(Declaration, frozen=True, kw_only=True):
    rules: tuple[Name, ...]
    condition: Expression | None = None


class EffectExpectation(Struct, frozen=True):
    verb: str
    """say, refuse or offer."""
    subject: Name
    wanted: bool
    span: Span


class Example(Declaration, frozen=True, kw_only=True):
    """Its `name` is its title, as written."""

    given: tuple[Binding, ...] = ()
    using: tuple[Binding, ...] = ()
    dice: tuple[Binding, ...] = ()
    expectations: tuple[Expression | EffectExpectation, ...] = ()


class Choices(Declaration, frozen=True, kw_only=True):
    words: tuple[Name, ...]
    ordered: bool = False
    extends: bool = False
    before: Name | None = None


class Worth(Struct, frozen=True):
    amount: Fraction
    unit: Name


class Unit(Declaration, frozen=True, kw_only=True):
    spellings: tuple[Name, ...]
    measures: Name | None = None
    worth: Worth | None = None

    @property
    def is_for_dice(self) -> bool:
        return not (self.measures or self.worth)


class Record(Declaration, frozen=True, kw_only=True):
    fields: tuple[Field, ...]
    extends: bool = False


class Parameter(Struct, frozen=True):
    name: Name
    type: TypeName


class Key(Struct, frozen=True):
    """What a row matches: one of `values`, or else the range, which may have no ends."""

    span: Span
    values: tuple[Expression, ...] = ()
    low: int | Fraction | None = None
    high: int | Fraction | None = None
    includes_low: bool = True


class Row(Struct, frozen=True):
    keys: tuple[Key, ...] | None
    """None for `row otherwise`."""
    cells: tuple[Expression, ...]
    span: Span


class Table(Declaration, frozen=True, kw_only=True):
    parameters: tuple[Parameter, ...]
    gives: TypeName | tuple[Parameter, ...]
    rows: tuple[Row, ...]


class TableExtension(Declaration, frozen=True, kw_only=True):
    rows: tuple[Row, ...]


class Function(Declaration, frozen=True, kw_only=True):
    parameters: tuple[Parameter, ...]
    gives: TypeName | None
    body: Expression


ANY_WORD = "*any*"
"""Among the `words` of a declaration that has lost its name."""


class Unreadable(Declaration, frozen=True, kw_only=True):
    """Text with a syntax error. Its `name` is its first word."""

    words: frozenset[str]
    """Whatever it may have meant to declare, so that uses of those names are not reported too."""
    opens_section: bool


class RuleFile(Struct, frozen=True):
    source: SourceFile
    declarations: tuple[Declaration, ...]
    comments: tuple[Span, ...]
