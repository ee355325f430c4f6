"""Putting the bridge's parts together."""

import asyncio
import gc
import sys
from contextlib import closing
from pathlib import Path

from housebook.service.packs import find_pack
from housebook_bridge import data_folder
from housebook_bridge.address import Address
from housebook_bridge.cli.browser import Browser
from housebook_bridge.cli.window import Window, on_enter
from housebook_bridge.journal import Journal
from housebook_bridge.pairing import Pairing
from housebook_bridge.protocol.lobby import Lobby
from housebook_bridge.protocol.messages import notification
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.session import Session
from housebook_bridge.reload import LiveRules
from housebook_bridge.server import Listener
from housebook_bridge.worker import Workers


def run(pack: str | None, data: Path, address: Address, origins: list[str], home: Path | None = None) -> None:
    """With a `home` for new packs, the browser is opened, and the workbench may choose the pack."""
    # Windows' default loop stops listening for good if one caller hangs up while being accepted.
    with closing(Window()) as window, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(pack, data, address, origins, home, window))


async def _serve(
    pack: str | None, data: Path, address: Address, origins: list[str], home: Path | None, window: Window
) -> None:
    rules = None if pack is None else LiveRules(find_pack(pack))
    _favour_attacks_over_reloads()
    token, journal_file = data_folder.prepare(data), data_folder.journal_in(data)
    with (
        closing(Journal.to_write(journal_file)) as journal,
        closing(Workers.idle()) as workers,
        closing(Browser()) as browser,
    ):
        opened = asyncio.Queue[LiveRules]()

        def show_code(code: str) -> None:
            browser.close()
            window.show_code(code)

        def play(chosen: LiveRules) -> Methods:
            opened.put_nowait(chosen)
            return Methods(chosen, journal, workers, data)

        front: Methods | Lobby
        if home:
            front = Lobby(home, journal, play)
            front.methods = Methods(rules, journal, workers, data) if rules else None
        else:
            assert rules
            front = Methods(rules, journal, workers, data)
        pairing = Pairing(token, show_code)
        listener = Listener(lambda is_workbench: Session(front, pairing, is_workbench), origins)
        async with listener.listening(address) as bound, asyncio.TaskGroup() as tasks:
            window.greet(bound, rules, journal_file)
            code = pairing.renew_code()
            on_enter(pairing.renew_code)
            if home:
                browser.open(bound.url("http"), code)
            while True:
                following = rules and tasks.create_task(_follow(rules, listener, window))
                rules = await opened.get()
                if following:
                    following.cancel()
                listener.notify(notification("rules_changed", {**rules.summary(), "news": []}))
                window.report_pack(rules)


async def _follow(rules: LiveRules, listener: Listener, window: Window) -> None:
    async for news in rules.saves():
        listener.notify(notification("rules_changed", {**rules.summary(), "news": news}))
        window.report_save(rules, news)


def _favour_attacks_over_reloads() -> None:
    """A reload runs in a thread, and an attack waits out its turns and its garbage collections."""
    sys.setswitchinterval(0.001)
    gc.freeze()
