"""The stand-in's server: it keeps the documents, checks permissions, and relays the module's socket."""

import copy
import json
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

MODULE = Path(__file__).parents[3] / "bridge" / "foundry"
OWNER, ASSISTANT = 3, 3


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map: ClassVar = {".mjs": "text/javascript"}

    def __init__(self, module, *arguments):
        self.module = module
        super().__init__(*arguments, directory=Path(__file__).parent)

    def translate_path(self, path):
        if path.startswith("/modules/housebook/"):
            return str(self.module / path.removeprefix("/modules/housebook/"))
        return super().translate_path(path)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A closing page drops its connections."""


def expand(changes):
    """Foundry reads a dot in a key as a path."""
    if isinstance(changes, list):
        return [expand(each) for each in changes]
    if not isinstance(changes, dict):
        return changes
    nested = {}
    for key, value in changes.items():
        first, _, rest = key.partition(".")
        merge(nested, {first: expand({rest: value} if rest else value)})
    return nested


def merge(into, changes):
    """Objects merge, and everything else replaces."""
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            merge(into[key], value)
        else:
            into[key] = copy.deepcopy(value)


class Server:
    def __init__(self, documents, module=MODULE):
        self.documents = documents
        self.traffic = []  # (user, text) for all the news that was sent to a browser
        self._tabs = {}
        self._unsent = {}
        self._closed = threading.Event()
        self._lock = threading.RLock()
        self._socket_is_open = json.loads((module / "module.json").read_text("utf-8")).get("socket")
        self._files = FileServer(("127.0.0.1", 0), partial(Files, module))
        self._hub = serve(self._attend, "127.0.0.1", 0, close_timeout=0.1, compression=None)
        threading.Thread(target=self._files.serve_forever, args=(0.05,), daemon=True).start()
        threading.Thread(target=self._hub.serve_forever, daemon=True).start()
        threading.Thread(target=self._keep_flushing, daemon=True).start()
        self.url = f"http://127.0.0.1:{self._files.server_port}/?hub={self._hub.socket.getsockname()[1]}"

    def close(self):
        self._closed.set()
        self._files.shutdown()
        self._files.server_close()
        self._hub.shutdown()

    def put(self, uuid, source):
        """Sets or, with None, deletes a document, with no question of permission."""
        with self._lock:
            if source is None:
                del self.documents[uuid]
            else:
                self.documents[uuid] = source
            self._tell(self._tabs, {"event": "document", "uuid": uuid, "source": source, "changed": {}})

    def clear(self, keeps, unwatched):
        with self._lock:
            for uuid in [uuid for uuid in self.documents if not keeps(uuid)]:
                del self.documents[uuid]
            self._tell(self._tabs, {"event": "cleared", "documents": self.documents, "unwatched": unwatched})
            self.traffic.clear()

    def _attend(self, tab):
        user = tab.request.path.strip("/")
        with self._lock:
            self._tabs[tab] = user
            self._tell([tab], {"event": "world", "documents": self.documents, "active": self._active()})
            self._tell(self._tabs, {"event": "presence", "active": self._active()})
        with suppress(ConnectionClosed):
            for text in tab:
                with self._lock:
                    self._answer(tab, user, json.loads(text))
        with self._lock:
            del self._tabs[tab]
            self._tell(self._tabs, {"event": "presence", "active": self._active()})

    def _active(self):
        return list(self._tabs.values())

    def _answer(self, tab, user, message):
        if "channel" in message:
            return self._relay(tab, user, message)
        uuid, changed = message.get("uuid"), expand(message.get("changes"))
        error = None
        if uuid and uuid not in self.documents and not message["creates"]:
            error = f"{uuid} does not exist"
        elif uuid and not self._may_write(user, uuid, changed):
            error = f"User {user} lacks permission to change {uuid}"
        elif uuid and changed is None:
            self.put(uuid, None)
        elif uuid:
            merge(self.documents.setdefault(uuid, {}), changed)
            written = {"uuid": uuid, "source": self.documents[uuid], "changed": changed}
            self._tell(self._tabs, {"event": "document", **written})
        return self._tell([tab], {"event": "reply", "id": message["id"], "error": error})

    def _relay(self, tab, user, message):
        """Named recipients get it on every tab. Otherwise every tab does but the sender's."""
        recipients = message.get("recipients")
        tabs = [
            t
            for t, owner in self._tabs.items()
            if (t is not tab if recipients is None else owner in recipients)
        ]
        if self._socket_is_open:
            self._tell(
                tabs,
                {"event": "socket", "channel": message["channel"], "data": message["data"], "sender": user},
            )

    def _may_write(self, user, uuid, changed):
        if self.documents[f"User.{user}"]["role"] >= ASSISTANT:
            return True
        kind, source = uuid.split(".")[-2], self.documents.get(uuid)
        if kind == "ChatMessage":
            return (source or changed).get("author") == user == changed.get("author", user)
        if kind == "Token" and source:
            source = self.documents[f"Actor.{source['actorId']}"]
        owned = kind in ("Actor", "Token") and source and source.get("ownership", {}).get(user) == OWNER
        return bool(owned) or uuid == f"User.{user}"

    def _tell(self, tabs, message):
        text = json.dumps(message)
        for tab in tabs:
            if message["event"] != "reply":
                self.traffic.append((self._tabs[tab], text))
            self._unsent.setdefault(tab, []).append(text)
            if message["event"] not in ("document", "cleared"):
                self._flush(tab)

    def _flush(self, tab):
        with suppress(ConnectionClosed):
            tab.send(f"[{','.join(self._unsent.pop(tab))}]")

    def _keep_flushing(self):
        """Playwright copies every frame to Python, so news of documents waits a moment for company."""
        while not self._closed.wait(0.02):
            with self._lock:
                for tab in list(self._unsent):
                    self._flush(tab)
