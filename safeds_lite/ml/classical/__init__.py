"""Classical models, each a mapping to a scikit-learn estimator."""

from safeds_lite.ml.classical._supervised_model import SupervisedModel

__all__ = ["SupervisedModel"]
