import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

import housebook
from housebook.review import review
from support.commands import run, run_json
from support.docs import ROOT, blocks, run_page
from support.packs import failure, write_pack

CALLER = "action measure\nresults length\ninput across: whole\nfact length = {call}"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """pip builds in the source folder, so it is given a copy."""
    source = shutil.copytree(ROOT / "examples/plugin", tmp_path_factory.mktemp("plugin") / "source")
    target = source.with_name("target")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--no-compile"]
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", *offline]
    done = subprocess.run([*pip, "--target", target, source], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return target


@pytest.fixture
def site(installed, tmp_path, monkeypatch):
    """A copy of the installed plugin that this process can see, and that a test may damage."""
    copy = shutil.copytree(installed, tmp_path / "site")
    monkeypatch.syspath_prepend(copy)
    yield copy
    for name in [name for name in sys.modules if name.startswith("housebook_distances")]:
        del sys.modules[name]


def rewrite_function(site, text):
    (site / "housebook_distances/geometry.py").write_text(f"from fractions import Fraction\n{text}")


def caller(folder, call="straight_line(across, 4)"):
    return write_pack(folder, "caller", CALLER.format(call=call))


def only_problem(folder):
    (problem,) = review(folder).diagnostics
    return problem


def test_the_manual(site, tmp_path):
    assert run_page("docs/plugins.md", tmp_path) >= 3


def test_the_manual_quotes_the_example():
    quoted = {block.language: block.text for block in blocks("docs/plugins.md")}
    assert quoted["toml"] in (ROOT / "examples/plugin/pyproject.toml").read_text()
    assert quoted["python"] in (ROOT / "examples/plugin/housebook_distances/geometry.py").read_text()


def test_the_pack_passes_its_examples(site):
    found = review(site / "housebook_distances/distances")
    assert (found.diagnostics, len(found.rules.examples)) == ([], 1)


def test_the_function_is_called_and_explained(site, tmp_path):
    pack = caller(tmp_path)
    assert "from straight_line(across [3], 4)" in run(
        "resolve", "--rules", pack, "--action=measure", "across=3"
    )
    assert housebook.load(pack).resolve("measure", {"across": 3})["facts"] == {"length": 5}
    (topic,) = run_json("explain", "straight_line", "--rules", pack)
    assert (topic["plugin"], topic["takes"]) == ("housebook-distances", "across: whole, up: whole")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("straight_line(across)", "wrong-arguments"),
        ('straight_line(across, "up")', "wrong-type"),
        ("straight_line(across / 2, 1)", "unrounded-fraction"),
        ("strait_line(across, 1)", "unknown-function"),
    ],
)
def test_a_call_is_checked_against_the_annotations(site, tmp_path, call, code):
    problem = only_problem(caller(tmp_path, call))
    assert (problem.code, problem.span.line) == (code, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import no_such_module", "failed to load `straight_line`: ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(2)", "SystemExit"),
        ("", "AttributeError"),
        ("straight_line = 3", "not a plain function"),
        ("def straight_line(a: int, b: float) -> int: ...", "`b` must be annotated"),
        ("def straight_line(a: int, b: int): ...", "its result must be annotated"),
        ("def straight_line(a: 'Fraction.x', b: int) -> int: ...", "rules cannot call"),
        ("def straight_line(*a: int) -> int: ...", "all positional"),
    ],
)
def test_a_function_that_fails_to_load_is_named(site, tmp_path, text, message):
    rewrite_function(site, text)
    problem = only_problem(caller(tmp_path))
    assert (problem.code, problem.span.line) == ("plugin", 4)
    assert problem.message.startswith("The plugin `housebook-distances`")
    assert message in problem.message


@pytest.mark.parametrize(("text", "message"), [("1 / 0", "ZeroDivisionError"), ("PACK = 3", "not a folder")])
def test_a_pack_that_fails_to_load_is_named_and_harms_no_other(site, tmp_path, text, message):
    (site / "housebook_distances/__init__.py").write_text(text)
    printed = run("explain", "--rules", "distances", status=1)
    assert "The plugin `housebook-distances`" in printed and message in printed
    assert housebook.load(caller(tmp_path, "across")).resolve("measure", {"across": 3})["facts"] == {
        "length": 3
    }


def test_a_function_that_raises_is_named_with_the_line_that_called_it(site, tmp_path):
    error = failure(housebook.load(caller(tmp_path)).resolve, "measure", {"across": -1})
    assert error.code == "plugin"
    assert error.message == (
        "The plugin `housebook-distances` failed in `straight_line`: "
        "ValueError: a distance across cannot be -1. (caller/main.rules line 4)"
    )


@pytest.mark.parametrize("result", ["2.5", "None", "True", "10**100"])
def test_a_result_that_breaks_its_annotation_is_an_error(site, tmp_path, result):
    rewrite_function(site, f"def straight_line(a: int, b: int) -> int: return {result}")
    assert failure(housebook.load(caller(tmp_path)).resolve, "measure", {"across": 1}).code == "plugin"


def test_numbers_stay_exact(site, tmp_path):
    rewrite_function(site, "def straight_line(a: Fraction, b: int | None) -> int | Fraction: return a / b")
    record = housebook.load(caller(tmp_path)).resolve("measure", {"across": 3})
    assert Fraction(record["facts"]["length"]) == Fraction(3, 4)
