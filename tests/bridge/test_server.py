"""A real process, over real sockets."""

import asyncio
import http.client
import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from importlib.resources import files

import pytest
from websockets import ConnectionClosed, Headers, Request
from websockets.asyncio.client import connect

from housebook_bridge import limits, web
from housebook_bridge.address import Address
from housebook_bridge.server import Listener
from housebook_bridge.web import Site
from support.bridge import Bridge, Client
from support.duel import DUEL, HEAVY_BLOWS, STRIKE, SURE_HIT, append, copy_of_duel


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with Bridge(DUEL, tmp_path_factory.mktemp("data"), "--origin", "https://Game.example/join") as started:
        yield started
    assert "Traceback" not in "\n".join(started.output)


def closing_of(client):
    with pytest.raises(ConnectionClosed) as caught:
        client.socket.recv(30)
    return caught.value.rcvd.code, caught.value.rcvd.reason.partition(":")[0]


def get(bridge, path):
    with closing(http.client.HTTPConnection("127.0.0.1", bridge.port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_the_first_line_is_a_loopback_address(bridge):
    assert bridge.output[0] == f"ws://127.0.0.1:{bridge.port}"


def test_a_call_before_hello_closes_with_a_reason(bridge):
    with Client(bridge.url) as client:
        client.send("describe")
        assert closing_of(client) == (4001, "hello")


def test_a_client_that_never_speaks_is_told_so(wire, monkeypatch):
    async def wait_in_silence():
        async with Listener(wire.stranger, []).listening(Address("127.0.0.1", 0)) as address:
            monkeypatch.setattr(limits, "HELLO_SECONDS", 0)
            async with connect(address.url("ws"), proxy=None) as silent:
                await silent.wait_closed()
                return silent.close_code, silent.close_reason

    assert asyncio.run(wait_in_silence()) == (4001, "hello: The client speaks first, and no hello came.")


@pytest.mark.parametrize("shakes_hands", [True, False])
def test_those_who_never_say_hello_lock_nobody_out(bridge, shakes_hands):
    def stranger():
        return Client(bridge.url) if shakes_hands else socket.create_connection(("127.0.0.1", bridge.port))

    with bridge.client() as early, ExitStack() as crowd:
        for _ in range(max(limits.CONNECTIONS, limits.STRANGERS) + 1):
            crowd.enter_context(stranger())
        with bridge.client() as late:
            assert late.call("preview", **SURE_HIT)["facts"] == early.call("preview", **SURE_HIT)["facts"]


def test_the_printed_code_earns_the_token(bridge):
    with Client(bridge.url) as client:
        assert client.call("hello", protocol=1, code=bridge.pairing_code())["token"] == bridge.token


def test_only_named_origins_and_the_workbench_come_in(bridge):
    for origin in ("https://game.example", bridge.http, f"http://localhost:{bridge.port}", None):
        with bridge.client(origin=origin) as client:
            assert client.hello["packs"] == ["duel"]
    for origin in ("http://game.example", "https://game.example.net", "null"):
        with Client(bridge.url, origin=origin) as client:
            assert closing_of(client) == (4001, "origin")


def test_replies_are_text_frames_which_a_browser_can_parse(bridge):
    with bridge.client() as client:
        client.socket.send(b"not json")
        assert json.loads(reply := client.socket.recv())["error"]["code"] == -32700
        assert isinstance(reply, str)


def test_a_message_over_the_limit_closes_only_its_own_connection(bridge):
    with bridge.client() as client, bridge.client() as other:
        client.socket.send(" " * (limits.MESSAGE_BYTES + 1))
        assert closing_of(client)[0] == 1009
        assert other.call("preview", **SURE_HIT)["facts"]["damage"] == 7


def test_a_client_that_stops_reading_holds_up_nobody(bridge):
    with bridge.client(max_queue=1, close_timeout=0) as slow, bridge.client() as other:
        bulky = {"weapon": "Sabre", "target": [{"name": "n" * 2000, "health": 9}] * 100}
        other.call("resolve", key="bulky", action="strike", inputs=bulky)
        for _ in range(200):
            slow.send("history", key="bulky")
        assert all(other.call("preview", **SURE_HIT)["facts"]["damage"] == 7 for _ in range(250))


def test_an_attack_overtakes_a_question_of_odds(bridge):
    with bridge.client() as client:
        odds = client.send("odds", of="hit", **STRIKE)
        attack = client.send("resolve", **STRIKE)
        assert json.loads(client.socket.recv())["id"] == attack
        assert client.result(odds)["of"] == {"hit": {"false": "3/10", "true": "7/10"}}


def test_any_page_may_read_the_health_check_but_not_the_workbench(bridge):
    status, headers, body = get(bridge, "/health?now=1")
    assert (status, headers["Access-Control-Allow-Origin"], json.loads(body)["protocol"]) == (200, "*", 1)
    status, headers, _ = get(bridge, "/")
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, None)


def test_a_browser_keeps_the_files_only_until_one_of_them_changes(tmp_path, monkeypatch):
    def fetch(path):
        response = Site().answer(Request(path, Headers()))
        return response.headers["Cache-Control"], response.body.decode()

    for package, folder in (("housebook_bridge", "workbench"), ("housebook_foundry", "common")):
        shutil.copytree(files(package) / folder, tmp_path / folder)
    monkeypatch.setattr(web, "files", lambda _: tmp_path)
    keeping, page = fetch("/")
    [stamp] = re.findall(r'src="(\w+)/main.mjs"', page)
    assert keeping == fetch("/main.mjs")[0] == "no-cache"
    keeping, script = fetch(f"/{stamp}/main.mjs")
    assert "immutable" in keeping and f'from "/{stamp}/common/dom.mjs"' in script
    append(tmp_path / "common/dom.mjs", "\n")
    assert stamp not in fetch("/")[1]


@pytest.mark.parametrize(
    "path", ["/../web.py", "/common/../__init__.py", "/%2e%2e/web.py", "/token", "/common/"]
)
def test_no_other_file_is_served(bridge, path):
    assert get(bridge, path)[0] == 404


def test_a_save_reaches_admitted_clients_only_and_connections_are_limited(tmp_path):
    pack = copy_of_duel(tmp_path)
    with Bridge(pack, tmp_path / "data") as bridge, bridge.client() as client, ExitStack() as crowd:
        stranger = crowd.enter_context(Client(bridge.url))
        append(pack / "duel.rules", HEAVY_BLOWS)
        saved = client.notification()["params"]
        assert saved["digest"] != client.hello["digest"]
        assert [each["message"] for each in saved["news"]] == ["Rules now in play: `heavy_blows`."]
        bridge.wait_for("Rules now in play: `heavy_blows`")
        stranger.send("describe")
        assert closing_of(stranger) == (4001, "hello")

        append(pack / "duel.rules", "add 1 to damge")
        broken = client.notification()["params"]
        assert (broken["digest"], broken["diagnostics"][0]["code"]) == (saved["digest"], "unknown-name")
        assert client.call("resolve", **SURE_HIT)["facts"]["damage"] == 9
        bridge.wait_for("the last good rules stay in play")

        for _ in range(limits.CONNECTIONS - 1):
            crowd.enter_context(bridge.client())
        assert closing_of(crowd.enter_context(Client(bridge.url)))[0] == 1013


@pytest.mark.skipif(not shutil.which("openssl"), reason="Install openssl to test TLS.")
def test_tls(tmp_path):
    certificate, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    making = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=bridge -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=certificate)
    with (
        Bridge(DUEL, tmp_path, "--tls-cert", certificate, "--tls-key", key) as bridge,
        bridge.client(ssl=trust) as client,
    ):
        assert bridge.url.startswith("wss://")
        assert client.call("resolve", **SURE_HIT)["facts"]["damage"] == 7
