"""Applies the typing rule to a file, whose options and other columns settle what one column leaves in doubt."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import pandas as pd

from safeds_lite._threads import map_columns
from safeds_lite._validation import check_columns_exist, quote, warn
from safeds_lite.data.tabular._io._csv_fields import Fields
from safeds_lite.data.tabular._io._csv_options import CsvOptions
from safeds_lite.data.tabular._io._csv_quotes import SPACES
from safeds_lite.data.tabular._io._text_writers import unescape_formulas
from safeds_lite.data.tabular._typing_rule import (
    DAY_NUMBERS,
    find_spelling,
    first_unit,
    has_odd_signs,
    is_certain,
    is_written_in,
    read_as,
    readings,
    with_day_numbers_read,
)
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.data.tabular.typing._arrow import to_arrow
from safeds_lite.data.tabular.typing._cast import cast
from safeds_lite.data.tabular.typing._column_type import DATE, NULL, STRING
from safeds_lite.data.tabular.typing._notes import with_spellings
from safeds_lite.data.tabular.typing._spelling import Spelling, to_pandas_format
from safeds_lite.exceptions import FileFormatError

Columns = Mapping[int, pd.Series]

_DATE_NAME = re.compile(r"(?<![^\W_])(?i:date|day|datum|fecha)(?![a-z])|(?<=[a-z])Date")
_THREADED_ROW_COUNT = 50_000


class ColumnTyper:
    """Types the columns that are still text. Each is named by its position in the file."""

    def __init__(self, fields: Fields, options: CsvOptions, names: dict[int, str]) -> None:
        self._fields, self._options, self._names = fields, options, names
        self._declared, formats = options.column_types or {}, options.date_format
        self._spellings: dict[str, Spelling] = {}
        check_columns_exist([*self._declared, *(formats if isinstance(formats, Mapping) else [])], list(names.values()))

    def convert(self, plain: list[pd.DataFrame], texts: Columns, witnesses: Columns) -> pd.DataFrame:
        """Type the texts, and give them beside the plain columns, by name and without the witnesses that lead them."""
        options = self._options
        found = map_columns(
            lambda text: readings(text, decimal=options.decimal, markers=options.markers),
            texts.values(),
            in_threads=any(len(text) >= _THREADED_ROW_COUNT for text in texts.values()),
        )
        # The decimal marks that some column leaves no doubt about.
        shown = {next(iter(each)).decimal for each in found if len(each) == 1} - {None}
        shown |= {"." for frame in plain if frame.dtypes.iloc[0].kind == "f"}
        typed = {at: self._typed(at, texts[at], each, shown) for at, each in zip(texts, found, strict=True)}
        if witnesses:
            typed = {at: values[len(witnesses[at]) :].reset_index(drop=True) for at, values in typed.items()}
        frame = pd.concat([*plain, pd.DataFrame(typed, copy=False)], axis=1)[list(self._names)]
        frame.columns = pd.Index(list(self._names.values()), dtype="str")
        for name in filter(_DATE_NAME.search, self._names.values()):
            if name not in self._declared:
                _warn_of_day_numbers(name, frame[name])
        return with_spellings(frame, self._spellings)

    def _typed(self, at: int, text: pd.Series, found: dict[Spelling, pd.Series], shown: set[str | None]) -> pd.Series:
        """Give the column in the type that the user wants, or else in the one that holds all of its values."""
        name, formats = self._names[at], self._options.date_format
        wanted = self._declared.get(name)
        if wanted in (STRING, ColumnType.binary()):
            return cast(unescape_formulas(text), wanted, name)
        given = formats.get(name) if isinstance(formats, Mapping) else formats
        date_format = given and to_pandas_format(given)
        if date_format and (isinstance(formats, Mapping) or is_written_in(text, date_format)):
            zone = "UTC" if "%z" in date_format else None
            usual = ColumnType.datetime(time_zone=zone) if Spelling(date_format).has_clock else DATE
            return self._read_as(at, text, wanted or usual, Spelling(date_format))
        spelling = next(iter(found)) if is_certain(found) else None
        if any(each.decimal for each in found):
            spelling = self._choose_decimal(at, text, found, shown)
        if wanted == DATE:
            text = with_day_numbers_read(text)
        if wanted:
            unit = first_unit(text) if wanted.is_numeric and not found else ""
            return self._read_as(at, text, wanted, spelling or Spelling(unit=unit, decimal=self._options.decimal))
        if spelling:
            self._spellings[name] = replace(spelling, has_dots=bool(text.eq(".").any()))
            return found[spelling]
        if to_arrow(text).null_count == len(text):
            return cast(text, NULL, name)
        _warn_of_doubt(name, text, found)
        return unescape_formulas(text)

    def _choose_decimal(
        self, at: int, text: pd.Series, found: Collection[Spelling], shown: set[str | None]
    ) -> Spelling | None:
        """Choose the mark that the user, the column or the rest of the file calls for; or none, for text."""
        separator, marks = self._fields.separator, {each.decimal for each in found}
        if self._options.decimal or marks == {"."}:
            return next(iter(found))
        has_comma = bool(text.str.contains(",", regex=False).any())
        if separator == ",":  # Here "1,5" may as well be a list, so only the user can ask for decimal commas.
            return Spelling(decimal=".") if "." in (marks & shown if has_comma else marks) else None
        if len(marks) == 1:
            return next(iter(found))
        # Other columns make a mark one of thousands only where that is the custom for the separator.
        if len(shown) == 1 and shown & {"," if has_comma else ".", "," if separator == ";" else "."}:
            return Spelling(decimal=next(iter(shown)))
        if not (shown or separator == ";" or has_comma):
            return Spelling(decimal=".")
        value = text[text.str.contains(r"\d[.,]")].iloc[0]
        raise self._error(at, value, 'whose mark may set off decimals or thousands. Pass decimal="." or decimal=",".')

    def _read_as(self, at: int, text: pd.Series, wanted: ColumnType, spelling: Spelling) -> pd.Series:
        def error(row: int, problem: str) -> FileFormatError:
            option = "column_types" if self._names[at] in self._declared else "date_format"
            remedy = f"Pass missing_values=[{quote(text.iloc[row])}] if it stands for none, or change {option}."
            return self._error(at, text.iloc[row], f"{problem}. {remedy}")

        values = read_as(text, wanted, spelling, markers=self._options.markers, error=error)
        self._spellings[self._names[at]] = (spelling.unit and find_spelling(text)) or spelling
        return values

    def _error(self, at: int, value: str, problem: str) -> FileFormatError:
        where = f"has {quote(value)} in the column {quote(self._names[at])}, {problem}"
        for line, values in self._fields.rows():
            if "".join(values[at : at + 1]).strip(SPACES) == value.strip(SPACES):
                return self._fields.content.error(line, where)
        return FileFormatError(f"{self._fields.content.name} {where}")


def _warn_of_doubt(name: str, text: pd.Series, found: Collection[Spelling]) -> None:
    """Warn of a column that stays text although it likely holds dates or plain numbers."""
    if any(each.date_format for each in found):
        warn(
            f"The column {quote(name)} stays text, because {quote(text.dropna().iloc[0])} and the others can be read "
            'in more than one way. Pass their format, as in date_format="{D}/{M}/{Y}" or "{M}/{D}/{Y99}". To keep '
            f"them as text, pass column_types={{{quote(name)}: ColumnType.string()}}."
        )
    elif not found and has_odd_signs(text):
        warn(
            f"The column {quote(name)} stays text, because it has numbers such as (5), 5- or \uff15. To read them, "
            f"pass column_types={{{quote(name)}: ColumnType.float64()}}. To keep the text, pass ColumnType.string()."
        )


def _warn_of_day_numbers(name: str, values: pd.Series) -> None:
    if values.dtype.kind == "i" and values.count() and values.dropna().between(*DAY_NUMBERS).all():
        warn(
            f"The column {quote(name)} has numbers such as {values.max()}, which is how spreadsheets count days. To "
            f"read them as dates, pass column_types={{{quote(name)}: ColumnType.date()}}. To keep them, "
            "pass ColumnType.int64()."
        )
