"""After a split, and in a fold, a message names the row by its place in the table that the user has."""

import numpy as np
import pandas as pd
import pytest

import safeds_lite as sl
from safeds_lite.exceptions import SafeDsError

MODEL = sl.LinearRegressor()
CLEAN = pd.DataFrame({"x": np.sin(np.arange(1_000)), "y": 2 + np.cos(np.arange(1_000)), "row": range(1_000)})
FITTED = MODEL.fit(sl.TabularDataset(CLEAN, "y", extra_names="row"))


@pytest.mark.parametrize(("name", "value"), [("x", np.inf), ("x", np.nan), ("y", np.nan), ("y", np.inf), ("y", 0)])
@pytest.mark.parametrize(
    "call",
    [
        lambda rows: MODEL.fit(rows).mean_absolute_percentage_error(rows),
        lambda rows: FITTED.feature_importance(rows, metric="mape"),
        lambda rows: sl.evaluate_models(rows, [FITTED], metric="mape"),
        lambda rows: sl.cross_validate(MODEL, rows, metrics="mape"),
        lambda rows: sl.DecisionTreeRegressor(max_depth=sl.Choice(1, 2)).fit_by_exhaustive_search(rows, "mape"),
    ],
)
def test_a_bad_value_is_found_in_the_original_table(call, name, value):
    frame = CLEAN.copy()
    frame.loc[701, name] = value
    rows = sl.TabularDataset(frame, "y", extra_names="row")
    for _ in range(2):
        [rows] = [part for part in rows.split_rows(0.5) if 701 in part.extras["row"].to_list()]
    with pytest.raises(SafeDsError, match="row 701 of the original table"):
        call(rows)
