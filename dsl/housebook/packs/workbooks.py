"""The tabs of an xlsx or ods workbook, as rows of text."""

import re
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from housebook import limits
from housebook.errors import HousebookError

_READ = (".xml", ".rels", "mimetype")
_XLSX_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,3})(\d{1,9})["'][^<>/]*>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?/?>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,30})""")
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?(?:si|table-cell)>")
_MOST_COPIED_TEXT = 500_000_000

# calamine gives a failed formula, and one that was never worked out, as an empty cell.
_MADE_VISIBLE = (
    (re.compile(rb"""\st=["']e["']"""), rb' t="str"'),
    (
        re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'),
        rb'<c \1 t="str"><v>#FORMULA!</v></c>',
    ),
    (re.compile(rb'(office:string-value="" )?calcext:value-type="error"'), rb""),
)


def tabs_in(content: bytes, label: str) -> list[tuple[str, list[list[str]]]]:
    try:
        with CalamineWorkbook.from_filelike(_unpacked(content, label)) as workbook:
            names = [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            return [(name, _rows(workbook.get_sheet_by_name(name))) for name in names]
    except (BadZipFile, CalamineError, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise HousebookError(
            "unreadable-file",
            f"{label} is not a whole xlsx or ods workbook, or it has a password.",
            suggestion="Open it, and save it again as xlsx with no password.",
        ) from None


def _unpacked(content: bytes, label: str) -> BytesIO:
    """calamine holds each tab whole, from its first cell to its last, so the sizes are checked first."""
    cells = 0
    with ZipFile(BytesIO(content)) as packed, ZipFile(unpacked := BytesIO(), "w") as copy:
        parts = {each.filename: each for each in packed.infolist() if each.filename.endswith(_READ)}
        if sum(each.file_size for each in parts.values()) > limits.WORKBOOK_BYTES:
            message = f"{label} unpacks to over {limits.WORKBOOK_BYTES:,} bytes."
            raise HousebookError("limit", message, suggestion="Give the list a workbook of its own.")
        longest = 0
        for name, part in parts.items():
            with packed.open(part) as file:
                text = file.read(part.file_size)
            cells += _ods_cells(text) if name == "content.xml" else _xlsx_cells(text)
            longest = max(longest, max(map(len, _SHARED_TEXT_END.split(text)[1:-1]), default=0))
            for pattern, visible in _MADE_VISIBLE:
                text = pattern.sub(visible, text)
            copy.writestr(name, text)
    if cells > limits.WORKBOOK_CELLS or cells * longest > _MOST_COPIED_TEXT:
        raise HousebookError(
            "limit",
            f"The tabs of {label} reach over {cells:,} cells, which is too many to hold.",
            suggestion="Clear what lies far below or beside the list, or give it a workbook of its own.",
        )
    unpacked.seek(0)
    return unpacked


def _xlsx_cells(text: bytes) -> int:
    if not (filled := _XLSX_CELL.findall(text)):
        return 0
    last = max({letters.upper() for letters, _ in filled}, key=lambda letters: (len(letters), letters))
    width: int = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    return width * max(int(row) for _, row in filled)


def _ods_cells(text: bytes) -> int:
    earlier = row = column = height = width = 0
    for kind, attributes in _ODS_PART.findall(text):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if kind == b"table":
            earlier, row, height, width = earlier + height * width, 0, 0, 0
        elif kind == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"office:" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
    return earlier + height * width


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        # A cell merged down a column speaks for each of its rows.
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]
    return rows


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    # A spreadsheet shows 15 digits, and the rest are the noise of its arithmetic.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
