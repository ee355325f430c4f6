"""Putting the bridge's parts together."""

import asyncio
import gc
import sys
from contextlib import closing
from pathlib import Path

from housebook.service.packs import find_pack
from housebook_bridge import data_folder
from housebook_bridge.address import Address
from housebook_bridge.cli.window import Window, on_enter
from housebook_bridge.journal import Journal
from housebook_bridge.pairing import Pairing
from housebook_bridge.protocol.messages import notification
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.session import Session
from housebook_bridge.reload import LiveRules
from housebook_bridge.server import Listener
from housebook_bridge.worker import Workers


def run(pack: str, data: Path, address: Address, origins: list[str]) -> None:
    # Windows' default loop stops listening for good if one caller hangs up while being accepted.
    with closing(Window()) as window, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(pack, data, address, origins, window))


async def _serve(pack: str, data: Path, address: Address, origins: list[str], window: Window) -> None:
    rules = LiveRules(find_pack(pack))
    _favour_attacks_over_reloads()
    pairing = Pairing(data_folder.prepare(data), window.show_code)
    journal_file = data_folder.journal_in(data)
    with closing(Journal.to_write(journal_file)) as journal, closing(Workers.idle()) as workers:
        methods = Methods(rules, journal, workers, data)
        listener = Listener(lambda is_workbench: Session(methods, pairing, is_workbench), origins)
        async with listener.listening(address) as bound:
            window.greet(bound, rules, journal_file)
            pairing.renew_code()
            on_enter(pairing.renew_code)
            async for news in rules.saves():
                listener.notify(notification("rules_changed", {**rules.summary(), "news": news}))
                window.report_save(rules, news)


def _favour_attacks_over_reloads() -> None:
    """A reload runs in a thread, and an attack waits out its turns and its garbage collections."""
    sys.setswitchinterval(0.001)
    gc.freeze()
