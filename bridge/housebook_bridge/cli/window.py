"""What the bridge's window says, and its one key."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from housebook.cli.output import say, say_diagnostic, show, styled
from housebook_bridge import limits
from housebook_bridge.address import Address
from housebook_bridge.news import News
from housebook_bridge.reload import LiveRules


class Window(logging.Handler):
    """Prints from a thread of its own, log included, since printing can block or fail and play must not.

    A Windows console blocks for as long as text is selected in it, and a pipe once nobody reads it.
    """

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._printer = ThreadPoolExecutor(1)
        self._last_said = ""
        logging.root.addHandler(self)

    def close(self) -> None:
        logging.root.removeHandler(self)
        self._printer.shutdown()
        super().close()

    def emit(self, record: logging.LogRecord) -> None:
        # An open workbench meets the same trouble every time that it looks at the journal.
        if (text := self.format(record)) != self._last_said:
            self._say(text, err=True, fg="red")

    def greet(self, address: Address, rules: LiveRules | None, journal_file: Path) -> None:
        self._say(address.url("ws"), bold=True)
        self._say(_serving(rules) if rules else "\nMake or open a pack of rules in your browser.")
        self._say(f"The journal is {journal_file}", dim=True)
        self._say(f"\n  Try your rules:  open {address.url('http')}/ in a browser.")
        self._say("  Play in Foundry: enable the Housebook module, and pair it in its settings.")
        self._say("                   (`housebook foundry --help` shows how to install it.)")
        self._say("\nEach browser asks for the pairing code once. Saved rule files come into play at once.")
        self._say("Keep this window open while you play; Ctrl+C stops the bridge.\n")
        if address.is_exposed:
            warning = "Other computers can read this traffic, token included. --tls-cert prevents that.\n"
            self._say(warning, fg="yellow")
        if rules:
            self._list_diagnostics(rules)

    def report_pack(self, rules: LiveRules) -> None:
        self._say(_serving(rules))
        self._list_diagnostics(rules)

    def show_code(self, code: str) -> None:
        renewal = "; Enter gives another" if _has_keyboard() else ""
        remark = f"  (works once, for {limits.CODE_SECONDS // 60} minutes{renewal})"
        self._printer.submit(
            show, "Pairing code: ", styled(code, bold=True, fg="cyan"), styled(remark, dim=True)
        )

    def report_save(self, rules: LiveRules, news: list[News]) -> None:
        self._list_diagnostics(rules)
        if any(each.severity == "error" for each in rules.diagnostics):
            self._say("That save has mistakes, so the last good rules stay in play.", fg="red")
        elif not any(each.code == "held-back" for each in news):
            self._say(f"The saved rules are in play ({rules.summary()['digest']}).", fg="green")
        for each in news:
            self._say(each.message, fg=None if each.code == "rules-added" else "yellow")

    def _list_diagnostics(self, rules: LiveRules) -> None:
        for diagnostic in rules.diagnostics:
            self._printer.submit(say_diagnostic, diagnostic)

    def _say(self, text: str, err: bool = False, **style: object) -> None:
        self._last_said = text
        self._printer.submit(say, text, err=err, **style)


def _serving(rules: LiveRules) -> str:
    return f"\nServing {rules.summary()['packs'][-1]} from {rules.folder}"


def on_enter(act: Callable[[], object]) -> None:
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


def _has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
