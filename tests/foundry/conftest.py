"""One browser, one bridge and three logged-in users serve all of these tests. Each gets an empty world."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from foundry.play import CONNECTED, HOUSE_RULES, seat_everyone
from foundry.standin.table import Table
from support.bridge import Bridge
from support.browser import chromium


# Not for the session: Playwright must be gone before the tests of other folders run.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    (folder / "pack.yaml").write_text("name: house\nextends: [rifts-sdc]\n")
    (folder / "house.rules").write_text(HOUSE_RULES)
    return folder


@pytest.fixture(scope="package")
def bridge(house, tmp_path_factory):
    with Bridge(house, tmp_path_factory.mktemp("data")) as started:
        yield started


@pytest.fixture(scope="package")
def seated(browser, bridge):
    with Table(browser, version=13, system="worldbuilding") as table:
        seat_everyone(table, bridge)
        yield table


@pytest.fixture
def table(seated, request):
    """Vex is Ana's and Kane is Ben's. The Grunt is the GM's."""
    colt = {"Colt": {"from": "Colt .45", "capacity": 7, "rounds_left": 7}}
    with seated.afresh([user for user in ("ana", "ben") if user not in request.fixturenames]) as table:
        table.setting("playerDice", True)
        table.token("Vex", owner="ana", stats={"combatant": {"hp": 28, "sdc": 35}}, gear=colt)
        table.token("Kane", owner="ben", stats={"combatant": {"hp": 25, "sdc": 40, "dodge_bonus": 3}})
        table.token("Grunt", stats={"combatant": {"hp": 30, "sdc": 20}})
        yield table


@pytest.fixture
def gm(table):
    return table.seats[0]


@pytest.fixture
def ana(table):
    table.seats[1].select("Vex")
    table.seats[1].target("Grunt")
    return table.seats[1]


@pytest.fixture
def ben(table):
    return table.seats[2]


@pytest.fixture(scope="package")
def example_pack():
    """The pack that `make run` serves: the Rifts rules, with next to nothing changed."""
    root = Path(__file__).parents[2]
    [recipe] = [line for line in (root / "Makefile").read_text().splitlines() if "housebook serve" in line]
    return root / recipe.split()[-1]


@pytest.fixture(scope="package")
def seated_alone(browser, example_pack, tmp_path_factory):
    with Bridge(example_pack, tmp_path_factory.mktemp("data")) as bridge, Table(browser) as table:
        table.setting("macrosOffered", True)
        expect(table.join("gm", bridge).light).to_have_text(CONNECTED)
        yield table


@pytest.fixture
def solo(seated_alone):
    """The GM alone, in an empty world, under the example pack."""
    with seated_alone.afresh() as table:
        yield table.seats[0]
