"""A bridge that starts with or without a pack, and lets the workbench make or open one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import version
from os.path import expanduser
from pathlib import Path
from typing import Any

from housebook import HousebookError
from housebook.service import shelf
from housebook.service.packs import find_pack
from housebook_bridge.journal import Journal
from housebook_bridge.protocol.messages import PROTOCOL
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.params import Json, Params, read_params
from housebook_bridge.reload import LiveRules


class _New(Params):
    name: str
    game: str


class _Open(Params):
    folder: str


class Lobby:
    """Stands in front of the methods of the pack in play, so that connections outlast a change of pack."""

    def __init__(self, home: Path, journal: Journal, play: Callable[[LiveRules], Methods]) -> None:
        """New packs are made in `home`. `play` puts rules in play, and gives their methods."""
        self._home, self._journal, self._play = home, journal, play
        self.methods: Methods | None = None
        self._own: dict[str, Callable[[Json], Any]] = {
            "packs": self._packs,
            "new_pack": self._new,
            "open_pack": self._open,
        }

    def welcome(self) -> Json:
        if self.methods:
            return self.methods.welcome()
        nothing: Json = {"digest": "", "packs": [], "diagnostics": []}
        return {"protocol": PROTOCOL, "version": version("housebook"), **nothing}

    def call(self, name: str, params: Any) -> Any:
        if name in self._own:
            return self._own[name](params or {})
        if self.methods is None:
            advice = "The GM chooses one in the workbench."
            raise HousebookError("no-pack", "No pack of rules is open yet.", suggestion=advice)
        return self.methods.call(name, params)

    def _packs(self, params: Json) -> Future[Json]:
        read_params(params, Params)
        played = [Path(entry.pack) for entry in self._journal.latest(20, None, lambda _: None)]

        def look() -> Json:
            known = [Path.cwd(), *filter(Path.is_absolute, played)]
            own = shelf.own_packs([self._home, Path.cwd()], known)
            return {"games": shelf.games(), "packs": own, "home": str(self._home)}

        return asyncio.run_coroutine_threadsafe(asyncio.to_thread(look), asyncio.get_running_loop())

    def _new(self, params: Json) -> Future[Json]:
        wanted = read_params(params, _New)
        return self._switch_to(lambda: shelf.make_pack(self._home, wanted.name, wanted.game))

    def _open(self, params: Json) -> Future[Json]:
        # Windows' "Copy as path" puts quotes around it.
        typed = read_params(params, _Open).folder.strip().strip("\"'")
        return self._switch_to(lambda: find_pack(expanduser(typed), self._home))  # noqa: PTH111 - never raises

    def _switch_to(self, find: Callable[[], Path]) -> Future[Json]:
        """The table plays on by its rules until the new ones have loaded."""

        async def switch() -> Json:
            rules = await asyncio.to_thread(lambda: LiveRules(find()))
            self.methods = self._play(rules)
            return {"folder": str(rules.folder)}

        async def to_the_end() -> Json:
            return await asyncio.shield(switch())  # Even if the page is reloaded meanwhile.

        return asyncio.run_coroutine_threadsafe(to_the_end(), asyncio.get_running_loop())
