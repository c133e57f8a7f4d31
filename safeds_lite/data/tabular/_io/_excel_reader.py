"""Reads a sheet of a workbook as the CSV file that holds the same cells, so that one rule names and types both."""

import datetime as dt
import io
import re
import zipfile
from dataclasses import replace

import pandas as pd

from safeds_lite._validation import check_option, quote_all, require_extra, warn
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_reader import CsvFile
from safeds_lite.data.tabular._io._sources import Content, Source, content_of
from safeds_lite.exceptions import FileFormatError

_NEEDS_QUOTES = re.compile('["\t\r\n]')


def read_excel(source: Source, sheet: str | int | None, options: CsvOptions) -> pd.DataFrame:
    """Read a sheet by its name or position, or else the first. pandas would silently drop errors such as #DIV/0!."""
    require_extra("python_calamine")
    from python_calamine import CalamineError, SheetTypeEnum, load_workbook

    content = content_of(source, [".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"])
    try:
        if zipfile.is_zipfile(file := io.BytesIO(content.data)):
            content.check_unpacked_size(sum(member.file_size for member in zipfile.ZipFile(file).infolist()))
        book = load_workbook(io.BytesIO(content.data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        check_option("sheet", sheet or 0, names if isinstance(sheet, str) else range(len(names)))
        cells = book.get_sheet_by_name(sheet if isinstance(sheet, str) else names[sheet or 0], load_merged_cells=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FileFormatError(
            f"{content.name} cannot be read as a workbook. Save it again. The cause: {error}"
        ) from None
    if sheet is None and len(names) > 1 and min(cells.height, cells.width) < 2:
        warn(f"The first sheet of {content.name} may hold only notes. Pass sheet=, one of {quote_all(names)}.")
    rows = ([_to_field(cell, options.decimal or ".") for cell in row] for row in cells.to_python(preserve_errors=True))
    text = "\n" * (cells.start or [0])[0] + "\n".join(map("\t".join, rows))  # Lines keep the numbers of the rows.
    return CsvFile(Content(content.name, text.encode()), replace(options, separator="\t")).read()


def _to_field(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps 1.234 from looking like thousands.
        return (text + "0" if text[-4:-3] == "." else text).replace(".", decimal)
    if isinstance(cell, dt.timedelta):
        return f"{'-' * (cell.days < 0)}PT{abs(cell).total_seconds():.6f}S"
    text = str(getattr(cell, "value", cell))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
