from dataclasses import field

from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core._estimator import Blueprint
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical import _blending
from safeds_lite.ml.classical._supervised_model import recipe_of
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.estimators import BlendClassifier


class BlendingClassifier(Classifier):
    """A weighted blend of classifiers, whose weights are fitted on rows that the members had not seen.

    The weights are those of the least log loss, so its probabilities are calibrated too.

    Parameters
    ----------
    models
        The members. Each can have steps of its own. One that gets next to no weight is not fitted on all rows.
    random_seed
        The same data and seed give the same model.

    Examples
    --------
    >>> from safeds_lite import LogisticClassifier, NaiveBayesClassifier, TabularDataset
    >>> rows = TabularDataset({"x": range(60), "y": [x % 10 < x / 6 for x in range(60)]}, "y")
    >>> blend = BlendingClassifier([LogisticClassifier(), NaiveBayesClassifier()]).fit(rows)
    >>> round(sum(blend.weights["weight"]), 6)
    1.0
    """

    models: list[Classifier] = field(kw_only=False)

    _tuning = Tuning(is_blend=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        _blending.check_members(self.models)

    @property
    def weights(self) -> Table:
        """Each `model` of the fitted blend, with its share of the `weight`."""
        return _blending.weights_table(self, self.models)

    def build_estimator(self) -> BlendClassifier:
        """Give the same blend as a scikit-learn estimator."""
        members = _blending.member_exports(_blending.member_recipes(self.models, self.random_seed))
        return BlendClassifier(members, random_state=self.random_seed)

    def _check(self, rows: TrainingRows) -> None:
        for model in self.models:
            recipe_of(model).check(rows)

    def _passes(self, rows: TrainingRows) -> float:
        return sum(recipe_of(model).blueprint.passes(rows) for model in self.models)

    def _blueprint(self) -> Blueprint:
        return _blending.blend_blueprint(super()._blueprint(), _blending.member_recipes(self.models, self.random_seed))
