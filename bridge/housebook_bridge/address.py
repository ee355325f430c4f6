"""Where the bridge listens, and the web origins of the pages that call it."""

import socket
from pathlib import Path
from ssl import PROTOCOL_TLS_SERVER, SSLContext
from typing import NamedTuple
from urllib.parse import urlsplit

from housebook import HousebookError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERYWHERE = ("0.0.0.0", "::", "")
_USUAL_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    host: str
    port: int
    tls: SSLContext | None = None

    @property
    def is_exposed(self) -> bool:
        return self.host not in _LOOPBACK and self.tls is None

    def url(self, scheme: str) -> str:
        host = socket.gethostname() if self.host in _EVERYWHERE else self.host
        return f"{scheme}{'s' if self.tls else ''}://{_in_url(host)}:{self.port}"

    def own_origins(self) -> set[str]:
        """Those under which the workbench is opened."""
        return {origin_of(self._replace(host=host).url("http")) for host in (self.host, *_LOOPBACK)}


def origin_of(url: str) -> str:
    """`https://Game.example:443/join` gives `https://game.example`. Raises ValueError for anything else."""
    parts = urlsplit(url.strip())
    if parts.scheme not in _USUAL_PORTS or not parts.hostname:
        raise ValueError(url)
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{_in_url(parts.hostname.encode('idna').decode())}{port}"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def tls_context(certificate: Path, key: Path | None) -> SSLContext:
    context = SSLContext(PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        advice = "Give a PEM certificate with --tls-cert, and the private key made for it with --tls-key."
        raise HousebookError(
            "tls", f"{certificate} and its key cannot be used.", suggestion=advice
        ) from error
    return context
