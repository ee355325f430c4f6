"""A stand-in for Foundry, as tests use it. It is written from the typings and public notes, not from Foundry.

with Table(browser, version=14) as table:
    table.token("Grunt", stats={"combatant": {"hp": 30}})
    gm = table.join("gm", bridge)      # already paired
    gm.target("Grunt")
    gm.macro("return token?.name")     # the body of a script macro
"""

import copy
import json
from contextlib import contextmanager

from playwright.sync_api import expect

from foundry.standin.server import MODULE, OWNER, Server

USERS = {"gm": ("Gamemaster", 4), "ana": ("Ana", 1), "ben": ("Ben", 1), "helper": ("Assistant", 3)}
PATIENCE = 20_000
ALWAYS_NAMED = 50
# Playwright would wait for ever for a macro that has opened a window which nobody answers.
GIVING_UP = f"""new Promise((_, fail) => setTimeout(() => fail(Error(
    "Still waiting, at: " + [...document.querySelectorAll(".application")].map((x) => x.innerText)
)), {PATIENCE}))"""

expect.set_options(timeout=PATIENCE)


def patiently(promise):
    return f"(argument) => Promise.race([{promise}, {GIVING_UP}])"


def rest(page):
    """Waits until a tab has done all that it can. For the host, that is all that has been set off.

    It is also quicker than an `expect` that fails at first, which looks again only after a pause.
    """
    page.evaluate(patiently("standIn.rest()"))


def uuid_of(token):
    return f"Scene.map.Token.{token}"


class Table:
    def __init__(self, browser, version=13, system="plain", module=MODULE, scale=1):
        documents = {f"User.{key}": {"name": name, "role": role} for key, (name, role) in USERS.items()}
        documents["Setting.housebook:turnsOffered"] = {"value": True}
        self.server = Server(documents, module)
        self.documents = documents
        self.browser = browser
        self.scale = scale
        self.query = f"&version={version}&system={system}"
        self.seats = []
        self.faults = []  # What scripts threw, and nobody caught

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for seat in list(self.seats):
            seat.leave()
        self.server.close()

    def join(self, user, bridge=None, module=True):
        """Logs in from a browser of its own, paired with `bridge`. `module=False` leaves Housebook off."""
        context = self.browser.new_context(
            viewport={"width": 1100, "height": 900}, device_scale_factor=self.scale
        )
        context.set_default_timeout(PATIENCE)
        if bridge:
            pairing = json.dumps(json.dumps({"url": bridge.url, "token": bridge.token, "version": 1}))
            context.add_init_script(f"localStorage['housebook.pairing'] ??= {json.dumps(pairing)}")
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.goto(f"{self.server.url}{self.query}&user={user}{'&module' if module else ''}")
        page.wait_for_function("window.game?.ready")
        self.seats.append(Seat(self, page))
        return self.seats[-1]

    def actor(self, key, *, owner=None, stats=None, gear=None, system=None, **sheet):
        """`stats` maps a record's name to its fields, and `gear` a weapon's name to its. See sheets.py."""
        state = {
            "version": 1,
            "records": [{"record": record, "values": values} for record, values in (stats or {}).items()],
            "gear": [
                {"record": "weapon", "name": name, "values": values} for name, values in (gear or {}).items()
            ],
            "receipts": [],
        }
        flags = {"housebook": {"state": state}} if stats or gear else {}
        source = {
            "name": key,
            "ownership": {owner: OWNER} if owner else {},
            "flags": flags,
            "system": system or {},
        }
        self.server.put(f"Actor.{key}", copy.deepcopy(source | sheet))

    def token(self, key, *, of=None, token=None, **actor):
        """A linked token with an actor of its own or, with `of`, an unlinked token of that actor."""
        if not of:
            self.actor(key, **actor)
        source = {
            "name": key,
            "actorId": of or key,
            "actorLink": not of,
            "displayName": ALWAYS_NAMED,
            "delta": {},
        }
        self.server.put(uuid_of(key), source | (token or {}))

    def combat(self, *tokens, key="fight", **source):
        """Each combatant's id is its token's name."""
        self.server.put(f"Combat.{key}", {"round": 0, **source})
        for token in tokens:
            self.combatant(token, key)

    def combatant(self, token, key="fight", **source):
        self.server.put(f"Combat.{key}.Combatant.{token}", {"token": uuid_of(token), **source})

    def setting(self, key, value):
        self.server.put(f"Setting.housebook:{key}", {"value": value})

    def wind_down(self):
        """Closes every window, and lets all that follows from that run to its end."""
        is_busy = True
        while is_busy:
            sent = len(self.server.traffic)
            closed = [seat.page.evaluate(patiently("standIn.windDown()")) for seat in reversed(self.seats)]
            is_busy = any(closed) or len(self.server.traffic) > sent

    def clear(self, unwatched=()):
        """Empties the world, and leaves everyone logged in. The unwatched are not painted."""
        self.server.clear(lambda uuid: uuid.startswith("User.") or uuid.endswith("Offered"), unwatched)
        self.faults.clear()

    @contextmanager
    def afresh(self, unwatched=()):
        """An empty world for one test, which leaves nothing running and nothing uncaught."""
        self.clear(unwatched)
        yield self
        self.wind_down()
        assert self.faults == []

    def source(self, token):
        """What is stored for a token's actor: the actor if it is linked, or else the token's own changes."""
        stored = self.documents[uuid_of(token)]
        return self.documents[f"Actor.{stored['actorId']}"] if stored["actorLink"] else stored["delta"]

    def state(self, token):
        return self.source(token)["flags"]["housebook"]["state"]

    def stats(self, token):
        return self.state(token)["records"][0]["values"]

    def messages(self):
        return [source for uuid, source in self.documents.items() if uuid.startswith("ChatMessage.")]

    def sent_to(self, user):
        return "\n".join(text for owner, text in self.server.traffic if owner == user)


class Seat:
    """One browser tab."""

    def __init__(self, table, page):
        self.table = table
        self.page = page
        self.cards = page.locator("#chat .chat-message")
        self.notices = page.locator("#notifications li")
        self.light = page.locator("#players .hb-light")
        self.windows = page.locator(".application")

    def leave(self):
        self.table.seats.remove(self)
        self.page.context.close()

    def evaluate(self, code, argument=None):
        """Runs once this tab has caught up with the server."""
        work = f"(async () => {{ await standIn.sync(); return {code}; }})()"
        return self.page.evaluate(patiently(work), argument)

    def rest(self):
        rest(self.page)

    def select(self, *tokens):
        self.evaluate("standIn.select(argument)", [uuid_of(token) for token in tokens])

    def target(self, *tokens):
        self.evaluate("standIn.target(argument)", [uuid_of(token) for token in tokens])

    def hud(self, token):
        """Right-clicks a token, and gives the module's button."""
        self.evaluate("standIn.hud(argument)", uuid_of(token))
        return self.page.locator("#token-hud .hb-hud")

    def macro(self, command):
        """Runs a script macro to its end, and gives what it returns."""
        return self.evaluate("standIn.execute(argument)", command)

    def start_macro(self, command):
        """For a macro that waits for somebody. `finish` gives its result."""
        self.evaluate("void (standIn.running = standIn.execute(argument), await standIn.rest())", command)

    def finish(self):
        return self.evaluate("standIn.running")

    def window(self, title):
        return self.windows.filter(has=self.page.locator(".window-title", has_text=title))
