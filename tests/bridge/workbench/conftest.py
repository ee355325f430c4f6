"""The workbench, in Chromium, against a real bridge."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.bridge import Bridge
from support.browser import chromium
from support.duel import copy_of_duel
from support.packs import write_pack
from support.workbench import PHONE, Saver

expect.set_options(timeout=20_000)

# A tab takes long to open, so every test gets the same one, and `?afresh=TOKEN` makes it forget the last.
AFRESH = """if (location.search.startsWith("?afresh=")) {
  for (const storage of [localStorage, sessionStorage]) storage.clear();
  localStorage.setItem("housebook.token", JSON.stringify(location.search.split("=")[1]));
  history.replaceState(null, "", `/${location.hash}`);
}"""
# Those for typing to end, to connect again and to read the journal. tests/test_install.py has the real ones.
SHORT_PAUSES = """const [setPause, setBeat] = [setTimeout, setInterval];
window.setTimeout = (job, pause) => setPause(job, pause <= 5000 ? Math.min(pause, 60) : pause);
window.setInterval = (job) => setBeat(job, 200);"""
FETCHED = "performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin)"


@pytest.fixture(scope="package")
def house(tmp_path_factory):
    return write_pack(copy_of_duel(tmp_path_factory.mktemp("workbench")).parent, "house", "", ["duel"])


@pytest.fixture(scope="package")
def served(house):
    with Bridge(house, house.parent / "data") as started:
        yield started


@pytest.fixture
def bridge(served):
    """Running, even if the last test failed while it was not."""
    if served.process.poll() is not None:
        served.start()
    return served


@pytest.fixture
def save(house, bridge):
    """Saves the house rules, and waits until the bridge has read them. They are taken back afterwards."""
    saver = Saver(house / "main.rules", bridge)
    yield saver
    saver("# Not empty, as a save that empties a file is held back.")


@pytest.fixture(scope="package")
def only_tab():
    """At the width of a phone, with the list of what has gone wrong in any tab."""
    with chromium() as browser, browser.new_context(viewport=PHONE) as context:
        faults = []
        context.add_init_script(AFRESH + SHORT_PAUSES)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "WebSocket" in line.text or faults.append(line.text))
        opened = set()

        def check_origin(request):
            """Of every load, and of tabs that a test closes."""
            origin = urlsplit(request.url)[:2]
            if request.is_navigation_request():
                opened.add(origin)
            elif origin not in opened:
                faults.append(request.url)

        context.on("request", check_origin)
        yield context.new_page(), faults


@pytest.fixture
def tab(only_tab):
    """No page may fail, overflow or fetch from elsewhere."""
    first, faults = only_tab
    faults.clear()
    yield first
    seen = []
    for page in first.context.pages:
        is_narrow = "document.documentElement.scrollWidth <= innerWidth"
        seen.append(page.evaluate(f"[{is_narrow}, {FETCHED}.every((each) => each === origin)]"))
        if page is not first:
            page.close()
    assert faults == []
    assert seen == [[True, True]] * len(seen)


@pytest.fixture
def page(bridge, tab):
    tab.goto(f"{bridge.http}/?afresh={bridge.token}")
    expect(tab.get_by_text("One blow or shot.")).to_be_visible()
    return tab
