"""Each transformer beside scikit-learn's, which is given a DataFrame with numpy types."""

from functools import cache, reduce

import numpy as np
import pandas as pd
from harness import Job
from sklearn import impute, preprocessing
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union

from safeds_lite import sklearn as native
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation import (
    AutoPreprocessor,
    Discretizer,
    FunctionalTableTransformer,
    KNearestNeighborsImputer,
    LabelEncoder,
    OneHotEncoder,
    RangeScaler,
    RobustScaler,
    SequentialTableTransformer,
    SimpleImputer,
    SklearnTransformer,
    StandardScaler,
    TargetEncoder,
    TextEncoder,
)

MILLION = 1_000_000
WORDS = [f"kind {letter}" for letter in "abcdefgh"]
Strategy = SimpleImputer.Strategy


@cache
def data(row_count, number_count=0, gappy_count=0, text_count=0):
    """Give the same rows as a Table and as a DataFrame. The words first appear in sorted order."""
    random = np.random.default_rng(0)
    columns = {f"number{index}": random.normal(50, 10, row_count) for index in range(number_count)}
    for index in range(gappy_count):
        columns[f"gappy{index}"] = np.where(random.random(row_count) < 0.1, np.nan, random.lognormal(size=row_count))
    for index in range(text_count):
        codes = np.append(np.arange(len(WORDS)), random.integers(len(WORDS), size=row_count - len(WORDS)))
        columns[f"text{index}"] = pd.array(WORDS, dtype="str").take(codes)
    frame = pd.DataFrame(columns)
    return Table.from_pandas(frame), frame


def same(ours, theirs):
    return np.allclose(ours.to_numpy(), theirs, rtol=1e-9, atol=1e-9, equal_nan=True)


def fit_and_transform(name, size, ours, theirs, rows, reach=1):
    return Job(
        f"{name}, fit and transform",
        size,
        lambda: ours.fit_and_transform(rows[0])[1],
        {"scikit-learn": lambda: clone(theirs).fit_transform(rows[1])},
        same,
        {"scikit-learn": reach},
    )


def matching_column_transformer(number_count, gappy_count, text_count):
    gappy = [f"gappy{index}" for index in range(gappy_count)]
    numbers = [f"number{index}" for index in range(number_count)] + gappy
    texts = [f"text{index}" for index in range(text_count)]
    return ColumnTransformer(
        [
            (
                "numbers",
                make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler()),
                numbers,
            ),
            ("texts", preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False), texts),
            ("gaps", impute.MissingIndicator(features="all"), gappy),
        ]
    )


def one_row(shape):
    table, frame = data(1_000, *shape)
    ours, theirs = AutoPreprocessor().fit(table), matching_column_transformer(*shape).fit(frame)
    table_row, frame_row = table.slice_rows(length=1), frame[:1]
    return Job(
        "AutoPreprocessor, transform",
        f"1 x {sum(shape)}",
        lambda: ours.transform(table_row),
        {"scikit-learn": lambda: theirs.transform(frame_row)},
        same,
        {"scikit-learn": 2},
    )


def in_a_pipeline(row_count, shape):
    frame, y = data(row_count, *shape)[1], np.arange(row_count) % 2
    theirs = matching_column_transformer(*shape)
    return Job(
        "sklearn.AutoPreprocessor, fit_transform with y",
        f"{row_count:,} x {sum(shape):,}",
        lambda: native.AutoPreprocessor().fit_transform(frame, y),
        {"scikit-learn": lambda: clone(theirs).fit_transform(frame, y)},
        same,
        {"scikit-learn": 1},
    )


def are_alike(ours, theirs):
    """For outputs that are computed by different formulas."""
    return np.corrcoef(np.ravel(ours), np.ravel(theirs))[0, 1] > 0.9


