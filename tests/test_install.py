"""A wheel and a git URL, each installed away from the checkout, carry everything and serve an attack."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from support.bridge import Bridge, Started
from support.browser import chromium
from support.first_rule import RULE, first_rule

ROOT = Path(__file__).parents[1]
SHIPPED = {
    "dsl/housebook": "housebook",
    "bridge/housebook_bridge": "housebook_bridge",
    "bridge/foundry": "housebook_foundry",
    "rules": "housebook_rules",
}
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()),
    reason="Needs git and a clone: `git clone` this project.",
)


def run(*command, **keywords):
    done = subprocess.run(
        [*map(str, command)], capture_output=True, encoding="utf-8", check=False, **keywords
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git_url(folder):
    """Of a new repository with what is committed here. This one may be shallow, and pip can hang on that."""
    run("git", "archive", "--output", archive := folder.with_suffix(".zip"), "HEAD", cwd=ROOT)
    shutil.unpack_archive(archive, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in ("init", "add --force .", "commit --no-verify --message Copy"):
        run(*git, *step.split(), cwd=folder)
    return f"git+{folder.as_uri()}@{run(*git, 'rev-parse', 'HEAD', cwd=folder).strip()}"


def install(folder, *source):
    """The environment's Python and its site-packages. It borrows this one's libraries, not its Housebook."""
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", {"base": folder / "env"})
    python, site = shutil.which("python", path=paths["scripts"]), Path(paths["purelib"])
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, *source)
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    assert run(python, "-c", "import housebook; print(housebook.__file__)", cwd=folder).startswith(str(site))
    return python, site


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """Given a commit, pip keeps the wheel that it builds, so one build serves both."""
    folder = tmp_path_factory.mktemp("install")
    from_git = install(folder / "git", "--cache-dir", folder / "cache", git_url(folder / "source"))
    [wheel] = (folder / "cache").rglob("*.whl")
    return {"git_url": from_git, "wheel": install(folder / "wheel", wheel)}


@pytest.fixture(params=["wheel", "git_url"])
def installed(request, both):
    return both[request.param]


def test_every_file_is_carried_under_a_housebook_name(installed):
    _, site = installed
    for source, package in SHIPPED.items():
        tracked = run("git", "ls-tree", "-r", "-z", "--name-only", f"HEAD:{source}", cwd=ROOT).split("\0")[
            :-1
        ]
        assert [name for name in tracked if not (site / package / name).is_file()] == []
    ours = {"bin", "Scripts", "libraries.pth"}
    assert [
        path.name
        for path in site.iterdir()
        if not path.name.startswith("housebook") and path.name not in ours
    ] == []


def test_it_serves_an_attack_the_workbench_and_the_module(installed, tmp_path, monkeypatch):
    python, _ = installed
    monkeypatch.chdir(tmp_path)
    bridge = Bridge("rifts-sdc", tmp_path / "data")
    bridge.command[0] = python
    with bridge, bridge.client() as client:
        record = client.call(
            "resolve",
            action="attack",
            inputs={
                "weapon": "Colt .45",
                "ammo": "ramjet",
                "target": {"hp": 30, "sdc": 20, "armor": "Light Dead Boy"},
            },
            dice={"strike_roll": 12, "damage_roll": 14, "penetration_roll": 40, "trauma_roll": 20},
        )
        page = build_opener(ProxyHandler({})).open(bridge.http).read()
    assert {"path": "target.hp", "before": 30, "after": 16} in record["changes"]
    assert b"Housebook" in page
    run(python, "-m", "housebook", "foundry", "zip")
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as archive:
        [manifest] = [name for name in archive.namelist() if name.endswith("module.json")]
        assert json.loads(archive.read(manifest))["id"] == "housebook"


@pytest.mark.skipif(sys.platform != "linux", reason="Gives the command a home folder, as Linux has it.")
@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_one_command_leads_to_a_saved_and_tested_rule_that_changes_a_card(installed, tmp_path):
    python, site = installed
    with (
        chromium() as browser,
        Started([python, site / "bin/housebook"], tmp_path, has_cache=False) as bridge,
    ):
        first_rule(browser, bridge)
    pack = tmp_path / "Documents/Housebook/my-table"
    assert RULE in (pack / "house.rules").read_text(encoding="utf-8")
    assert "2 of 2 examples passed" in run(python, "-m", "housebook", "rulecheck", "--strict", pack)
    run(python, "-m", "housebook", "format", "--check", pack)
