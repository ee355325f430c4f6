"""The plain HTTP side of the port: the health check and the workbench's files. None of it is secret."""

import json
import re
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from websockets import Headers, Request, Response

from housebook_bridge.protocol.messages import PROTOCOL

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".mjs": "text/javascript", ".svg": "image/svg+xml"}
_OWN_FILES_ONLY = {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"}
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}
_STAMP = re.compile(r"/[0-9a-f]{16}(?=/)")
_ANY_PAGE = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Private-Network": "true"}


class Site:
    def __init__(self) -> None:
        # Addresses are looked up and never joined to a folder, so no other file can be reached.
        self._files = {
            **_served(files("housebook_bridge") / "workbench", "/"),
            **_served(files("housebook_foundry") / "common", "/common/"),
        }

    def answer(self, request: Request) -> Response | None:
        """None lets a websocket's handshake go on."""
        if "Upgrade" in request.headers:
            return None
        path = request.path.partition("?")[0]
        if path == "/health":
            health = json.dumps({"name": "housebook", "protocol": PROTOCOL})
            return _response(HTTPStatus.OK, "application/json", health.encode(), _ANY_PAGE)
        if path in ("/", "/index.html"):
            return _response(HTTPStatus.OK, "text/html", self._page(), _OWN_FILES_ONLY)
        stamp = found[0] if (found := _STAMP.match(path)) else ""
        if file := self._files.get(path.removeprefix(stamp)):
            media_type = _MEDIA_TYPES[PurePath(file.name).suffix]
            content = file.read_bytes().replace(b'from "/', f'from "{stamp}/'.encode())
            return _response(
                HTTPStatus.OK, media_type, content, _OWN_FILES_ONLY | (_FOR_GOOD if stamp else {})
            )
        return _response(HTTPStatus.NOT_FOUND, "text/plain", b"No such page. The workbench is at /\n", {})

    def _page(self) -> bytes:
        """It names its files under a stamp of their contents, so a browser fetches each version only once."""
        stamp = sha256(b"".join(file.read_bytes() for file in self._files.values())).hexdigest()[:16]
        page = self._files["/index.html"].read_bytes()
        return re.sub(rb'\b((?:src|href)=")(?!#)', rb"\g<1>%s/" % stamp.encode(), page)


def _served(folder: Traversable, prefix: str) -> dict[str, Traversable]:
    return {
        prefix + file.name: file for file in folder.iterdir() if PurePath(file.name).suffix in _MEDIA_TYPES
    }


def _response(status: HTTPStatus, media_type: str, body: bytes, extra: dict[str, str]) -> Response:
    headers = {
        "Content-Type": f"{media_type}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers | extra), body)
