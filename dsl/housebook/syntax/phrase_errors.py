"""Slips in the language's phrases: those for single dice, members, totals, `finally` and durations."""

from msgspec import Struct


class Slip(Struct, frozen=True):
    pattern: str
    message: str
    help: str
    """Both may hold the pattern's groups, as `{1}`."""
    clause: str | None = None


_FACES = r"\b(counting|showing|rerolling|exploding on)"
_NOT_KEPT = "This is not how dice are kept or dropped."
_NOT_FACES = "This is not how faces are named."
_NOT_A_TIME = "This is not a time that the tracker can keep."
_FINALLY = "Write it as in `finally multiply damage by 2`."

PHRASE_SLIPS = (
    Slip(
        r"\{\d*d\d[^}]*\}\w*|\b\d*d(?:f\b|\d+!?(?:[kr]|d[lh\d]|cs|m[ia]|x[^\d\s]))[\w<>=]*",
        "Foundry's notation needs quotes.",
        'Write "{0}", or use words, as in `4D6 keeping highest 3`.',
    ),
    Slip(
        r"\bkeep(?:ing)? (?:the )?(?:best |top )?(\d+)",
        _NOT_KEPT,
        "Write `keeping highest {1}`, or `keeping lowest {1}`.",
    ),
    Slip(r"\bkeep(?:s|ing(?= the))? (?:the )?(highest|lowest) (\d+)", _NOT_KEPT, "Write `keeping {1} {2}`."),
    Slip(
        r"\bdrop(?:s|ping(?= the))? (?:the )?(highest|lowest) (\d+)", _NOT_KEPT, "Write `dropping {1} {2}`."
    ),
    Slip(r"\bkeep(?:s|ing)? (?:the )?(highest|lowest)(?: die)?$", _NOT_KEPT, "Write `keeping {1} 1`."),
    Slip(r"\bdrop(?:s|ping)? (?:the )?(highest|lowest)(?: die)?$", _NOT_KEPT, "Write `dropping {1} 1`."),
    Slip(
        r"\bwith (?:dis)?advantage\b", _NOT_KEPT, "Roll two, then `keeping highest 1` or `keeping lowest 1`."
    ),
    Slip(
        r"\bre-?rolls? (\d+)s?\b|\brerolling (\d+)s\b",
        _NOT_FACES,
        "Write `rerolling {1}{2}`, with `once` if the new face stands.",
    ),
    Slip(rf"{_FACES} (?:1s?(?:,| and) 2s?\b|<=? *\d+)", _NOT_FACES, "Write it as in `{1} up to 2`."),
    Slip(rf"{_FACES} (?:>= *(\d+)|(\d+) *\+$)", _NOT_FACES, "Write `{1} {2}{3} or more`."),
    Slip(rf"{_FACES} (?:>|over) *\d+", _NOT_FACES, "Name the first face that counts, as in `{1} 5 or more`."),
    Slip(
        r"\bexplod(?:es?(?: on)?\b|ing\b(?! on))",
        "This is not how dice explode.",
        "Write it as in `exploding on 6`.",
    ),
    Slip(
        rf"(?:{_FACES}|\b(?:keeping|dropping) \w+) (?:up to )?\w+(?: or more| once)? *[*/×]",
        "It is unclear what is multiplied here.",
        "Add brackets, as in `(2D20 keeping highest 1) * 2`.",
    ),
    Slip(
        r"\b(highest|lowest) (?:of|die in|dice of|face of) (\w+)",
        "This is not how a die is read.",
        "Write `{1} die of {2}`.",
    ),
    Slip(
        r"\bcount of (\w+)\b(?! showing)",
        "`count of` needs the faces to count.",
        "Write it as in `count of {1} showing 6`, or `count_of({1})` for how many targets.",
    ),
    Slip(
        r"^disable rule [\w, ]+? (if|while|except when)\b",
        "An exception starts with `when`.",
        "Write `when` instead of `{1}`.",
    ),
    Slip(r"\bsum of ([\w.]+)", "There is no `sum of`.", "Write `total of {1}`."),
    Slip(r"\bplace of (\w+)", "`place_of` is a function.", "Write `place_of({1})`."),
    Slip(
        r"^(?:input|fact|option) .*\bfor each\b",
        "Only a field can have a value `for each` choice.",
        "Make it a field of a record.",
    ),
    Slip(
        r": *(.+?) *= *(\S+) +for each (\w+)",
        "`for each` comes before the default.",
        "Write `{1} for each {3} = {2}`.",
    ),
    Slip(
        r"\b(?:for (?:every|all)|per) (\w+)",
        "This is not how a field gets a value for each choice.",
        "Write `for each {1}`.",
        "FIELD",
    ),
    Slip(
        r"\bfinally(?:$| (?:say|tell|refuse|offer|roll|when|rule)\b)",
        "`finally` goes before a change to a value.",
        _FINALLY,
    ),
    Slip(
        r"\b(?:then|last(?:ly)?|afterwards),? (?=(?:set|add|subtract|multiply|divide|keep) )",
        "Rules do not run in the order written.",
        f"Leave it out. For after everything else: {_FINALLY}",
    ),
    Slip(
        r"\b(?:add|subtract|multiply|divide|keep) .*\b(?:for \w+ rounds?|until \w+)",
        "Only `set` can last for a time.",
        "Set a yes/no field for that time, and have another rule change the number while it holds.",
    ),
    Slip(
        r"\bfor (\d+)(?:$| (?!rounds?\b)(?:turn|melee|action|second|minute|sequence)s?\b)",
        _NOT_A_TIME,
        "Write `for {1} rounds`.",
    ),
    Slip(r"\buntil (?!\w+ acts\b).*", _NOT_A_TIME, "Write it as in `until attacker acts`, or `for 1 round`."),
)
