import pickle

import numpy as np
import pandas as pd
import pytest

import safeds_lite as sl
from safeds_lite import Table, TabularDataset

ROWS = Table({"id": [1, 2, 3], "x": [4, 5, 6], "w": [1.0, 2, 3], "g": ["a", "a", "b"], "y": ["no", "yes", "no"]})


def test_weights_and_groups_are_extras():
    dataset = ROWS.to_tabular_dataset("y", extra_names="id", weight_name="w", group_name="g", positive_class="yes")
    assert dataset.features == Table({"x": [4, 5, 6]})
    assert dataset.extras.column_names == ["id", "w", "g"]
    assert dataset.target.to_list() == ["no", "yes", "no"]
    assert dataset.to_table() == ROWS
    assert pickle.loads(pickle.dumps(dataset)) == dataset != ROWS.to_tabular_dataset("y")
    assert 'Target "y", positive class "yes", weight "w", group "g", extras "id"' in repr(dataset)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"target_name": "yy"}, sl.ColumnNotFoundError, 'Did you mean "y"'),
        ({"extra_names": "y"}, ValueError, "is the target"),
        ({"extra_names": ["id", "x", "w", "g"]}, ValueError, "No column is left"),
        ({"positive_class": "Yes"}, sl.LabelError, 'Did you mean "yes"'),
        ({"positive_class": 1}, sl.LabelTypeError, "type int.*type str"),
        ({"weight_name": "g"}, sl.NonNumericColumnError, '"g" must be numbers'),
    ],
)
def test_roles_are_checked(options, error, message):
    with pytest.raises(error, match=message):
        TabularDataset(ROWS, **{"target_name": "y", **options})


@pytest.mark.parametrize("weights", [[1, -1], [1, None], [0, 0], [1, float("inf")]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(sl.SafeDsError, match=r'weight "w"|"w" has inf in row 1'):
        TabularDataset({"x": [1, 2], "y": [0, 1], "w": weights}, "y", weight_name="w")


@pytest.mark.parametrize("seed", range(5))
def test_split_keeps_the_share_of_a_rare_class(seed):
    dataset = TabularDataset({"x": range(200), "y": [1] * 8 + [0] * 192}, "y", positive_class=1 if seed else None)
    first, second = dataset.split_rows(0.75, random_seed=seed)
    assert (len(first), sum(first.target), sum(second.target)) == (150, 6, 2)
    assert sorted([*first.features["x"], *second.features["x"]]) == list(range(200))
    assert first.positive_class == dataset.positive_class
    assert first == dataset.split_rows(0.75, random_seed=seed)[0] != dataset.split_rows(0.75, random_seed=seed + 1)[0]


def test_split_takes_classes_of_one_row():
    first, second = TabularDataset({"x": range(4), "y": list("abcd")}, "y").split_rows(0.5)
    assert (len(first), len(second)) == (2, 2)


@pytest.mark.parametrize("seed", range(5))
def test_split_keeps_groups_whole_and_shares_out_the_rare_ones(seed):
    groups = np.random.default_rng(seed).integers(40, size=400)
    dataset = TabularDataset({"x": range(400), "g": groups, "y": groups < 4}, "y", group_name="g")
    first, second = dataset.split_rows(0.75, random_seed=seed)
    assert not set(first.extras["g"]) & set(second.extras["g"])
    assert abs(len(first) - 300) < 12
    assert any(first.target)
    assert any(second.target)


def test_ordered_split_and_later_splits_keep_the_order():
    first, second = TabularDataset({"x": range(8), "y": list("aaaabbab")}, "y").split_rows(0.75, ordered=True)
    assert second.features["x"].to_list() == [6, 7]
    assert first.split_rows(0.5)[0].features["x"].to_list() == [0, 1, 2]


def test_ordered_split_keeps_groups_whole_or_says_that_it_cannot():
    def split(groups):
        return TabularDataset({"x": range(6), "g": groups, "y": range(6)}, "y", group_name="g").split_rows(
            0.5, ordered=True
        )

    assert split([1, 1, 1, 1, 0, 0])[0].features["x"].to_list() == [0, 1, 2, 3]
    with pytest.raises(ValueError, match="group_name or ordered=True"):
        split([0, 1, 0, 1, 0, 1])


def test_arrays_go_in_and_out_as_copies():
    X, y = np.array([[1.0, 2], [3, 4]]), np.array([0, 1])
    dataset = TabularDataset.from_arrays(X, y)
    X[0, 0] = y[0] = 9
    dataset.to_arrays()[0][0, 0] = 9
    assert dataset.to_table().to_dict() == {"x0": [1, 3], "x1": [2, 4], "target": [0, 1]}


def test_frames_keep_their_names_and_must_be_aligned():
    frame = pd.DataFrame({"a": [1, 2], "y": [0, 1]}, index=[7, 3])
    assert TabularDataset.from_arrays(frame[["a"]], frame["y"]).to_table().to_dict() == {"a": [1, 2], "y": [0, 1]}
    with pytest.raises(ValueError, match="different indexes"):
        TabularDataset.from_arrays(frame[["a"]], frame["y"].sort_index())
