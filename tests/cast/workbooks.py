"""The smallest .xlsx and .ods files that hold some rows."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from cast.spreadsheets.tables import letter

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return file.getvalue()


def xlsx(*sheets, hidden=(), shared=""):
    """A sheet is its rows, or the inside of its XML."""
    numbers = range(1, len(sheets) + 1)
    listed = "".join(
        f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}" '
        f'state="{"hidden" if n in hidden else "visible"}"/>'
        for n in numbers
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
            "_rels/.rels": _relationships(officeDocument=["xl/workbook.xml"]),
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}">'
            f"<sheets>{listed}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": _relationships(
                worksheet=[f"worksheets/sheet{n}.xml" for n in numbers]
            ),
            "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}"><si><t>{shared}</t></si></sst>',
        }
        | {
            f"xl/worksheets/sheet{n}.xml": f'<worksheet xmlns="{MAIN}">'
            f"{sheet if isinstance(sheet, str) else sheet_data(sheet)}</worksheet>"
            for n, sheet in enumerate(sheets, 1)
        }
    )


def _relationships(**targets):
    inside = "".join(
        f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for kind, each in targets.items()
        for n, target in enumerate(each, 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{inside}</Relationships>'


def sheet_data(rows):
    def cell(at, value):
        if not isinstance(value, str):
            return f'<c r="{at}"><v>{value}</v></c>'
        if value.startswith("#"):
            return f'<c r="{at}" t="e"><v>{value}</v></c>'
        return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""

    inside = "".join(
        f'<row r="{n}">{"".join(cell(f"{letter(i)}{n}", v) for i, v in enumerate(row))}</row>'
        for n, row in enumerate(rows, 1)
    )
    return f"<sheetData>{inside}</sheetData>"


def ods(rows):
    """Its rows, or their XML."""
    inside = rows if isinstance(rows, str) else "".join(map(ods_row, rows))
    spaces = " ".join(f'xmlns:{each}="{OPEN}:{each}:1.0"' for each in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": ODS,
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OPEN}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Cast">{inside}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(row):
    def cell(value):
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.splitlines())
        kind = ' office:value-type="string"' if value else ""
        return f"<table:table-cell{kind}>{lines}</table:table-cell>"

    return f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>"
