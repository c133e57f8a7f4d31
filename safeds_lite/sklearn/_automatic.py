"""`compare_models` as scikit-learn estimators."""

import copy
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from numbers import Integral
from typing import Self

import joblib
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils import Tags, check_array, check_consistent_length, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, column_or_1d

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput
from safeds_lite._validation import warn
from safeds_lite.data.labeled._contents import Roles
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.labeled.containers import TabularDataset
from safeds_lite.data.labeled.containers._tabular_dataset import assign_roles, dataset_of
from safeds_lite.data.tabular import transformation
from safeds_lite.data.tabular.containers import Column
from safeds_lite.data.tabular.transformation._kinds._recognizing import Kind
from safeds_lite.data.tabular.transformation._sklearn_input import read_features
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._tuning import FOLD_COUNT
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import fit_of
from safeds_lite.ml.classical.classification import Classifier, RandomForestClassifier
from safeds_lite.ml.classical.regression import Regressor
from safeds_lite.ml.metrics import ClassifierMetric, RegressorMetric
from safeds_lite.ml.metrics._metric import as_metric, definition_of
from safeds_lite.ml.selection import Leaderboard, compare_models

_SHARED = {
    "models": "The `safeds_lite` models to choose from. By default, a set that suits the data, and a blend of them.",
    "column_kinds": 'The kind of some columns, where it should not be guessed, as in `{"zip": "category"}`.',
    "time_name": "The column that says when each row happened. Models are then tried on later rows only.",
    "time_limit": "The seconds that `fit` may take. Without a limit, the same data and seed give the same model.",
    "fold_count": "The number of folds. By default five, or fewer where the rows, or those of a class, are too few.",
    "n_jobs": "The number of worker processes. By default all cores are used where that pays.",
    "random_state": "The seed of the folds and of the default models.",
    "attributes": """
        model_
            The fitted `safeds_lite` model, for reports, explanations and saving.
        leaderboard_
            What `compare_models` gave: each model's cross-validated score.
        n_features_in_, feature_names_in_
            The number of training columns, and their names if they had any.
        """,
}


class _Automatic(BaseEstimator):  # type: ignore[misc]
    model_: SupervisedModel
    leaderboard_: Leaderboard[SupervisedModel] | None

    def fit(self, X: ArrayInput, y: ArrayInput, sample_weight: ArrayInput = None, groups: ArrayInput = None) -> Self:
        """Compare models by cross-validation, and fit the best on all rows.

        Parameters
        ----------
        X
            A DataFrame, which may have text, dates and gaps; or an array, a list of rows or a sparse matrix.
        y
            The target of each row.
        sample_weight
            As how many rows each row counts.
        groups
            A value for each row, such as its customer. The rows of one group stay in one fold.

        Examples
        --------
        >>> AutoRegressor().fit([[x] for x in range(20)], range(20)).model_.get_feature_names()
        ['x0']
        """
        dataset = self._read(X, y, sample_weight, groups)
        seed = self.random_state
        seed = int(seed) if isinstance(seed, Integral) else check_random_state(seed).randint(2**31)
        with nullcontext() if self.n_jobs is None else joblib.parallel_config(n_jobs=self.n_jobs):
            self._choose(dataset, seed)
        return self

    def __sklearn_clone__(self) -> Self:
        # Cloning would turn our models, which never change anyway, into scikit-learn's.
        cloned: Self = BaseEstimator.__sklearn_clone__(copy.copy(self).set_params(models=None))
        cloned.set_params(models=copy.copy(self.models))
        return cloned

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = replace(tags.input_tags, allow_nan=True, sparse=True, string=True, categorical=True)
        return tags

    def _read(self, X: ArrayInput, y: ArrayInput, weights: ArrayInput, groups: ArrayInput) -> TabularDataset:
        features, own_name = read_features(self, X, reset=True), getattr(y, "name", None)
        target = check_array(
            column_or_1d(y, warn=True), dtype=None, ensure_2d=False, ensure_min_samples=2, input_name="y"
        )
        check_consistent_length(range(features.row_count), target, groups)
        weights = None if weights is None else _check_sample_weight(weights, target)
        target = self._read_target(target, weights)
        given = {
            "target_name": (own_name if isinstance(own_name, str) and own_name else "target", target),
            "weight_name": ("sample_weight", weights),
            "group_name": ("groups", None if groups is None else column_or_1d(groups)),
        }
        table, names = features.table, {}
        for role, (name, values) in given.items():
            if values is not None:
                while name in table or name in features.sparse_names:
                    name += "_"
                table, names[role] = table.add_columns(Column(name, values)), name
        contents = assign_roles(replace(features, table=table), Roles(**names, time_name=self.time_name), [])
        return dataset_of(contents.about(getattr(self, "positive_class", None)))

    def _choose(self, dataset: TabularDataset, seed: int) -> None:
        most = self._most_folds(dataset)
        self.leaderboard_ = compare_models(
            dataset,
            self.models,
            metric=as_metric(self.metric, ClassifierMetric if is_classifier(self) else RegressorMetric),
            column_kinds=self.column_kinds,
            time_limit=self.time_limit,
            fold_count=max(most, 2) if self.fold_count is None and most < FOLD_COUNT else self.fold_count,
            random_seed=seed,
        )
        self.model_ = self.leaderboard_.best

    def _answer(self, X: ArrayInput, *, with_scores: bool) -> Answer:
        check_is_fitted(self, "model_")
        return fit_of(self.model_).predictor.answer(read_features(self, X, reset=False), with_scores=with_scores)


