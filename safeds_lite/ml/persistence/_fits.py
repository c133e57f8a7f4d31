"""What a model has learned, as the dictionary that a file holds. Its keys belong to the file format."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from typing import Any

from safeds_lite.data.labeled._contents import Roles
from safeds_lite.data.labeled._labels import Label
from safeds_lite.data.labeled._step import Step
from safeds_lite.ml._core._blend import BlendBlueprint, Member, Members
from safeds_lite.ml._core._calibration import Calibration
from safeds_lite.ml._core._class_weights import ClassWeights
from safeds_lite.ml._core._decision import Decision, DecisionRule, Threshold
from safeds_lite.ml._core._estimator import Blueprint, Estimator, NativeEstimator
from safeds_lite.ml._core._fit import Fit, Predictor
from safeds_lite.ml._core._inputs import Frame, Input, Matrix, SparseMatrix
from safeds_lite.ml._core._intervals import Intervals
from safeds_lite.ml._core._pooling import Pooling
from safeds_lite.ml._core._preparation import Columns, Preparation
from safeds_lite.ml._core._profile import Profile
from safeds_lite.ml._core._targets import Target
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical._supervised_model import recipe_of

Saved = dict[str, Any]


def flatten(fit: Fit) -> Saved:
    """Give all but the steps, which a file holds beside this."""
    predictor, rule = fit.predictor, fit.predictor.decision.rule
    estimator, pooling = predictor.estimator, predictor.decision.pooling
    return {
        **asdict(fit.target.roles),
        "target_type": fit.target.type,
        "classes": fit.target.classes,
        "positive_class": fit.target.positive_class,
        **_flatten_columns(predictor.preparation),
        **(_flatten_members(estimator) if isinstance(estimator, Members) else _flatten_estimator(estimator)),
        "pooling": pooling and vars(pooling),
        "calibration": _flatten_calibration(predictor.decision.calibration),
        "intervals": fit.intervals and vars(fit.intervals),
        "threshold": rule.value if isinstance(rule, Threshold) else None,
        "class_weights": rule.weights if isinstance(rule, ClassWeights) else None,
        "search_results": fit.search_results,
        "profile": fit.profile and vars(fit.profile),
        "leaks": fit.leaks,
    }


def unflatten(saved: Saved, model: SupervisedModel, steps: tuple[Step, ...]) -> Fit:
    """Put together what `flatten` gave, for the unfitted model that it belongs to."""
    roles = Roles(**{field.name: saved[field.name] for field in fields(Roles)})
    target = Target(roles, saved["target_type"], saved["classes"], saved["positive_class"])
    blueprint = recipe_of(model).blueprint
    estimator: Estimator
    if isinstance(blueprint, BlendBlueprint):
        estimator = _unflatten_members(saved, blueprint)
    else:
        estimator = _unflatten_estimator(saved, blueprint, target.classes)
    rule: DecisionRule | None = None
    if saved["threshold"] is not None:
        rule = Threshold(saved["threshold"], saved["classes"].index(target.positive_class))
    elif saved["class_weights"] is not None:
        rule = ClassWeights(tuple(saved["class_weights"]))
    pooling, intervals = saved["pooling"], saved["intervals"]
    decision = Decision(pooling and Pooling(**pooling), _unflatten_calibration(saved["calibration"]), rule)
    predictor = Predictor(_unflatten_preparation(saved, steps), estimator, decision)
    return Fit(
        target,
        predictor,
        saved["profile"] and Profile(**saved["profile"]),
        saved["search_results"],
        tuple(saved["leaks"]),
        intervals and Intervals(**intervals),
    )


def _flatten_calibration(calibration: Calibration | None) -> Saved | None:
    return None if calibration is None else {"pooling": vars(calibration.pooling), "curves": calibration.curves}


def _unflatten_calibration(saved: Saved | None) -> Calibration | None:
    return None if saved is None else Calibration(Pooling(**saved["pooling"]), saved["curves"])


def _flatten_columns(preparation: Preparation) -> Saved:
    return {
        "features": preparation.taken.schema,
        "sparse_features": preparation.taken.sparse_names,
        "learner": preparation.learner,
        "prepared_features": preparation.given.schema,
        "prepared_sparse_features": preparation.given.sparse_names,
    }


def _unflatten_preparation(saved: Saved, steps: Iterable[Step]) -> Preparation:
    taken = Columns(saved["features"], tuple(saved["sparse_features"]))
    return Preparation(
        tuple(steps),
        taken,
        Columns(saved["prepared_features"], tuple(saved["prepared_sparse_features"])),
        saved["learner"],
    )


def _flatten_estimator(estimator: Estimator) -> Saved:
    assert isinstance(estimator, NativeEstimator)
    return {"estimator": estimator.native, "input": _flatten_input(estimator.input)}


def _unflatten_estimator(saved: Saved, blueprint: Blueprint, classes: list[Label] | None) -> NativeEstimator:
    form = _unflatten_input(saved["input"], blueprint.matrix)
    return NativeEstimator(blueprint.name, saved["estimator"], form, classes, blueprint.matrix is None)


def _flatten_members(blend: Members) -> Saved:
    return {
        "preparations": [{"steps": each.steps, **_flatten_columns(each)} for each in blend.preparations],
        "members": [
            {"position": each.position, "preparation": each.preparation, **_flatten_estimator(each.estimator)}
            for each in blend.members
        ],
    }


def _unflatten_members(saved: Saved, blueprint: BlendBlueprint) -> Members:
    members = [
        Member(
            each["position"],
            each["preparation"],
            _unflatten_estimator(each, blueprint.members[each["position"]].blueprint, saved["classes"]),
        )
        for each in saved["members"]
    ]
    return Members(tuple(_unflatten_preparation(each, each["steps"]) for each in saved["preparations"]), tuple(members))


def _flatten_input(form: Input) -> Saved:
    if isinstance(form, Frame):
        return {"kind": "frame", "categories": dict(form.categories), "names": form.names}
    return {"kind": "sparse", "allow_gaps": form.allow_gaps} if isinstance(form, SparseMatrix) else {"kind": "matrix"}


def _unflatten_input(saved: Saved, matrix: Matrix | None) -> Input:
    if saved["kind"] == "frame":
        return Frame(saved["categories"], saved.get("names"))
    return SparseMatrix(saved["allow_gaps"]) if saved["kind"] == "sparse" else matrix or Matrix()
