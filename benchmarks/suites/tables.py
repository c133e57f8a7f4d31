"""Table and column operations, beside the pandas that one would write by hand on pandas's usual types."""

import numpy as np
import pandas as pd
import pyarrow as pa
from harness import Job, SafeDs, close

from safeds_lite.data.tabular.containers import Column, Table

REACH = {"pandas": 0.9}
STATISTICS = ["min", "max", "mean", "median", "standard deviation", "missing value ratio", "stability", "idness"]

# Each is our call, which Safe-DS runs too, and its equal in pandas.
OPERATIONS = {
    "select columns": ('t.select_columns(["price", "city"])', 'f[["price", "city"]]'),
    "remove columns": ('t.remove_columns("city")', 'f.drop(columns="city")'),
    "rename column": ('t.rename_column("city", "town")', 'f.rename(columns={"city": "town"})'),
    "add column": ('t.add_columns(t.get_column("price").rename("cost"))', 'f.assign(cost=f["price"])'),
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
    "count rows": ('t.count_rows_if(lambda row: row["price"] > 30)', '(f["price"] > 30).sum()'),
    "remove missing": ("t.remove_rows_with_missing_values()", "f.dropna()"),
    "remove duplicates": (
        't.select_columns(["amount", "city", "paid"]).remove_duplicate_rows()',
        'f[["amount", "city", "paid"]].drop_duplicates()',
    ),
    "remove outliers": (
        't.remove_rows_with_outliers(selector="rating")',
        'f[~((f["rating"] - f["rating"].mean()).abs() / f["rating"].std() > 3)]',
    ),
    "sort by floats": ('t.sort_rows_by_column("price")', 'f.sort_values("price", kind="stable")'),
    "sort by integers": ('t.sort_rows_by_column("id")', 'f.sort_values("id", kind="stable")'),
    "sort by text": ('t.sort_rows_by_column("city")', 'f.sort_values("city", kind="stable", na_position="first")'),
    "shuffle": ("t.shuffle_rows()", "f.take(np.random.default_rng(0).permutation(len(f)))"),
    "slice": ("t.slice_rows(start=100, length=500)", "f.iloc[100:600]"),
    "stack": ("t.add_tables_as_rows(t)", "pd.concat([f, f], ignore_index=True)"),
    "join on text": ('t.join(cities, "city", "city", mode="left")', 'f.merge(city_frame, on="city", how="left")'),
    "join on integers": ('t.join(owners, "id", "id")', 'f.merge(owner_frame, on="id")'),
    "mean": ('t.get_column("rating").mean()', 'f["rating"].mean()'),
    "median": ('t.get_column("price").median()', 'f["price"].median()'),
    "standard deviation": ('t.get_column("price").standard_deviation()', 'f["price"].std()'),
    "max": ('t.get_column("rating").max()', 'f["rating"].max()'),
    "distinct count": ('t.get_column("id").distinct_value_count()', 'f["id"].nunique()'),
    "mode": ('t.get_column("amount").mode()', 'f["amount"].mode()'),
    "correlation": ('t.get_column("price").correlation_with(t.get_column("amount"))', 'f["price"].corr(f["amount"])'),
    "summarize": (
        't.select_columns(["amount", "rating"]).summarize_statistics()',
        'summarize(f[["amount", "rating"]])',
    ),
    "count values": ('t["city"].count_values()', 'f["city"].value_counts(dropna=False).reset_index()'),
    "from arrays": ("Table(arrays)", "pd.DataFrame(arrays)"),
    "from lists": ("Table(lists)", "pd.DataFrame(lists)"),
    "from pandas": ("Table.from_pandas(f)", "f.copy(deep=False)"),
    "to pandas": ("t.to_pandas()", "f.copy(deep=False)"),
    "to numpy": ('t[["price", "amount", "rating"]].to_numpy()', 'f[["price", "amount", "rating"]].to_numpy()'),
}
# Safe-DS lacks these, or shuffles into another order.
NOT_IN_SAFEDS = {"shuffle", "count values", "from arrays", "from lists", "from pandas", "to pandas", "to numpy"}
# These copy no data, so they take the same time for any number of rows.
SHARING = ["select columns", "remove columns", "rename column", "add column", "slice", "from pandas", "to pandas"]
COPYING = [name for name in OPERATIONS if name not in SHARING]
MOVING_ROWS = ["filter by numbers", "remove missing", "sort by text"]


