"""Table and column operations, beside the pandas that one would write by hand on pandas's usual types."""

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job, SafeDs, close

from safeds_lite.data.tabular.containers import Column, Table

STATISTICS = ["min", "max", "mean", "median", "standard deviation", "missing value ratio", "stability", "idness"]

# Each is our call on the table t, and its equal on the frame f. Safe-DS runs these calls too.
AS_IN_SAFEDS = {
    "get column": ('t.get_column("price")', 'f["price"]'),
    "select columns": ('t.select_columns(["price", "city"])', 'f[["price", "city"]]'),
    "remove columns": ('t.remove_columns("city")', 'f.drop(columns="city")'),
    "remove columns with gaps": ("t.remove_columns_with_missing_values()", "f.dropna(axis=1)"),
    "remove non-numeric columns": ("t.remove_non_numeric_columns()", 'f.select_dtypes("number")'),
    "rename column": ('t.rename_column("city", "town")', 'f.rename(columns={"city": "town"})'),
    "add column": ('t.add_columns(t.get_column("price").rename("cost"))', 'f.assign(cost=f["price"])'),
    "add index column": ('t.add_index_column("index")', "f.reset_index()"),
    "replace column": ('t.replace_column("id", t.get_column("price").rename("id"))', 'f.assign(id=f["price"])'),
    "compute column": (
        't.add_computed_column("total", lambda row: row["price"] * row["amount"] + 1)',
        'f.assign(total=f["price"] * f["amount"] + 1)',
    ),
    "transform numbers": (
        't.transform_columns("price", lambda cell: cell.math.sqrt())',
        'f.assign(price=np.sqrt(f["price"]))',
    ),
    "transform text": (
        't.transform_columns("city", lambda cell: cell.str.to_uppercase())',
        'f.assign(city=f["city"].str.upper())',
    ),
    "filter by numbers": (
        't.filter_rows(lambda row: (row["price"] > 30) & (row["amount"] < 70))',
        'f[(f["price"] > 30) & (f["amount"] < 70)]',
    ),
    "filter by text": (
        't.filter_rows_by_column("city", lambda cell: cell.str.contains("7"))',
        'f[f["city"].str.contains("7", regex=False)]',
    ),
    "remove rows": ('t.remove_rows(lambda row: row["price"] > 30)', 'f[~(f["price"] > 30)]'),
    "count rows": ('t.count_rows_if(lambda row: row["price"] > 30)', '(f["price"] > 30).sum()'),
    "remove missing": ("t.remove_rows_with_missing_values()", "f.dropna()"),
    "remove duplicates": ("t.remove_duplicate_rows()", "f.drop_duplicates()"),
    "remove outliers": ("t.remove_rows_with_outliers()", "remove_outliers(f)"),
    "sort by floats": ('t.sort_rows_by_column("price")', 'f.sort_values("price", kind="stable")'),
    "sort by integers": ('t.sort_rows_by_column("id")', 'f.sort_values("id", kind="stable")'),
    "sort by text": ('t.sort_rows_by_column("city")', 'f.sort_values("city", kind="stable", na_position="first")'),
    "slice": ("t.slice_rows(start=10, length=50)", "f.iloc[10:60]"),
    "split": ("t.split_rows(0.5, shuffle=False)", "(f.iloc[: len(f) // 2], f.iloc[len(f) // 2 :])"),
    "stack": ("t.add_tables_as_rows(t)", "pd.concat([f, f], ignore_index=True)"),
    "side by side": ("t.add_tables_as_columns(extras)", "pd.concat([f, extra_frame], axis=1)"),
    "join on text": ('t.join(cities, "city", "city", mode="left")', 'f.merge(city_frame, on="city", how="left")'),
    "join on integers": ('t.join(owners, "id", "id")', 'f.merge(owner_frame, on="id")'),
    "mean": ('t.get_column("rating").mean()', 'f["rating"].mean()'),
    "median": ('t.get_column("price").median()', 'f["price"].median()'),
    "standard deviation": ('t.get_column("price").standard_deviation()', 'f["price"].std()'),
    "max": ('t.get_column("rating").max()', 'f["rating"].max()'),
    "missing count": ('t.get_column("rating").missing_value_count()', 'f["rating"].isna().sum()'),
    "distinct count": ('t.get_column("id").distinct_value_count()', 'f["id"].nunique()'),
    "mode": ('t.get_column("amount").mode()', 'f["amount"].mode()'),
    "correlation": ('t.get_column("price").correlation_with(t.get_column("amount"))', 'f["price"].corr(f["amount"])'),
}
OPERATIONS = AS_IN_SAFEDS | {
    "shuffle": ("t.shuffle_rows()", "f.take(np.random.default_rng(0).permutation(len(f)))"),
    "aggregate": (
        't.aggregate("city", total=("amount", "sum"), usual=("price", "mean"))',
        'f.groupby("city", sort=False, as_index=False).agg(total=("amount", "sum"), usual=("price", "mean"))',
    ),
    "summarize": (
        't.remove_columns(["id", "price", "city", "paid"]).summarize_statistics()',
        'summarize(f.drop(columns=["id", "price", "city", "paid"]))',
    ),
    "count values": ('t["city"].count_values()', 'f["city"].value_counts(dropna=False).reset_index()'),
    "transform all floats": (
        "floats.transform_columns(floats.column_names, lambda cell: cell * 2)",
        "float_frame.apply(lambda values: values * 2)",
    ),
    "equality": ("t == twin", "f.equals(twin_frame)"),
    "from arrays": ("Table(arrays)", "pd.DataFrame(arrays)"),
    "from lists": ("Table(lists)", "pd.DataFrame(lists)"),
    "from columns": ("Table.from_columns(columns)", "pd.concat(series, axis=1)"),
    "from pandas": ("Table.from_pandas(f)", "f.copy(deep=False)"),
    "from Arrow": ("Table.from_arrow(arrow)", "arrow.to_pandas()"),
    "to columns": ("t.to_columns()", "[values for _, values in f.items()]"),
    "to lists": ("listed.to_dict()", 'listed_frame.to_dict("list")'),
    "to pandas": ("t.to_pandas()", "f.copy(deep=False)"),
    "to numpy": ("numbers.to_numpy()", "number_frame.to_numpy()"),
}
# Where a check or a guarantee that pandas leaves out is the cost, pandas is also timed with it.
WITH_OUR_CHECKS = {
    "add column": 'pd.concat([f, f["price"].rename("cost")], axis=1, verify_integrity=True)',
    "side by side": "pd.concat([f, extra_frame], axis=1, verify_integrity=True)",
    "from columns": "pd.concat(series, axis=1, verify_integrity=True)",
    "count rows": 'f["price"].hasnans or (f["price"] > 30).sum()',
    "slice": "f.iloc[10:60].reset_index(drop=True)",
    "from pandas": "set(f.dtypes) and f.reset_index(drop=True)",
    "to pandas": "set(f.dtypes) and f.copy(deep=False)",
    "to numpy": 'number_frame.select_dtypes("integer").abs().max().max() <= 2**53 and number_frame.to_numpy()',
}
MOVING_ROWS = ["filter by numbers", "remove missing", "sort by text"]


