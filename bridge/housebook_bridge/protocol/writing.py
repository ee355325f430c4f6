"""The methods that write rule text from a roll. They run in a child process, and save nothing."""

from pathlib import Path

from msgspec import field

from housebook.service.requests import read_request
from housebook.service.writing.example import example_for
from housebook.service.writing.rule import Wish, rule_for
from housebook.service.writing.trying import Workpiece
from housebook.service.writing.ways import Step, offers
from housebook_bridge.protocol.params import Json, Params, read_params


class _Roll(Params, kw_only=True):
    request: Json
    file: str
    draft: dict[str, str] = field(default_factory=dict)


class _Ways(_Roll):
    step: Step


class _Rule(_Ways):
    wish: Wish


class _Example(_Roll):
    title: str = ""


def ways(folder: Path, params: Json) -> Json:
    wanted = read_params(params, _Ways)
    return offers(_workpiece(folder, wanted), wanted.step)


def write_rule(folder: Path, params: Json) -> Json:
    wanted = read_params(params, _Rule)
    return rule_for(_workpiece(folder, wanted), wanted.step, wanted.wish)


def write_example(folder: Path, params: Json) -> Json:
    wanted = read_params(params, _Example)
    return example_for(_workpiece(folder, wanted), wanted.title)


def _workpiece(folder: Path, wanted: _Roll) -> Workpiece:
    return Workpiece(folder, wanted.draft, wanted.file, read_request(wanted.request)[0])
