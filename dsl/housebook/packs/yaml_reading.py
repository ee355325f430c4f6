"""The one way in for YAML files.

Every scalar stays text until a declared type says what it is, so `No` and `007` are never misread.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import yaml

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError
from housebook.packs.yaml_tidying import first_tab, tidied
from housebook.source import SourceFile, Span
from housebook.words import fold_name, shorten

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_TAB_WIDTHS = (2, 4, 8)
_NUMBER_SIGN = re.compile(r" #[0-9]")
_OTHER_COMMENT = re.compile(r"(?<!\S)/[/*]")
_DOCUMENT_START = re.compile(r"^(?=---(\s|$))", re.MULTILINE)


class Mapping(dict[str, Any]):
    """A YAML mapping that knows where it and its keys stand."""

    def __init__(self, span: Span) -> None:
        super().__init__()
        self.span = span
        self.key_spans: dict[str, Span] = {}


def span_at(data: Any, path: str | None, fallback: Span) -> Span:
    """The deepest key of `data` on a dotted path."""
    for part in (path or "").split("."):
        name, _, place = part.partition("@")
        keys = {fold_name(key): key for key in data} if isinstance(data, Mapping) else {}
        if (key := keys.get(fold_name(part)) or keys.get(fold_name(name))) is None:
            break
        fallback, data = data.key_spans[key], data[key]
        if isinstance(data, list) and place.isdigit() and 1 <= int(place) <= len(data):
            data = data[int(place) - 1]
            fallback = data.span if isinstance(data, Mapping) else fallback
    return fallback


def read_document(source: SourceFile) -> Any:
    """The file's only document, or None if it has none."""
    documents = read_documents(source)
    for document in documents:
        if isinstance(document, DiagnosticError):
            raise document
    if len(documents) > 1:
        raise _mistake("This file holds several documents.", Span(source, 0, 0), "Remove the `---` lines.")
    return documents[0] if documents else None


def documents_in(part: Span) -> Iterator[Any]:
    try:
        yield from _DocumentReader(part).documents()
    except DiagnosticError as error:
        yield error


def read_documents(source: SourceFile, read: Callable[[Span], Iterator[Any]] = documents_in) -> list[Any]:
    """Each document of a stream, or the DiagnosticError that reading it gave."""
    # How lines nest may depend on how wide the user's editor shows a tab.
    tab, readings = first_tab(source), []
    for width in _TAB_WIDTHS if tab else _TAB_WIDTHS[:1]:
        tidy = tidied(source, width)
        parts = cut_at(_DOCUMENT_START, Span(tidy, 0, len(tidy.text)))
        readings.append([document for part in parts for document in read(part)])
    sound = [each for each in readings if not any(isinstance(one, DiagnosticError) for one in each)]
    if tab and any(each != sound[0] for each in sound):
        message = "Tabs and spaces are mixed here, so it is unclear what belongs under what."
        raise _mistake(message, tab, "Indent with spaces only.")
    return (sound or readings)[0]


def cut_at(pattern: re.Pattern[str], whole: Span) -> list[Span]:
    cuts = (found.end() for found in pattern.finditer(whole.file.text, whole.start, whole.end))
    return [Span(whole.file, *ends) for ends in pairwise([whole.start, *cuts, whole.end])]


def _mistake(message: str, span: Span, help: str, code: str = "bad-yaml") -> DiagnosticError:
    return DiagnosticError(Diagnostic(code, message, span, help))


