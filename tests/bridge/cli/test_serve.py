import asyncio
import logging
import os
import shutil
import signal
import socket
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from housebook.cli import output
from housebook.cli.main import main
from housebook_bridge.cli import running
from housebook_bridge.cli.window import Window
from support.bridge import Bridge, CallFailed, Client
from support.duel import DUEL, STRIKE, append, copy_of_duel


def complaint(data, *arguments, pack=DUEL, status=1):
    result = CliRunner().invoke(main, ["serve", str(pack), "--data", str(data), "--port", "0", *arguments])
    assert (result.exit_code, result.stdout, type(result.exception)) == (status, "", SystemExit)
    return result.stderr


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(tmp_path, "--port", str(port))


def test_a_damaged_journal(tmp_path):
    (tmp_path / "journal.sqlite").write_text("not a journal " * 20)
    assert "is damaged" in complaint(tmp_path)


def test_broken_rules_are_shown_and_nothing_is_made(tmp_path):
    pack = copy_of_duel(tmp_path)
    append(pack / "duel.rules", "add 1 to helth")
    assert "helth" in complaint(tmp_path / "data", pack=pack)
    assert not (tmp_path / "data").exists()


def test_bad_settings(tmp_path):
    (tmp_path / "cert.pem").write_text("not a certificate")
    assert "PEM certificate" in complaint(tmp_path, "--tls-cert", str(tmp_path / "cert.pem"))
    assert "needs --tls-cert" in complaint(tmp_path, "--tls-key", str(tmp_path / "cert.pem"), status=2)
    assert "https://game.example" in complaint(tmp_path, "--origin", "my game", status=2)


@pytest.mark.skipif(os.name == "nt", reason="A test cannot press Ctrl+C on Windows.")
def test_a_first_evening_from_pairing_to_ctrl_c(tmp_path):
    with Bridge(DUEL, tmp_path, token=None) as bridge, Client(bridge.url) as client:
        token = client.call("hello", protocol=1, code=bridge.pairing_code())["token"]
        client.call("odds", **STRIKE)
        bridge.process.send_signal(signal.SIGINT)
        assert bridge.process.wait(30) == 0
    assert token == (tmp_path / "token").read_text()
    assert token not in (printed := "\n".join(bridge.output))
    assert "Traceback" not in printed
    assert client.socket.close_code == 1001


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no folder that is in use.")
def test_the_working_folder_and_the_journal_are_deleted_during_play(tmp_path, monkeypatch):
    pack = copy_of_duel(tmp_path)
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    with Bridge("../duel", "data") as bridge, bridge.client() as client:
        monkeypatch.chdir(tmp_path)
        shutil.rmtree(here)
        append(pack / "duel.rules", "add 1 to helth")
        assert client.notification()["params"]["diagnostics"][0]["file"] == str(pack / "duel.rules")
        assert client.call("odds", of="hit", **STRIKE)["of"]["hit"]["true"] == "7/10"
        with pytest.raises(CallFailed, match="deleted or moved"):
            client.call("resolve", **STRIKE)
        bridge.wait_for("journal.sqlite was deleted or moved")


def test_a_console_that_blocks_holds_up_nothing_and_loses_nothing(monkeypatch):
    selection_ends, printed = threading.Event(), []
    monkeypatch.setattr(click, "echo", lambda text, **_: selection_ends.wait(30) and printed.append(text))
    with closing(Window()) as window:
        window.show_code("ABCD-EFGH")
        for _ in range(3):
            logging.getLogger("housebook_bridge").error("Trouble")
        assert printed == []
        selection_ends.set()
    code, trouble = printed
    assert "ABCD-EFGH" in code and "Trouble" in trouble


def test_on_windows_colour_is_turned_on_and_the_default_loop_is_not_used(tmp_path, monkeypatch):
    seen = []

    async def note_the_loop(*_):
        seen.append(type(asyncio.get_running_loop()))

    monkeypatch.setattr(running, "_serve", note_the_loop)
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("The default loop was made."))
    monkeypatch.setattr(output, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    colorama = SimpleNamespace(just_fix_windows_console=lambda: seen.append("colour"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    CliRunner().invoke(main, ["serve", str(DUEL), "--data", str(tmp_path)], catch_exceptions=False)
    assert seen == ["colour", asyncio.SelectorEventLoop]
