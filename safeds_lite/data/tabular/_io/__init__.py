"""Reads and writes CSV, JSON and Parquet files, as columns by name."""

from safeds_lite.data.tabular._io._csv_reader import read_csv
from safeds_lite.data.tabular._io._csv_writer import write_csv
from safeds_lite.data.tabular._io._json import read_json, write_json
from safeds_lite.data.tabular._io._parquet import read_parquet, write_parquet

__all__ = ["read_csv", "read_json", "read_parquet", "write_csv", "write_json", "write_parquet"]
