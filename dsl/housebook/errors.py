"""The one exception that a user's mistake raises."""

from typing import Any


class HousebookError(Exception):
    """Something wrong with a request or with the rules, in words for a game master."""

    def __init__(
        self,
        code: str,
        message: str,
        *,
        path: str | None = None,
        suggestion: str | None = None,
        **details: Any,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.path = path
        self.suggestion = suggestion
        self._details = details

    def __str__(self) -> str:
        return f"{self.message} {self.suggestion}" if self.suggestion else self.message

    def to_json(self) -> dict[str, Any]:
        optional = {"path": self.path, "suggestion": self.suggestion, **self._details}
        present = {key: value for key, value in optional.items() if value is not None}
        return {"code": self.code, "message": self.message, **present}
