"""Reads CSV files: finds their rows and names their columns."""

import io
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_float, is_integer

from safeds_lite._threads import map_columns
from safeds_lite._validation import as_names, check_names_unique, unused_name, warn
from safeds_lite.data.tabular._io._csv_columns import Block, join_blocks
from safeds_lite.data.tabular._io._csv_fields import Fields
from safeds_lite.data.tabular._io._csv_header import FirstRows
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_types import ColumnTyper
from safeds_lite.data.tabular._io._sources import Content, Source, content_of
from safeds_lite.data.tabular._io._text_writers import unescape_formulas
from safeds_lite.data.tabular._typing_rule import is_written_in, plain_type, without
from safeds_lite.data.tabular.typing._arrow import from_arrow
from safeds_lite.data.tabular.typing._column_type import TEXT
from safeds_lite.data.tabular.typing._spelling import to_pandas_format
from safeds_lite.exceptions import LengthMismatchError

CSV_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv", ".txt", ".dat", ".data"]
_BLOCK_BYTES = 2**22
_BLOCK_BYTES_PER_COLUMN = 2**12
_TOTAL = re.compile(r"(?i)\W*(grand |sub)?(totaa?l[es]?|sum(m?[ae])?|somme|gesamt|overall|all)\b")


def read_csv(source: Source, options: CsvOptions) -> pd.DataFrame:
    """Read a CSV file."""
    is_decoded = isinstance(source, io.TextIOBase)
    content = content_of(source, CSV_EXTENSIONS).unpacked()
    return CsvFile(content, replace(options, encoding="utf-8") if is_decoded else options).read()


