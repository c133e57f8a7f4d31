import numpy as np
import pytest

from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.exceptions import (
    ArgumentValueError,
    ColumnNotFoundError,
    ColumnTypeError,
    DuplicateColumnError,
    LengthMismatchError,
    LimitExceededError,
)

LEFT = Table({"a": [1, 2, None], "b": [3, 4, 5]})
RIGHT = Table({"c": [1, 5, None], "b": [6, 7, 8]})
MODES = ["inner", "left", "right", "full"]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("inner", {"a": [1], "b": [3], "b_right": [6]}),
        ("left", {"a": [1, 2, None], "b": [3, 4, 5], "b_right": [6, None, None]}),
        ("right", {"b": [3, None, None], "c": [1, 5, None], "b_right": [6, 7, 8]}),
        ("full", {"a": [1, 2, None, 5, None], "b": [3, 4, 5, None, None], "b_right": [6, None, None, 7, 8]}),
    ],
)
def test_modes(mode, expected):
    assert LEFT.join(RIGHT, "a", "c", mode=mode) == Table(expected)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("names", [["x"], ["y"], ["z"], ["z", "x", "y"]])
@pytest.mark.parametrize("sizes", [(30, 40), (3, 2), (0, 5), (5, 0), (0, 0)])
def test_rows_are_those_of_two_nested_loops(mode, names, sizes):
    random = np.random.default_rng(0)
    left, right = (
        Table(
            {"x": random.choice([None, 0.0, -0.0, 1, size], size), "y": random.choice([None, "a", "b"], size)}
        ).add_columns(Column("z", random.integers(-1, 2, size) * size))
        for size in sizes
    )
    left_keys, right_keys = (list(zip(*table[names].to_dict().values(), strict=True)) for table in (left, right))
    pairs = []
    for row, key in enumerate(left_keys):
        matches = [(row, other) for other, other_key in enumerate(right_keys) if key == other_key and None not in key]
        pairs += matches or [(row, None)] * (mode in ("left", "full"))
    if mode in ("right", "full"):
        pairs += [(None, other) for other in range(len(right)) if other not in {other for _, other in pairs}]

    joined = left.add_index_column("left").join(right.add_index_column("right"), names, names, mode=mode)
    assert list(zip(joined["left"], joined["right"], strict=True)) == pairs
    keys = [right_keys[other] if row is None else left_keys[row] for row, other in pairs]
    assert list(zip(*joined[names].to_dict().values(), strict=True)) == keys


def test_integers_meet_floats_exactly():
    joined = Table({"a": [1, 2**53 + 1]}).join(Table({"a": [1.0, 2.0**53], "b": ["x", "y"]}), "a", "a", mode="left")
    assert joined.to_dict() == {"a": [1, 2**53 + 1], "b": ["x", None]}


def test_the_left_key_keeps_its_type():
    assert LEFT.join(Table({"a": [1.0]}), "a", "a").schema == LEFT.schema


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: LEFT.join(RIGHT, [], []), ArgumentValueError),
        (lambda: LEFT.join(RIGHT, "a", "c", mode="outer"), ArgumentValueError),
        (lambda: LEFT.join(RIGHT, ["a", "b"], "c"), LengthMismatchError),
        (lambda: LEFT.join(RIGHT, ["a", "a"], ["b", "c"]), DuplicateColumnError),
        (lambda: LEFT.join(RIGHT, "a", "a"), ColumnNotFoundError),
        (lambda: LEFT.join(Table({"a": ["1"]}), "a", "a"), ColumnTypeError),
        (lambda: LEFT.add_index_column("b_right").join(RIGHT, "a", "c"), DuplicateColumnError),
    ],
)
def test_wrong_joins_are_refused(call, error):
    with pytest.raises(error):
        call()


def test_the_limit_counts_bytes():
    floats = Table({"key": np.zeros(9000), **dict.fromkeys("abcde", np.ones(9000))})
    with pytest.raises(LimitExceededError, match=r"81,000,000 rows and take 9\.1 GB"):
        floats.join(floats, "key", "key")
    # Few rows, and no key that repeats on both sides, but one long text is copied for each.
    texts = Table({"key": range(1000), "text": ["x" * 10**6, *[""] * 999]})
    for left, right in [(floats, texts), (texts, floats)]:
        with pytest.raises(LimitExceededError, match=r"9,000 rows and take 9\.0 GB"):
            left.join(right, "key", "key")
    assert floats.transform_columns("key", lambda cell: cell + 1).join(texts, "key", "key").row_count == 9000


def test_a_join_that_would_exhaust_memory_is_refused():
    table = Table({"a": np.zeros(100_000)})
    with pytest.raises(LimitExceededError, match="10,000,000,000 rows"):
        table.join(table, "a", "a")
