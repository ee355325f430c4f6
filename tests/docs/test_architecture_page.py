from collections.abc import Iterator

import click
from click.testing import CliRunner

from housebook import review
from housebook.cli.output import say
from housebook.diagnostics import Diagnostic
from housebook.lints.subject import Subject
from housebook.model.operators import BUILT_INS, Operator
from housebook.model.types import WHOLE
from housebook.service.describe import describe
from housebook.service.packs import load
from housebook.syntax import tree
from support.docs import blocks
from support.packs import load_layers, write_pack

RULES = 'action rest fact calm = 1\nrule tired add 1 to calm\nrule told "It says so." add 1 to calm'


def shown(name):
    [text] = (block.text for block in blocks("docs/architecture.md") if f"def {name}(" in block.text)
    names = {each.__name__: each for each in (Iterator, Diagnostic, Subject, click, say, describe, load)}
    exec(text, names := names | {"tree": tree})
    return names[name]


def test_the_lint_works_as_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(review, "_LINTS", [shown("undescribed_rules")])
    [found] = review.review(write_pack(tmp_path, "camp", RULES)).diagnostics
    assert (found.code, found.span.text) == ("undescribed-rule", "tired")


def test_the_command_works_as_shown(tmp_path):
    assert CliRunner().invoke(shown("actions"), [str(write_pack(tmp_path, "camp", RULES))]).output == "rest\n"


def test_the_function_works_as_shown(tmp_path, monkeypatch):
    [text] = (block.text for block in blocks("docs/architecture.md") if block.text.startswith("Operator("))
    monkeypatch.setitem(BUILT_INS, "half", eval(text, {"Operator": Operator, "WHOLE": WHOLE}))
    rules = load_layers(tmp_path, "action rest results gain named roll die = D4 fact gain = half(die)")
    assert rules.odds("rest", {})["of"] == {"gain": {"0": "1/4", "1": "1/2", "2": "1/4"}}
