"""Rows of cells from an XLSX workbook."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Final
from zipfile import ZipFile

from arbitrator.engine.refusal import Malformed

from .files import MAX_ELEMENTS, MAX_UNPACKED, is_zip, unzipped
from .grids import MAX_COLUMNS, MAX_ROWS, TOO_BIG, Row, row_of
from .markup import Walker

_MAX_SHEETS: Final = 30
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
_DAMAGED: Final = "The workbook is damaged. Save it again as XLSX or CSV."


def is_workbook(data: bytes) -> bool:
    return is_zip(data) or data.startswith(_OLD_EXCEL)


def workbook_sheets(data: bytes) -> Iterator[list[Row]]:
    """The rows of each visible sheet."""
    # A worker that reads no workbook stays smaller.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if not is_zip(data):
        raise Malformed("This is an old or password-locked workbook. Save it as XLSX or CSV.")
    files = unzipped(data)
    if "xl/workbook.xml" not in files:
        raise Malformed("This is not a sign-up sheet. Save it as XLSX or CSV.")
    try:
        workbook = CalamineWorkbook.from_filelike(_repacked(files))
        if len(workbook.sheet_names) > _MAX_SHEETS:
            raise Malformed(f"The workbook has more than {_MAX_SHEETS} sheets.")
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = (row_of(at + 1, _texts(cells[at])) for at in range(len(cells)))
                yield [row for row in rows if row]
    except (CalamineError, OverflowError, ValueError):
        raise Malformed(_DAMAGED) from None


def _texts(values: Sequence[object]) -> list[str]:
    return [value if isinstance(value, str) else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # An error cell shows as it does in the sheet.


def _repacked(files: dict[str, bytes]) -> BytesIO:
    """The workbook's XML packed again, once it is known to fit in memory."""
    survey, packed = _Survey(), BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            if re.fullmatch(r"xl/.*\.(xml|rels)|_rels/\.rels", name, re.IGNORECASE):
                survey.read(content)
                archive.writestr(name, content)
    if survey.values * survey.longest_text > 4 * MAX_UNPACKED:
        raise Malformed("The workbook holds too much text for a sign-up sheet.")
    packed.seek(0)
    return packed


class _Survey(Walker):
    """Measures a workbook's XML, and refuses one that would fill the memory. Calamine lays a sheet
    out in full, copies a shared text into each cell that uses it, and trusts declared counts."""

    def __init__(self) -> None:
        super().__init__()
        self.values = self.longest_text = 0
        self._row = self._column = self._text = 0
        self._in_texts = False

    def enter(self, name: str, attributes: dict[str, str]) -> None:
        if self.depth == 0:
            self._row, self._in_texts = 0, name == "sst"
        if self.depth <= 1:
            self._text = 0
        place = attributes.get("r")
        if name == "row":
            self._row = self._row + 1 if place is None else int(place)
            self._column = 0
        elif name == "c":
            self._row, self._column = _cell(place) if place else (self._row, self._column + 1)
        elif name in ("v", "is"):
            self.values += 1
            if self._row > MAX_ROWS or self._column > MAX_COLUMNS:
                raise Malformed(TOO_BIG)
        elif name == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_ELEMENTS:
            raise Malformed(_DAMAGED)

    def data(self, text: str) -> None:
        if self._in_texts:
            self._text += len(text)
            self.longest_text = max(self.longest_text, self._text)


def _cell(reference: str) -> tuple[int, int]:
    """
    >>> _cell("AB12")
    (12, 28)
    """
    if not (match := re.fullmatch(r"([A-Z]{1,3})([1-9]\d{0,6})", reference.upper())):
        raise Malformed(_DAMAGED)
    letters = enumerate(reversed(match[1]))
    return int(match[2]), sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in letters)
