"""`predict_file` gives what reading, predicting and writing give, a block at a time."""

import datetime as dt
import gzip
import os
import random
import warnings
from decimal import Decimal
from unittest.mock import ANY

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from distributed import Client, LocalCluster
from pyarrow import parquet
from sklearn.linear_model import LinearRegression

import safeds_lite as sl
from safeds_lite import ColumnType, Table
from safeds_lite.exceptions import SafeDsError

DOUBLING = sl.LinearRegressor().fit(sl.TabularDataset({"x": [1, 2, 3], "y": [2, 4, 6]}, "y"))


@pytest.fixture(autouse=True)
def _small_blocks_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_reader._BLOCK_BYTES", 400)
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_reader._BLOCK_BYTES_PER_COLUMN", 0)
    monkeypatch.setattr("safeds_lite.data.tabular._io._csv_blocks.FIRST_VALUE_COUNT", 20)
    monkeypatch.setattr("safeds_lite.data.tabular._typing_rule._rule.FIRST_VALUE_COUNT", 20)
    monkeypatch.setattr("safeds_lite.data.tabular._io._parquet._CELLS_PER_BLOCK", 8 * 50)


def assert_same(table, expected):
    """Sums of floats may differ in their last bit with the number of rows."""
    assert table.schema == expected.schema
    pd.testing.assert_frame_equal(table.to_pandas(), expected.to_pandas(), rtol=1e-12, atol=1e-12)


def write_values(path, values, separator=","):
    fields = (f'"{value}"' if separator in value else value for value in values)
    path.write_text("".join([f"x{separator}v\n", *(f"{row}{separator}{field}\n" for row, field in enumerate(fields))]))


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def claims(tmp_path):
    """The first hundred rows alone would be typed differently in each column."""
    generator, lines = np.random.default_rng(0), ["shop,filed,amount,age,fraud"]
    for row in range(200):
        is_late, amount = row >= 100, generator.integers(10, 3000)
        shop = generator.choice(["007", "7", "12"] if is_late else ["7", "12"])
        day, age = generator.integers(1, 28 if is_late else 12), "" if is_late and row % 9 == 0 else 20 + row % 50
        lines.append(f'{shop},{day:02}/03/2024,"${amount:,}.50",{age},{"yes" if amount > 2000 else "no"}')
    (tmp_path / "claims.csv").write_text("\n".join(lines))
    return Table.from_csv_file("claims.csv")


