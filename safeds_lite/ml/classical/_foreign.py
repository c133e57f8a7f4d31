"""Any scikit-learn estimator as the inside of a model."""

from dataclasses import field
from typing import Any, Self

from sklearn.base import clone
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import get_tags

from safeds_lite._validation import did_you_mean, quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.transformation._frames import to_sklearn_frame
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.exceptions import ArgumentTypeError
from safeds_lite.ml.classical._supervised_model import SupervisedModel
from safeds_lite.ml.hyperparameters import Choice


class ForeignBase(SupervisedModel):
    """Holds an unfitted copy of an estimator, and hands it DataFrames, with text and gaps as they are."""

    estimator: Any = field(kw_only=False)

    _is_foreign = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.estimator, Choice):
            return
        kind = "classifier" if self._is_classifier else "regressor"
        is_estimator = hasattr(self.estimator, "__sklearn_tags__") and not isinstance(self.estimator, type)
        if not is_estimator or get_tags(self.estimator).estimator_type != kind:
            raise ArgumentTypeError(
                f"{type(self).__name__} needs an instance of a scikit-learn {kind}, but got {self.estimator!r}."
            )
        vars(self)["estimator"] = clone(self.estimator)

    def with_hyperparameters(self, **changes: Any) -> Self:
        """Get an unfitted model with some parameters changed, by the estimator's own names. Each may be a Choice."""
        own = {name: changes.pop(name) for name in ("estimator", "random_seed") if name in changes}
        model = super().with_hyperparameters(**own)
        if not changes:
            return model
        known = model.estimator.get_params()
        for name in changes.keys() - known.keys():
            raise ArgumentTypeError(f"{model.estimator!r} has no parameter {quote(name)}.{did_you_mean(name, known)}")
        return model._with(estimator=model.estimator.set_params(**changes))

    def _build(self) -> Any:
        return self.estimator

    def _input(self, features: Table) -> Any:
        frame = to_sklearn_frame(features)
        return frame if self._reads_raw_columns else text_as_categories(frame)

    def _last_native_steps(self) -> list[Any]:
        has_text = self._fit is not None and ColumnType.string() in self._fit.preparation.input_schema.values()
        return [FunctionTransformer(text_as_categories)] if has_text and not self._reads_raw_columns else []

    @property
    def _reads_raw_columns(self) -> bool:
        """Whether there is a transformer inside, which may pick columns by their being text."""
        return any(hasattr(part, "transform") for part in vars(self)["estimator"].get_params().values())


def text_as_categories(frame: Any) -> Any:
    """Mark text columns as categories, which is how LightGBM and histogram boosting take them."""
    names = [name for name, dtype in frame.dtypes.items() if dtype in ("str", "object")]
    return frame.astype(dict.fromkeys(names, "category")) if names else frame
