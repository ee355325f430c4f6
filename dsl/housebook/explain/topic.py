"""What `housebook explain` says about one name: plain data, which is also its JSON."""

from typing import Any

from housebook.model.expressions import Callee
from housebook.model.schema import Named
from housebook.source import Span

Topic = dict[str, Any]
Item = dict[str, Any]


def topic(kind: str, subject: Named | Callee, **details: Any) -> Topic:
    """Each detail is text, a list of names or a list of items. Empty ones are left out."""
    name = subject.name if isinstance(subject, Callee) else subject.key
    about = {"kind": kind, "name": name, **place(subject.span), "description": subject.description}
    marks = sorted(subject.marks) if isinstance(subject, Named) else None
    return {
        key: each
        for key, each in (about | details | {"marks": marks, "source": subject.source}).items()
        if each
    }


def item(name: str, text: str = "", span: Span | None = None, **details: str | None) -> Item:
    known = {key: each for key, each in details.items() if each is not None}
    return {"name": name, "text": text, **known, **(place(span) if span else {})}


def place(span: Span) -> dict[str, Any]:
    return {"file": span.file.label, "line": span.line}