@pytest.mark.parametrize(
    "model",
    [
        sl.LogisticClassifier().with_tuned_threshold("f2"),
        sl.GradientBoostingClassifier(tree_count=5).with_calibration(),
        sl.BlendingClassifier([sl.LogisticClassifier(), sl.NaiveBayesClassifier()]),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_saved_model_with_steps_answers_as_predict_does(model, claims):
    training_set = claims.to_tabular_dataset("fraud", positive_class="yes")
    model.with_preprocessing(sl.AutoPreprocessor()).fit(training_set).save("fraud.model")
    model = sl.load_model("fraud.model")
    expected = model.predict(claims, probabilities=True).to_table()
    claims.to_parquet_file("claims")
    for source in "claims.csv", "claims.parquet":
        model.predict_file(source, "scored.csv.gz", probabilities=True)
        model.predict_file(source, "scored.parquet", probabilities=True)
        assert_same(Table.from_csv_file("scored.csv.gz"), expected)
        assert_same(Table.from_parquet_file("scored.parquet"), expected)


@pytest.mark.parametrize(
    ("usual", "middle", "last", "options", "first"),
    [
        ("7", "7", "007", {}, "7"),
        ("7", "7", "2.5", {}, 7.0),
        ("7", "", "NA", {}, 7),
        ("1.50", "1.50", "about 2", {}, "1.50"),
        ("7", "9007199254740993", "2.5", {}, "7"),
        ("1.234", "9007199254740993", "1.234", {}, "1.234"),
        ("+7", "+7", "-1", {}, 7),
        ("true", "true", "maybe", {}, "true"),
        ("", "", "word", {}, None),
        ("NA", "NA", "5", {}, None),
        ("01/02/2024", "01/02/2024", "02/14/2024", {}, dt.date(2024, 1, 2)),
        ("2024-02-01", "2024-02-01", "2024-02-01 10:30", {}, dt.datetime(2024, 2, 1)),
        ("1.234", "1.234", "1,5", {"separator": ";"}, 1234.0),
        ("1.200 kg", "1.200 kg", "1,5 kg", {"column_types": {"v": ColumnType.float64()}}, 1200.0),
        ("01/02/2024", "2024-05-06", "02/14/2024", {"column_types": {"v": ColumnType.date()}}, dt.date(2024, 1, 2)),
        ("01/02/2024", "-", "14/02/2024", {"date_format": "{D}/{M}/{Y}", "missing_values": "-"}, dt.date(2024, 2, 1)),
    ],
)
def test_a_late_value_decides_the_type_of_earlier_blocks(tmp_path, usual, middle, last, options, first):
    write_values(tmp_path / "in.csv", [*[usual] * 120, middle, *[usual] * 80, last], options.get("separator", ","))
    DOUBLING.predict_file("in.csv", "out.parquet", **options)
    scored = Table.from_parquet_file("out.parquet")
    assert (scored["v"][0], type(scored["v"][0])) == (first, type(first))
    assert_same(scored, DOUBLING.predict(Table.from_csv_file("in.csv", **options)).to_table())


VALUES = [
    *("1", "-1", "+5", "007", "2.5", "1.234", "1,234", "1,5", "1e5", "9007199254740993", "9223372036854775808", "(5)"),
    *("", "NA", ".", "true", "word", "'=1", "$5", "01/02/2024", "14/02/2024", "02/14/2024", "2024-02-01", "10:30"),
    *("2024-02-01 10:30:00.123456789", "2024-02-01 10:30Z"),
]


def test_any_mix_of_values_is_typed_as_the_whole_file_is(tmp_path):
    def outcome(function):
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                table = function()
            except SafeDsError as error:
                return str(error)
        return table.schema, table["v"].to_list(), [str(each.message) for each in caught]

    def in_blocks():
        DOUBLING.predict_file("in.csv", "out.parquet")
        return Table.from_parquet_file("out.parquet").remove_columns("y")

    generator = random.Random(0)
    for _ in range(40):
        usual, *odd = generator.choices(VALUES[: generator.choice([11, len(VALUES)])], k=3)
        values = [usual] * 200
        for value in odd:
            values[generator.randrange(110, 200)] = value
        write_values(tmp_path / "in.csv", values, generator.choice(",;"))
        assert outcome(in_blocks) == outcome(lambda: Table.from_csv_file("in.csv")), (usual, odd)


def test_a_doubt_is_warned_of_once(tmp_path):
    write_values(tmp_path / "in.csv", ["01/02/2024"] * 100)
    with pytest.warns(UserWarning, match="date_format=") as caught:
        DOUBLING.predict_file("in.csv", "out.csv")
    assert [each.filename for each in caught] == [__file__]


def test_a_compressed_file_with_the_readers_options(tmp_path):
    text = "Export\n" + "".join(f'{row},5;"café\n{row}"\n' for row in range(100))
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(text.encode("cp1252")))
    DOUBLING.predict_file("in.csv.gz", "out", encoding="cp1252", skip_rows=1, column_names=["x", "note"])
    scored = pd.read_csv("out.csv")
    assert scored["note"].tolist() == [f"café\n{row}" for row in range(100)]
    assert scored["y"].tolist() == pytest.approx([2 * row + 1 for row in range(100)])


def test_parquet_columns_pass_through_in_their_own_types():
    source = pa.table(
        {
            "x": pa.array(range(120), pa.int16()),
            "moment": pa.array([10**9] * 119 + [1], pa.timestamp("ns")),
            "money": [Decimal("1.10")] * 119 + [Decimal("12345678901234567890.12")],
            "tags": [["a"], None] * 60,
        }
    )
    parquet.write_table(source, "in.parquet")
    DOUBLING.predict_file("in.parquet", "out")
    assert parquet.read_table("out.parquet").drop_columns("y").equals(source)


def test_a_named_index_goes_on_counting_in_later_blocks():
    pd.DataFrame({"v": ["a"] * 120}, index=pd.RangeIndex(5, 125, name="x")).to_parquet("in.parquet")
    DOUBLING.predict_file("in.parquet", "out.parquet")
    assert pd.read_parquet("out.parquet")["y"].tolist() == pytest.approx(list(range(10, 250, 2)))


def test_only_a_block_is_predicted_at_a_time(tmp_path):
    class Counting(LinearRegression):
        def predict(self, X):
            row_counts.append(len(X))
            return super().predict(X)

    model = sl.SklearnRegressor(Counting()).fit(sl.TabularDataset({"x": [1, 2], "y": [2, 4]}, "y"))
    write_values(tmp_path / "in.csv", ["a"] * 500)
    Table.from_csv_file("in.csv").to_parquet_file("in")
    for source in "in.csv", "in.parquet":
        row_counts = []
        model.predict_file(source, "out")
        assert (sum(row_counts), max(row_counts) < 100) == (500, True)


@pytest.mark.parametrize("source", ["in.csv", "in.parquet"])
@pytest.mark.parametrize("destination", ["out.csv", "out.parquet"])
@pytest.mark.parametrize(("usual", "bad"), [("1", "many"), (1.5, float("inf"))])
def test_a_failure_names_the_row_and_leaves_the_old_file(tmp_path, source, destination, usual, bad):
    table = Table({"x": [usual] * 290 + [bad] + [usual] * 9})
    table.to_csv_file(source) if source == "in.csv" else table.to_parquet_file(source)
    (tmp_path / destination).write_text("old")
    with pytest.raises(SafeDsError, match=f'row 290 of "{source}"'):
        DOUBLING.predict_file(source, destination)
    assert (files_in(tmp_path), (tmp_path / destination).read_text()) == ([source, destination], "old")


def test_a_broken_line_is_named(tmp_path):
    (tmp_path / "in.csv").write_text("x,v\n" + "1,a\n" * 300 + "2\n")
    with pytest.raises(sl.FileFormatError, match="Line 302 of "):
        DOUBLING.predict_file("in.csv", "out.csv")


def test_the_source_is_never_overwritten(tmp_path):
    Table({"x": [1, 2]}).to_csv_file("in/a.csv")
    (tmp_path / "link.csv").symlink_to("in/a.csv")
    for source, destination in [("in/a", "in/a.csv"), ("in/a.csv", "link.csv"), ("in", "in"), ("in", "in/scored")]:
        with pytest.raises(sl.ArgumentValueError, match="destination"):
            DOUBLING.predict_file(source, destination)
    with pytest.raises(FileExistsError, match="not an empty folder"):
        DOUBLING.predict_file("in", ".")
    assert (files_in(tmp_path), (tmp_path / "link.csv").read_text()) == (["in/a.csv", "link.csv"], "x\n1\n2\n")


def test_wrong_calls(tmp_path):
    Table({"x": [1]}).to_parquet_file("in")
    (tmp_path / "empty.csv").write_text("x\n")
    for error, message, model, arguments, options in [
        (sl.NotFittedError, "fit", sl.LinearRegressor(), ("in.parquet", "out"), {}),
        (sl.ArgumentValueError, "no probabilities", DOUBLING, ("in.parquet", "out"), {"probabilities": True}),
        (sl.ArgumentValueError, "are for CSV", DOUBLING, ("in.parquet", "out"), {"decimal": ","}),
        (sl.ArgumentValueError, 'Did you mean "separator"', DOUBLING, ("empty.csv", "out"), {"seperator": ";"}),
        (sl.FileExtensionError, "must end in", DOUBLING, ("in.parquet", "out.json"), {}),
        (sl.DatasetMissesDataError, "no rows", DOUBLING, ("empty.csv", "out"), {}),
        (FileNotFoundError, "absent", DOUBLING, ("absent.csv", "out"), {}),
    ]:
        with pytest.raises(error, match=message):
            model.predict_file(*arguments, **options)
    assert files_in(tmp_path) == ["empty.csv", "in.parquet"]


def test_a_folder_of_parquet_files_is_one_table(tmp_path):
    Table({"x": [1, 2], "note": ["a", "b"]}).to_parquet_file("in/shop=7/part")
    Table({"x": [2.5]}).to_parquet_file("in/shop=007/part")
    Table({"x": [2.5]}).slice_rows(length=0).to_parquet_file("in/shop=007/empty")
    (tmp_path / "in/_SUCCESS").touch()
    rows = Table.from_parquet_file("in")
    model = sl.LinearRegressor().with_preprocessing(sl.OneHotEncoder(selector="shop"))
    model = model.fit(rows.add_columns(sl.Column("y", [9, 1, 2])).to_tabular_dataset("y", extra_names="note"))
    model.predict_file("in", "out")
    assert files_in(tmp_path / "out") == ["shop=007/part.parquet", "shop=7/part.parquet"]
    assert_same(Table.from_parquet_file("out"), model.predict(rows).to_table())
    assert pd.read_parquet("out/shop=007/part.parquet", partitioning=None).to_dict("list") == {
        "x": [2.5],
        "note": [ANY],
        "y": [pytest.approx(9)],
    }


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    Table({"x": [1]}).to_csv_file("in/a.csv")
    Table({"z": [1]}).to_csv_file("in/b.csv.gz")
    with pytest.raises(sl.DatasetMissesFeaturesError, match=r"b\.csv\.gz"):
        DOUBLING.predict_file("in", "out")
    Table({"x": [1]}).to_csv_file("in/b.csv")
    with pytest.raises(sl.ArgumentValueError, match="both be written as"):
        DOUBLING.predict_file("in", "out")
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_a_folder_runs_on_a_cluster(tmp_path):
    class Signing(LinearRegression):
        def predict(self, X):
            (tmp_path / f"{os.getpid()}.pid").touch()
            return super().predict(X)

    model = sl.SklearnRegressor(Signing()).fit(sl.TabularDataset({"x": [1, 2], "y": [2, 4]}, "y"))
    for part in range(4):
        Table({"x": [part, part + 10]}).to_csv_file(f"in/{part}.csv.gz")
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        model.predict_file("in", "out")
        signed = {int(path.stem) for path in tmp_path.glob("*.pid")}
        assert set() < signed <= set(client.run(os.getpid).values())
    scores = [pd.read_csv(f"out/{part}.csv")["y"].tolist() for part in range(4)]
    assert scores == [pytest.approx([2 * part, 2 * part + 20]) for part in range(4)]
