"""Parts of checked rules, in the words of the language."""

import re
from typing import Any

from housebook.model.expressions import Key
from housebook.model.schema import Field, Schema
from housebook.model.types import Type
from housebook.model.values import spell
from housebook.source import Span
from housebook.words import listing

_QUOTE_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*"|“[^”\n]*”)|#[^\n]*')
_FEW_CHOICES = 8


def one_line(text: str) -> str:
    """Part of a rule file, without its comments and layout."""
    return " ".join(_QUOTE_OR_COMMENT.sub(lambda found: found[1] or "", text).split()).replace("( ", "(")


def written(span: Span) -> str:
    return one_line(span.file.text[span.start : span.end])


def type_in_words(kind: Type) -> str:
    words = ["optional"] if kind.optional else []
    words.append(kind.name or kind.kind.replace("_", "/"))
    if kind.low is not None:
        words.append(f"from {kind.low}")
    if kind.high is not None:
        words.append(f"up to {kind.high}" if kind.low is None else f"to {kind.high}")
    return " ".join(words)


def type_in_full(schema: Schema, kind: Type) -> str:
    """A short list of choices is spelt out."""
    words = schema.choices[kind.name].words if kind.kind == "choice" else []
    if not 0 < len(words) <= _FEW_CHOICES:
        return type_in_words(kind)
    return listing([*words, "nothing"] if kind.optional else words)


def member_of(schema: Schema, field: Field) -> tuple[Field, str]:
    """For a field `for each`, one member and the words that follow its type. Any other is itself."""
    shape = schema.records[field.type.name] if field.type.kind == "record" else None
    if shape and shape.each and shape.fields:
        return next(iter(shape.fields.values())), f" for each {shape.each}"
    return field, ""


def key_in_words(key: Key) -> str:
    if key.values:
        return written(key.span)
    if key.low is None:
        return "anything" if key.high is None else f"up to {key.high}"
    if key.high is None:
        return f"{key.low} or more" if key.includes_low else f"over {key.low}"
    return f"{'' if key.includes_low else 'over '}{key.low} to {key.high}"


def rounding_in_words(rounding: str | None) -> str:
    return f"rounded {rounding}".replace("round_", "").replace("nearest", "to the nearest")


def throw_in_words(roll: dict[str, Any]) -> str:
    """Of a roll as the record has it."""
    dice, faces = roll["dice"], roll["faces"]
    if faces is None:
        return f"given for {dice}" if re.fullmatch(r"\d+D\d+!?", dice) else f"given as the total of {dice}"
    if not faces:
        return "a fixed amount"
    if len(faces) == 1 and (faces[0] == roll["total"] or re.fullmatch(r"[-+D\dx ,]+", dice)):
        return f"rolled on {dice}"
    marked = {word: set(roll.get(word, ())) for word in ("extra", "dropped")}
    notes = [", ".join(word for word in marked if place in marked[word]) for place in range(len(faces))]
    shown = (f"{face} ({note})" if note else str(face) for face, note in zip(faces, notes, strict=True))
    return f"rolled on {dice}: {(', ' if any(notes) else ' ').join(shown)}"


def change_in_words(change: dict[str, Any]) -> str:
    """Of a change as the record has it."""
    text = f"{spell(change['before'])} -> {spell(change['after'])}"
    if lasts := change.get("lasts"):
        text += (
            f", {rounds_in_words(lasts['rounds'])}" if "rounds" in lasts else f", until {lasts['until']} acts"
        )
    return text


def rounds_in_words(count: Any) -> str:
    return f"for {count} round{'' if str(count) == '1' else 's'}"
