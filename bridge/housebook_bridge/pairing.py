"""Who may come in: holders of the token, and whoever can read the pairing code off the bridge's window."""

import hmac
import secrets
import time
from collections import deque
from collections.abc import Callable

from housebook_bridge import limits

# No 0, O, 1, I or L, which are misread for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


class NotAdmitted(Exception):
    """Its text is the reason in a closing frame, which holds at most 123 bytes."""

    def __init__(self, word: str, sentence: str) -> None:
        super().__init__(f"{word}: {sentence}")


class Pairing:
    def __init__(
        self, token: str, show_code: Callable[[str], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._token = token
        self._show_code = show_code
        self._clock = clock
        self._code = ""
        self._lapses = float("-inf")
        self._wrong_tries: deque[float] = deque(maxlen=limits.WRONG_CODES)

    def check_token(self, token: str) -> None:
        if not _same(token, self._token):
            raise NotAdmitted(
                "token", "The bridge does not know this token. Pair again with the code it shows."
            )

    def renew_code(self) -> str:
        self._code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._lapses = self._clock() + limits.CODE_SECONDS
        self._show_code(f"{self._code[:4]}-{self._code[4:]}")
        return self._code

    def trade_code(self, code: str) -> str:
        """Gives the token for the current code, once."""
        if self._tried_too_often():
            raise NotAdmitted("wait", "Too many wrong pairing codes. Wait a minute, then try again.")
        if self._clock() >= self._lapses:
            self.renew_code()
            raise NotAdmitted(
                "code", "That pairing code has lapsed. The bridge's window now shows a new one."
            )
        if not _same("".join(filter(str.isalnum, code)).upper(), self._code):
            self._wrong_tries.append(self._clock())
            raise NotAdmitted(
                "code", "That is not the pairing code. Use the last one in the bridge's window."
            )
        self.renew_code()
        return self._token

    def _tried_too_often(self) -> bool:
        tries = self._wrong_tries
        return len(tries) == tries.maxlen and self._clock() - tries[0] < limits.WRONG_CODE_SECONDS


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
