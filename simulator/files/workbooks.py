"""The sheets of an Excel or OpenDocument workbook, as text."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from simulator.errors import InputError
from simulator.limits import MAX_FILE_BYTES

_MAX_SPAN = 5_000_000
_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_sheets(data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and the rows of each visible sheet, from cell A1. A formula gives its last result."""
    try:
        if data.startswith(b"PK"):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
                yield sheet.name, [[_text(cell) for cell in row] for row in rows]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise InputError("is not a workbook, or is damaged or locked by a password; save it as .xlsx or CSV") from None


def _check_size(data: bytes) -> None:
    """The reader sets memory aside for the whole rectangle that a sheet's cells span, and aborts if there is none."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_FILE_BYTES // 10**6} MB")
        for name in archive.namelist():
            width = height = 0
            for cell in _CELL.finditer(archive.read(name) if name.endswith(".xml") else b""):
                width = max(width, sum(26**place * (letter - 64) for place, letter in enumerate(cell[1][::-1])))
                height = max(height, int(cell[2]))
                if width * height > _MAX_SPAN:
                    cause = f"a sheet spans more than the limit of {_MAX_SPAN:,} cells"
                    raise InputError(cause, f"cell {cell[1].decode()}{int(cell[2])}")


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()
