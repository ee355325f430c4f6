"""Resolving, odds and checking on the full Rifts pack, each against its baseline."""

import compileall
import subprocess
import sys
import sysconfig
import time
import venv
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import Any

import icepool_baseline
from timing import Pair, Timer, calls, in_turns, process
from workload import INPUTS, PACK

import housebook
from housebook.service.completion import completions
from housebook.service.editing import Analysis

HERE = Path(__file__).parent
_BASELINES = HERE.parent / ".venv-baselines"
_D20 = "d20==1.1.2"


def attack() -> Pair:
    rules = housebook.load(PACK)
    work = "One attack through the Python API, record included"
    return against_d20(work, 4, calls(lambda: rules.resolve("attack", INPUTS), 500))


def against_d20(work: str, at_most: float, timer: Timer) -> Pair:
    command = [_baseline_python(), str(HERE / "d20_baseline.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def d20() -> float:
            assert child.stdin and child.stdout
            print(file=child.stdin, flush=True)
            return float(child.stdout.readline())

        return Pair(work, "`d20` rolling its four dice", at_most, *in_turns(timer, d20))


def odds() -> Pair:
    rules = housebook.load(PACK)
    ours = rules.odds("attack", INPUTS, of=["target.hp"])["of"]["target.hp"]
    theirs = icepool_baseline.target_hp()
    if {int(hp): Fraction(chance) for hp, chance in ours.items()} != {
        hp: theirs.probability(hp) for hp in theirs
    }:
        sys.exit("Housebook and icepool give different odds, so they are not doing the same work.")
    return Pair(
        "Exact odds of the target's HP, uncached", "The same, staged by hand in icepool", 5, *_odds(rules)
    )


def house_odds() -> Pair:
    work = "The same, with house rules that read the penetration roll and the strike's margin"
    return Pair(work, "The same as above", 25, *_odds(housebook.load(HERE / "margin-house")))


def _odds(rules: housebook.RuleSet) -> tuple[float, float]:
    ours = calls(lambda: rules.odds("attack", INPUTS, of=["target.hp"]), 10)
    return in_turns(ours, calls(icepool_baseline.target_hp, 30))


def pools() -> Pair:
    rules, sizes = housebook.load(HERE / "pools"), {"pool_size": 30, "opposing_size": 24}

    def ours() -> dict[str, Any]:
        return rules.odds("test", sizes)

    for name, die in icepool_baseline.pools().items():
        theirs = {str(value).lower(): str(die.probability(value)) for value in die}
        if ours()["of"][name] != theirs:
            sys.exit("Housebook and icepool give different odds, so they are not doing the same work.")
    work = "Exact odds of a pool of 30 dice, read three ways, against one of 24"
    return Pair(
        work, "The same question in icepool", 5, *in_turns(calls(ours, 2), calls(icepool_baseline.pools, 2))
    )


def check() -> Pair:
    return _rulecheck(f"`rulecheck rules/{PACK}`, whole process", HERE.parent / "rules" / PACK, 8)


def house_check() -> Pair:
    return _rulecheck(f"`rulecheck` of a small house pack over `{PACK}`", HERE / "margin-house", 3.5)


def _rulecheck(work: str, pack: Path, at_most: float) -> Pair:
    # Installing compiles a package's modules, as it has the baseline's. A checkout may not have them yet.
    compileall.compile_dir(Path(housebook.__file__).parent, quiet=1)
    rulecheck = [str(Path(sysconfig.get_path("scripts"), "rulecheck")), str(pack)]
    times = in_turns(process(rulecheck), process([sys.executable, "-c", "import lark, yaml"]))
    return Pair(work, '`python -c "import lark, yaml"`', at_most, *times)


def impact() -> Pair:
    scripts, pack = Path(sysconfig.get_path("scripts")), str(HERE / "margin-house")
    ours, rulecheck = [str(scripts / "housebook"), "impact", pack], [str(scripts / "rulecheck"), pack]
    times = in_turns(process(ours), process(rulecheck), turns=5)
    return Pair(f"`housebook impact` of a small house pack over `{PACK}`", "Its `rulecheck`", 5, *times)


def edit() -> Pair:
    pack, edits = HERE / "margin-house", count(time.time_ns() % 10**12)  # Text that no cache has met.
    saved = (pack / "house.rules").read_text(encoding="utf-8")

    def diagnose() -> float:
        start = time.perf_counter()
        if Analysis(pack, {"house.rules": saved.replace("add 10", f"add {next(edits)}")}).diagnostics():
            sys.exit("The edited pack has problems, so it may not have been checked in full.")
        return time.perf_counter() - start

    times = in_turns(diagnose, process([sys.executable, "-c", "import lark, yaml"]))
    work = "Diagnostics from a running service, after an edit to a small house pack"
    return Pair(work, '`python -c "import lark, yaml"`', 1, *times)


def completion() -> Pair:
    pack, edits = HERE / "margin-house", count(time.time_ns() % 10**12)
    saved = (pack / "house.rules").read_text(encoding="utf-8")

    def complete() -> float:
        lines = f"{saved}\nin attack\nrule typed_{next(edits)}\n  when target.".split("\n")
        start = time.perf_counter()
        found = completions(
            pack, {"house.rules": "\n".join(lines)}, "house.rules", len(lines), len(lines[-1]) + 1
        )
        if "hp" not in [each["text"] for each in found]:
            sys.exit("The target's fields were not offered.")
        return time.perf_counter() - start

    times = in_turns(complete, process([sys.executable, "-c", "import lark, yaml"]))
    work = "Completion from a running service, in an unfinished rule of the same pack"
    return Pair(work, '`python -c "import lark, yaml"`', 1, *times)


def _baseline_python() -> str:
    builder = venv.EnvBuilder(with_pip=True)
    if not (_BASELINES / "pyvenv.cfg").exists():
        builder.create(_BASELINES)
    python = str(builder.ensure_directories(_BASELINES).env_exe)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", _D20]
    subprocess.run(install, check=True, stdout=sys.stderr)
    return python
