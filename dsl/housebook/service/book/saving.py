"""Writing the book's page, over nothing but an earlier one."""

from pathlib import Path

from housebook.errors import HousebookError
from housebook.packs.writing import write_whole
from housebook.service.book import SIGNATURE, Book

_HEAD_BYTES = 500


def save_page(book: Book, path: Path) -> None:
    if not _is_free(path):
        message = f"{path} is there already, and is not a book that Housebook wrote."
        raise HousebookError("unwritable-file", message, suggestion="Name another file with --output.")
    write_whole(path, book.page().encode())


def _is_free(path: Path) -> bool:
    try:
        if not path.is_file():
            return not path.exists()
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return False
    return not head or SIGNATURE.encode() in head