class CsvFile:
    """A CSV file whose first rows have been looked at. Its columns go by their positions until they are typed."""

    def __init__(self, content: Content, options: CsvOptions) -> None:
        self.fields, self.options = Fields(content, options), options
        self._has_header = options.column_names is None if options.has_header is None else options.has_header
        self._drops_empty = not (self.fields.is_exact and self._has_header)
        self._names, self._plain = as_names(options.column_names), defaultdict[pa.DataType, list[int]](list)
        all_rows = self.fields.rows()
        if rows := list(islice(all_rows, 1)):
            rows += islice(all_rows, max(5, min(100, 10_000 // len(rows[0][1]))))
            self._first_rows = FirstRows(self.fields, rows, options.markers)
            body = [values for _, values in rows[self._has_header :]]
            self._read_names(*rows[0], body[0] if body else rows[0][1])
            self._find_plain(body)

    def read(self) -> pd.DataFrame:
        """Read all rows."""
        is_long = len(self.fields.content.data) > self._block_size
        blocks = map_columns(self.parse, self.blocks(), in_threads=is_long)
        self.fields.content.release()  # Joining the blocks needs the room.
        if self.demote_to_text({at for block in blocks for at in block.misfits}):
            del blocks
            return self.read()
        frame = self.to_frame(blocks, {})
        if _ends_with_totals(frame):
            warn(
                f"The last row of {self.fields.content.name} sums the others. If it is no data, remove it with "
                "table.slice_rows(length=table.row_count - 1)."
            )
        return frame

    def blocks(self) -> Iterator[memoryview]:
        """Cut the text below the header into whole rows."""
        # In a single column, blank lines are missing values up to the last value.
        to_last_value = self._drops_empty and len(self._names) == 1
        return self.fields.blocks(self._block_size, skip_first=self._has_header, to_last_value=to_last_value)

    def parse(self, block: memoryview) -> Block:
        """Split a block into columns."""
        if (table := self.fields.split(block, len(self._names))) is None:
            raise self._first_rows.uneven_error()
        if self._drops_empty and table.num_columns > 1:
            table = self._without_empty_rows(table, block)
        texts = {at: self.fields.strip(table[at], block) for at in self._text_positions}
        if any(text.null_count < len(text) for at, text in texts.items() if at >= self._header_width):
            raise self._first_rows.uneven_error()
        if self.options.missing_values is not None:
            texts = {at: without(text, self.options.markers) for at, text in texts.items()}
        return Block.of(table, self._plain, texts, self._plain_markers)

    def demote_to_text(self, misfits: set[int]) -> bool:
        """From now on, read as text the columns that only began plainly. Tell whether there are any."""
        kept = {kind: [at for at in positions if at not in misfits] for kind, positions in self._plain.items()}
        self._plain = defaultdict(list, {kind: positions for kind, positions in kept.items() if positions})
        return bool(misfits)

    def may_be_declared(self, at: int) -> bool:
        """Tell whether the user may have given a type for a column. A nameless one gets its name only in the end."""
        declared = self.options.column_types or {}
        return self._names[at] in declared or bool(declared and not self._names[at])

    def to_frame(self, blocks: list[Block], witnesses: Mapping[int, pd.Series]) -> pd.DataFrame:
        """Join blocks, and name and type their columns. Witnesses stand for the values in other blocks."""
        plain, texts = join_blocks(blocks, self._plain, self._text_positions)
        texts |= {at: pd.concat([values, texts[at]], ignore_index=True) for at, values in witnesses.items()}
        names = dict(enumerate(self._names))
        for at in [at for at, name in names.items() if not name and self._drops_empty]:
            if at in texts and not texts[at].count() and (self._has_header or at == max(names)):
                del texts[at], names[at]
            elif at or not self._has_header:  # pandas and R write the labels of rows first, under no name.
                names[at] = unused_name(f"column_{at + 1}", set(names.values()))
        check_names_unique(names.values())
        return ColumnTyper(self.fields, self.options, names).convert(plain, texts, witnesses)

    @property
    def _block_size(self) -> int:
        return max(_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * len(self._names))

    @property
    def _text_positions(self) -> list[int]:
        return sorted(set(range(len(self._names))).difference(*self._plain.values()))

    @property
    def _plain_markers(self) -> frozenset[str]:
        return self.options.markers - {"."}  # A column's spelling tells whether it has dots.

    def _read_names(self, line: int, header: list[str], first: list[str]) -> None:
        """Check the header against the first row of data, and give each field of that a name, or "" for none."""
        options, names = self.options, self._names
        is_one_short = len(first) == len(header) + 1 and first[-1] and (len(header) > 1 or first[0] == "1")
        if self.fields.is_exact and is_one_short:
            header.insert(0, "")  # R writes no field above the labels of its rows.
        if any(header[len(first) :] + first[len(header) :]):  # A separator may trail only the header or the rows.
            raise self._first_rows.uneven_error()
        if options.has_header is None and self._has_header:
            self._first_rows.check_header()
        elif options.has_header is None:
            self._first_rows.check_no_header()
        if options.column_names is not None and (len(names) > len(first) or any(first[len(names) :])):
            raise LengthMismatchError(f"There are {len(names)} column_names, but line {line} has {len(header)} fields.")
        if options.column_names is None and self._has_header:
            text = self.fields.strip(pa.chunked_array([header[: len(first)]], TEXT), next(self.fields.blocks(0)))
            names = unescape_formulas(from_arrow(text.fill_null(""))).tolist()
        self._names, self._header_width = names + [""] * (len(first) - len(names)), len(header)

    def _find_plain(self, body: list[list[str]]) -> None:
        columns, markers = zip_longest(*body, fillvalue=""), self._plain_markers
        for at, values in enumerate(islice(columns, min(self._header_width, len(self._names)))):
            kind = plain_type(values, markers)
            is_overruled = self.may_be_declared(at) or (kind == pa.float64() and self.options.decimal == ",")
            if kind and not is_overruled and not self._may_have_date_format(at, values):
                self._plain[kind].append(at)

    def _may_have_date_format(self, at: int, values: Sequence[str]) -> bool:
        if isinstance(formats := self.options.date_format, Mapping):
            return self._names[at] in formats or not self._names[at]
        if formats is None:
            return False
        text = pd.Series([value for value in values if value.strip() not in self.options.markers], dtype="str")
        return is_written_in(text, to_pandas_format(formats))

    def _without_empty_rows(self, table: pa.Table, block: memoryview) -> pa.Table:
        is_empty = pa.scalar(True)
        for column in table.itercolumns():
            text = self.fields.strip(column, block)
            if not (text.null_count and pc.any(is_empty := pc.and_(is_empty, text.is_null())).as_py()):
                return table
        return table.filter(pc.invert(is_empty))


def _ends_with_totals(frame: pd.DataFrame) -> bool:
    """Tell whether the last row has a sum beside a word such as "Total", or nothing but sums among its numbers."""
    if len(frame) < 3:
        return False
    last = dict(zip(frame.columns.tolist(), frame.iloc[-1].tolist(), strict=True))
    numeric = [
        name
        for name, value in last.items()
        if (is_float(value) or is_integer(value)) and 0 < abs(float(value)) < math.inf
    ]
    are_sums = (_sums_up_to(frame[name].iloc[:-1], last[name]) for name in numeric)
    if any(isinstance(value, str) and _TOTAL.match(value) for value in last.values()):
        return any(are_sums)
    return len(frame) > 3 and len(numeric) > 1 and all(are_sums) and any(frame[name].nunique() > 3 for name in numeric)


def _sums_up_to(values: pd.Series, total: float) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return math.isclose(values.astype(float).sum(), total, rel_tol=1e-3)
