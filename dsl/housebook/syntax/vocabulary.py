"""The grammar's kinds of token, grouped and put into words."""

RESERVED = frozenset(
    """action add afterwards and anything by choices dice disable divide else example exists expect
    extend fact false field from function given gives if in input is keep marked multiply new no not
    nothing offer option optional or otherwise over overrides private record refuse replace results roll
    row rule say set source subtract table then to true unit using when with yes""".split()  # noqa: SIM905
)
"""Version 1's keywords. Adding to them would break packs, so any later keyword can still be a name."""

PREFIXES = frozenset({"DISABLE", "EXTEND", "PRIVATE", "REPLACE"})
DECLARATION_STARTS = PREFIXES | {
    "ACTION",
    "CHOICES",
    "EXAMPLE",
    "FACT",
    "FUNCTION",
    "IN",
    "INPUT",
    "NAMED_ROLL",
    "OPTION",
    "ORDERED_CHOICES",
    "RECORD",
    "RULE",
    "SHARED_ROLL",
    "TABLE",
    "TURNS_OF",
    "UNIT",
}
EFFECTS = frozenset({"ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "KEEP", "SET", "ROLL", "FINALLY"}) | {
    "SAY",
    "TELL_THE_GM",
    "REFUSE",
    "OFFER",
    "OFFER_THE_GM",
}

FORMS = {
    "ACTING_WHILE": "acting while moves_left > 0",
    "ACTION": "action rest",
    "ADD": "add 2 to damage",
    "ALSO_CALLED": 'also called "Strength", "Str"',
    "CHANGE_FIELD": "change field might: whole = 12",
    "CHOICES": "choices size = small, large",
    "CLOSED_BY": "closed by stand_down",
    "DICE": "dice aim_roll = 12, damage_roll = [2, 4]",
    "DISABLE": "disable rule perfect_aim",
    "DIVIDE": "divide damage by 2",
    "EXAMPLE": 'example "A 12 hits"',
    "EXPECT": "expect hit and damage is 6",
    "EXTEND": "extend choices size with tiny",
    "FACT": "fact bonus = 0",
    "FIELD": "field might: whole from 0 = 10",
    "FINALLY": "finally multiply damage by 2",
    "FUNCTION": "function half(amount: number) = amount / 2",
    "GIVEN": 'given weapon = "Sling", target.health = 3',
    "IN": "in attack",
    "INPUT": "input prone: yes/no = no",
    "KEEP": "keep damage at least 1",
    "MARKED": "marked usual",
    "MEASURED_IN": "measured in feet",
    "MEASURES": "measures length",
    "MULTIPLY": "multiply damage by 2",
    "NAMED_ROLL": "named roll luck_roll = D20",
    "OFFER": 'offer rest "Take a rest" with target = target',
    "OFFER_THE_GM": 'offer the gm rest "Take a rest" with target = target',
    "ONLY_WHEN": "only when hit otherwise 0",
    "OPENED_BY": "opened by ready",
    "OPTION": "option gritty: yes/no = no",
    "ORDER_BY": "order by highest initiative, lowest weight",
    "ORDERED_CHOICES": "ordered choices size = small, large",
    "OVERRIDES": "overrides other_rule",
    "PRIVATE": "private fact bonus = 0",
    "RECORD": "record shield",
    "REFUSE": 'refuse "The sling is empty."',
    "REPEATS_EVERY": "repeats every 2 rounds while target.health < 0",
    "REPLACE": "replace rule perfect_aim",
    "RESULTS": "results hit, damage",
    "ROLL": "roll extra_roll = 1D6",
    "ROUNDING": "round down",
    "ROW": "row 16 to 20 gives 1",
    "RULE": "rule perfect_aim",
    "SAY": 'say "{target.name} falls."',
    "SET": "set damage = 4",
    "SHARED_ROLL": "shared roll aim_roll = D20",
    "SHOWN_WHEN": "shown when kind is sling",
    "SOURCE": 'source "Core book, page 12"',
    "STANDING_WHILE": "standing while health > 0",
    "SUBTRACT": "subtract 2 from damage",
    "TABLE": "table bonus(might: whole) gives whole",
    "TELL_THE_GM": 'tell the gm "It was a decoy."',
    "TURNS_OF": "turns of fighter",
    "UNIT": 'unit heavy = "Heavy", "Hv."',
    "USING": "using gritty = yes",
    "WHEN": "when hit and damage > 3",
    "WORTH": "worth 3 feet",
}
"""A sample of each kind of line, by the token that starts it."""

MEANT = {
    **dict.fromkeys(("if", "whenever", "while", "where"), ("WHEN",)),
    **dict.fromkeys(("=", "==", "===", "equals", "are"), ("_IS", "_EQUALS")),
    **dict.fromkeys(("&&", "&", "but"), ("_AND",)),
    **dict.fromkeys(("||", "|"), ("_OR",)),
    **dict.fromkeys(("x", "times"), ("TIMES",)),
    **dict.fromkeys(("print", "show", "tell"), ("SAY",)),
    **dict.fromkeys(("assert", "then"), ("EXPECT",)),
    **dict.fromkeys(("only if", "when"), ("ONLY_WHEN",)),
    **dict.fromkeys(("- >", "=>", "returns"), ("_GIVES",)),
    **dict.fromkeys(("sort by", "sorted by", "rank by"), ("ORDER_BY",)),
    **dict.fromkeys(("started by", "starts with", "opens with"), ("OPENED_BY",)),
    **dict.fromkeys(("ended by", "ends with", "closes with"), ("CLOSED_BY",)),
    **dict.fromkeys(("standing when", "standing if", "alive while"), ("STANDING_WHILE",)),
    **dict.fromkeys(("acting when", "acting if", "acts while"), ("ACTING_WHILE",)),
    **dict.fromkeys(("most", "largest", "biggest", "descending"), ("HIGHEST",)),
    **dict.fromkeys(("least", "fewest", "smallest", "ascending"), ("LOWEST",)),
    "!": ("NOT",),
    ",": ("_AND",),
    ":": ("_EQUALS", "_GIVES"),
    "and": ("_COMMA",),
    "else": ("_OTHERWISE",),
    "is": ("_EQUALS",),
    "minus": ("MINUS",),
    "otherwise": ("_ELSE",),
    "plus": ("PLUS",),
    "test": ("EXAMPLE",),
    "to": ("_EQUALS", "_FROM"),
    "÷": ("DIVIDED",),
}
"""What people write from habit, and the tokens that it may stand for."""

_SIGNS = {
    "_COLON": ":",
    "_COMMA": ",",
    "_EQUALS": "=",
    "_OPEN": "(",
    "_OPEN_LIST": "[",
    "CLOSE": ")",
    "CLOSE_LIST": "]",
    "DIVIDED": "/",
    "MINUS": "-",
    "PLUS": "+",
    "TIMES": "*",
}
_CLASSES = {
    "COLUMN": "a column's name",
    "COMMA_NUMBER": "a number",
    "DICE_LITERAL": "dice",
    "NAME": "a name",
    "NUMBER": "a number",
    "ORDER": "a comparison",
    "TEXT": "quoted text",
}


def spellings(kind: str) -> list[str]:
    """How a keyword, phrase or sign is written. Empty for names, numbers and the like."""
    if kind in _CLASSES or kind in ("$END", "STRAY", "UNCLOSED_TEXT"):
        return []
    if kind == "ROUNDING":
        return ["round down", "round up", "round nearest"]
    return [_SIGNS.get(kind) or kind.strip("_").replace("_", " ").lower()]


def may_be_a_name(kind: str) -> bool:
    return any(word.isalpha() and word not in RESERVED for word in spellings(kind))


def in_words(kind: str) -> str:
    return "a comma" if kind == "_COMMA" else _CLASSES.get(kind) or f"`{spellings(kind)[0]}`"
