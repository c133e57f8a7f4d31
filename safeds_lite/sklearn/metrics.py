"""scikit-learn's classification metrics, many times quicker on long input.

Change `from sklearn.metrics import ...` to `from safeds_lite.sklearn.metrics import ...`. Arguments, results, warnings
and errors stay scikit-learn's, so the true labels come first. A name that is not in `__all__`, such as `make_scorer`,
is scikit-learn's own.

>>> from safeds_lite.sklearn.metrics import fbeta_score
>>> round(fbeta_score([1, 1, 0, 0], [1, 0, 0, 0], beta=2), 3)
0.556
"""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import sklearn.metrics
from numpy.typing import NDArray

from safeds_lite.sklearn._counting import Options, score_pairs, score_ranking

__all__ = [
    "accuracy_score",
    "average_precision_score",
    "balanced_accuracy_score",
    "class_likelihood_ratios",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "hamming_loss",
    "jaccard_score",
    "matthews_corrcoef",
    "multilabel_confusion_matrix",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "zero_one_loss",
]

# With fewer rows, counting costs more than it saves.
_FEWEST_ROWS = 5_000

_PARAMETERS = {
    "y_true": "The true labels.",
    "y_pred": "The predicted labels.",
    "y_score": "A number for each row, which is higher where the positive class is likelier.",
    "y1": "One set of labels.",
    "y2": "Another, for the same rows.",
    "adjusted": "Whether to rescale the score so that guessing gives 0.",
    "average": 'How to make one number of those of the classes, such as "macro". None keeps them apart.',
    "beta": "How many times as much recall counts as precision.",
    "digits": "The number of decimals in the text.",
    "labels": "The classes to include, in their order.",
    "max_fpr": "The false positive rate at which the curve is cut off.",
    "multi_class": 'With more than two classes, "ovr" sets each against the rest, and "ovo" against each other one.',
    "normalize": "Whether to give shares and not counts.",
    "output_dict": "Whether to return a dictionary and not text.",
    "pos_label": "The positive class.",
    "replace_undefined_by": "The result where the score is undefined.",
    "sample_weight": "How much each row counts.",
    "samplewise": "For rows with several labels, whether to count by row and not by class.",
    "target_names": "What to call the classes.",
    "warn_for": "The scores that warn when they are undefined.",
    "weights": '"linear" or "quadratic" makes a disagreement count more the further the classes are apart.',
    "zero_division": 'The result where the score is undefined: 0, 1 or NaN. "warn" gives 0 and a warning.',
}


def _quicker(
    function: Callable[..., Any],
    summary: str,
    example: str,
    *,
    shortcut: Callable[[Callable[..., Any], object, object, Options], Any] = score_pairs,
    as_unweighted: Callable[[Any], Any] | None = None,
) -> Callable[..., Any]:
    """Make a function that tries a shortcut first. `as_unweighted` undoes what counts as weights do to its result."""
    signature = inspect.signature(function)

    def quicker(*arguments: Any, **keywords: Any) -> Any:
        if (call := _read_long_call(signature, arguments, keywords)) and (
            result := shortcut(function, *call)
        ) is not None:
            return as_unweighted(result) if as_unweighted and keywords.get("sample_weight") is None else result
        return function(*arguments, **keywords)

    quicker.__name__ = quicker.__qualname__ = function.__name__
    quicker.__doc__ = _describe(function.__name__, signature, summary, example)
    quicker.__signature__ = signature  # type: ignore[attr-defined]
    return quicker


def _read_long_call(
    signature: inspect.Signature, arguments: tuple[Any, ...], keywords: Options
) -> tuple[object, object, Options] | None:
    """Give the two columns and the options, if the call is well formed and has enough rows."""
    with suppress(TypeError):
        (_, first), (_, second), *options = signature.bind(*arguments, **keywords).arguments.items()
        if len(first) >= _FEWEST_ROWS:
            return first, second, dict(options)
    return None


def _describe(name: str, signature: inspect.Signature, summary: str, example: str) -> str:
    parameters = [f"{each}\n    {_PARAMETERS.get(each, 'As in scikit-learn.')}" for each in signature.parameters]
    origin = f"A quicker `sklearn.metrics.{name}`, whose documentation has the details."
    arguments, result = example.split(" -> ")
    sections = ["Parameters", "----------", *parameters, "", "Examples", "--------", f">>> {name}{arguments}", result]
    return "\n".join([summary, "", origin, "", *sections])


