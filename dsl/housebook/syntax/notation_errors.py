"""Slips in how text, numbers, dice, ranges and comparisons are written, known by the look of the line."""

import re

from housebook.diagnostics import Diagnostic
from housebook.source import Span
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.phrase_errors import PHRASE_SLIPS, Slip
from housebook.syntax.tokens import span_of
from housebook.words import shorten

_DICE = r"\b\d*d(?:\d+|%)"
_NAME = r"[^\W\d][\w.]*"
_LONGEST_LINE = 500
_SIGNS_IN_WORDS = {
    ">=": r"at least|is \S+ or more",
    "<=": r"at most|is \S+ or less",
    ">": "(?:more|greater|higher) than|over|above",
    "<": "(?:less|fewer|lower) than|under|below",
}


_SLIPS = (
    Slip(r"(?<!\w)['‘’`](.*?)['‘’`](?!\w)", "Text needs double quotes.", 'Write "{1}".'),
    Slip(
        r"(?<== )[a-z][\w-]*(?: [^\s,=\"]+)+(?=,|$)",
        "A catalogue name needs quotes.",
        'Write "{0}".',
        "GIVEN",
    ),
    Slip(r"\band ([\w.@]+) *=", "Values are parted by commas, not by `and`.", "Write `, {1} =`.", "GIVEN"),
    Slip(
        r"^(say|refuse|tell the gm|source|example) +([a-z][^\"]*)$",
        "Text needs quotes.",
        'Write `{1} "{2}"`.',
    ),
    Slip(
        r"^(option|input|field) +(\w+) *=",
        "`{2}` needs a type.",
        "Put one after a colon, as in `{1} {2}: whole = 3`.",
    ),
    Slip(r"\byes or no\b", "The type is not called `yes or no`.", "Write `yes/no`."),
    Slip(r"//|/\*|(?:^|(?<=\s))--", "`{0}` does not start a comment.", "Start a comment with `#`."),
    Slip(r"(\d+) *[-–−] *(\d+)", "A range is not written with a dash.", "Write `{1} to {2}`.", "ROW"),
    Slip(r"(\d+) *\+|>= *(\d+)", "A range is written in words.", "Write `{1}{2} or more`.", "ROW"),
    Slip(r"> *(\d+)", "A range is written in words.", "Write `over {1}`.", "ROW"),
    Slip(r"<=? *\d+|\d+ or less", "This is not a range.", "Write `up to` and the highest number.", "ROW"),
    Slip(
        r"(?<![\w.])(\d+(?:\.\d+)?) ?%",
        "A number cannot have a `%`.",
        "Write {1}, or `{1} / 100` for a share.",
    ),
    Slip(
        r"\b(\d+),(\d{3})\b(?!,\d)",
        "A number cannot hold a comma.",
        "Write {1}{2}. For two numbers, put a space after the comma.",
    ),
    Slip(
        r"\b\d+(,\d+)+",
        "A number cannot hold a comma.",
        "Leave it out, or use a point for a decimal. Between numbers, put a space after it.",
    ),
    Slip(r"(?<![\w.])\.(\d+)", "A decimal needs a digit before its point.", "Write 0.{1}."),
    Slip(rf"({_DICE})(?: +[x×] *|[x×] +)(\d+)", "Dice are written without spaces.", "Write {1}x{2}."),
    Slip(r"\b(\d+)(?: +d *|d +)(\d+)", "Dice are written without spaces.", "Write {1}D{2}."),
    Slip(rf"({_DICE}(?:x\d+)?) ?(?:[a-z]\.){{2,}}", "Dice with a unit need quotes.", 'Write "{0}".'),
    Slip(r"\bx(\d+)\b|\b(\d+)x\b", "`{0}` is not a number.", "To multiply, write `* {1}{2}`."),
    Slip(r"!==?|<>|≠|\bisn['’]?t\b|\bnot is\b", "`{0}` is not how values are compared.", "Write `is not`."),
    Slip(r"=([<>])(?= *[-\w(])", "`{0}` is the wrong way round.", "Write `{1}=`.", "WHEN"),
    *(
        Slip(rf"\b(?:is )?(?:{words})\b", "Numbers are compared with signs.", f"Write `{sign}`.", "WHEN")
        for sign, words in _SIGNS_IN_WORDS.items()
    ),
    Slip(r"\bis ([<>]=?)", "A comparison has `is` or a sign, not both.", "Write just `{1}`."),
    Slip(r"\b(?:is )?(?:not )?in [(\[]", "`in` does not test a list.", "Write `is one of (this, that)`."),
    Slip(r"\bone of (?!\()\S+", "`one of` needs round brackets.", "Write `is one of (this, that)`."),
    Slip(
        r"(\S+) +([<>]=?) +(\S+) +([<>]=?) +(\S+)",
        "Comparisons cannot be chained.",
        "Write `{1} {2} {3} and {3} {4} {5}`.",
    ),
    Slip(r"\bunless\b", "There is no `unless`.", "Write `when not ...`, or `and not ...` after a condition."),
    Slip(
        r"(?<!\s) *[-+*/] *\S+ or else\b|\bor else \S+ *[-+*/]",
        "`or else` and arithmetic can be read two ways here.",
        "Add brackets, as in `(bonus or else 0) + 1`.",
    ),
    Slip(rf"(?:set )?({_NAME}) *\+= *(.+)", "There is no `+=`.", "Write `add {2} to {1}`."),
    Slip(rf"(?:set )?({_NAME}) *-= *(.+)", "There is no `-=`.", "Write `subtract {2} from {1}`."),
    Slip(rf"\b(increase|raise) ({_NAME}) by (.+)", "There is no `{1}`.", "Write `add {3} to {2}`."),
    Slip(
        rf"\b(decrease|reduce|lower) ({_NAME}) by (.+)",
        "There is no `{1}`.",
        "Write `subtract {3} from {2}`.",
    ),
    Slip(rf"\bdouble ({_NAME})$", "There is no `double`.", "Write `multiply {1} by 2`."),
    Slip(rf"\bhalve ({_NAME})$", "There is no `halve`.", "Write `divide {1} by 2`."),
    Slip(r"\b(\w+)['’]s (\w+)", "A field is reached with a dot.", "Write `{1}.{2}`."),
)
_CONDITIONS = ("WHEN", "ONLY_WHEN", "SHOWN_WHEN", "EXPECT", "FACT")


