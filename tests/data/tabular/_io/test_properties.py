"""Random tables and random text."""

import csv
import datetime as dt
import io
import random
import warnings

import duckdb
import polars as pl
import pyarrow as pa
import pytest

from safeds_lite import AutoPreprocessor, ColumnType, Table
from safeds_lite.exceptions import SafeDsError

MAKERS = {
    "whole": lambda generator: generator.randrange(-(10**9), 10**9),
    "real": lambda generator: generator.randrange(-(10**6), 10**6) / 64,
    "flag": lambda generator: generator.random() < 0.5,
    "words": lambda generator: "w" + "".join(generator.choices("ab ,;\"'\n\té0", k=generator.randrange(6))) + "z",
    "day": lambda generator: dt.date(1950, 1, 1) + dt.timedelta(generator.randrange(40_000)),
    "moment": lambda generator: dt.datetime(1990, 1, 1, 0, 0, 1) + dt.timedelta(minutes=generator.randrange(10**7)),
}
WRITERS = {
    "pandas.csv": lambda data, path: data.to_pandas().to_csv(path),
    "pandas.json": lambda data, path: data.to_pandas().to_json(path),
    "pandas.parquet": lambda data, path: data.to_pandas().to_parquet(path),
    "pandas.xlsx": lambda data, path: data.to_pandas().to_excel(path),
    "polars.csv": lambda data, path: pl.DataFrame(data).write_csv(path),
    "polars.json": lambda data, path: pl.DataFrame(data).write_json(path),
    "polars.ndjson": lambda data, path: pl.DataFrame(data).write_ndjson(path),
    "polars.parquet": lambda data, path: pl.DataFrame(data).write_parquet(path),
    **{
        f"duckdb.{extension}": lambda data, path: duckdb.from_arrow(data).query("rows", f"COPY rows TO '{path}'")
        for extension in ("csv", "csv.gz", "csv.zst", "json", "parquet")
    },
}
READERS = {"csv": Table.from_csv_file, "json": Table.from_json_file, "parquet": Table.from_parquet_file}


@pytest.mark.parametrize("name", WRITERS)
def test_what_other_libraries_write_is_read_back(tmp_path, name):
    read = next((read for extension, read in READERS.items() if extension in name), Table.from_excel_file)
    # JSON has no dates, and each library spells them its own way.
    kinds = [kind for kind in MAKERS if "json" not in name or kind not in ("day", "moment")]
    generator = random.Random(0)
    for _ in range(15):
        row_count, gap_share = generator.randint(1, 40), generator.choice([0, 0.3])
        data = {"key": list(range(100, 100 + row_count))} | {
            kind: [
                None if row and generator.random() < gap_share else MAKERS[kind](generator) for row in range(row_count)
            ]
            for kind in generator.sample(kinds, generator.randint(1, len(kinds)))
        }
        WRITERS[name](pa.table(data), tmp_path / name)
        assert read(tmp_path / name).remove_columns("", ignore_unknown_names=True).to_dict() == data


PIECES = [
    *(
        "1",
        "0",
        "7",
        "00",
        "12",
        "234",
        "2024",
        "9007199254740993",
        "99999999999999999999",
        "-",
        "+",
        ".",
        ",",
        " ",
        "e",
    ),
    *(
        "E-",
        "e-400",
        "inf",
        "nan",
        "NA",
        "true",
        "0x",
        "/",
        ":",
        "T",
        "Z",
        "-03-",
        "Mar",
        "PM",
        "$",
        "%",
        "(",
        ")",
        "kg",
    ),
    *(
        "\u00a0",
        "\u2212",
        "\uff11",
        "٣",
        "'",
        '"',
        "\n",
        "\r",
        "\t",
        ";",
        "PT",
        "S",
        "14/03/",
        "10:30",
        "\ufeff",
        "\0",
        "=",
    ),
]
TYPES = [
    getattr(ColumnType, name)()
    for name in ["int8", "uint64", "float32", "boolean", "date", "datetime", "time", "duration", "null"]
]


