"""One client's conversation. Nothing is answered before `hello`; after it, no message ends it."""

import logging
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import UnsetType

from housebook import HousebookError
from housebook_bridge.pairing import NotAdmitted, Pairing
from housebook_bridge.protocol import messages
from housebook_bridge.protocol.lobby import Lobby
from housebook_bridge.protocol.messages import PROTOCOL, Call, CallId
from housebook_bridge.protocol.methods import Methods
from housebook_bridge.protocol.params import Params, read_params
from housebook_bridge.worker import Job

_log = logging.getLogger(__name__)
_WORKBENCH_ONLY = {
    "save": "save files",
    "packs": "list packs",
    "new_pack": "make packs",
    "open_pack": "open packs",
}


class _Cancel(Params):
    id: CallId


class Later(NamedTuple):
    """A reply that can be had once `work` is done."""

    call_id: CallId
    work: Future[Any]

    def reply(self) -> bytes:
        try:
            return messages.success(self.call_id, self.work.result())
        except CancelledError:
            return _failure(self.call_id, HousebookError("cancelled", "That was cancelled."))
        except Exception as error:
            return _failure(self.call_id, error)


class Session:
    def __init__(self, methods: Methods | Lobby, pairing: Pairing, is_workbench: bool = False) -> None:
        """`is_workbench` says that the client is a page which the bridge itself served."""
        self._is_workbench = is_workbench
        self._jobs: list[tuple[CallId, Job]] = []
        self._methods = methods
        self._pairing = pairing
        self.admitted = False

    def receive(self, message: bytes) -> bytes | Later | None:
        """The reply, if one is owed. Raises NotAdmitted if the connection is to be closed."""
        return self._answer(message) if self.admitted else self._admit(message)

    def close(self) -> None:
        """Ends the long jobs. A short one is over sooner than its worker could be started again."""
        for _, job in self._jobs:
            if job.reports:
                job.stop()

    def _admit(self, message: bytes) -> bytes:
        call_id, params = _read_hello(message)
        if params.get("protocol") not in (PROTOCOL, str(PROTOCOL)):
            advice = "Use a module and a bridge from the same release."
            raise NotAdmitted("protocol", f"This bridge speaks version {PROTOCOL}. {advice}")
        welcome = self._methods.welcome()
        if params.get("code") is None:
            self._pairing.check_token(str(params.get("token") or ""))
        else:
            welcome["token"] = self._pairing.trade_code(str(params["code"]))
        self.admitted = True
        return messages.success(call_id, welcome)

    def _answer(self, message: bytes) -> bytes | Later | None:
        value = None
        try:
            value = messages.read_json(message)
            messages.refuse_repeated_keys(message)
            return self._perform(messages.as_call(value))
        except Exception as error:
            return _failure(messages.id_of(value), error)

    def _perform(self, call: Call) -> bytes | Later | None:
        if isinstance(call.id, UnsetType):
            return None
        if call.method in _WORKBENCH_ONLY and not self._is_workbench:
            advice = "Open the workbench at the address in the bridge's window."
            message = f"Only the workbench may {_WORKBENCH_ONLY[call.method]}."
            raise HousebookError("forbidden", message, suggestion=advice)
        result = (
            self._cancel(call) if call.method == "cancel" else self._methods.call(call.method, call.params)
        )
        if isinstance(result, Job):
            self._jobs = [*(each for each in self._jobs if not each[1].done()), (call.id, result)]
        return Later(call.id, result) if isinstance(result, Future) else messages.success(call.id, result)

    def _cancel(self, call: Call) -> dict[str, bool]:
        wanted = read_params(call.params, _Cancel).id
        jobs = [job for call_id, job in self._jobs if call_id == wanted and not job.done()]
        for job in jobs:
            job.stop()
        return {"cancelled": bool(jobs)}


def _read_hello(message: bytes) -> tuple[CallId, dict[str, Any]]:
    with suppress(HousebookError):
        call = messages.as_call(messages.read_json(message))
        if call.method == "hello" and isinstance(call.params, dict) and not isinstance(call.id, UnsetType):
            return call.id, call.params
    raise NotAdmitted("hello", "The first message must be a JSON-RPC call of hello, with protocol and token.")


def _failure(call_id: CallId, error: Exception) -> bytes:
    if not isinstance(error, HousebookError):
        _log.error("Housebook itself failed on a message. Please report this:", exc_info=error)
        error = HousebookError("internal", "Housebook itself failed. The bridge's window has the details.")
    elif error.code == "journal":
        _log.error("%s", error.message)
    return messages.failure(call_id, error)
