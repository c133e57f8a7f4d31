"""Translates labels, column names and row weights for an estimator that cannot take them as they are."""

import re
from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput, Native, catboost_columns, library_of, parts_of, unfitted_copy
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._inputs import reads_raw_columns
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators._wrapper import AroundEstimator, Arrays

_REFUSED_IN_NAMES = {"lightgbm": re.compile(r'[,:\[\]{}"\t\r\n]'), "xgboost": re.compile(r"[\[\]<]")}
_UNSAFE_IN_NAMES = re.compile(r'[\s,:\[\]{}<"]')


def refuses_names(estimator: Native, names: list[str]) -> bool:
    """Tell whether a booster inside would refuse these column names."""
    libraries = {library_of(part) for part in parts_of(estimator)} if _is_picky(estimator) else set()
    # LightGBM turns a space into an underscore, which may repeat a name.
    if "lightgbm" in libraries and len({name.replace(" ", "_") for name in names}) < len(names):
        return True
    return any(any(map(_REFUSED_IN_NAMES[each].search, names)) for each in libraries & _REFUSED_IN_NAMES.keys())


def renaming_steps(estimator: Native) -> list[Native]:
    """Give the Pipeline step that a booster needs before it where the names are not known yet, if it needs one."""
    return [FunctionTransformer(_with_safe_names, feature_names_out=_safe_names)] if _is_picky(estimator) else []


def _is_picky(estimator: Native) -> bool:
    """A transformer inside may pick columns by their names, which then must stay."""
    has_booster = any(library_of(part) in _REFUSED_IN_NAMES for part in parts_of(estimator))
    return has_booster and not reads_raw_columns(estimator)


def _with_safe_names(X: ArrayInput) -> ArrayInput:
    return X.set_axis(_safe_names(None, X.columns), axis=1) if isinstance(X, pd.DataFrame) else X


def _safe_names(step: object, names: Iterable[str]) -> list[str]:
    return [
        f"{_UNSAFE_IN_NAMES.sub('_', name)}__at_{at}" if _UNSAFE_IN_NAMES.search(str(name)) else name
        for at, name in enumerate(names)
    ]


class _Adapter(AroundEstimator):
    def __sklearn_clone__(self) -> Self:
        return type(self)(**self.get_params(deep=False) | {"estimator": unfitted_copy(self.estimator)})

    def _fit(self, estimator: Native, X: ArrayInput, y: ArrayInput, weights: ArrayInput) -> Self:
        X = self._translate(X, is_training=True)
        if library_of(estimator) == "catboost" and isinstance(X, pd.DataFrame):
            named = catboost_columns(estimator, "cat_features", list(X.columns))
            estimator.set_params(cat_features=list(dict.fromkeys([*named, *X.select_dtypes("category")])))
        self.estimator_ = Arrays(X, y, weights).fit(estimator)
        return self

    def _translate(self, X: ArrayInput, *, is_training: bool = False) -> ArrayInput:
        if not is_training:
            check_is_fitted(self)
        validate_data(self, X, reset=is_training, skip_check_array=True)
        if library_of(self.estimator) == "catboost" and isinstance(X, pd.DataFrame):
            # It takes no missing text, and tells categories apart by their text.
            free = catboost_columns(self.estimator, "text_features", list(X.columns))
            texts = {str(name): X[name].astype("str").fillna("") for name in X.select_dtypes(["category", "str"])}
            return X.assign(**{name: each if name in free else each.astype("category") for name, each in texts.items()})
        return _with_safe_names(X) if _is_picky(self.estimator) else X


@documented(TEXTS)
class AdaptedRegressor(RegressorMixin, _Adapter):  # type: ignore[misc]
    """Hands a booster column names and categories that it accepts, and a Pipeline its row weights.

    Parameters
    ----------
    estimator
        Any regressor. Its fitted copy is `estimator_`.

    Examples
    --------
    >>> from sklearn.dummy import DummyRegressor
    >>> from sklearn.pipeline import make_pipeline
    >>> adapted = AdaptedRegressor(make_pipeline(DummyRegressor())).fit([[0], [0]], [0, 8], sample_weight=[3, 1])
    >>> adapted.predict([[0]]).tolist()
    [2.0]
    """

    def __init__(self, estimator: Native) -> None:
        self.estimator = estimator

    def fit(self, X: ArrayInput, y: ArrayInput, sample_weight: ArrayInput = None) -> Self:
        """Fit a copy of the estimator.

        Parameters
        ----------
        X
            $X
        y
            $y
        sample_weight
            $sample_weight
        """
        return self._fit(unfitted_copy(self.estimator), X, column_or_1d(y), sample_weight)

    def predict(self, X: ArrayInput) -> Floats:
        """Give the estimator's predictions.

        Parameters
        ----------
        X
            $X
        """
        X = self._translate(X)
        return np.asarray(self.estimator_.predict(X))


@documented(TEXTS)
class AdaptedClassifier(ClassifierMixin, _Adapter):  # type: ignore[misc]
    """Does what `AdaptedRegressor` does, and numbers the labels from 0, in the class weights too.

    Parameters
    ----------
    estimator
        Any classifier. Its fitted copy is `estimator_`.
    positive_class
        Of two classes, the one that gets the number 1, which is what `scale_pos_weight` is about.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> adapted = AdaptedClassifier(LogisticRegression(class_weight={"01": 9})).fit([[0]] * 3, ["01", "02", "02"])
    >>> adapted.predict([[0]]).tolist()
    ['01']
    """

    def __init__(self, estimator: Native, *, positive_class: Label = None) -> None:
        self.estimator = estimator
        self.positive_class = positive_class

    def fit(self, X: ArrayInput, y: ArrayInput, sample_weight: ArrayInput = None) -> Self:
        """Fit a copy of the estimator.

        Parameters
        ----------
        X
            $X
        y
            $y
        sample_weight
            $sample_weight
        """
        self.classes_, positions = np.unique(column_or_1d(y), return_inverse=True)
        labels = self.classes_.tolist()
        is_swapped = len(labels) == 2 and self.positive_class == labels[0]
        self.numbers_ = np.array([1, 0]) if is_swapped else np.arange(len(labels))
        number_of, estimator = dict(zip(labels, self.numbers_.tolist(), strict=True)), unfitted_copy(self.estimator)
        for part in parts_of(estimator):
            for name, value in part.get_params(deep=False).items():
                if name in ("class_weight", "class_weights") and isinstance(value, dict):
                    part.set_params(**{name: {number: value.get(label, 1) for label, number in number_of.items()}})
                elif name == "class_weights" and isinstance(value, list | tuple) and is_swapped:
                    part.set_params(class_weights=value[::-1])
                elif name in ("pos_label", "positive_class") and value in number_of:
                    part.set_params(**{name: number_of[value]})
        return self._fit(estimator, X, self.numbers_[positions], sample_weight)

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give the estimator's predictions as the labels of training.

        Parameters
        ----------
        X
            $X
        """
        X = self._translate(X)
        return self.classes_[self.numbers_[np.ravel(self.estimator_.predict(X)).astype(int)]]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give the probability of each class, in the order of `classes_`.

        Parameters
        ----------
        X
            $X
        """
        X = self._translate(X)
        return np.asarray(self.estimator_.predict_proba(X))[:, self.numbers_]

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, X: ArrayInput) -> Floats:
        """Give the estimator's scores. Of two classes, they speak for the second.

        Parameters
        ----------
        X
            $X
        """
        X = self._translate(X)
        scores = np.asarray(self.estimator_.decision_function(X))
        return -scores if self.numbers_[0] else scores