def _whole_supports(report: str | dict[str, Any]) -> str | dict[str, Any]:
    if not isinstance(report, str):
        return report
    return re.sub(r"(?m) +(\d+)\.0$", lambda support: f" {support[1]:>9}", report)


def _whole(counts: NDArray[np.float64] | None) -> NDArray[np.int64] | None:
    return None if counts is None else counts.astype(np.int64)


accuracy_score = _quicker(
    sklearn.metrics.accuracy_score,
    "The share of rows that are predicted right.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.75",
)
zero_one_loss = _quicker(
    sklearn.metrics.zero_one_loss,
    "The share of rows that are predicted wrong.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.25",
    as_unweighted=float,
)
hamming_loss = _quicker(
    sklearn.metrics.hamming_loss,
    "The share of labels that are predicted wrong.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.25",
)
balanced_accuracy_score = _quicker(
    sklearn.metrics.balanced_accuracy_score,
    "The mean recall of the classes.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.75",
)
precision_score = _quicker(
    sklearn.metrics.precision_score,
    "The share of the rows predicted as positive that are positive.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 1.0",
)
recall_score = _quicker(
    sklearn.metrics.recall_score,
    "The share of the positive rows that are found.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.5",
)
f1_score = _quicker(
    sklearn.metrics.f1_score,
    "The harmonic mean of precision and recall.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.666...",
)
fbeta_score = _quicker(
    sklearn.metrics.fbeta_score,
    "The F score in which recall counts `beta` times as much as precision.",
    "([1, 1, 0, 0], [1, 0, 0, 0], beta=2) -> 0.555...",
)
jaccard_score = _quicker(
    sklearn.metrics.jaccard_score,
    "The share of hits among the rows that are positive or predicted to be.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.5",
)
matthews_corrcoef = _quicker(
    sklearn.metrics.matthews_corrcoef,
    "The correlation of true and predicted classes, from -1 to 1.",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.577...",
)
cohen_kappa_score = _quicker(
    sklearn.metrics.cohen_kappa_score,
    "How far the agreement goes from chance (0) to perfect (1).",
    "([1, 1, 0, 0], [1, 0, 0, 0]) -> 0.5",
)
class_likelihood_ratios = _quicker(
    sklearn.metrics.class_likelihood_ratios,
    "By what factors a positive and a negative prediction change the odds of the positive class.",
    "([1, 1, 0, 0], [1, 0, 1, 0]) -> (1.0, 1.0)",
)
confusion_matrix = _quicker(
    sklearn.metrics.confusion_matrix,
    "The number of rows by true class (down) and predicted class (across).",
    "([1, 1, 0, 0], [1, 0, 0, 0]).tolist() -> [[2, 0], [1, 1]]",
)
multilabel_confusion_matrix = _quicker(
    sklearn.metrics.multilabel_confusion_matrix,
    "For each class against the rest, the counts `[[TN, FP], [FN, TP]]`.",
    "([1, 1, 0, 0], [1, 0, 0, 0])[1].tolist() -> [[2, 0], [1, 1]]",
    as_unweighted=_whole,
)
precision_recall_fscore_support = _quicker(
    sklearn.metrics.precision_recall_fscore_support,
    "Precision, recall, the F score and the number of true rows of each class.",
    "([1, 1, 0, 0], [1, 0, 0, 0])[3] -> array([2, 2])",
    as_unweighted=lambda scores: (*scores[:3], _whole(scores[3])),
)
classification_report = _quicker(
    sklearn.metrics.classification_report,
    "A table of precision, recall, F1 and the number of true rows of each class.",
    "([1, 1, 0, 0], [1, 0, 0, 0], output_dict=True)['1']['recall'] -> 0.5",
    as_unweighted=_whole_supports,
)
roc_auc_score = _quicker(
    sklearn.metrics.roc_auc_score,
    "The chance that a positive row scores higher than a negative one.",
    "([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]) -> 0.75",
    shortcut=score_ranking,
)
average_precision_score = _quicker(
    sklearn.metrics.average_precision_score,
    "The mean precision at the score of each positive row.",
    "([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]) -> 0.833...",
    shortcut=score_ranking,
)


def __getattr__(name: str) -> Any:
    if name not in sklearn.metrics.__all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(sklearn.metrics, name)
