"""The sockets."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve

from housebook import HousebookError
from housebook_bridge import limits
from housebook_bridge.address import Address
from housebook_bridge.pairing import NotAdmitted
from housebook_bridge.protocol.messages import notification
from housebook_bridge.protocol.session import Later, Session
from housebook_bridge.web import Site
from housebook_bridge.worker import Job

_NOT_ADMITTED = 4001

# The library logs a traceback whenever a browser opens a spare connection and drops it.
_unheard = logging.Logger("websockets", logging.CRITICAL)


class _NoRoom(Exception):
    pass


class _Strangers:
    """Connections that are not yet admitted. The oldest makes way for a new one, so they lock nobody out."""

    def __init__(self) -> None:
        self._waiting: dict[ServerConnection, None] = {}

    def connection_class(self) -> type[ServerConnection]:
        strangers = self

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                strangers.add(self)

            def connection_lost(self, exc: Exception | None) -> None:
                strangers.discard(self)
                super().connection_lost(exc)

        return Counted

    def add(self, connection: ServerConnection) -> None:
        self._waiting[connection] = None
        if len(self._waiting) > limits.STRANGERS:
            self.discard(oldest := next(iter(self._waiting)))
            oldest.transport.abort()

    def discard(self, connection: ServerConnection) -> None:
        self._waiting.pop(connection, None)


class Listener:
    def __init__(self, new_session: Callable[[bool], Session], origins: Collection[str]) -> None:
        """`new_session` is told if it is the workbench's. With no `origins`, any page may try the token."""
        self._new_session = new_session
        self._origins = set(origins)
        self._bound = Address("", 0)
        self._strangers = _Strangers()
        self._admitted: set[ServerConnection] = set()

    @asynccontextmanager
    async def listening(self, address: Address) -> AsyncIterator[Address]:
        """Gives the address with the port that was taken."""
        async with await self._open(address) as server:
            bound = self._bound = address._replace(port=next(iter(server.sockets)).getsockname()[1])
            if self._origins:
                self._origins |= bound.own_origins()
            yield bound

    async def _open(self, address: Address) -> Server:
        site = Site()
        try:
            return await serve(
                self._converse,
                address.host,
                address.port,
                ssl=address.tls,
                process_request=lambda _, request: site.answer(request),
                create_connection=self._strangers.connection_class(),
                max_size=limits.MESSAGE_BYTES,
                max_queue=4,
                compression=None,
                open_timeout=limits.HELLO_SECONDS,
                close_timeout=2,
                server_header=None,
                logger=_unheard,
            )
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(address.host, address.port, error) from error

    def notify(self, message: bytes) -> None:
        broadcast(self._admitted, message.decode())

    async def _converse(self, connection: ServerConnection) -> None:
        session = self._new_session(self._is_workbench(connection))
        try:
            self._check_room()
            self._check_origin(connection)
            hello = await _first_message(connection)
            self._check_room()
            welcome = session.receive(hello)
            self._strangers.discard(connection)
            self._admitted.add(connection)
            await _answer_all(connection, session, welcome)
        except _NoRoom:
            await connection.close(CloseCode.TRY_AGAIN_LATER, "The bridge has too many connections.")
        except NotAdmitted as refusal:
            await connection.close(_NOT_ADMITTED, str(refusal))
        except ConnectionClosed:
            pass
        finally:
            self._admitted.discard(connection)
            session.close()

    def _is_workbench(self, connection: ServerConnection) -> bool:
        """The Host header is no guide: behind a proxy, Foundry's page may share it."""
        reached = self._bound._replace(host=connection.local_address[0])
        sent = _origins_of(connection)
        return len(sent) == 1 and sent[0] in self._bound.own_origins() | reached.own_origins()

    def _check_room(self) -> None:
        if len(self._admitted) >= limits.CONNECTIONS:
            raise _NoRoom

    def _check_origin(self, connection: ServerConnection) -> None:
        # Not at the handshake, whose refusal a page cannot read. Only browsers are bound to send an origin.
        if self._origins and not self._origins.issuperset(_origins_of(connection)):
            raise NotAdmitted(
                "origin", "This page's address is not allowed. Add it to the bridge with --origin."
            )


def _origins_of(connection: ServerConnection) -> list[str]:
    return connection.request.headers.get_all("Origin") if connection.request else []


async def _answer_all(connection: ServerConnection, session: Session, reply: bytes | Later | None) -> None:
    waiting: set[asyncio.Task[None]] = set()
    try:
        while True:
            if isinstance(reply, Later):
                waiting.add(task := asyncio.create_task(_send_later(connection, reply)))
                task.add_done_callback(waiting.discard)
            elif reply is not None:
                await connection.send(reply, text=True)
            # Neither sending nor receiving need wait, so a client with a backlog would keep others out.
            await asyncio.sleep(0)
            reply = session.receive(await connection.recv(decode=False))
    finally:
        for task in waiting:
            task.cancel()


async def _first_message(connection: ServerConnection) -> bytes:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return await connection.recv(decode=False)
    except TimeoutError:
        raise NotAdmitted("hello", "The client speaks first, and no hello came.") from None


async def _send_later(connection: ServerConnection, later: Later) -> None:
    loop = asyncio.get_running_loop()

    def tell(report: list[object]) -> None:
        message = notification("progress", {"id": later.call_id, "report": report})
        loop.call_soon_threadsafe(broadcast, [connection], message.decode())

    if isinstance(later.work, Job):
        later.work.on_report = tell
    await asyncio.gather(asyncio.wrap_future(later.work), return_exceptions=True)
    with suppress(ConnectionClosed):
        await connection.send(later.reply(), text=True)


def _cannot_listen(host: str, port: int, error: Exception) -> HousebookError:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        advice = "Is a bridge running in another window? Use that one, close it, or give this one a --port."
        return HousebookError("port-in-use", f"Port {port} is in use.", suggestion=advice)
    advice = "--host must be an address of this computer, and --port is best above 1023."
    return HousebookError(
        "cannot-listen", f"The bridge cannot listen on {host}, port {port}: {error}.", suggestion=advice
    )
