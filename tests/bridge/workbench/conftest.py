"""The workbench, in Chromium, against a real bridge."""

import json

import pytest
from playwright.sync_api import expect

from support.bridge import Bridge
from support.browser import browser  # noqa: F401
from support.duel import copy_of_duel
from support.packs import write_pack
from support.workbench import PHONE, Saver

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return write_pack(copy_of_duel(tmp_path_factory.mktemp("workbench")).parent, "house", "", ["duel"])


@pytest.fixture(scope="module")
def served(house):
    with Bridge(house, house.parent / "data") as started:
        yield started, started.command


@pytest.fixture
def bridge(served):
    """Serving the house pack, whatever the last test left it serving."""
    bridge, command = served
    if bridge.command != command or bridge.process.poll() is not None:
        bridge.command = command
        bridge.restart()
    return bridge


@pytest.fixture
def save(house, bridge):
    """Saves the house rules, and waits until the bridge has read them. They are taken back afterwards."""
    saver = Saver(house / "main.rules", bridge)
    yield saver
    saver("# Not empty, as a save that empties a file is held back.")


@pytest.fixture
def context(browser, bridge):  # noqa: F811
    """Paired, at the width of a phone. No page may fail, overflow or fetch from elsewhere."""
    paired = {
        "origin": bridge.http,
        "localStorage": [{"name": "housebook.token", "value": json.dumps(bridge.token)}],
    }
    with browser.new_context(viewport=PHONE, storage_state={"origins": [paired]}) as context:
        faults, fetched = [], []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "WebSocket" in line.text or faults.append(line.text))
        context.on("request", lambda request: fetched.append(request.url))
        yield context
        for page in context.pages:
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert faults == []
    assert all(url.startswith(f"{bridge.http}/") for url in fetched)


@pytest.fixture
def page(context, bridge):
    page = context.new_page()
    page.goto(bridge.http)
    expect(page.get_by_text("One blow or shot.")).to_be_visible()
    return page
