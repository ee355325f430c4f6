"""The least that makes an xlsx or ods workbook."""

import datetime
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from housebook.packs.spreadsheets import column_letters

_OPEN = "http://schemas.openxmlformats.org"
_LINKS = f"{_OPEN}/officeDocument/2006/relationships"


class Raw(str):
    """A cell's own XML, with {} for its address."""


def zipped(parts):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return content.getvalue()


def xlsx(after="", **tabs):
    def cell(address, value):
        if isinstance(value, Raw):
            return value.format(address)
        if isinstance(value, datetime.date):
            return f'<c r="{address}" s="1"><v>{(value - datetime.date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        return f'<c r="{address}"><v>{value}</v></c>'

    def sheet(rows):
        lines = (
            f'<row r="{n}">{"".join(cell(f"{column_letters(i)}{n}", x) for i, x in enumerate(row))}</row>'
            for n, row in enumerate(rows, 1)
        )
        return f"<worksheet><sheetData>{''.join(lines)}</sheetData>{after}</worksheet>"

    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(tabs, 1))
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(1, len(tabs) + 1)
    )
    book = f'<Relationship Id="b" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>',
            **{f"xl/worksheets/sheet{n}.xml": sheet(rows) for n, rows in enumerate(tabs.values(), 1)},
        }
    )


def ods(**tabs):
    def cell(value):
        if isinstance(value, Raw):
            return value
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            text = f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
            return text if value else "<table:table-cell/>"
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def table(name, rows):
        lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        # LibreOffice fills the rest of a formatted tab in this way.
        rest = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>'  # noqa: E501
        return f'<table:table table:name="{name}">{lines}{rest}</table:table>'

    body = "".join(table(name, rows) for name, rows in tabs.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
