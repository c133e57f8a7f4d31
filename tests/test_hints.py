"""Habits from pandas and scikit-learn get our name for the same thing."""

import pytest

from safeds_lite import RandomForestClassifier, Table

TABLE = Table({"a": [1, 2]})


@pytest.mark.parametrize(
    ("call", "error", "hint"),
    [
        (lambda: TABLE.head(), AttributeError, "slice_rows"),
        (lambda: TABLE[TABLE["a"] == 1], TypeError, "filter_rows"),
        (lambda: TABLE.plot(), TypeError, r"plot\.histograms\(\)"),
        (lambda: TABLE.split_rows(75), ValueError, r"pass 0\.75"),
        (lambda: RandomForestClassifier(n_estimators=3), TypeError, "tree_count"),
        (lambda: RandomForestClassifier().predict_proba(TABLE), TypeError, "predict_probabilities"),
    ],
)
def test_hint(call, error, hint):
    with pytest.raises(error, match=hint):
        call()
