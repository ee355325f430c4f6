"""A real bridge process, and a plain client for it."""

import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import ExitStack

from platformdirs import user_cache_path
from websockets.sync.client import connect

TOKEN = "my-token"
PATIENCE = 60
CODE = re.compile(r"Pairing code: (\w{4}-\w{4})")


class Bridge:
    """`with Bridge(pack, data_folder) as bridge:` serves on a free port. With `token=None` it makes one."""

    def __init__(self, pack, data, *arguments, token=TOKEN):
        self.command = [
            sys.executable,
            "-m",
            "housebook",
            "serve",
            str(pack),
            "--data",
            str(data),
            *arguments,
        ]
        self.token = token
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Starts the process. A second start takes the same port again."""
        self.output = []
        self._unread = queue.Queue()
        self.process = subprocess.Popen(
            **self._launch(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        threading.Thread(
            target=_pump, args=(self.process.stdout, self.output, self._unread), daemon=True
        ).start()
        try:
            self.url, port = self.wait_for(r"^(wss?://\S+:(\d+))$").groups()
        except BaseException:
            self.kill()
            raise
        self.port = int(port)
        self.http = self.url.replace("ws", "http", 1)
        return self

    def _launch(self):
        return {
            "args": [*self.command, "--port", str(self.port)],
            "env": {**os.environ, "HOUSEBOOK_TOKEN": self.token or "", "PYTHONUTF8": "1"},
        }

    def kill(self):
        """Ends the process with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def wait_for(self, pattern):
        """The match in the next printed line that has one."""
        while (line := self._unread.get(timeout=PATIENCE)) is not None:
            if match := re.search(pattern, line):
                return match
        raise AssertionError("The bridge stopped:\n" + "\n".join(self.output))

    def pairing_code(self):
        """The next code printed: one at the start, and another after each use."""
        return self.wait_for(CODE)[1]

    def client(self, **options):
        """`with bridge.client() as client:` is connected and has said hello."""
        client = Client(self.url, **options)
        client.hello = client.call("hello", protocol=1, token=self.token)
        return client


class Started(Bridge):
    """A command run by a user of Linux whose home is `home`, and whose browser only prints its address."""

    def __init__(self, command, home, has_cache=True):
        self.command, self.home, self.token, self.port = command, home, None, 0
        self._cache = user_cache_path() if has_cache else home / "cache"

    def start(self):
        super().start()
        self.token = (self.home / "data/housebook/token").read_text()
        return self

    def link(self):
        return self.wait_for(r"^opened (\S+)")[1]

    def _launch(self):
        own = {"HOME": self.home, "XDG_DATA_HOME": self.home / "data", "XDG_CONFIG_HOME": self.home}
        own |= {"HOUSEBOOK_PORT": self.port, "HOUSEBOOK_TOKEN": "", "BROWSER": "echo opened %s"}
        own |= {"XDG_CACHE_HOME": self._cache}
        settings = {name: str(value) for name, value in own.items()}
        return {"args": self.command, "cwd": self.home, "env": os.environ | settings | {"PYTHONUTF8": "1"}}


def _pump(stream, output, unread):
    with stream:
        for line in stream:
            output.append(line.rstrip())
            unread.put(line.rstrip())
    unread.put(None)


class CallFailed(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.error = error
        self.data = error["data"]


class Client:
    def __init__(self, url, **options):
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(connect(url, proxy=None, max_size=None, **options))
        self._ids = itertools.count(1)
        self._unclaimed = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def call(self, method, **params):
        return self.result(self.send(method, **params))

    def send(self, method, **params):
        number = next(self._ids)
        self.socket.send(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}))
        return number

    def result(self, number):
        reply = self._claim(lambda message: message.get("id") == number)
        if "error" in reply:
            raise CallFailed(reply["error"])
        return reply["result"]

    def notification(self):
        return self._claim(lambda message: "id" not in message)

    def _claim(self, wanted):
        while not (found := next(filter(wanted, self._unclaimed), None)):
            self._unclaimed.append(json.loads(self.socket.recv(PATIENCE)))
        self._unclaimed.remove(found)
        return found