class _DocumentReader:
    def __init__(self, whole: Span) -> None:
        self._whole = whole
        self._first_line = whole.line - 1
        self._events: Iterator[Any] = yaml.parse(whole.file.text[whole.start : whole.end], _LOADER)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0

    def documents(self) -> list[Any]:
        try:
            firsts = (
                next(self._events) for event in self._events if isinstance(event, yaml.DocumentStartEvent)
            )
            return [self._value(event, 0) for event in firsts if not _is_empty(event)]
        except yaml.MarkedYAMLError as error:
            raise _invalid(error, self._at(error.problem_mark), self._at(error.context_mark)) from None
        except yaml.YAMLError:
            advice = "Save it as plain UTF-8 text."
            raise _mistake("This file holds a control character.", self._at(None), advice) from None

    def _at(self, mark: Any, length: int = 1) -> Span:
        file = self._whole.file
        line = min(self._first_line + (mark.line if mark else 0), len(file.line_starts) - 2)
        start = min(file.line_starts[line] + (mark.column if mark else 0), len(file.text))
        return Span(file, start, start + length)

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if depth > limits.NESTING:
            raise _mistake(
                f"This is nested over {limits.NESTING} deep.",
                self._at(event.start_mark),
                "Flatten it.",
                "limit",
            )
        if event.tag:
            raise _mistake(
                "YAML tags are not read.",
                self._at(event.start_mark),
                "Put text that starts with ! in quotes.",
            )
        before = self._values
        self._values += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _until(self, closing: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), closing):
            yield event

    def _alias(self, event: Any) -> Any:
        span = self._at(event.start_mark)
        if event.anchor not in self._anchors:
            raise _mistake(
                f"`*{event.anchor}` points at nothing above it.",
                span,
                "Put text that starts with * in quotes.",
            )
        value, size = self._anchors[event.anchor]
        self._values += size
        if self._values > limits.YAML_VALUES:
            raise _mistake(
                f"Aliases expand this to over {limits.YAML_VALUES:,} values.", span, "Use fewer.", "limit"
            )
        return value

    def _scalar(self, event: Any) -> str | None:
        if _is_empty(event):
            raise _mistake(
                "A value is missing here.", self._at(event.start_mark), "Give one, or remove the line."
            )
        after = self._at(event.end_mark)
        if not event.style and _NUMBER_SIGN.match(after.file.text, after.start):
            advice = "If it is part of the name, put the name in quotes. If not, put a space after the #."
            raise _mistake(
                "A # starts a comment here.", Span(after.file, after.start + 1, after.end + 1), advice
            )
        return None if not event.style and event.value in ("null", "Null", "NULL", "~") else event.value

    def _mapping(self, opening: Any, depth: int) -> Mapping:
        mapping = Mapping(self._at(opening.start_mark))
        seen = set()
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise _mistake(
                    "A key must be a plain name.", self._at(event.start_mark), "Write `name: value`."
                )
            key, span = event.value, self._at(event.start_mark, len(event.value))
            if (folded := fold_name(key)) in seen:
                raise _mistake(f"`{shorten(key)}` is given twice.", span, "Keep only one.", "duplicate-key")
            seen.add(folded)
            if _is_empty(value := next(self._events)):
                raise _no_value(key, span, opening.flow_style)
            mapping[key], mapping.key_spans[key] = self._value(value, depth), span
        return _merged(mapping) if "<<" in mapping else mapping


def _merged(mapping: Mapping) -> Mapping:
    """`<<` brings in the keys that the mapping lacks. Of several sources, the first wins."""
    sources, span = mapping.pop("<<"), mapping.key_spans.pop("<<")
    seen = set(map(fold_name, mapping))
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, Mapping):
            raise _mistake(
                "`<<` can only bring in keys.", span, "Write `<<: *name`, where `&name` marks them."
            )
        for key in source:
            if fold_name(key) not in seen:
                seen.add(fold_name(key))
                mapping[key], mapping.key_spans[key] = source[key], source.key_spans[key]
    return mapping


def _invalid(error: yaml.MarkedYAMLError, span: Span, opening: Span) -> DiagnosticError:
    file = span.file
    this_line_and_the_last = file.line_starts[max(span.line - 2, 0)], span.end + 1
    if found := _OTHER_COMMENT.search(file.text, *this_line_and_the_last):
        message = f"`{found[0]}` does not start a comment."
        return _mistake(message, Span(file, *found.span()), "Start a comment with `#`.")
    advice = "Check the indentation, brackets and quotes. Text with `: ` or ` #` in it needs quotes."
    # A bracket or quote that is never closed shows only where something else goes wrong.
    if error.context_mark and opening.line < span.line and opening.text in ("{", "[", '"', "'"):
        advice = f"Is the `{opening.text}` on line {opening.line} closed? {advice}"
    return _mistake(f"This is not valid YAML: {error.problem}.", span, advice)


def _is_empty(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and not event.value


def _no_value(key: str, span: Span, in_braces: bool) -> DiagnosticError:
    if not in_braces:
        advice = "Give a value, or remove the line. Lines that belong under it must be indented."
    elif key[:1].isdigit():
        advice = "Between braces a comma ends a value. Write 1000 for 1,000 and 1.5 for 1,5."
    else:
        advice = "Write `name: value`, with a space after the colon. Text with a comma in it needs quotes."
    return _mistake(f"`{shorten(key)}` has no value.", span, advice, "empty-value")
