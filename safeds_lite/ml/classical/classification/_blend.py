from dataclasses import field

from safeds_lite._docs import documented
from safeds_lite.data.tabular.containers import Table
from safeds_lite.ml._core._tuning import Tuning
from safeds_lite.ml.classical import _averaging, _blending
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.classification._classifier import Classifier
from safeds_lite.ml.classical.estimators import BlendClassifier


@documented(TEXTS)
class BlendingClassifier(Classifier):
    """A weighted blend of classifiers, whose weights are fitted on rows that the members had not seen.

    The weights are those of the least log loss, so its probabilities are calibrated too.

    Parameters
    ----------
    models
        $blended_models
    random_seed
        $random_seed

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
    _settle = _blending.settle
    _check = _blending.check
    _passes = _averaging.passes
    _blueprint = _blending.blueprint

    @property
    def weights(self) -> Table:
        """Each `model` of the fitted blend, with its share of the `weight`."""
        return _blending.weights_table(self, self.models)

    def build_estimator(self) -> BlendClassifier:
        """Give the same blend as a scikit-learn estimator."""
        return BlendClassifier(_blending.member_exports(self), random_state=self.random_seed)
