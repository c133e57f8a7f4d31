"""What the average of classifiers and that of regressors do alike."""

from collections.abc import Sequence
from typing import Protocol

from sklearn.base import is_classifier
from sklearn.pipeline import Pipeline

from safeds_lite._estimators import Native, library_of, parts_of
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.classical._families import checked_member
from safeds_lite.ml.classical._suiting import with_probabilities
from safeds_lite.ml.classical._supervised_model import SupervisedModel, member_estimator, recipe_of
from safeds_lite.ml.classical.estimators import AdaptedClassifier, AdaptedRegressor


class Ensemble(Protocol):
    """An average or a blend."""

    @property
    def models(self) -> Sequence[SupervisedModel]:
        """The members."""

    @property
    def random_seed(self) -> int:
        """The seed for members that have none."""


def seeded_members(ensemble: Ensemble) -> list[SupervisedModel]:
    """Give the members, unfitted. Those without a seed of their own get the ensemble's."""
    return [each.with_hyperparameters(random_seed=each.random_seed or ensemble.random_seed) for each in ensemble.models]


def passes(ensemble: Ensemble, rows: TrainingRows) -> float:
    """Add up the work of the members."""
    return sum(recipe_of(model).blueprint.passes(rows) for model in ensemble.models)


def settle(average: Ensemble) -> None:
    """Raise if there is nothing to average."""
    if not average.models:
        raise ArgumentValueError("There are no models to average. Pass at least one.")


def check(average: Ensemble, rows: TrainingRows) -> None:
    """Raise if a member's hyperparameters do not suit the rows."""
    for model in average.models:
        recipe_of(model).blueprint.check(rows)


def voters(average: Ensemble, rows: TrainingRows | None) -> list[tuple[str, Native]]:
    """Build and name the members for scikit-learn's voting estimators."""
    estimators = [member_estimator(checked_member(model), rows) for model in seeded_members(average)]
    return [
        (f"model_{index}", with_probabilities(_takes_what_voting_gives(each))) for index, each in enumerate(estimators)
    ]


def _takes_what_voting_gives(estimator: Native) -> Native:
    """Voting clones its members, which CatBoost cannot stand, and passes `sample_weight`, which no Pipeline takes."""
    if not (isinstance(estimator, Pipeline) or any(library_of(part) == "catboost" for part in parts_of(estimator))):
        return estimator
    return (AdaptedClassifier if is_classifier(estimator) else AdaptedRegressor)(estimator)
