from __future__ import annotations

import html
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, NoReturn, Self, TypeVar

from sklearn.utils import Tags, get_tags

from safeds_lite._choice import Choice, check_is_settled
from safeds_lite._docs import documented
from safeds_lite._estimators import Native, seeded_copy
from safeds_lite._immutable import Immutable, with_changes
from safeds_lite._validation import Between, no_attribute, quote
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.labeled._rows import Learner, TrainingRows
from safeds_lite.data.labeled._step import Step, with_learned
from safeds_lite.data.labeled.containers import Prediction, TabularDataset
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing import ColumnType, Schema
from safeds_lite.exceptions import ArgumentTypeError, NotFittedError
from safeds_lite.ml._core._estimator import Blueprint, ReadStages, Stages
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml._core._inputs import Matrix
from safeds_lite.ml._core._recipe import Recipe
from safeds_lite.ml._core._targets import read_training_rows
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical._arguments import (
    NewRows,
    Rows,
    read_new_rows,
    read_test_set,
    read_training_set,
    sklearn_style,
)
from safeds_lite.ml.classical._export import export_fit, export_recipe
from safeds_lite.ml.classical._file_prediction import predict_file
from safeds_lite.ml.classical._predicting import predict_rows
from safeds_lite.ml.classical._suiting import suit_to_labels
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.evaluation._drift import find_drift
from safeds_lite.ml.evaluation._explanation import explain_rows
from safeds_lite.ml.evaluation._explanation_table import Explanation
from safeds_lite.ml.evaluation._importance import FeatureImportance, permutation_importance
from safeds_lite.ml.metrics._metric import ClassifierMetric, Metric, as_metric, definition_of
from safeds_lite.ml.metrics._outcome import Outcome
from safeds_lite.ml.metrics._undefined import ZeroDivision

Model = TypeVar("Model", bound="SupervisedModel")


