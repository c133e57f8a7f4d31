"""What a model has learned, as the dictionary that a file holds. Its keys belong to the file format."""

from dataclasses import asdict, fields
from typing import Any

from safeds_lite.data.labeled._contents import Roles
from safeds_lite.data.labeled._step import Step
from safeds_lite.data.tabular.typing import ColumnType
from safeds_lite.ml._core._decision import Decision, Threshold
from safeds_lite.ml._core._estimator import NativeEstimator
from safeds_lite.ml._core._fit import Fit, Predictor
from safeds_lite.ml._core._inputs import Frame, Input, Matrix, SparseMatrix, reads_raw_columns
from safeds_lite.ml._core._preparation import Columns, Preparation
from safeds_lite.ml._core._targets import Target
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import matrix_of, tuning_of

Saved = dict[str, Any]


def flatten(fit: Fit) -> Saved:
    """Give all but the steps, which a file holds beside this."""
    preparation, estimator, rule = fit.predictor.preparation, fit.predictor.estimator, fit.predictor.decision.rule
    assert isinstance(estimator, NativeEstimator)
    return {
        **asdict(fit.target.roles),
        "target_type": fit.target.type,
        "classes": fit.target.classes,
        "positive_class": fit.target.positive_class,
        "features": preparation.taken.schema,
        "sparse_features": preparation.taken.sparse_names,
        "prepared_features": preparation.given.schema,
        "prepared_sparse_features": preparation.given.sparse_names,
        "estimator": estimator.native,
        "input": _flatten_input(estimator.input),
        "threshold": rule.value if isinstance(rule, Threshold) else None,
        "search_results": fit.search_results,
        "common_values": fit.common_values,
        "leaks": fit.leaks,
    }


def unflatten(saved: Saved, model: SupervisedModel, steps: tuple[Step, ...]) -> Fit:
    """Put together what `flatten` gave, for the unfitted model that it belongs to."""
    roles = Roles(**{field.name: saved[field.name] for field in fields(Roles)})
    target = Target(roles, saved["target_type"], saved["classes"], saved["positive_class"])
    taken = Columns(saved["features"], tuple(saved["sparse_features"]))
    given = Columns(saved["prepared_features"], tuple(saved["prepared_sparse_features"]))
    matrix = matrix_of(model)
    form = _unflatten_input(saved["input"], matrix)
    estimator = NativeEstimator(type(model).__name__, saved["estimator"], form, target.classes, matrix is None)
    value = saved["threshold"]
    rule = None if value is None else Threshold(value, saved["classes"].index(target.positive_class))
    predictor = Predictor(Preparation(steps, taken, given), estimator, Decision(rule=rule))
    return Fit(target, predictor, saved["common_values"], saved["search_results"], tuple(saved["leaks"]))


def from_format_1(saved: Saved, model: SupervisedModel) -> Saved:
    """Add what format 1 had no word for."""
    form: Saved = {"kind": "matrix"}
    if matrix_of(model) is None:
        texts = [name for name, kind in saved["prepared_features"].items() if kind == ColumnType.string()]
        form = {"kind": "frame", "categories": dict.fromkeys([] if reads_raw_columns(saved["estimator"]) else texts)}
    threshold = tuning_of(model).threshold
    return saved | {
        "time_name": None,
        "sparse_features": [],
        "prepared_sparse_features": [],
        "input": form,
        "threshold": threshold if isinstance(threshold, float) else saved["tuned_threshold"],
        "common_values": saved["common_values"] or {},
        "leaks": [],
    }


def _flatten_input(form: Input) -> Saved:
    if isinstance(form, Frame):
        return {"kind": "frame", "categories": dict(form.categories)}
    return {"kind": "sparse", "allow_gaps": form.allow_gaps} if isinstance(form, SparseMatrix) else {"kind": "matrix"}


def _unflatten_input(saved: Saved, matrix: Matrix | None) -> Input:
    if saved["kind"] == "frame":
        return Frame(saved["categories"])
    return SparseMatrix(saved["allow_gaps"]) if saved["kind"] == "sparse" else matrix or Matrix()
