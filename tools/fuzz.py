"""Coverage-guided fuzzing of everything that reads users' text: `make fuzz`.

Each target runs for a bounded time and fails on any exception but HousebookError.
Usage: fuzz.py [SECONDS [TARGET]]
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path

atheris = import_module("atheris")

with atheris.instrument_imports(include=["housebook", "housebook_bridge"]):
    from housebook import HousebookError
    from housebook.dice.parsing import parse_dice
    from housebook.dice.rolling import can_total, from_faces, roll
    from housebook.engine.record import resolve
    from housebook.engine.request import read_request
    from housebook.packs.yaml_reading import read_document
    from housebook.review import review
    from housebook.ruleset import load, programs_of
    from housebook.service.fights import FightFile, blow_by_blow, chances
    from housebook.service.formatting import formatted
    from housebook.service.importing import Choices, Import
    from housebook.source import decode_source
    from housebook_bridge.journal import Journal
    from housebook_bridge.pairing import Pairing
    from housebook_bridge.protocol.methods import Methods
    from housebook_bridge.protocol.session import Later, Session
    from housebook_bridge.reload import LiveRules
    from housebook_bridge.worker import Workers

ROOT = Path(__file__).parents[1]
Target = tuple[Callable[[bytes], object], list[str]]


def _blocks(page: str, heading: str) -> list[str]:
    return re.findall(
        rf"```{heading}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )


def _write_reference_pack(folder: Path) -> dict[str, str]:
    """The small game of the language reference."""
    page = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(rules|yaml) skirmish/(\S+)\n(.*?)```", page, re.DOTALL)
    files = {name: text for kind, name, text in blocks if kind == "yaml"}
    files["all.rules"] = "\n".join(text for kind, _, text in blocks if kind == "rules")
    (folder / "catalog").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return files


def _pack_file(folder: Path, name: str) -> Target:
    files = _write_reference_pack(folder)

    def check(data: bytes) -> object:
        (folder / name).write_bytes(data)
        return [(each.render(), each.to_json()) for each in review(folder).diagnostics]

    return check, [files[name]]


def _house_rules(folder: Path) -> Target:
    """The reference's later forms, checked and laid out."""
    (game := folder.with_name("skirmish")).mkdir()
    _write_reference_pack(game)
    (folder / "pack.yaml").write_text("name: veterans\nextends: [skirmish]", encoding="utf-8")

    def check(data: bytes) -> None:
        (folder / "all.rules").write_bytes(data)
        for each in review(folder).diagnostics:
            each.render()
        laid_out = formatted(data.decode(errors="replace"))
        assert formatted(laid_out) == laid_out

    return check, _blocks("language.md", r"rules veterans/\S+")


def _fight(folder: Path) -> Target:
    rules = load("rifts-sdc")

    def play(data: bytes) -> object:
        fight = FightFile(BytesIO(data), "fight", trials=1, seed=1, max_rounds=2).fight
        return chances(rules, fight, lambda done, total: None), blow_by_blow(rules, fight)

    return play, [(ROOT / "examples/fights/skirmish.yaml").read_text(encoding="utf-8")]


def _spreadsheet(folder: Path) -> Target:
    (folder / "pack.yaml").write_text("name: armory\nextends: [rifts-sdc]", encoding="utf-8")
    rules = load(folder)

    def propose(data: bytes) -> object:
        return Import(rules, "list.csv", data, Choices("weapon")).to_json()

    return propose, _blocks("spreadsheets.md", r"csv \S+")


def _dice(folder: Path) -> Target:
    seeds = ["2d6+1D4 x 1,000-3", "d%", "1D6!", "4d6r<3xo>=5kh3+2", "5d10rr1x=10cs>=8df=1"]
    seeds += ["{1d8!,2dFmin0,1d[1,1,4]max3}dl1"]

    def read(data: bytes) -> None:
        dice = parse_dice(data.decode(errors="replace"), {})
        throw = roll(dice, "0")
        assert from_faces(dice, throw.faces) == throw
        assert can_total(dice, throw.total) is not False

    return read, seeds


def _request(folder: Path) -> Target:
    programs = programs_of(load("rifts-sdc"))

    def run(data: bytes) -> object:
        return resolve(programs, read_request(read_document(decode_source(data, "request")), ("rules",))[0])

    return run, [path.read_text(encoding="utf-8") for path in (ROOT / "examples/requests").glob("*.yaml")]


def _protocol(folder: Path) -> Target:
    """A session with no socket, seeded with the calls of the protocol's page. The first is `hello`."""
    _write_reference_pack(folder)
    calls = _blocks("protocol.md", "json call")
    methods = Methods(LiveRules(folder), Journal.to_write(folder / "journal.sqlite"), Workers.idle(), folder)
    session = Session(methods, Pairing(json.loads(calls[0])["params"]["token"], print))
    session.receive(calls[0].encode())

    def send(data: bytes) -> None:
        reply = session.receive(data)
        answer = json.loads(reply.reply() if isinstance(reply, Later) else reply or "{}")
        assert answer.get("error", {}).get("data", {}).get("code") != "internal"

    return send, calls


TARGETS: dict[str, Callable[[Path], Target]] = {
    "rules": lambda folder: _pack_file(folder, "all.rules"),
    "house": _house_rules,
    "manifest": lambda folder: _pack_file(folder, "pack.yaml"),
    "catalog": lambda folder: _pack_file(folder, "catalog/weapons.yaml"),
    "spreadsheet": _spreadsheet,
    "dice": _dice,
    "request": _request,
    "fight": _fight,
    "protocol": _protocol,
}


def fuzz(name: str, seconds: str, scratch: Path) -> None:
    pack, corpus = scratch / "pack", scratch / "corpus"
    pack.mkdir()
    corpus.mkdir()
    run, seeds = TARGETS[name](pack)
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    def one_input(data: bytes) -> None:
        with suppress(HousebookError):
            run(data)

    flags = [f"-max_total_time={seconds}", "-timeout=20", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *flags, f"-artifact_prefix={tempfile.gettempdir()}/"], one_input)
    atheris.Fuzz()


def main(seconds: str = "60", name: str | None = None, scratch: str | None = None) -> int:
    if name and scratch:
        fuzz(name, seconds, Path(scratch))
    failed = False
    # Atheris ends its process, so each target gets its own.
    for each in [name] if name else TARGETS:
        print(f"Fuzzing {each} for {seconds} seconds", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            failed |= (
                subprocess.run([sys.executable, __file__, seconds, each, folder], check=False).returncode != 0
            )
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
