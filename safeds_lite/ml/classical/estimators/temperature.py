"""Probabilities for a classifier that has only scores."""

import numpy as np
from scipy.special import softmax
from sklearn.frozen import FrozenEstimator
from sklearn.utils.validation import check_is_fitted

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput, Native, parts_of
from safeds_lite._validation import warn
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Integers, Labels
from safeds_lite.data.labeled._splitting import split
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LearningError
from safeds_lite.ml._core._calibration import fit_temperature
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators._wrapper import Arrays, Wrapper, by_class

_MOST_CALIBRATION_ROWS = 2_000
_PAIRS = 'The estimator scores pairs of classes. Fit it again, with decision_function_shape="ovr".'


@documented(TEXTS)
class TemperatureClassifier(Wrapper):
    """Gives probabilities to an estimator that has only scores, such that the predicted class is the likeliest.

    `CalibratedClassifierCV` takes several full fits; its sigmoid undoes class weights, and its temperature crashes on
    labels other than 0, 1, ...

    Parameters
    ----------
    estimator
        A classifier that has `decision_function`. A support vector machine is set to score classes and not their
        pairs, and to settle a tied vote by those scores.
    temperature
        What the scores are divided by. By default it is fitted on held-out rows.

    Examples
    --------
    >>> from sklearn.svm import SVC
    >>> TemperatureClassifier(SVC(), temperature=1).fit([[0], [1]], ["a", "b"]).predict_proba([[1]]).round(2).tolist()
    [[0.27, 0.73]]
    """

    def __init__(self, estimator: Native, *, temperature: float | None = None) -> None:
        self.estimator = estimator
        self.temperature = temperature

    def decision_function(self, X: ArrayInput) -> Floats:
        """Give the estimator's scores.

        Parameters
        ----------
        X
            $X
        """
        check_is_fitted(self)
        return np.asarray(self.estimator_.decision_function(X))

    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give the probability of each class.

        Parameters
        ----------
        X
            $X
        """
        scores = by_class(self.decision_function(X))
        if self._scores_pairs():
            # Only one from a file of format 1 gets here, and that must answer as it did.
            warn(f"These probabilities are wrong. {_PAIRS}")
        return np.asarray(softmax(scores / self.temperature_, axis=1))

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give the estimator's predictions.

        Parameters
        ----------
        X
            $X
        """
        check_is_fitted(self)
        return np.asarray(self.estimator_.predict(X))

    def hold_out(self, fold: Fold) -> None:
        """Have the next `fit` find the temperature on this fold, for rows that cannot be divided at random.

        Parameters
        ----------
        fold
            The positions of the rows to learn from, and of those to score.
        """
        self._fold = fold

    def _new_estimator(self) -> Native:
        estimator = super()._new_estimator()
        for part in parts_of(estimator):
            if "decision_function_shape" in part.get_params(deep=False) and not hasattr(part, "classes_"):
                part.set_params(decision_function_shape="ovr", break_ties=True)
        return estimator

    def _learn(self, arrays: Arrays, labels: Labels) -> None:
        if self._scores_pairs():
            raise LearningError(_PAIRS)
        self.temperature_, fold = self.temperature or 1.0, self.__dict__.pop("_fold", None)
        if self.temperature:
            return
        rows = np.arange(len(labels)) if arrays.weights is None else np.flatnonzero(arrays.weights)
        if fold is None:
            seen, held_out = _halves(_sample(rows, labels, _MOST_CALIBRATION_ROWS), labels)
        else:
            seen, held_out = (_sample(np.intersect1d(rows, part), labels, _MOST_CALIBRATION_ROWS // 2) for part in fold)
        if not labels.take(seen).sizes().all() or np.count_nonzero(labels.take(held_out).sizes()) < 2:
            return
        scores = np.asarray(self._held_out(arrays, [Fold(seen, held_out)], "decision_function")[0].response)
        weights = None if arrays.weights is None else arrays.weights[held_out]
        self.temperature_ = fit_temperature(scores, labels.codes[held_out], weights)

    def _scores_pairs(self) -> bool:
        fitted = self.estimator_.estimator if isinstance(self.estimator_, FrozenEstimator) else self.estimator_
        shapes = [getattr(part, "decision_function_shape", None) for part in parts_of(fitted)]
        return len(self.classes_) > 2 and "ovo" in shapes


def _sample(rows: Integers, labels: Labels, size: int) -> Integers:
    return rows[split(len(rows), size / max(len(rows), size), labels.take(rows), None, 0)[0]]


def _halves(rows: Integers, labels: Labels) -> Fold:
    return Fold(*(rows[half] for half in split(len(rows), 0.5, labels.take(rows), None, 0)))
