"""Turns a workbook on standard input into JSON on standard output: each visible sheet's rows, as text.

It runs as a process of its own, under a cap on memory. A workbook of a few hundred bytes can name a cell
a million rows down, and the library that reads it would take its whole process down trying to hold them.
"""

import io
import json
import sys
lazy import resource

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MAX_MEMORY = 2**30


def cell_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)  # Spreadsheets show 15 digits.


def main() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {
        sheet.name: [
            list(map(cell_text, row))
            for row in workbook.get_sheet_by_name(sheet.name).to_python(
                skip_empty_area=False, preserve_errors=True
            )
        ]
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
