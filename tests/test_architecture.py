import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import housebook

ROOT = Path(__file__).parents[1]
CORE = ROOT / "dsl/housebook"
# Each may import only what comes before it.
ORDER = """limits words errors source diagnostics dice syntax packs model check engine
    odds fights lints review ruleset explain service cli __init__ __main__"""
DOOR = {"service", "cli", "errors", "diagnostics", "limits", "words", *housebook.__all__}
GAME_TERMS = re.compile(
    r"(?<![a-z])(sdc|mdc|pv|toughness|kill.shots?|penetrat\w+|ramjets?|mooks?|bleed\w*)(?![a-z])",
    re.IGNORECASE,
)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}".split(".") for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)


def test_imports_run_one_way():
    rank = ORDER.split().index
    backwards = [
        f"{path.relative_to(CORE)} imports {'.'.join(parts)}"
        for path in CORE.rglob("*.py")
        for parts in imported_by(path)
        if parts[0] == "housebook_bridge"
        or (
            parts[0] == "housebook"
            and rank(parts[1]) > rank(path.relative_to(CORE).parts[0].removesuffix(".py"))
        )
    ]
    assert backwards == []


@pytest.mark.parametrize("folder", [CORE / "cli", ROOT / "bridge"], ids=["commands", "bridge"])
def test_front_ends_use_only_the_service(folder):
    imports = [(path.name, parts) for path in folder.rglob("*.py") for parts in imported_by(path)]
    of_core = [(name, parts) for name, parts in imports if parts[0] == "housebook"]
    assert of_core
    assert [f"{name} imports {'.'.join(parts)}" for name, parts in of_core if parts[1] not in DOOR] == []


def test_the_service_prints_nothing():
    imported = {parts[0] for path in (CORE / "service").rglob("*.py") for parts in imported_by(path)}
    assert "housebook" in imported
    assert not imported & {"click", "logging"}


@pytest.mark.parametrize(
    ("command", "unused"),
    [("rulecheck", "odds explain"), ("resolve", "odds lints"), ("odds", "lints explain")],
)
def test_a_command_loads_only_what_it_needs(command, unused):
    script = f"import sys, housebook.cli.{command}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {f"housebook.{each}" for each in ("service", *unused.split())} & set(loaded) == {
        "housebook.service"
    }


@pytest.mark.parametrize("folder", ["dsl", "bridge"])
def test_no_game_term_in_the_code(folder):
    sources = [path for pattern in ("*.py", "*.mjs", "*.lark") for path in (ROOT / folder).rglob(pattern)]
    assert sources
    found = {
        f"{path.name}: {term[0]}"
        for path in sources
        for term in GAME_TERMS.finditer(path.read_text(encoding="utf-8").replace("rifts-sdc", ""))
    }
    assert found == set()


def test_the_python_api_is_small():
    assert housebook.__all__ == ["HousebookError", "RuleSet", "load"]
    assert [name for name in dir(housebook.RuleSet) if not name.startswith("_")] == ["odds", "resolve"]