def unclosed_text(failure: FailedParse) -> Diagnostic | None:
    if failure.kinds[failure.line[-1]] != "UNCLOSED_TEXT":
        return None
    quote = failure.tokens[failure.line[-1]]
    if len(quote.strip()) == 1 or failure.kind != "UNCLOSED_TEXT":
        help = 'Put a " at each end of the text. For a quote or an inch mark inside it, write \\".'
        return Diagnostic("syntax", "A quote on this line has no partner.", span_of(quote), help)
    help = 'End it with ". Text that runs over several lines has quotes around each line.'
    return Diagnostic("syntax", "This text has no closing quote.", span_of(quote), help)


def notation_slip(failure: FailedParse) -> Diagnostic | None:
    """The first known slip that covers the place of the failure."""
    line, stop = failure.span(failure.line.start, failure.line.stop), span_of(failure.token)
    text = line.file.text[line.start : line.end][:_LONGEST_LINE]
    clause = "WHEN" if failure.clause in _CONDITIONS else failure.clause
    for slip in (*PHRASE_SLIPS, *_SLIPS):
        for found in re.finditer(slip.pattern, text, re.IGNORECASE) if slip.clause in (None, clause) else ():
            span = Span(line.file, line.start + found.start(), line.start + found.end())
            stops_short = slip in PHRASE_SLIPS and failure.is_at_end and span.end == line.end
            if (stops_short or (span.start < stop.end and stop.start < span.end)) and failure.kind != "TEXT":
                groups = [shorten(each) for each in (found[0], *found.groups(""))]
                return Diagnostic("syntax", slip.message.format(*groups), span, slip.help.format(*groups))
    return None