@documented(_SHARED)
class AutoClassifier(ClassifierMixin, _Automatic):  # type: ignore[misc]
    """A classifier that takes a raw DataFrame, tries several models, and keeps the best or a blend of them.

    Parameters
    ----------
    metric
        What to make best. By default that is the probabilities, and the likeliest class is predicted. With a metric of
        labels, such as "f2", the decision is tuned too.
    positive_class
        The class that such a metric is about. Not needed for 0/1 or boolean labels.
    models
        $models
    column_kinds
        $column_kinds
    time_name
        $time_name
    time_limit
        $time_limit
    fold_count
        $fold_count
    n_jobs
        $n_jobs
    random_state
        $random_state

    Attributes
    ----------
    classes_
        The labels, in the order of the columns of `predict_proba`.
    $attributes

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"amount": [f"${x * 50:,}" for x in range(60)], "shop": ["web", "phone", None] * 20})
    >>> y = ["fraud" if x > 45 or x % 14 == 13 else "fine" for x in range(60)]
    >>> model = AutoClassifier(metric="f2", positive_class="fraud").fit(X, y)
    >>> model.predict(pd.DataFrame({"amount": ["$80", "$2,900"], "shop": ["web", "web"]})).tolist()
    ['fine', 'fraud']
    """

    def __init__(
        self,
        metric: ClassifierMetric | str = "log_loss",
        positive_class: Label = None,
        *,
        models: Mapping[str, Classifier] | Iterable[Classifier] | None = None,
        column_kinds: dict[str, Kind] | None = None,
        time_name: str | None = None,
        time_limit: float | None = None,
        fold_count: int | None = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.metric = metric
        self.positive_class = positive_class
        self.models = models
        self.column_kinds = column_kinds
        self.time_name = time_name
        self.time_limit = time_limit
        self.fold_count = fold_count
        self.n_jobs = n_jobs
        self.random_state = random_state

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give each row's class.

        Parameters
        ----------
        X
            Rows like those of `fit`. The columns of a DataFrame are matched by name.

        Examples
        --------
        >>> AutoClassifier().fit([[x] for x in range(20)], [0] * 10 + [1] * 10).predict([[2], [18]])
        array([0, 1])
        """
        codes = self._answer(X, with_scores=False).codes
        return self.classes_.take(np.asarray(codes))

    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give each row's probability of each class.

        Parameters
        ----------
        X
            Rows like those of `fit`. The columns of a DataFrame are matched by name.

        Examples
        --------
        >>> AutoClassifier().fit([[x] for x in range(20)], [0] * 10 + [1] * 10).predict_proba([[18]]).round()
        array([[0., 1.]])
        """
        return np.asarray(self._answer(X, with_scores=True).response)

    def _read_target(self, y: ArrayInput, weights: Floats | None) -> ArrayInput:
        check_classification_targets(y)
        if len(np.unique(y if weights is None else y[weights > 0])) < 2:
            raise LabelError("y has only one class among the rows that have a weight. Add rows of another class.")
        self.classes_ = np.unique(y)
        return y

    def _most_folds(self, dataset: TabularDataset) -> int:
        return int(dataset.target.to_pandas().value_counts().min())

    def _choose(self, dataset: TabularDataset, seed: int) -> None:
        tunes = not definition_of(as_metric(self.metric, ClassifierMetric)).reads_scores
        if self._most_folds(dataset) > 1 or tunes or self.models is not None:
            super()._choose(dataset, seed)
            return
        # A forest takes such labels, so its stand-in must.
        preprocessor = transformation.AutoPreprocessor(column_kinds=self.column_kinds)
        self.model_ = RandomForestClassifier(random_seed=seed).with_preprocessing(preprocessor).fit(dataset)
        self.leaderboard_ = None
        warn("A class has only one row, so no models could be compared, and a forest was fitted. Merge rare classes.")


@documented(_SHARED)
class AutoRegressor(RegressorMixin, _Automatic):  # type: ignore[misc]
    """A regressor that takes a raw DataFrame, tries several models, and keeps the best or a blend of them.

    Parameters
    ----------
    metric
        What to make best, such as "rmse" or "mae".
    models
        $models
    column_kinds
        $column_kinds
    time_name
        $time_name
    time_limit
        $time_limit
    fold_count
        $fold_count
    n_jobs
        $n_jobs
    random_state
        $random_state

    Attributes
    ----------
    $attributes

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"size": [f"{x} m" for x in range(60)], "city": ["Oslo", "Rome"] * 30})
    >>> model = AutoRegressor().fit(X, [2 * x for x in range(60)])
    >>> model.predict(pd.DataFrame({"size": ["30 m"], "city": ["Oslo"]})).round(-1)
    array([60.])
    """

    def __init__(
        self,
        metric: RegressorMetric | str = "rmse",
        *,
        models: Mapping[str, Regressor] | Iterable[Regressor] | None = None,
        column_kinds: dict[str, Kind] | None = None,
        time_name: str | None = None,
        time_limit: float | None = None,
        fold_count: int | None = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.metric = metric
        self.models = models
        self.column_kinds = column_kinds
        self.time_name = time_name
        self.time_limit = time_limit
        self.fold_count = fold_count
        self.n_jobs = n_jobs
        self.random_state = random_state

    def predict(self, X: ArrayInput) -> Floats:
        """Give each row's number.

        Parameters
        ----------
        X
            Rows like those of `fit`. The columns of a DataFrame are matched by name.

        Examples
        --------
        >>> AutoRegressor().fit([[x] for x in range(20)], range(20)).predict([[10]]).round(-1)
        array([10.])
        """
        return np.asarray(self._answer(X, with_scores=False).response)

    def _read_target(self, y: ArrayInput, weights: Floats | None) -> ArrayInput:
        return y

    def _most_folds(self, dataset: TabularDataset) -> int:
        return dataset.row_count // 2
