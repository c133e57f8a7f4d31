from __future__ import annotations

import html
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
import pandas as pd
from sklearn.utils import get_tags

from safeds_lite._validation import no_attribute, quote, quote_all
from safeds_lite.data.labeled.containers import Prediction, TabularDataset
from safeds_lite.data.labeled.resampling import Resampler
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._table import as_table
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import (
    ArgumentTypeError,
    ArgumentValueError,
    FittingWithChoiceError,
    NotFittedError,
    PlainTableError,
)
from safeds_lite.ml._folds._search import list_candidates, search
from safeds_lite.ml.classical._export import export
from safeds_lite.ml.classical._learner import Learner
from safeds_lite.ml.classical._preparation import (
    Step,
    check_has_rows,
)
from safeds_lite.ml.evaluation._importance import FeatureImportance, permutation_importance
from safeds_lite.ml.hyperparameters._grid import open_parts
from safeds_lite.ml.metrics._metric import Metric
from safeds_lite.ml.metrics._undefined import ZeroDivision

Rows = Table | TabularDataset | pd.DataFrame


class SupervisedModel(Learner):
    """A model: its hyperparameters, its preprocessing steps and, once fitted, what it learned.

    A model never changes. `fit` and the `with_...` methods return new ones, so one can be shared between threads.
    """

    @property
    def is_fitted(self) -> bool:
        """Whether the model has been fitted."""
        return self._fit is not None

    @property
    def steps(self) -> list[Step]:
        """The transformers and resamplers, fitted if the model is."""
        return list(self._steps if self._fit is None else self._fit.preparation.steps)

    @property
    def search_results(self) -> Table:
        """The combinations that `fit_by_exhaustive_search` tried, best first, with their cross-validated scores."""
        if self._fit is None or self._fit.search_results is None:
            raise NotFittedError("Only the model that fit_by_exhaustive_search returns has search results.")
        return self._fit.search_results

    def with_hyperparameters(self, **changes: Any) -> Self:
        """Get an unfitted model with some hyperparameters changed, and the same steps and threshold."""
        if private := [name for name in changes if name.startswith("_")]:
            raise ArgumentTypeError(f"{type(self).__name__} has no hyperparameter {quote(private[0])}.")
        return self._with(**changes, _fit=None)

    def with_preprocessing(self, *steps: Step) -> Self:
        """Get an unfitted model that has these transformers and resamplers after any that it has already.

        They are fitted with the model, and again in every fold. Resamplers only ever touch the rows being fitted on.
        """
        for step in steps:
            if not isinstance(step, Step):
                raise ArgumentTypeError(
                    f"A step must be a transformer or a resampler, such as AutoPreprocessor(), but is {step!r}. Wrap "
                    "one of another library in SklearnTransformer(...) or ImblearnResampler(...)."
                )
        unfitted = [step if isinstance(step, Resampler) else step._with(_learned=type(step)._learned) for step in steps]
        return self._with(_steps=(*self._steps, *unfitted), _fit=None)

    def fit(self, training_set: TabularDataset, *unexpected: object, **unexpected_keywords: object) -> Self:
        """Get a new model that is fitted on a dataset. The same data and `random_seed` give the same model."""
        if unexpected or unexpected_keywords:
            raise _sklearn_style("fit(X, y)", "fit")
        self._check_can_fit(training_set)
        return self._fit_all(training_set)

    def predict(self, dataset: Rows) -> Prediction:
        """Get all columns of the rows, plus the predicted target. Features are matched by name."""
        preparation, table = self._fitted.preparation, table_of(dataset)
        predicted = self._as_column(self._decide(preparation.apply(table)), preparation.target_type)
        return Prediction._of(
            table, preparation.target_name, predicted, list(preparation.schema), preparation.positive_class
        )

    def score(self, dataset: Rows, *unexpected: object, **unexpected_keywords: object) -> float:
        """Score the model as scikit-learn does by default: a classifier by accuracy, a regressor by R²."""
        if unexpected or unexpected_keywords:
            raise _sklearn_style("score(X, y)", "score")
        return self._score("accuracy" if self._is_classifier else "r2", dataset)

    def feature_importance(
        self, test_set: Rows, *, metric: Metric | str | None = None, repeat_count: int = 5, random_seed: int = 0
    ) -> FeatureImportance:
        """Measure how much worse the score gets when one original column is shuffled. `.plot()` draws the result.

        Columns that carry the same information cover for each other, and so each seem to matter less.
        """
        chosen = self._default_metric() if metric is None else self._metric_type._of(metric)
        dataset = self._as_test_set(test_set)
        return permutation_importance(self, dataset.features, self._truth(dataset), chosen, repeat_count, random_seed)

    def get_feature_names(self) -> list[str]:
        """Get the names of the feature columns that the model was fitted on."""
        return self.get_features_schema().column_names

    def get_features_schema(self) -> Schema:
        """Get the names and types of the feature columns that the model was fitted on."""
        return self._fitted.preparation.schema

    def get_target_name(self) -> str:
        """Get the name of the target column."""
        return self._fitted.preparation.target_name

    def get_target_type(self) -> ColumnType:
        """Get the type of the target column that the model was fitted on."""
        return self._fitted.preparation.target_type

    def save(self, path: str | Path) -> None:
        """Write the model to one file, for `load_model`. A failed write leaves the old file."""
        from safeds_lite.ml.persistence import save

        save(self, path)

    def to_sklearn(self, *, positive_class: Any = None) -> Any:
        """Get the model as an independent scikit-learn estimator, fitted if the model is.

        An unfitted model with a threshold needs `positive_class`, unless the labels will be 0/1 or booleans.
        """
        self._check_is_settled()
        return export(self, positive_class)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get the parameters of `to_sklearn()`, which are the names for scikit-learn's searches to use."""
        parameters: dict[str, Any] = self.__sklearn_clone__().get_params(deep)
        return parameters

    def set_params(self, **parameters: object) -> Self:
        """Raise, because a model cannot be changed."""
        raise ArgumentTypeError("A model cannot be changed. Use with_hyperparameters(...), or to_sklearn().set_params.")

    if not TYPE_CHECKING:  # A type checker would take any attribute to exist.

        def __getattr__(self, name: str) -> NoReturn:
            raise no_attribute(self, name, {name: f"to_sklearn().{name}"} if name[0] != "_" and name[-1] == "_" else {})

    def __sklearn_clone__(self) -> Any:
        return self._with(_fit=None).to_sklearn(positive_class=self._fit and self._fit.preparation.positive_class)

    def __sklearn_tags__(self) -> Any:
        return get_tags(self.__sklearn_clone__())

    def __sklearn_is_fitted__(self) -> bool:
        return self.is_fitted

    def __repr__(self) -> str:
        steps = f".with_preprocessing({', '.join(map(repr, self._steps))})" if self._steps else ""
        return f"{super().__repr__()}{steps}"

    def _repr_html_(self) -> str:
        return f"<p><code>{html.escape(repr(self))}</code></p>{self._describe_fit()._repr_html_()}"

    def _describe_fit(self) -> Table:
        if self._fit is None:
            return Table({"fitted": [False]})
        preparation = self._fit.preparation
        return Table({"fitted": [True], "target": [preparation.target_name], "features": [len(preparation.schema)]})

    def _search(
        self, dataset: TabularDataset, metric: Metric | str, fold_count: int, sample_count: int | None, random_seed: int
    ) -> Self:
        chosen = self._metric_type._of(metric)
        candidates = list_candidates(self._with(_fit=None), sample_count, random_seed)
        candidates[0][0]._check_can_fit(dataset)
        best, trial, results = search(candidates, dataset, self._folds(dataset, fold_count, random_seed), chosen)
        fitted: Self = best._fit_all(dataset, trial)._with_learned(search_results=results)
        return fitted

    def _check_can_fit(self, dataset: object) -> None:
        check_is_dataset(dataset)
        self._check_is_settled()

    def _check_is_settled(self) -> None:
        if names := open_parts(self):
            raise FittingWithChoiceError(
                f"The model still has a Choice for {quote_all(names)}. Call fit_by_exhaustive_search, or pick one."
            )

    def _as_test_set(self, rows: Rows) -> TabularDataset:
        """Give rows with true targets the roles that the model was fitted with."""
        preparation = self._fitted.preparation
        if isinstance(rows, Prediction):
            raise ArgumentTypeError(
                "The target of a Prediction is the model's own answer, so every score would be perfect. "
                "Pass the test set itself."
            )
        if not isinstance(rows, TabularDataset):
            table = as_table(rows)
            roles = {"weight_name": preparation.weight_name, "group_name": preparation.group_name}
            present = {role: name for role, name in roles.items() if name in table}
            rows = TabularDataset(table, preparation.target_name, **present)
        if rows._target_name != preparation.target_name:
            raise ArgumentValueError(
                f"The model predicts {quote(preparation.target_name)}, but the target of this dataset is "
                f"{quote(rows._target_name)}. Pass a dataset with the model's target."
            )
        check_has_rows(rows.row_count)
        return rows

    def _outcome(self, rows: Rows, *, with_scores: bool, **truth_options: Any) -> Any:
        dataset = self._as_test_set(rows)
        return self._answer_table(dataset.to_table(), self._truth(dataset, **truth_options), with_scores=with_scores)

    def _answer_table(self, table: Table, truth: Any, *, with_scores: bool) -> Any:
        return self._answer(self._fitted.preparation.apply(table), truth, with_scores=with_scores)

    def _score(
        self, metric: Metric | str, rows: Rows, zero_division: ZeroDivision = "warn", **truth_options: Any
    ) -> float:
        chosen = self._metric_type._of(metric)
        return chosen._score(self._outcome(rows, with_scores=chosen._reads_scores, **truth_options), zero_division)


def check_is_dataset(dataset: object) -> None:
    """Raise unless this is a dataset that has rows."""
    if not isinstance(dataset, TabularDataset):
        raise PlainTableError(
            f"This needs a dataset that knows its target, but got a {type(dataset).__name__}. Make one with "
            'table.to_tabular_dataset("target"), or TabularDataset.from_arrays(X, y).'
        )
    check_has_rows(dataset.row_count)


def table_of(rows: Rows) -> Table:
    """Get the columns of rows to predict for."""
    if isinstance(rows, np.ndarray):
        raise _sklearn_style("An array has no column names, so predict(X)", "predict")
    return rows.to_table() if isinstance(rows, TabularDataset) else as_table(rows)


def _sklearn_style(call: str, method: str) -> ArgumentTypeError:
    return ArgumentTypeError(
        f"{call} is for scikit-learn estimators. Get one with model.to_sklearn(), which also serves as a Pipeline "
        f"step; or call {method}(TabularDataset.from_arrays(X, y))."
    )
