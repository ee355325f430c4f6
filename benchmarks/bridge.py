"""The bridge's round trip against a bare echo, and its memory under load. Prints JSON."""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve
from workload import PACK, REQUEST

TOKEN = "benchmark"
BATCHES, BATCH_SIZE = 20, 50
CLIENTS = 50
_keys = count()


async def serve_echo() -> None:
    async def echo(connection: ServerConnection) -> None:
        async for message in connection:
            await connection.send(json.dumps(json.loads(message)))

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


@contextmanager
def running(*arguments: str) -> Iterator[tuple[str, int]]:
    """The address and the process id of a server."""
    environment = os.environ | {"HOUSEBOOK_TOKEN": TOKEN}
    command = [sys.executable, *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment
    ) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().decode().strip(), process.pid
        finally:
            process.kill()


async def exchange(socket: ClientConnection, message: dict[str, Any]) -> dict[str, Any]:
    await socket.send(json.dumps(message))
    reply: dict[str, Any] = json.loads(await socket.recv())
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return reply


def call(method: str, **params: Any) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def attack() -> dict[str, Any]:
    return call("resolve", key=f"attack-{next(_keys)}", **REQUEST)


@asynccontextmanager
async def admitted(url: str) -> AsyncIterator[ClientConnection]:
    async with connect(url, proxy=None) as socket:
        await exchange(socket, call("hello", protocol=1, token=TOKEN))
        yield socket


async def mean_seconds(socket: ClientConnection, message: Callable[[], dict[str, Any]], times: int) -> float:
    start = time.perf_counter()
    for _ in range(times):
        await exchange(socket, message())
    return (time.perf_counter() - start) / times


async def round_trip(bridge_url: str, echo_url: str) -> dict[str, Any]:
    """Seconds: the median of the batches' means. Batches alternate, so both sides meet the same noise."""
    async with admitted(bridge_url) as bridge, connect(echo_url, proxy=None) as echo:
        replies = sorted(
            [await exchange(bridge, attack()) for _ in range(201)], key=lambda each: len(str(each))
        )
        typical = replies[len(replies) // 2]
        batches = [
            (
                await mean_seconds(bridge, attack, BATCH_SIZE),
                await mean_seconds(echo, lambda: typical, BATCH_SIZE),
            )
            for _ in range(BATCHES)
        ]
    ours, baseline = map(median, zip(*batches, strict=True))
    return {"round_trip": ours, "echo": baseline, "record_bytes": len(json.dumps(typical))}


async def under_load(url: str, pid: int, attacks: int) -> dict[str, Any]:
    async def client() -> None:
        async with admitted(url) as socket:
            await mean_seconds(socket, attack, attacks // CLIENTS)

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    seconds = time.perf_counter() - start
    return {"attacks": attacks, "clients": CLIENTS, "load_seconds": seconds, "peak_mb": peak_megabytes(pid)}


def peak_megabytes(pid: int) -> float | None:
    """The most that the process has had resident. None where the system has no /proc."""
    status = Path(f"/proc/{pid}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6 if status.exists() else None


def measure(attacks: int) -> dict[str, Any]:
    with (
        tempfile.TemporaryDirectory() as data,
        running("-m", "housebook", "serve", PACK, "--port", "0", "--data", data) as (url, pid),
        running(__file__, "--echo") as (echo_url, _),
    ):
        return asyncio.run(round_trip(url, echo_url)) | asyncio.run(under_load(url, pid, attacks))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attacks", type=int, default=10_000, help="how many to make under load")
    parser.add_argument("--echo", action="store_true", help="be the baseline's server")
    wanted = parser.parse_args()
    if wanted.echo:
        asyncio.run(serve_echo())
    else:
        print(json.dumps(measure(wanted.attacks)))