def jobs(options):
    yield from operations("100 rows", sales(100), OPERATIONS, reach=0.7)
    yield from operations("1 million rows", sales(1_000_000), OPERATIONS, safeds=AS_IN_SAFEDS)
    numbers = pd.DataFrame(np.random.default_rng(0).normal(size=(500, 1994))).add_prefix("x")
    yield from operations("500 rows, 2,000 columns", pd.concat([sales(500), numbers], axis=1), OPERATIONS)

    frame = sales(100_000)
    yield from operations("100,000 rows in 100 slices", frame, MOVING_ROWS, chunk_count=100)
    yield from operations("100,000 long texts", frame.assign(city=frame["city"] * 30), MOVING_ROWS)
    is_kept = np.arange(len(frame)) % 20 == 0
    sparse = frame.assign(city=frame["city"].where(is_kept), rating=frame["rating"].where(is_kept))
    yield from operations("100,000 rows, 95% missing", sparse, [*MOVING_ROWS, "mean"])
    frame = sales(500)
    texts = pd.concat([frame, *(frame["city"].rename(f"x{place}") for place in range(1994))], axis=1)
    yield from operations("500 rows, 2,000 columns of text", texts, ["from pandas", "to pandas"])


def operations(size, frame, names, *, reach=0.9, safeds=(), chunk_count=1):
    length = len(frame) // chunk_count
    frames = {
        "f": pd.concat([frame.iloc[start : start + length] for start in range(0, len(frame), length)]),
        "twin_frame": frame.copy(),
        "city_frame": pd.DataFrame({"city": frame["city"].dropna().unique()}).assign(size=lambda f: np.arange(len(f))),
        "owner_frame": pd.DataFrame({"id": frame["id"][::-2].to_numpy()}).assign(owner=lambda f: np.arange(len(f))),
        "extra_frame": frame[["price", "city"]].add_prefix("old "),
        "float_frame": frame.select_dtypes("float"),
        "number_frame": frame.select_dtypes("number"),
        "listed_frame": frame.drop(columns=["amount", "paid", "rating"]),
    }
    table_names = ["t", "twin", "cities", "owners", "extras", "floats", "numbers", "listed"]
    tables = dict(zip(table_names, map(Table.from_pandas, frames.values()), strict=True))
    scope = globals() | frames | tables
    scope["arrays"] = {name: values.to_numpy() for name, values in frames["number_frame"].items()}
    scope["lists"], scope["arrow"] = tables["listed"].to_dict(), pa.table(tables["t"])
    scope["series"], scope["columns"] = [values for _, values in frame.items()], tables["t"].to_columns()
    for name in names:
        ours, theirs = OPERATIONS[name]
        peers = {"pandas": eval(f"lambda: {theirs}", scope)}
        if name in WITH_OUR_CHECKS:
            peers["pandas with our checks"] = eval(f"lambda: {WITH_OUR_CHECKS[name]}", scope)
        if name in safeds:
            peers["Safe-DS"] = SafeDs(ours, {key: pa.table(tables[key]) for key in ("t", "cities", "owners", "extras")})
        yield Job(f"Table: {name}", size, eval(f"lambda: {ours}", scope), peers, same, {"pandas": reach})


