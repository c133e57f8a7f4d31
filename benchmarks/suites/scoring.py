"""Predicting from file to file, beside pandas in chunks with a scikit-learn Pipeline."""

import tempfile
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job
from pyarrow import parquet
from sklearn import compose, impute, linear_model, pipeline, preprocessing
from suites.files import PANDAS, mixed

import safeds_lite as sl

CHUNK_ROWS = 100_000
NUMBERS = ["price", "score"]


def fitted_pair():
    rows = mixed(20_000)[[*NUMBERS, "city"]]
    late = np.where(rows["price"] * np.random.default_rng(1).random(len(rows)) > 30, "yes", "no")
    steps = [sl.SimpleImputer(sl.SimpleImputer.Strategy.mean(), selector=NUMBERS), sl.OneHotEncoder(selector="city")]
    dataset = sl.Table.from_pandas(rows.assign(late=late)).to_tabular_dataset("late")
    columns = compose.make_column_transformer(
        (impute.SimpleImputer(), NUMBERS), (preprocessing.OneHotEncoder(), ["city"])
    )
    by_hand = pipeline.make_pipeline(columns, linear_model.LogisticRegression()).fit(rows, late)
    return sl.LogisticClassifier().with_preprocessing(*steps).fit(dataset), by_hand


def ours(model, source, destination):
    model.predict_file(source, destination)
    return destination


def in_chunks(by_hand, source, destination):
    if source.endswith(".csv"):
        chunks = pd.read_csv(source, chunksize=CHUNK_ROWS)
    else:
        chunks = (batch.to_pandas() for batch in parquet.ParquetFile(source).iter_batches(CHUNK_ROWS))
    writer = None
    for index, chunk in enumerate(chunks):
        chunk["late"] = by_hand.predict(chunk)
        if destination.endswith(".csv"):
            chunk.to_csv(destination, mode="a" if index else "w", header=not index, index=False)
        else:
            table = pa.Table.from_pandas(chunk, preserve_index=False)
            writer = writer or parquet.ParquetWriter(destination, table.schema)
            writer.write_table(table)
    if writer:
        writer.close()
    return destination


def same_answers(read, ours, theirs):
    """The two solvers stop at slightly different points, which flips a few rows at the border."""
    ours, theirs = read(ours), read(theirs)
    return (
        ours.drop(columns="late").equals(theirs.drop(columns="late"))
        and (ours["late"] == theirs["late"]).mean() > 0.999
    )


def jobs(options):
    (model, by_hand), rows = fitted_pair(), sl.Table.from_pandas(mixed(1_000_000))
    with tempfile.TemporaryDirectory() as folder:
        rows.to_csv_file(f"{folder}/in")
        rows.to_parquet_file(f"{folder}/in")
        for read, written in ("csv", "csv"), ("csv", "parquet"), ("parquet", "parquet"):
            yield Job(
                "predict_file",
                f"{read} to {written}: 1,000,000 rows",
                partial(ours, model, f"{folder}/in.{read}", f"{folder}/ours.{written}"),
                {"pandas in chunks": partial(in_chunks, by_hand, f"{folder}/in.{read}", f"{folder}/theirs.{written}")},
                partial(same_answers, PANDAS[written][0]),
                {"pandas in chunks": 2},
            )
