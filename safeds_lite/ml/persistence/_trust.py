"""Which types a file may hold. skops builds no others, and never unpickles."""

from collections.abc import Callable, Iterable

from safeds_lite._validation import quote, require_extra
from safeds_lite.exceptions import ArgumentTypeError, PersistenceError

Trusted = str | Callable[..., object]

# What our own models and transformers are made of, beyond the estimators that skops trusts by itself.
_TRUSTED = [
    "functools.partial",
    "numpy.exp",
    "numpy.expm1",
    "numpy.log",
    "numpy.log1p",
    "safeds_lite.data.tabular.transformation._supervision.InnerFolds",
    "safeds_lite.ml.classical.estimators.TemperatureClassifier",
    "safeds_lite.ml.classical.estimators.ThresholdClassifier",
    "safeds_lite.ml.classical.estimators.adapters.AdaptedClassifier",
    "safeds_lite.ml.classical.estimators.adapters.AdaptedRegressor",
    "safeds_lite.ml.classical.estimators.scaled.ScaledSVR",
    "safeds_lite.ml.classical.estimators.temperature.TemperatureClassifier",
    "safeds_lite.ml.classical.estimators.threshold.ThresholdClassifier",
    "scipy.sparse._csr.csr_array",
    "scipy.sparse._csr.csr_matrix",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.feature_selection._mutual_info.mutual_info_classif",
    "sklearn.feature_selection._mutual_info.mutual_info_regression",
    "sklearn.feature_selection._univariate_selection.chi2",
    "sklearn.feature_selection._univariate_selection.f_classif",
    "sklearn.feature_selection._univariate_selection.f_regression",
    "sklearn.feature_selection._univariate_selection.r_regression",
    "sklearn.metrics._dist_metrics.EuclideanDistance64",
    "sklearn.model_selection._split.KFold",
    "sklearn.model_selection._split.StratifiedKFold",
    "sklearn.neighbors._kd_tree.KDTree",
    "sklearn.tree._tree.Tree",
    "sklearn.utils.validation.check_array",
    "sklearn.utils._bunch.Bunch",
]


def names_of_trusted(trusted: Trusted | Iterable[Trusted]) -> list[str]:
    """Give the name by which a file knows each class or function."""
    names = []
    for each in trusted if isinstance(trusted, Iterable) and not isinstance(trusted, str) else [trusted]:
        if not (isinstance(each, str) or hasattr(each, "__qualname__")):
            raise ArgumentTypeError(f"trusted must list classes, functions or their names, but has {quote(each)}.")
        names.append(each if isinstance(each, str) else f"{each.__module__}.{each.__qualname__}")
    return names


def dump_foreign(value: object) -> bytes:
    """Serialize an estimator or a function, or raise if it could not be loaded again."""
    require_extra("skops")
    import skops.io

    try:
        content: bytes = skops.io.dumps(value)
        names = skops.io.get_untrusted_types(data=content)
        if any(
            name.startswith(("safeds_lite.", "pyarrow.")) and ".estimators." not in name and name not in _TRUSTED
            for name in names
        ):
            raise PersistenceError(
                f"{value!r} cannot be saved, because it has objects of this library or of Arrow inside. Move our "
                "transformers out of the Pipeline, and into model.with_preprocessing(...)."
            )
        unnamed = [name for name in names if "<" in name]
        if not unnamed:
            skops.io.loads(content, trusted=names)
            return content
        cause = f"{unnamed[0]} has no name by which to import it"
    except PersistenceError:
        raise
    except Exception as error:
        cause = str(error)
    raise PersistenceError(
        f"{value!r} cannot be saved: {cause}. Define functions and classes at the top level of a module, not as a "
        "lambda or inside a function."
    )


def load_foreign(content: bytes, trusted: list[str]) -> object:
    """Load what `dump_foreign` wrote."""
    import skops.io

    return skops.io.loads(content, trusted=[*_TRUSTED, *trusted])


def check_trusted(contents: list[bytes], own_classes: list[str], trusted: list[str]) -> None:
    """Raise, naming them all at once, if the parts of a file hold types that nobody has vouched for."""
    names = set(own_classes)
    if contents:
        require_extra("skops")
        import skops.io

        names.update(name for content in contents for name in skops.io.get_untrusted_types(data=content))
    if unknown := sorted(names.difference(_TRUSTED, trusted)):
        raise PersistenceError(
            "The file holds types that loading would import and call. If you trust both them and the file's origin, "
            f"pass trusted={sorted([*trusted, *unknown])}."
        )