def random_column(generator, row_count):
    usual = generator.choice(["5", "-17", "2.5", "1.234", "true", "word", "", "14/03/2024", "2024-03-14", "$5"])
    odd_share = generator.choice([0, 0.1, 1])
    return [
        "".join(generator.choices(PIECES, k=generator.randrange(4))) if generator.random() < odd_share else usual
        for _ in range(row_count)
    ]


def outcome(function, *arguments, **options):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            table = function(*arguments, **options)
        except SafeDsError as error:
            return type(error)
    return table.schema, table.to_dict()


def random_file(generator, separator):
    columns = [random_column(generator, 12) for _ in range(3)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=generator.choice(["\n", "\r\n", "\r"]))
    writer.writerows([list("abc"), *zip(*columns, strict=True)])
    return file.getvalue()


@pytest.mark.parametrize("separator", ",;\t")
def test_a_column_is_typed_alike_whether_or_not_it_begins_plainly(read, separator, monkeypatch):
    generator = random.Random(0)
    options = [{}, {"decimal": ","}, {"missing_values": ["5", "true", "."]}, {"date_format": "{Y}"}]
    cases = [(random_file(generator, separator), each) for each in [{}] * 80 + options * 15]
    cases += [
        (f"a{separator}b\n2024{separator}7\n1999{separator}2024\n", {"date_format": each})
        for each in ("{Y}", {"a": "{Y}"})
    ]
    plainly = [outcome(read, content, **each) for content, each in cases]
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_reader.plain_type", lambda *_: None)
    assert [outcome(read, content, **each) for content, each in cases] == plainly


def test_it_does_not_matter_where_a_block_of_rows_ends(read, monkeypatch):
    generator = random.Random(1)
    fields = ["1", "0", "-2.5", "", "NA", "true", '"a\nb"', '"a\r\n""b"""', ' "c\nd" ', '12"', '""', " 3"]
    contents = [random_file(generator, ",") for _ in range(40)] + [
        "a,b\n" + "".join(",".join(generator.choices(fields[:count], k=2)) + "\n" for _ in range(20))
        for count in range(1, len(fields) + 1)
    ]
    in_one_block = [outcome(read, content) for content in contents]
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_reader._BLOCK_BYTES", 15)
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_reader._BLOCK_BYTES_PER_COLUMN", 0)
    assert [outcome(read, content) for content in contents] == in_one_block


def test_random_text_gives_a_table_or_our_error(read):
    generator = random.Random(0)
    for _ in range(100):
        outcome(read, "".join(generator.choices([*PIECES, *",\n" * 8], k=generator.randrange(40))))
        outcome(read, random_file(generator, ";"), column_types={"a": generator.choice(TYPES)})
        old, new = (Table({"a": random_column(generator, 3)}) for _ in range(2))
        outcome(lambda old, new: AutoPreprocessor().fit(old).transform(new), old, new)


@pytest.mark.parametrize(
    ("usual", "last", "expected"),
    [
        ("1", "2.5", 2.5),
        ("1", "", None),
        ("1", "NA", None),
        ("1", "007", "007"),
        ("1", '" -07"', " -07"),
        ("1", "+47", "+47"),
        ("1", "1e5", "1e5"),
        ("1", "0x1F", "0x1F"),
        ("1", "many", "many"),
        ("1.5", "-01.5", "-01.5"),
        ("1.5", "nan(1)", "nan(1)"),
        ("1.5", "1e999", "1e999"),
        ("true", "1", "1"),
        ("true", "", None),
        ("1.5", "9007199254740993", "9007199254740993"),
        ("1.5", "1e-999", "1e-999"),
        ("true", "maybe", "maybe"),
        ("word", '""', ""),
    ],
)
def test_the_last_value_of_a_large_file_decides(read, usual, last, expected):
    padding = "x" * 90
    table = read("v,day,note\n" + f"{usual},01 Feb 2024,{padding}\n" * 60_000 + f"{last},02 Feb 2024,y\n")
    assert (table["v"][-1], type(table["v"][-1])) == (expected, type(expected))


@pytest.mark.parametrize("last", ["2", "2.5", "word"])
def test_a_short_row_late_in_a_large_file(read, last):
    with pytest.raises(SafeDsError, match="Line 30002 "):
        read("a,b\n" + f"1,{last}\n" * 30_000 + "3\n")
