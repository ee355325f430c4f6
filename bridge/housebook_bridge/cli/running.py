"""Putting the bridge's parts together, and what its window says."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from housebook.cli.output import say, say_diagnostic, show, styled
from housebook.packs.finding import find_pack
from housebook_bridge import data_folder, limits
from housebook_bridge.address import Address
from housebook_bridge.journal import Journal
from housebook_bridge.odds_worker import OddsWorker
from housebook_bridge.pairing import Pairing
from housebook_bridge.protocol.messages import notification
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.session import Session
from housebook_bridge.reload import LiveRules
from housebook_bridge.server import Listener


async def run(pack: str, data: Path, address: Address, origins: list[str]) -> None:
    rules = LiveRules(find_pack(pack))
    _favour_attacks_over_reloads()
    pairing = Pairing(data_folder.prepare(data), _show_code)
    journal_file = data_folder.journal_in(data)
    with closing(Journal.to_write(journal_file)) as journal, closing(OddsWorker()) as odds:
        methods = Methods(rules, journal, odds)
        listener = Listener(lambda: Session(methods, pairing), origins)
        async with listener.listening(address) as bound:
            _greet(bound, rules, journal_file)
            pairing.renew_code()
            _on_enter(pairing.renew_code)
            async for _ in rules.saves():
                listener.notify(notification("rules_changed", rules.summary()))
                _report_save(rules)


def _favour_attacks_over_reloads() -> None:
    """A reload runs in a thread, and an attack waits out its turns and its garbage collections."""
    sys.setswitchinterval(0.001)
    gc.freeze()


def _greet(address: Address, rules: LiveRules, journal_file: Path) -> None:
    say(address.url("ws"), bold=True)
    with suppress(OSError):
        say(f"\nServing {rules.summary()['packs'][-1]} from {rules.folder}")
        say(f"The journal is {journal_file}", dim=True)
        say(f"\n  Try your rules:  open {address.url('http')}/ in a browser.")
        say("  Play in Foundry: enable the Housebook module, and pair it in its settings.")
        say("                   (`housebook foundry --help` shows how to install it.)")
        say("\nEach browser asks for the pairing code once. Saved rule files come into play at once.")
        say("Keep this window open while you play; Ctrl+C stops the bridge.\n")
        if address.is_exposed:
            say(
                "Other computers can read this traffic, token included. --tls-cert prevents that.\n",
                fg="yellow",
            )
        for diagnostic in rules.diagnostics:
            say_diagnostic(diagnostic)


def _show_code(code: str) -> None:
    renewal = "; Enter gives another" if _has_keyboard() else ""
    remark = f"  (works once, for {limits.CODE_SECONDS // 60} minutes{renewal})"
    with suppress(OSError):  # Whoever started the bridge may have stopped listening to it.
        show("Pairing code: ", styled(code, bold=True, fg="cyan"), styled(remark, dim=True))


def _report_save(rules: LiveRules) -> None:
    with suppress(OSError):
        for diagnostic in rules.diagnostics:
            say_diagnostic(diagnostic)
        if any(each.severity == "error" for each in rules.diagnostics):
            say("That save has mistakes, so the last good rules stay in play.", fg="red")
        else:
            say(f"The saved rules are in play ({rules.summary()['digest']}).", fg="green")


def _has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _on_enter(act: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def listen() -> None:
        # Not sys.stdin, whose lock this thread would still hold when Python exits.
        with suppress(OSError, RuntimeError):
            while os.read(sys.stdin.fileno(), 1024):
                loop.call_soon_threadsafe(act)

    if _has_keyboard():
        if sys.platform != "win32":
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Or a shell would suspend a background bridge.
        threading.Thread(target=listen, daemon=True).start()