def target_encoding(row_count, column_count):
    random, value_count = np.random.default_rng(0), max(row_count // 1_000, 5)
    codes = random.integers(value_count, size=row_count)
    shops = pd.array([f"shop {code}" for code in range(value_count)], dtype="str").take(codes)
    frame, y = pd.DataFrame({f"shop{index}": shops for index in range(column_count)}), codes + random.random(row_count)
    return Job(
        "TargetEncoder, cross-fitted",
        f"{row_count:,} x {column_count:,}",
        lambda: TargetEncoder().to_sklearn().fit_transform(frame, y),
        {"scikit-learn": lambda: preprocessing.TargetEncoder().fit_transform(frame, y)},
        are_alike,
        {"scikit-learn": 1},
    )


def text_encoding(row_count, *, with_characters):
    random = np.random.default_rng(0)
    words = pd.array(["".join(each) for each in random.choice(list("abcdefghiklmnoprstu"), (20_000, 6))], dtype="str")
    first, *others = (pd.Series(words.take(each)) for each in random.zipf(1.2, (6, row_count)) % len(words))
    frame = pd.DataFrame({"note": reduce(lambda left, right: left + " " + right, others, first)})
    terms = {"sublinear_tf": True, "min_df": 2, "max_features": 30_000}
    runs = [TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), **terms)] * with_characters
    ours = TextEncoder().to_sklearn().set_params(sparse_output="matrix")
    return Job(
        f"TextEncoder, words{' and characters' * with_characters}",
        f"{row_count:,} texts",
        lambda: ours.fit_transform(frame),
        {"scikit-learn": lambda: make_union(TfidfVectorizer(**terms), *runs).fit_transform(frame["note"])},
        lambda *matrices: are_alike(*((each[:100] @ each[:100].T).toarray() for each in matrices)),
        {"scikit-learn": 1},
    )


def jobs(options):
    numbers, gaps, texts = (4, 0, 0), (0, 4, 0), (0, 0, 1)
    bins = preprocessing.KBinsDiscretizer(encode="ordinal", subsample=None)
    sequence = SequentialTableTransformer([SimpleImputer(Strategy.mean()), StandardScaler()])
    pairs = [
        ("StandardScaler", StandardScaler(), preprocessing.StandardScaler(), numbers),
        ("RangeScaler", RangeScaler(), preprocessing.MinMaxScaler(), numbers),
        ("RobustScaler", RobustScaler(), preprocessing.RobustScaler(), numbers),
        ("Discretizer", Discretizer(), bins, numbers),
        ("SimpleImputer (mean)", SimpleImputer(Strategy.mean()), impute.SimpleImputer(), gaps),
        ("SimpleImputer (median)", SimpleImputer(Strategy.median()), impute.SimpleImputer(strategy="median"), gaps),
        ("LabelEncoder", LabelEncoder(), preprocessing.OrdinalEncoder(), texts),
        ("OneHotEncoder", OneHotEncoder(), preprocessing.OneHotEncoder(sparse_output=False), texts),
        ("Imputer, then scaler", sequence, make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler()), gaps),
    ]
    # These hand the work on, so the ratio shows what the wrapping costs.
    wrappers = [
        ("SklearnTransformer", SklearnTransformer(preprocessing.MaxAbsScaler()), preprocessing.MaxAbsScaler(), numbers),
        (
            "FunctionalTableTransformer",
            FunctionalTableTransformer(lambda table: table),
            preprocessing.FunctionTransformer(),
            numbers,
        ),
    ]
    for reach, group in [(1, pairs), (None, wrappers)]:
        for name, ours, theirs, shape in group:
            wide = tuple(2_000 * bool(count) for count in shape)
            for row_count, counts in [(100, shape), (MILLION, shape), (1_000, wide)]:
                size, rows = f"{row_count:,} x {sum(counts):,}", data(row_count, *counts)
                yield fit_and_transform(name, size, ours, theirs, rows, reach)
    for row_count in [100, 3_000]:
        ours, theirs = KNearestNeighborsImputer(5), impute.KNNImputer()
        rows = data(row_count, *gaps)
        yield fit_and_transform("KNearestNeighborsImputer", f"{row_count:,} x 4", ours, theirs, rows, None)
    yield from (target_encoding(*size) for size in [(100, 1), (MILLION, 1), (1_000, 2_000)])
    yield from (text_encoding(row_count, with_characters=row_count < MILLION) for row_count in [100, 20_000, MILLION])

    for row_count, shape in [(100, (3, 3, 4)), (1_000, (30, 10, 10)), (1_000, (1_600, 200, 200)), (MILLION, (3, 3, 4))]:
        size, rows = f"{row_count:,} x {sum(shape):,}", data(row_count, *shape)
        theirs, reach = matching_column_transformer(*shape), 3 if row_count == MILLION else 1
        yield fit_and_transform("AutoPreprocessor", size, AutoPreprocessor(), theirs, rows, reach)
        yield in_a_pipeline(row_count, shape)
    yield one_row((3, 3, 4))
    yield one_row((30, 10, 10))