@documented(TEXTS)
class SupervisedModel(Immutable, ABC):
    """A model: its hyperparameters, its preprocessing steps and, once fitted, what it learned.

    A model never changes. `fit` and the `with_...` methods return new ones, so one can be shared between threads.

    Parameters
    ----------
    random_seed
        $random_seed

    Examples
    --------
    >>> from safeds_lite import LinearRegressor
    >>> model = LinearRegressor()
    >>> fitted = model.fit(TabularDataset({"x": [1, 2], "y": [3, 5]}, "y"))
    >>> model.is_fitted, fitted.is_fitted
    (False, True)
    """

    random_seed: Annotated[int, Between(0, 2**32 - 1)] = 0

    _steps: tuple[Step | Choice[Step], ...] = ()
    _tuning: Tuning = Tuning()
    _fit: Fit | None = None

    _metric_type: ClassVar[type[Metric]]
    _matrix: ClassVar[Matrix | None] = Matrix()
    _learner: Learner = None  # What `AutoPreprocessor` suits its output to.
    # The hyperparameter for which one fit answers for all smaller values too, and the function that reads those.
    _staging: ClassVar[tuple[str, ReadStages] | None] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle()

    @abstractmethod
    def build_estimator(self) -> Native:
        """Map the hyperparameters to an unfitted scikit-learn estimator.

        This is the one method that a model of your own must have. To get a model for use in scikit-learn, with its
        steps, seed and threshold, call `to_sklearn` instead.

        Examples
        --------
        >>> from safeds_lite import KNearestNeighborsRegressor
        >>> KNearestNeighborsRegressor(3).build_estimator()
        KNeighborsRegressor(n_neighbors=3)
        """

    @property
    def is_fitted(self) -> bool:
        """Whether the model has been fitted."""
        return self._fit is not None

    @property
    def steps(self) -> list[Step | Choice[Step]]:
        """The transformers and resamplers, fitted if the model is."""
        return list(self._steps if self._fit is None else self._fit.predictor.preparation.steps)

    @property
    def search_results(self) -> Table:
        """The combinations that `fit_by_exhaustive_search` tried, best first, with their cross-validated scores."""
        if self._fit is None or self._fit.search_results is None:
            raise NotFittedError("Only the model that fit_by_exhaustive_search returns has search results.")
        return self._fit.search_results

    def with_hyperparameters(self, **changes: object) -> Self:
        """Get an unfitted model with some hyperparameters changed, and the same steps and threshold.

        Parameters
        ----------
        **changes
            New values by name, each of which may be a `Choice`. Without any, this gives the model as it was before
            fitting. A `SklearnClassifier` or `SklearnRegressor` also takes the names of its estimator's parameters.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> LogisticClassifier().with_hyperparameters(c=0.1)
        LogisticClassifier(c=0.1)
        """
        changes = self._as_own_changes(changes)
        if private := [name for name in changes if name.startswith("_")]:
            raise ArgumentTypeError(f"{type(self).__name__} has no hyperparameter {quote(private[0])}.")
        return self._with(**changes, _fit=None)

    def with_preprocessing(self, *steps: Step | Choice[Step]) -> Self:
        """Get an unfitted model that has these steps after any that it has already.

        They are fitted with the model, and again in every fold, so nothing about the scored rows leaks into them.

        Parameters
        ----------
        *steps
            Transformers and, for a classifier, resamplers, which only ever touch the rows being fitted on. A step, or
            one of its hyperparameters, can be a `Choice`.

        Examples
        --------
        >>> from safeds_lite import AutoPreprocessor, LinearRegressor
        >>> LinearRegressor().with_preprocessing(AutoPreprocessor()).steps
        [AutoPreprocessor()]
        """
        unfitted = [Choice(*map(self._as_step, s)) if isinstance(s, Choice) else self._as_step(s) for s in steps]
        return self._with(_steps=(*self._steps, *unfitted), _fit=None)

    def fit(self, training_set: TabularDataset, *unexpected: object, **unexpected_keywords: object) -> Self:
        """Get a new model that is fitted on a dataset. Whatever this one had learned plays no part.

        Parameters
        ----------
        training_set
            $training_set
        *unexpected, **unexpected_keywords
            Always refused. For scikit-learn's `fit(X, y)`, use `to_sklearn()`.

        Examples
        --------
        >>> from safeds_lite import LogisticClassifier
        >>> LogisticClassifier().fit(TabularDataset({"size": [1, 9], "kind": ["cat", "cow"]}, "kind")).classes
        ['cat', 'cow']
        """
        if unexpected or unexpected_keywords:
            raise sklearn_style("fit(X, y)", "fit")
        contents, recipe = read_training_set(training_set), recipe_of(self)
        target, rows = read_training_rows(contents, as_classes=self._metric_type is ClassifierMetric)
        return self._with(_fit=recipe.fit(target, rows))

    def predict(self, dataset: NewRows, *, probabilities: bool = False, level: float | None = None) -> Prediction:
        """Get all columns of the rows, plus the predicted target.

        Parameters
        ----------
        dataset
            A Table, a dataset or a DataFrame; or one row as a dictionary, or a list of such rows. Columns are matched
            by name. One that the model left out, such as an identifier, need not be there. A model that was fitted on
            a sparse matrix also takes one.
        probabilities
            $probabilities
        level
            $range_level

        Examples
        --------
        >>> from safeds_lite import DecisionTreeClassifier
        >>> model = DecisionTreeClassifier().fit(TabularDataset({"size": [1, 9], "kind": ["cat", "cow"]}, "kind"))
        >>> model.predict(Table({"size": [2, 8]})).to_dict()
        {'size': [2, 8], 'kind': ['cat', 'cow']}
        >>> model.predict({"size": 8}, probabilities=True).to_dict()
        {'size': [8], 'kind': ['cow'], 'kind_probability_cat': [0.0], 'kind_probability_cow': [1.0]}
        """
        return predict_rows(fit_of(self), dataset, with_probabilities=probabilities, level=level)

    def predict_file(
        self,
        source: str | Path,
        destination: str | Path,
        *,
        probabilities: bool = False,
        level: float | None = None,
        **options: object,
    ) -> None:
        """Write the rows of a file or a folder with their predictions, however many rows there are.

        The result is that of reading the file, calling `predict` and writing its table, but only a block of rows is in
        memory at a time. If anything fails, nothing is written.

        Parameters
        ----------
        source
            The path of a CSV file, which may be compressed, of a Parquet file, or of a folder of such files. The files
            of a folder are spread over the cores, or over the cluster that `joblib.parallel_config` names.
        destination
            For a file, a path that ends in .csv, .csv.gz or .parquet. For a folder, a new or empty folder, which gets
            a file for each of the source's.
        probabilities
            $probabilities
        level
            $range_level
        **options
            Those of `Table.from_csv_file`, such as `separator` or `date_format`.

        Raises
        ------
        ArgumentValueError
            If the destination is the source, or lies inside it.
        FileExistsError
            If the destination is a folder that has files already.

        Examples
        --------
        >>> from safeds_lite import DecisionTreeClassifier
        >>> model = DecisionTreeClassifier().fit(TabularDataset({"size": [1, 9], "kind": ["cat", "cow"]}, "kind"))
        >>> Table({"name": ["Tom", "Bella"], "size": [2, 8]}).to_csv_file("new.csv")
        >>> model.predict_file("new.csv", "scored.csv")
        >>> Table.from_csv_file("scored.csv").to_dict()
        {'name': ['Tom', 'Bella'], 'size': [2, 8], 'kind': ['cat', 'cow']}
        """
        fit_of(self)
        predict_file(partial(self.predict, probabilities=probabilities, level=level), source, destination, options)

    def score(
        self, dataset: Rows, *unexpected: object, metric: Metric | str | None = None, **unexpected_keywords: object
    ) -> float:
        """Score the model by any metric.

        Parameters
        ----------
        dataset
            $test_set
        metric
            By default scikit-learn's choice: accuracy for a classifier, and R² for a regressor.
        *unexpected, **unexpected_keywords
            Always refused. For scikit-learn's `score(X, y)`, use `to_sklearn()`.

        Examples
        --------
        $animals
        >>> from safeds_lite import LogisticClassifier
        >>> LogisticClassifier().fit(animals).score(Table({"size": [3, 7], "kind": ["cat", "cat"]}))
        0.5
        """
        if unexpected and isinstance(unexpected[0], Metric | str):
            raise ArgumentTypeError("Pass the metric by its name, as in score(test_set, metric=...).")
        if unexpected or unexpected_keywords:
            raise sklearn_style("score(X, y)", "score")
        return self._score(metric or ("accuracy" if self._metric_type is ClassifierMetric else "r2"), dataset)

    def feature_importance(
        self, test_set: Rows, *, metric: Metric | str | None = None, repeat_count: int = 5, random_seed: int = 0
    ) -> FeatureImportance:
        """Measure how much worse the score gets when one original column is shuffled. `.plot()` draws the result.

        Columns that carry the same information cover for each other, and so each seem to matter less.

        Parameters
        ----------
        test_set
            $test_set
        metric
            By default the one that the threshold was tuned for, or else F1 or R².
        repeat_count
            How often each column is shuffled.
        random_seed
            The seed of the shuffles.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> rows = TabularDataset({"noise": [1, 0, 0, 1], "size": [1, 2, 3, 4], "price": [2, 4, 6, 8]}, "price")
        >>> LinearRegressor().fit(rows).feature_importance(rows)["feature"].to_list()
        ['size', 'noise']
        """
        chosen = self._default_metric() if metric is None else as_metric(metric, self._metric_type)
        fit = fit_of(self)
        return permutation_importance(fit, read_test_set(test_set, fit.target), chosen, repeat_count, random_seed)

    def explain(self, rows: NewRows, *, top: int | None = 3, background: NewRows | None = None) -> Explanation:
        """Show which columns moved the model's answer for each row, and how far. `.plot()` draws the result.

        The answer is the predicted number, or the probability of the positive class, or else that of the row's
        predicted class. The contributions are estimated Shapley values.

        Parameters
        ----------
        rows
            $new_rows
        top
            How many columns to name for each row, largest contribution first. One more line, "(other columns)", has
            the sum of the rest. None names all.
        background
            The rows to compare with, of which at most 100 are used. By default they are made up, such that each column
            is spread as in training. Free text is then empty, and sparse columns are 0.

        Returns
        -------
        explanation
            A table of `row` (its position), `column`, `value` (as text), `contribution` and `baseline` (the mean answer
            for the background), and of `class` if no class is the positive one. A row's baseline and contributions add
            up to its answer.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> flats = TabularDataset({"size": [1, 2, 3, 4, 5], "price": [20, 40, 60, 80, 100]}, "price")
        >>> why = LinearRegressor().fit(flats).explain({"size": 5})
        >>> why["column"][0], round(why["baseline"][0]), round(why["contribution"][0])
        ('size', 60, 40)
        """
        fit = fit_of(self)
        others = None if background is None else read_new_rows(background, fit)[0]
        return explain_rows(fit, *read_new_rows(rows, fit), top, others)

    def check_drift(self, rows: NewRows) -> Table:
        """Check whether new rows still look like those that the model learned from, column by column.

        It names changed units, new categories, gaps, shifted rates, and higher or lower values. Later dates, new
        identifiers and new free texts are no drift. Rows from the same source raise an alarm in under 5% of checks.

        Parameters
        ----------
        rows
            As for `predict`. If the training set had groups, include that column.

        Returns
        -------
        drift
            A table of `column`, `change` (in words) and `has_drifted`, worst first. A model that was tuned on folds,
            as the best of `compare_models` is, also gets a line "<target> (predicted)" for its mean answer.

        Raises
        ------
        NotFittedError
            Also if the model is from a file of an older release, or was fitted on fewer than five rows.

        Examples
        --------
        >>> from safeds_lite import LinearRegressor
        >>> metres = TabularDataset({"length": range(1, 100), "price": range(2, 200, 2)}, "price")
        >>> LinearRegressor().fit(metres).check_drift(Table({"length": range(100, 10_000, 100)}))["change"][0]
        'A changed unit, it seems: values are about 100 times as large as in training.'
        """
        fit = fit_of(self)
        return find_drift(fit, *read_new_rows(rows, fit))

    def get_feature_names(self) -> list[str]:
        """Get the names of the feature columns that the model was fitted on."""
        return fit_of(self).predictor.preparation.taken.names

    def get_features_schema(self) -> Schema:
        """Get the names and types of the feature columns that the model was fitted on."""
        taken = fit_of(self).predictor.preparation.taken
        return Schema(taken.schema.to_dict() | dict.fromkeys(taken.sparse_names, ColumnType.float64()))

    def get_target_name(self) -> str:
        """Get the name of the target column."""
        return fit_of(self).target.roles.target_name

    def get_target_type(self) -> ColumnType:
        """Get the type of the target column that the model was fitted on."""
        return fit_of(self).target.type

    def save(self, path: str | Path) -> None:
        """Write the model to one file, with its steps and threshold, for `load_model`. It needs the extra "save".

        Parameters
        ----------
        path
            The file to write. If writing fails, an old file stays as it was.

        Examples
        --------
        $animals
        >>> from safeds_lite import LogisticClassifier, load_model
        >>> LogisticClassifier().fit(animals).save("animals.model")
        >>> load_model("animals.model").predict({"size": 7}).target.to_list()
        ['cow']
        """
        from safeds_lite.ml.persistence import save

        save(self, path)

    def to_sklearn(self, *, positive_class: Label = None) -> Native:
        """Get the model as an independent scikit-learn estimator, fitted if the model is.

        Parameters
        ----------
        positive_class
            Needed for an unfitted model with a threshold, unless the labels will be 0/1 or booleans.

        Examples
        --------
        >>> from safeds_lite import RandomForestRegressor
        >>> RandomForestRegressor(tree_count=20).to_sklearn()
        RandomForestRegressor(min_samples_leaf=5, n_estimators=20, random_state=0)
        """
        if self._fit is not None:
            return export_fit(self._fit, self._tuning, positive_class)
        return export_recipe(recipe_of(self), positive_class)

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """Get the parameters of `to_sklearn()`, which are the names for scikit-learn's searches to use.

        Parameters
        ----------
        deep
            Whether those of inner estimators, such as the steps of a Pipeline, are listed too.

        Examples
        --------
        >>> from safeds_lite import RandomForestRegressor
        >>> RandomForestRegressor(tree_count=20).get_params()["n_estimators"]
        20
        """
        return dict(self.__sklearn_clone__().get_params(deep))

    def set_params(self, **parameters: object) -> NoReturn:
        """Raise, because a model cannot be changed. Use `with_hyperparameters`, or `to_sklearn().set_params`."""
        raise ArgumentTypeError("A model cannot be changed. Use with_hyperparameters(...), or to_sklearn().set_params.")

    if not TYPE_CHECKING:  # A type checker would take any attribute to exist.

        def __getattr__(self, name: str) -> NoReturn:
            raise no_attribute(self, name, {name: f"to_sklearn().{name}"} if name[0] != "_" and name[-1] == "_" else {})

    def __sklearn_clone__(self) -> Native:
        return export_recipe(recipe_of(self), self._fit and self._fit.target.positive_class)

    def __sklearn_tags__(self) -> Tags:
        return get_tags(self.__sklearn_clone__())

    def __sklearn_is_fitted__(self) -> bool:
        return self.is_fitted

    def __hash__(self) -> int:
        fit = self._fit and (self._fit.predictor.preparation.taken.schema, self._fit.target.roles.target_name)
        return hash((super().__hash__(), fit))

    def __repr__(self) -> str:
        steps = f".with_preprocessing({', '.join(map(repr, self._steps))})" if self._steps else ""
        return f"{super().__repr__()}{steps}"

    def _repr_html_(self) -> str:
        return f"<p><code>{html.escape(repr(self))}</code></p>{self._describe_fit()._repr_html_()}"

    def _identity(self) -> list[object]:
        return [*super()._identity(), self._tuning, self._steps if self._fit is None else self._fit]

    # What a kind of model may change.

    @abstractmethod
    def _default_metric(self) -> Metric:
        """Choose the metric for when none is named."""

    def _settle(self) -> None:
        """Check what the annotations of the hyperparameters cannot say, and fill in defaults."""

    def _as_own_changes(self, changes: dict[str, object]) -> dict[str, object]:
        """Translate the arguments of `with_hyperparameters`."""
        return changes

    def _describe_fit(self) -> Table:
        if self._fit is None:
            return Table({"fitted": [False]})
        return Table(
            {"fitted": [True], "target": [self.get_target_name()], "features": [len(self.get_feature_names())]}
        )

    def _as_step(self, step: object) -> Step:
        if not isinstance(step, Step):
            raise ArgumentTypeError(
                f"A step must be a transformer or a resampler, such as AutoPreprocessor(), but is {step!r}. Wrap "
                "one of another library in SklearnTransformer(...) or ImblearnResampler(...)."
            )
        return with_learned(step, None)

    def _check(self, rows: TrainingRows) -> None:
        """Raise, before any step has run, if the hyperparameters do not suit the rows."""

    def _build_for(self, rows: TrainingRows | None) -> Native:
        """Build the seeded estimator for prepared rows, or without any for an export."""
        return seeded_copy(self.build_estimator(), self.random_seed)

    def _passes(self, rows: TrainingRows) -> float:
        """Guess how many times a fit goes through the cells."""
        return 1 if self._staging is None else float(getattr(self, self._staging[0]))

    def _blueprint(self) -> Blueprint:
        """Tell the core how to make the estimator."""
        return plain_blueprint(self)

    # What the methods of classifiers and regressors have in common.

    def _finish(self, rows: TrainingRows | None) -> Native:
        needs_scores = rows is not None or self._tuning.needs_scores
        return suit_to_labels(self._build_for(rows), rows, is_foreign=self._matrix is None, needs_scores=needs_scores)

    def _outcome(self, rows: Rows, *, with_scores: bool, positive_class: Label = None) -> Outcome:
        fit = fit_of(self)
        return fit.outcome(read_test_set(rows, fit.target), positive_class, with_scores=with_scores)

    def _score(
        self, metric: Metric | str, rows: Rows, zero_division: ZeroDivision = "warn", positive_class: Label = None
    ) -> float:
        definition = definition_of(as_metric(metric, self._metric_type))
        outcome = self._outcome(rows, with_scores=definition.reads_scores, positive_class=positive_class)
        return definition.score(outcome, zero_division)