def jobs(options):
    yield from operations("1,000 rows", sales(1000), OPERATIONS, safeds={"filter by numbers", "join on text"})
    shared = OPERATIONS.keys() - NOT_IN_SAFEDS
    frame = sales(1_000_000)
    yield from operations("1 million rows", frame, COPYING, reach=REACH, safeds=shared)
    yield from operations("1 million rows", frame, SHARING, safeds=shared)
    dated = frame.assign(moment=frame["id"].to_numpy().astype("datetime64[us]"))
    yield from operations("1 million rows, with datetimes", dated, ["from pandas", "to pandas"])

    frame = sales(100_000)
    yield from operations("100,000 rows", frame, ["compute column", "join on integers"])
    yield from operations("100,000 rows in 100 slices", frame, MOVING_ROWS, chunk_count=100)
    yield from operations("100,000 long texts", frame.assign(city=frame["city"] * 30), MOVING_ROWS)
    is_kept = np.arange(len(frame)) % 20 == 0
    sparse = frame.assign(city=frame["city"].where(is_kept), rating=frame["rating"].where(is_kept))
    yield from operations("100,000 rows, 95% missing", sparse, [*MOVING_ROWS, "mean"])

    numbers = np.random.default_rng(0).normal(size=(1000, 1994))
    wide = pd.concat([sales(1000), pd.DataFrame(numbers).add_prefix("x")], axis=1)
    names = ["select columns", "remove columns", "rename column", "filter by numbers", "from pandas", "to pandas"]
    yield from operations("1,000 rows, 2,000 columns", wide, names)
    yield from column_by_column(pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 2000))).add_prefix("x"))
    texts = pd.concat([sales(1000), *(sales(1000)["city"].rename(f"x{place}") for place in range(1994))], axis=1)
    yield from operations("1,000 rows, 2,000 columns of text", texts, ["from pandas", "to pandas"])


def column_by_column(frame):
    table, series = Table.from_pandas(frame), [values for _, values in frame.items()]
    columns, arrays = table.to_columns(), {values.name: values.to_numpy() for values in series}
    calls = {
        "to columns": (table.to_columns, lambda: [values for _, values in frame.items()]),
        "from columns": (lambda: Table.from_columns(columns), lambda: pd.concat(series, axis=1)),
        "from arrays": (lambda: Table(arrays), lambda: pd.DataFrame(arrays)),
        "transform all": (
            lambda: table.transform_columns(table.column_names, lambda cell: cell * 2),
            lambda: frame.apply(lambda values: values * 2),
        ),
    }
    for name, (ours, theirs) in calls.items():
        yield Job(f"Table: {name}", "1,000 rows, 2,000 columns", ours, {"pandas": theirs}, same, {"pandas": 1})


def operations(size, frame, names, *, reach=(), safeds=(), chunk_count=1):
    table = Table.from_pandas(frame)
    length = len(frame) // chunk_count
    first, *rest = (table.slice_rows(start=start, length=length) for start in range(0, len(frame), length))
    city_frame = pd.DataFrame({"city": frame["city"].dropna().unique()}).assign(size=lambda f: np.arange(len(f)))
    owner_frame = pd.DataFrame({"id": frame["id"][::-2].to_numpy()}).assign(owner=lambda f: np.arange(len(f)))
    tables = {
        "t": first.add_tables_as_rows(rest),
        "cities": Table.from_pandas(city_frame),
        "owners": Table.from_pandas(owner_frame),
    }
    scope = {"np": np, "pd": pd, "Table": Table, "summarize": summarize, **tables}
    scope |= {"f": frame, "city_frame": city_frame, "owner_frame": owner_frame}
    scope["arrays"] = {name: frame[name].to_numpy() for name in ["id", "price", "rating"]}
    scope["lists"] = {name: frame[name].tolist() for name in ["id", "price", "city"]}
    for name in names:
        ours, theirs = OPERATIONS[name]
        peers = {"pandas": eval(f"lambda: {theirs}", scope)}
        if name in safeds:
            peers["Safe-DS"] = SafeDs(ours, {key: pa.table(each) for key, each in tables.items()})
        yield Job(f"Table: {name}", size, eval(f"lambda: {ours}", scope), peers, same, dict(reach))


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


def same(ours, theirs):
    if isinstance(ours, list) and isinstance(ours[0], Column):
        return ours == list(map(Column.from_pandas, theirs))
    if not isinstance(ours, Table | pd.DataFrame):
        return np.allclose(ours, theirs, rtol=1e-9, equal_nan=True)
    ours, theirs = Table.from_arrow(ours), Table.from_arrow(theirs)
    return ours.column_names == theirs.column_names and all(map(same_column, ours.to_columns(), theirs.to_columns()))


def same_column(ours, theirs):
    return ours == theirs or (ours.type.is_float and close(ours, theirs))