def sales(row_count):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": random.permutation(row_count) * 7,
            "price": random.uniform(0, 100, row_count),
            "amount": random.integers(0, 100, row_count),
            "city": pd.Index([f"City {number}" for number in range(200)]).take(random.integers(0, 200, row_count)),
            "paid": random.random(row_count) < 0.5,
            "rating": np.where(random.random(row_count) < 0.1, np.nan, random.normal(size=row_count).round(3)),
        }
    )


def summarize(frame):
    summary = {"statistic": STATISTICS}
    for name, values in frame.items():
        counts, missing_count = values.value_counts(sort=False), values.isna().sum()
        shares = [
            missing_count / len(values),
            counts.max() / counts.sum(),
            (len(counts) + bool(missing_count)) / len(values),
        ]
        summary[name] = [values.min(), values.max(), values.mean(), values.median(), values.std(), *shares]
    return pd.DataFrame(summary)


def remove_outliers(frame):
    numbers = frame.select_dtypes("number")
    return frame[~((numbers - numbers.mean()).abs() / numbers.std() > 3).any(axis=1)]


def same(ours, theirs):
    if isinstance(ours, list | tuple):
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    if isinstance(ours, dict):
        return ours == theirs
    if isinstance(ours, Column):
        return same_column(ours, Column(ours.name, theirs))
    if not isinstance(ours, Table | pd.DataFrame):
        return np.allclose(ours, theirs, rtol=1e-9, equal_nan=True)
    ours, theirs = Table.from_arrow(ours), Table.from_arrow(theirs)
    return ours == theirs or (
        ours.column_names == theirs.column_names and all(map(same_column, ours.to_columns(), theirs.to_columns()))
    )


def same_column(ours, theirs):
    return ours == theirs or (ours.type.is_float and close(ours, theirs))
