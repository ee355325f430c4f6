"""What the records of every release have, by which a damaged one is told from a sound one."""

from typing import Any

from msgspec import Struct


class _Rules(Struct):
    packs: list[str]
    digest: str


class _Roll(Struct):
    name: str
    dice: str
    faces: list[int] | None
    total: int


class _Change(Struct):
    path: str
    before: Any
    after: Any


class _Message(Struct):
    text: str
    to: str
    rule: str


class _FollowUp(Struct):
    action: str
    label: str
    inputs: dict[str, Any]
    to: str


class _Step(Struct):
    rule: str
    text: str | None
    file: str
    line: int
    source: str | None
    fact: str | None
    effect: str
    value: Any
    overrode: list[str]


class RecordShape(Struct):
    action: str
    seed: int
    rules: _Rules
    inputs: dict[str, Any]
    options: dict[str, Any]
    rolls: list[_Roll]
    facts: dict[str, Any]
    changes: list[_Change]
    messages: list[_Message]
    follow_ups: list[_FollowUp]
    trace: list[_Step]
