import os
import signal
import socket

import pytest
from click.testing import CliRunner

from housebook.cli.main import main
from support.bridge import Bridge, Client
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
