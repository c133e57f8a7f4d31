"""Our drop-in metrics against scikit-learn's: by its own tests, and on long input of every kind."""

import importlib
import inspect
import pickle
import subprocess
import sys
import warnings
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from safeds_lite.sklearn import _counting, metrics

SIZE = 6_000
RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.choice(3, SIZE, p=[0.7, 0.2, 0.1])
ANSWERS = np.where(RANDOM.random(SIZE) < 0.7, TRUTH, RANDOM.choice(3, SIZE))
SCORES = (TRUTH % 2 + RANDOM.normal(size=SIZE)).round(1)
WEIGHTS = RANDOM.integers(0, 4, SIZE)
WORDS = np.array(["ok", "bad", "OK "])
RANKING = ["average_precision_score", "roc_auc_score"]
OF_LABELS = [name for name in metrics.__all__ if name not in RANKING]

USUAL = {
    "integers": lambda codes: codes,
    "signs": lambda codes: (2 * codes - 1).astype(np.int8),
    "from one": lambda codes: (codes + 1).tolist(),
    "booleans": lambda codes: codes == 1,
    "floats": lambda codes: codes.astype(np.float32),
    "short floats": lambda codes: codes.astype(np.float16),
    "numpy text": WORDS.__getitem__,
    "shared objects": WORDS.astype(object).__getitem__,
    "separate objects": lambda codes: WORDS[codes].astype(object),
    "two objects a label": lambda codes: np.tile(WORDS, 2).astype(object)[codes + 3 * (np.arange(SIZE) % 2)],
    "pandas text": lambda codes: pd.Series(WORDS[codes], index=np.arange(SIZE)[::-1]),
    "categories": lambda codes: pd.Series(pd.Categorical(WORDS[codes], categories=[*WORDS, "unused"])),
    "nullable": lambda codes: pd.Series(codes, dtype="Int64"),
}
UNUSUAL = {
    "fractions": lambda codes: codes / 2,
    "NaN": lambda codes: np.append(codes[1:], np.nan),
    "infinity": lambda codes: np.append(codes[1:], np.inf),
    "None": lambda codes: [*WORDS[codes[1:]].tolist(), None],
    "missing text": lambda codes: pd.Series([*WORDS[codes[1:]], None]),
    "missing number": lambda codes: pd.Series([*codes[1:], None], dtype="Int64"),
    "mixed objects": lambda codes: np.array(["a", 1, True], dtype=object)[codes],
    "numbers as objects": lambda codes: codes.astype(object),
    "long floats": lambda codes: codes.astype(np.longdouble),
    "bytes": lambda codes: WORDS[codes].astype(bytes),
    "dates": lambda codes: codes.astype("datetime64[D]"),
    "a column": lambda codes: codes[:, np.newaxis],
    "masked": lambda codes: np.ma.masked_equal(codes, 1),
    "several labels": lambda codes: np.eye(3, dtype=int)[codes],
    "ragged": lambda codes: [*codes[1:], [1, 2]],
    "one class": lambda codes: 0 * codes,
    "many classes": lambda codes: codes + np.arange(SIZE) % 40,
    "many texts": lambda codes: (codes + np.arange(SIZE) // 200).astype(str),
    "surrogates": lambda codes: np.array(["\ud800", "a\0b", "a\0c"])[codes].astype(object),
}


def observe(function, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*arguments, **options)
        except Exception as error:
            result = type(error), str(error)
    return result, {(each.category, str(each.message)) for each in caught}


def assert_same(ours, theirs):
    assert (type(ours), getattr(ours, "dtype", None)) == (type(theirs), getattr(theirs, "dtype", None))
    if isinstance(ours, dict):
        assert_same(tuple(ours.items()), tuple(theirs.items()))
    elif isinstance(ours, tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(ours, float | np.ndarray):
        np.testing.assert_allclose(ours, theirs, rtol=1e-12)
    else:
        assert ours == theirs


def compare(name, *arguments, **options):
    """Pass each function those of the options that it has."""
    parameters = inspect.signature(getattr(metrics, name)).parameters
    options = {key: value for key, value in ({"beta": 2} | options).items() if key in parameters}
    assert_same(*(observe(getattr(module, name), *arguments, **options) for module in (metrics, sklearn.metrics)))


@pytest.mark.parametrize("kind", USUAL | UNUSUAL)
def test_each_kind_of_label_gives_the_same_results_warnings_and_errors(kind):
    make = (USUAL | UNUSUAL)[kind]
    two_classes, positive = make(TRUTH % 2), np.array(make(0 * TRUTH + 1), dtype=object).flat[0]
    compare("classification_report", make(TRUTH), make(ANSWERS), output_dict=kind in UNUSUAL)
    compare("confusion_matrix", make(TRUTH), ANSWERS)
    for options in ({}, {"pos_label": positive}):
        compare("fbeta_score", two_classes, make(ANSWERS % 2), **options)
        compare("average_precision_score", two_classes, SCORES, **options)
    compare("roc_auc_score", two_classes, SCORES)


@pytest.mark.parametrize("kind", USUAL)
def test_usual_labels_reach_scikit_learn_as_a_few_rows(kind):
    assert _counting.score_pairs(lambda first, *_, **__: len(first), *map(USUAL[kind], (TRUTH, ANSWERS)), {}) <= 36


def test_a_label_that_first_occurs_far_down_a_long_column_is_counted():
    truth, answers = np.sort(TRUTH).repeat(60), ANSWERS.repeat(60)
    expected = np.bincount(3 * truth + answers).reshape(3, 3)
    for classes in (np.arange(3), WORDS, WORDS.astype(object)):
        backwards = classes[answers[::-1]][::-1]
        assert metrics.confusion_matrix(classes[truth], backwards, labels=classes).tolist() == expected.tolist()


@pytest.mark.parametrize("name", OF_LABELS)
def test_each_score_of_labels_takes_each_option(name):
    for options in (
        {"average": None, "normalize": False},
        {"average": "weighted", "sample_weight": WEIGHTS, "normalize": False},
        {"average": "macro", "sample_weight": WEIGHTS / 8, "labels": [2, 5, 0], "weights": "linear"},
        {"average": "samples", "samplewise": True, "normalize": "true", "digits": 9, "target_names": ["a", "1.0", "c"]},
    ):
        compare(name, TRUTH, ANSWERS, **options)
    compare(name, TRUTH % 2, ANSWERS % 2)
    compare(name, TRUTH % 2, 1 - TRUTH % 2)
    compare(name, TRUTH % 2, 0 * TRUTH)
    compare(name, TRUTH, ANSWERS[1:])


@pytest.mark.parametrize(
    "weights", [0 * WEIGHTS, WEIGHTS - 1, WEIGHTS[1:], WEIGHTS * np.nan, WEIGHTS > 0, TRUTH % 2, list(WEIGHTS / 3), 2]
)
def test_any_weights_are_treated_the_same(weights):
    compare("confusion_matrix", TRUTH, ANSWERS, sample_weight=weights)
    for name in RANKING:
        compare(name, TRUTH % 2, SCORES, sample_weight=weights)


@pytest.mark.parametrize("name", RANKING)
def test_any_scores_are_treated_the_same(name):
    for scores in (SCORES.astype(np.float32), pd.Series(SCORES), ANSWERS, SCORES + np.nan, SCORES + np.inf, 0 * SCORES):
        compare(name, TRUTH % 2, scores)
    for options in ({"max_fpr": 0.2}, {"average": "wrong"}, {"pos_label": 0}, {"pos_label": 7}, {"average": None}):
        compare(name, TRUTH % 2, SCORES, **options)
    compare(name, TRUTH, np.eye(3)[ANSWERS], multi_class="ovr")


def test_they_are_called_and_made_into_scorers_like_the_originals():
    X, y = SCORES[:, np.newaxis], WORDS[TRUTH % 2]
    for name in metrics.__all__:
        function = getattr(metrics, name)
        assert str(inspect.signature(function)) == str(inspect.signature(getattr(sklearn.metrics, name)))
        assert pickle.loads(pickle.dumps(function)) is function
    assert metrics.recall_score(y_pred=ANSWERS == 1, y_true=TRUTH == 1) == (ANSWERS[TRUTH == 1] == 1).mean()
    compare("f1_score", TRUTH, ANSWERS, None)
    for name, options in [
        ("fbeta_score", {"beta": 2}),
        ("average_precision_score", {"response_method": "predict_proba"}),
    ]:
        ours, theirs = (
            cross_val_score(
                LogisticRegression(),
                X,
                y,
                cv=[(np.arange(SIZE),) * 2],
                scoring=module.make_scorer(getattr(module, name), pos_label="bad", **options),
            )
            for module in (metrics, sklearn.metrics)
        )
        assert_same(ours, theirs)


def test_the_tests_of_scikit_learn_pass_with_ours_swapped_in(tmp_path):
    run = subprocess.run([sys.executable, __file__], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-5000:] + run.stderr[-5000:]


def run_the_tests_of_scikit_learn():
    """Their input is short, so the shortcuts are opened to any length. Each function must then have taken its own."""
    shortened = Counter()

    def counting(shortcut):
        def call(function, *arguments):
            result = shortcut(function, *arguments)
            shortened[function.__name__] += result is not None
            return result

        return call

    _counting.score_pairs, _counting.score_ranking = map(counting, (_counting.score_pairs, _counting.score_ranking))
    importlib.reload(metrics)._FEWEST_ROWS = 1
    for name in metrics.__all__:
        setattr(sklearn.metrics, name, getattr(metrics, name))
    modules = [f"sklearn.metrics.tests.test_{name}" for name in ("classification", "ranking")]
    status = pytest.main(
        [
            "-q",
            "--disable-warnings",
            "--tb=short",
            "-p",
            "no:cacheprovider",
            "--assert=plain",
            "--import-mode=importlib",
            "--pyargs",
            *modules,
        ]
    )
    print(shortened)
    assert status == 0
    # They call this one only on rows with several labels.
    assert set(+shortened) >= set(metrics.__all__) - {"zero_one_loss"}


if __name__ == "__main__":
    run_the_tests_of_scikit_learn()
