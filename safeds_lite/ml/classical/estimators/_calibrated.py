"""A calibration around any scikit-learn classifier."""

import numpy as np
from sklearn.utils.validation import check_is_fitted

from safeds_lite._docs import documented
from safeds_lite._estimators import ArrayInput, Native
from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._calibration import CalibrationMethod
from safeds_lite.ml._core._tuning import OutOfFold, Tuning
from safeds_lite.ml.classical._texts import TEXTS
from safeds_lite.ml.classical.estimators._wrapper import Arrays, Wrapper


@documented(TEXTS)
class CalibratedClassifier(Wrapper):
    """What a classifier `with_calibration` is exported as.

    Parameters
    ----------
    estimator
        A classifier that has `predict_proba`.
    method
        "sigmoid", "isotonic" or "temperature".
    random_state
        The seed of the folds.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[x % 7] for x in range(200)], [x % 10 == 0 for x in range(200)]
    >>> calibrated = CalibratedClassifier(LogisticRegression(class_weight="balanced")).fit(X, y)
    >>> calibrated.predict_proba(X).mean(axis=0).round(1).tolist()
    [0.9, 0.1]
    """

    def __init__(self, estimator: Native, *, method: CalibrationMethod = "sigmoid", random_state: int = 0) -> None:
        self.estimator = estimator
        self.method = method
        self.random_state = random_state

    def predict_proba(self, X: ArrayInput) -> Floats:
        """Give the calibrated probability of each class.

        Parameters
        ----------
        X
            $X
        """
        check_is_fitted(self)
        assert self.calibration_ is not None
        return self.calibration_.apply(np.asarray(self.estimator_.predict_proba(X), dtype=float))

    def predict(self, X: ArrayInput) -> ArrayInput:
        """Give the likeliest class.

        Parameters
        ----------
        X
            $X
        """
        positions = self.predict_proba(X).argmax(axis=1)
        return self.classes_[positions]

    def _learn(self, arrays: Arrays, labels: Labels) -> None:
        rows, tuning = arrays.for_tuning(labels), Tuning(calibration=self.method)
        folds = tuning.folds(rows, self.random_state)
        held_out = OutOfFold(rows, folds, self._held_out(arrays, folds, "predict_proba"))
        self.calibration_ = tuning.settle(held_out).calibration
