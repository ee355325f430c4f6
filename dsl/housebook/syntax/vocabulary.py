"""The grammar's kinds of token, grouped and put into words."""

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
    "UNIT",
}
OPERATORS = frozenset(
    {
        "_AND",
        "_OR",
        "_IS",
        "_OR_ELSE",
        "ORDER",
        "PLUS",
        "MINUS",
        "TIMES",
        "DIVIDED",
        "EXISTS",
        "AFTERWARDS",
        "COLUMN",
    }
)
VALUE_STARTS = frozenset(
    {
        "NAME",
        "NUMBER",
        "TEXT",
        "DICE_LITERAL",
        "YES",
        "NO",
        "TRUE",
        "FALSE",
        "NOTHING",
        "NEW",
        "NOT",
        "IF",
        "MINUS",
        "_OPEN",
    }
)

_SPELLINGS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "COMMA_NUMBER": "a number",
    "TEXT": "quoted text",
    "DICE_LITERAL": "dice",
    "MINUS": "a number",
    "DIVIDED": "`/`",
    "ROUNDING": "`round down`",
    "ROUNDS_WHILE": "`rounds while`",
    "_EQUALS": "`=`",
    "_COLON": "`:`",
    "_COMMA": "a comma",
    "_OPEN": "`(`",
    "CLOSE": "`)`",
    "_OPEN_LIST": "`[`",
    "CLOSE_LIST": "`]`",
}


def in_words(kind: str) -> str:
    return _SPELLINGS.get(kind) or f"`{kind.strip('_').replace('_', ' ').lower()}`"
