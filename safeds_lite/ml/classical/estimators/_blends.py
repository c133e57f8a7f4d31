"""A blend as a scikit-learn estimator."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, RegressorMixin, is_classifier
from sklearn.utils import indexable
from sklearn.utils.validation import check_is_fitted, column_or_1d

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput, Native, unfitted_copy
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._blend import stacked
from safeds_lite.ml._core._stages import respond
from safeds_lite.ml._core._tuning import OutOfFold, Tuning
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators._wrapper import Arrays, held_out_responses


@documented(TEXTS)
class _Blend(MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    def __init__(self, estimators: list[Native], *, random_state: int = 0) -> None:
        self.estimators = estimators
        self.random_state = random_state

    def fit(self, X: ArrayInput, y: ArrayInput, sample_weight: ArrayInput = None) -> Self:
        """Fit a copy of each estimator, and their weights on out-of-fold responses.

        Parameters
        ----------
        X
            $X
        y
            $y
        sample_weight
            $sample_weight
        """
        y, weights = column_or_1d(y), None if sample_weight is None else np.asarray(sample_weight, dtype=float)
        arrays, classes, truth = Arrays(indexable(X)[0], y, weights), None, y
        if is_classifier(self):
            classes, codes = np.unique(y, return_inverse=True)
            self.classes_, truth = classes, Labels(codes, classes.tolist())
        rows, tuning = arrays.for_tuning(truth), Tuning(is_blend=True)
        folds, method = tuning.folds(rows, self.random_state), "predict" if classes is None else "predict_proba"
        by_member = [held_out_responses(each, method, classes, arrays, folds) for each in self.estimators]
        held_out = OutOfFold(rows, folds, [stacked(answers) for answers in zip(*by_member, strict=True)])
        self.pooling_ = tuning.settle(held_out).pooling
        self.estimators_ = [arrays.fit(unfitted_copy(each)) for each in self.estimators]
        return self

    def _respond(self, X: ArrayInput) -> Floats:
        check_is_fitted(self)
        assert self.pooling_ is not None
        return self.pooling_.apply(np.stack([respond(each, X) for each in self.estimators_], axis=1))


@documented(TEXTS)
class BlendClassifier(ClassifierMixin, _Blend):  # type: ignore[misc]
    """What a `BlendingClassifier` is exported as. Its fitted members are `estimators_`.

    Parameters
    ----------
    estimators
        Classifiers that have `predict_proba`.
    random_state
        The seed of the folds.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> BlendClassifier([GaussianNB()]).fit([[x] for x in range(20)], ["a"] * 10 + ["b"] * 10).predict([[18]]).tolist()
    ['b']
    """

    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give the probability of each class.

        Parameters
        ----------
        X
            $X
        """
        return self._respond(X)

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give the likeliest class.

        Parameters
        ----------
        X
            $X
        """
        positions = self._respond(X).argmax(axis=1)
        return self.classes_[positions]


@documented(TEXTS)
class BlendRegressor(RegressorMixin, _Blend):  # type: ignore[misc]
    """What a `BlendingRegressor` is exported as. Its fitted members are `estimators_`.

    Parameters
    ----------
    estimators
        Any regressors.
    random_state
        The seed of the folds.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> BlendRegressor([LinearRegression()]).fit([[x] for x in range(20)], range(20)).predict([[30]]).round().tolist()
    [30.0]
    """

    def predict(self, X: ArrayInput) -> Floats:
        """Give the weighted mean of the members' predictions.

        Parameters
        ----------
        X
            $X
        """
        return self._respond(X)