# These functions are how other modules get at a model's parts.


def recipe_of(model: SupervisedModel) -> Recipe:
    """Give the parts that a model is made of, or raise if it still has a Choice."""
    check_is_settled(model, "The model")
    check_is_settled({"steps": list(model._steps)}, "The model")
    steps = tuple(step for step in model._steps if isinstance(step, Step))
    return Recipe(steps, model._blueprint(), model._tuning, model.random_seed)


def plain_blueprint(model: SupervisedModel) -> Blueprint:
    """Tell the core how to make one estimator from a model's hyperparameters."""
    unfitted, stages = with_fit(model, None), None
    if model._staging is not None:
        name, read = model._staging
        stages = Stages(getattr(model, name), with_changes(unfitted, **{name: 1}), read)
    # Not as bound methods: those are pickled by their function's name, which a shared one does not have in its class.
    kind = type(model)
    check, passes = partial(kind._check, unfitted), partial(kind._passes, unfitted)
    return Blueprint(kind.__name__, unfitted._finish, check, passes, model._matrix, model._learner, stages)


def fit_of(model: SupervisedModel) -> Fit:
    """Give what a model has learned, or raise."""
    if model._fit is None:
        raise NotFittedError(
            f"This {type(model).__name__} is not fitted. fit leaves a model as it is and returns a new one, so keep "
            "its result: fitted = model.fit(training_set)."
        )
    return model._fit


def tuning_of(model: SupervisedModel) -> Tuning:
    """Give what a model's decision is to be."""
    return model._tuning


def with_fit(model: Model, fit: Fit | None) -> Model:
    """Give a model what it is to have learned."""
    return with_changes(model, _fit=fit)


def with_parts(model: Model, steps: tuple[Step | Choice[Step], ...], tuning: Tuning) -> Model:
    """Give an unfitted model that has these steps and this tuning in place of its own."""
    return with_changes(model, _steps=(), _tuning=tuning).with_preprocessing(*steps)


def member_estimator(model: SupervisedModel, rows: TrainingRows | None) -> Native:
    """Build the estimator of a model that is part of another."""
    return model._build_for(rows)
