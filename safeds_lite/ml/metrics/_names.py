"""Finds the definition that a metric's name stands for."""

import difflib
import json
import re
from functools import lru_cache
from typing import cast

from sklearn.metrics import get_scorer_names

from safeds_lite._validation import did_you_mean, quote, quote_all
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.metrics._costs import cost
from safeds_lite.ml.metrics._definition import Definition
from safeds_lite.ml.metrics._label_scores import LABEL_SCORES, PRECISION, RECALL, Average, fbeta
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome
from safeds_lite.ml.metrics._ranking_scores import RANKING_SCORES
from safeds_lite.ml.metrics._regression_scores import REGRESSION_SCORES

_SYNONYMS = {
    "accuracy": "acc",
    "precision": "ppv positive_predictive_value",
    "recall": "sensitivity tpr true_positive_rate hit_rate",
    "specificity": "tnr true_negative_rate selectivity",
    "negative_predictive_value": "npv",
    "informedness": "youden youden_j youdens_j youden_index",
    "matthews_correlation": "mcc matthews_corrcoef matthews_correlation_coefficient",
    "cohen_kappa": "kappa cohens_kappa",
    "f1": "f f_measure dice",
    "roc_auc": "auc auroc auc_roc",
    "average_precision": "ap pr_auc auc_pr auprc aucpr",
    "log_loss": "logloss cross_entropy",
    "brier_score": "brier brier_score_loss",
    "coefficient_of_determination": "r2 r_squared",
    "mean_absolute_error": "mae",
    "mean_squared_error": "mse",
    "root_mean_squared_error": "rmse",
    "median_absolute_deviation": "mad medae median_absolute_error",
    "mean_absolute_percentage_error": "mape",
    "mean_directional_accuracy": "mda",
}
_OWN_NAME = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in [name, *synonyms.split()]}
_CLASSIFIER_SCORES = {score.name: score for score in (*LABEL_SCORES, *RANKING_SCORES)}
_REGRESSOR_SCORES = {score.name: score for score in REGRESSION_SCORES}
_CLASSIFIER_NAMES = ["f1", "f2", "f1_macro", *_CLASSIFIER_SCORES]
_REGRESSOR_NAMES = ["r2", "mae", "mse", "rmse", "mape", *_REGRESSOR_SCORES]
_LOSSES = [name for name, score in (_CLASSIFIER_SCORES | _REGRESSOR_SCORES).items() if not score.greater_is_better]
_NUMBER = r"(\d+(?:\.\d+)?|inf)"
_PRICE = r'(\d+(?:\.\d+)?|"(?:[^"\\]|\\.)*")'


@lru_cache(maxsize=256)
def classifier_definition(name: str) -> Definition[ClassOutcome]:
    """Find a score for classifiers, or raise."""
    own_name = _own_name(name)
    if own_name in _CLASSIFIER_SCORES:
        return _CLASSIFIER_SCORES[own_name]
    if match := re.fullmatch(rf"(?:f{_NUMBER}|(precision|recall))(?:_(macro|micro|weighted))?", own_name):
        beta, plain_name, average = match.groups()
        score = fbeta(float(beta)) if beta else {"precision": PRECISION, "recall": RECALL}[plain_name]
        return score.averaged(cast("Average | None", average))
    if match := re.fullmatch(rf"(?i)\s*cost\(false_positive={_PRICE}, false_negative={_PRICE}\)\s*", name):
        return cost(*(json.loads(price) if price.startswith('"') else float(price) for price in match.groups()))
    raise _unknown_name(name, "Classifier", _CLASSIFIER_NAMES)


def regressor_definition(name: str) -> Definition[NumberOutcome]:
    """Find a score for regressors, or raise."""
    if (own_name := _own_name(name)) not in _REGRESSOR_SCORES:
        raise _unknown_name(name, "Regressor", _REGRESSOR_NAMES)
    return _REGRESSOR_SCORES[own_name]


def is_for_regressors(name: str) -> bool:
    """Tell whether a name, or a mistyped one, is nearest to that of a score for regressors."""
    nearest = difflib.get_close_matches(_own_name(name), [*_CLASSIFIER_NAMES, *_REGRESSOR_NAMES], n=1)
    return bool(nearest) and nearest[0] in _REGRESSOR_NAMES


def _own_name(name: str) -> str:
    """Translate a synonym, or the name of one of scikit-learn's functions or scorers."""
    spelled = re.sub(r"(?<=\w)[ -](?=[a-z])", "_", name.strip().lower())
    stem, ending = re.split(r"(_(?:macro|micro|weighted)$|$)", spelled, maxsplit=1)[:2]
    stem = _OWN_NAME.get(stem) or _OWN_NAME.get(stem.removesuffix("_score"), stem.removesuffix("_score"))
    # scikit-learn negates a loss so that greater is better. Here a metric knows its direction, and stays a loss.
    if stem.startswith("neg_") and (loss := _own_name(stem.removeprefix("neg_"))) in _LOSSES:
        return loss + ending
    return stem + ending


def _unknown_name(name: str, kind: str, names: list[str]) -> ArgumentValueError:
    own_name = _own_name(name)
    if own_name in (*_CLASSIFIER_NAMES, *_REGRESSOR_NAMES):
        hint = f" It is one for {'regressors' if own_name in _REGRESSOR_NAMES else 'classifiers'}."
    elif name in get_scorer_names():
        hint = f" To use scikit-learn's, pass its function from sklearn.metrics to {kind}Metric.from_function."
    else:
        synonyms = [synonym for synonym, own in _OWN_NAME.items() if own in names]
        hint = did_you_mean(name, [*names, *synonyms]) or f" There are {quote_all(names)}."
    return ArgumentValueError(f"There is no metric {quote(name)} for {kind.lower()}s.{hint}")
