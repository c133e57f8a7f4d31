import numpy as np
import pytest

from safeds_lite import Table


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("values", [[-0.0, 0.0, 1.5, np.inf, -np.inf, np.nan], [2**53, 2**53 + 1, -4]], ids=str)
def test_a_long_sort_is_stable_with_missing_values_first(values, descending):
    table = Table({"key": np.random.default_rng(0).choice(values, 120_000)}).add_index_column("row")
    wanted = table.to_pandas().sort_values("key", ascending=not descending, kind="stable", na_position="first")
    assert np.array_equal(table.sort_rows_by_column("key", descending=descending)["row"], wanted["row"])
