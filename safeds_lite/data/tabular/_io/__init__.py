"""Reads and writes CSV, Excel, JSON and Parquet files as DataFrames."""

from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_reader import read_csv
from safeds_lite.data.tabular._io._excel_reader import read_excel
from safeds_lite.data.tabular._io._extending import Copy, planned_copies
from safeds_lite.data.tabular._io._json_reader import read_json
from safeds_lite.data.tabular._io._parquet import read_parquet, write_parquet
from safeds_lite.data.tabular._io._sources import Source
from safeds_lite.data.tabular._io._text_writers import write_csv, write_json

__all__ = [
    "Copy",
    "CsvOptions",
    "Source",
    "planned_copies",
    "read_csv",
    "read_excel",
    "read_json",
    "read_parquet",
    "write_csv",
    "write_json",
    "write_parquet",
]
