"""The saved file: a zip archive of `manifest.json` and the parts that it names."""

import importlib.metadata
import io
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import sklearn

import safeds_lite
from safeds_lite._files import atomic_file
from safeds_lite._validation import quote
from safeds_lite.data.tabular.transformation import TableTransformer
from safeds_lite.exceptions import LimitExceededError, MissingDependencyError, PersistenceError, SafeDsError
from safeds_lite.ml.classical import SupervisedModel
from safeds_lite.ml.classical.classification import Classifier
from safeds_lite.ml.classical.regression import Regressor
from safeds_lite.ml.persistence._probes import answers_the_same, make_probes, without_warnings
from safeds_lite.ml.persistence._trust import Trusted, check_trusted, names_of_trusted
from safeds_lite.ml.persistence._values import Reader, Writer

_FORMAT = "safeds_lite"
_FORMAT_VERSION = 3
_MANIFEST = "manifest.json"
_MOST_BYTES = 4 * 2**30
_MOST_MANIFEST_BYTES = 64 * 2**20


def save(saved: SupervisedModel | TableTransformer, path: str | Path) -> None:
    """Write a model or a transformer to one file, as its own method `save` does.

    Parameters
    ----------
    saved
        The model or transformer, fitted or not.
    path
        The file to write. If that fails, an old file stays and no new one is left.

    Examples
    --------
    >>> from safeds_lite import LogisticClassifier
    >>> save(LogisticClassifier(c=0.1), "unfitted.model")
    >>> load_model("unfitted.model")
    LogisticClassifier(c=0.1)
    """
    writer = Writer()
    manifest: dict[str, Any] = {
        "format": _FORMAT,
        "format_version": _FORMAT_VERSION,
        "kind": "model" if isinstance(saved, SupervisedModel) else "transformer",
        "content": writer.describe(saved),
        "probes": writer.describe(make_probes(saved)),
        "own_classes": sorted(writer.own_classes),
        "versions": {
            "safeds_lite": safeds_lite.__version__,
            **{name: importlib.metadata.version(name) for name in ("numpy", "pandas", "pyarrow")},
            "scikit-learn": sklearn.__version__,
        },
    }
    if any(name.endswith(".skops") for name in writer.parts):
        manifest["versions"]["skops"] = importlib.metadata.version("skops")
    parts = {_MANIFEST: json.dumps(manifest).encode(), **writer.parts}
    _check_size(sum(map(len, parts.values())), _MOST_BYTES, path)
    _check_size(len(parts[_MANIFEST]), _MOST_MANIFEST_BYTES, path)
    with atomic_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def load_model(path: str | Path, *, trusted: Iterable[Trusted] = ()) -> Classifier | Regressor:
    """Load the classifier or regressor that `model.save` wrote, and check that it still answers the same.

    Parameters
    ----------
    path
        The file. Nothing in it is unpickled.
    trusted
        The classes and functions, other than ours and scikit-learn's, that loading may import and call, or their full
        names: a booster's, or those of your own model, step or metric. The error for a missing one lists them all.

    Raises
    ------
    PersistenceError
        If the file is damaged, holds a type that is not trusted, or no longer gives the same answers.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> model = LinearRegressor().fit(TabularDataset({"x": [1, 2], "y": [3, 5]}, "y"))
    >>> model.save("line.model")
    >>> load_model("line.model") == model
    True
    """
    model: Classifier | Regressor = _load(path, "model", trusted)
    return model


def load_transformer(path: str | Path, *, trusted: Iterable[Trusted] = ()) -> TableTransformer:
    """Load the transformer that `transformer.save` wrote, and check that it still answers the same.

    Parameters
    ----------
    path
        The file. Nothing in it is unpickled.
    trusted
        The classes and functions that loading may import and call, as for `load_model`.

    Examples
    --------
    >>> from safeds_lite import RangeScaler, Table
    >>> RangeScaler().fit(Table({"x": [0, 10]})).save("scaler.transformer")
    >>> load_transformer("scaler.transformer").transform(Table({"x": [5]})).to_dict()
    {'x': [0.5]}
    """
    transformer: TableTransformer = _load(path, "transformer", trusted)
    return transformer


def _load(path: str | Path, kind: str, trusted: Iterable[Trusted]) -> Any:
    trusted_names = names_of_trusted(trusted)
    manifest, parts = _open(path, trusted_names)
    if manifest["kind"] != kind:
        raise PersistenceError(f"{quote(str(path))} holds a {manifest['kind']}. Use load_{manifest['kind']}.")
    reader = Reader(parts.__getitem__, trusted_names, manifest["format_version"])
    version = manifest["versions"]["scikit-learn"]
    try:
        # The probes test what scikit-learn's warning about versions can only suspect.
        with without_warnings():
            loaded, probes = reader.build(manifest["content"]), reader.build(manifest["probes"])
        if probes is not None:
            problem = (
                None if answers_the_same(loaded, probes) else "no longer gives the answers that it gave when saved"
            )
        else:
            is_at_risk = version != sklearn.__version__ and loaded.is_fitted and "skops" in manifest["versions"]
            problem = "has no probe rows that could show it to work the same" if is_at_risk else None
    except (PersistenceError, MissingDependencyError):
        raise
    except Exception as error:
        raise _unusable(path, f"no longer loads ({type(error).__name__}: {error})", version) from error
    if problem:
        raise _unusable(path, problem, version)
    return loaded


def _open(path: str | Path, trusted: list[str]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Read the manifest and the parts, checking each size before anything is unpacked."""
    with Path(path).expanduser().open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            _check_size(_unpacked_size(archive), _MOST_BYTES, path)
            _check_size(archive.getinfo(_MANIFEST).file_size, _MOST_MANIFEST_BYTES, path)
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != _FORMAT:
                raise KeyError("format")
            if manifest["format_version"] > _FORMAT_VERSION:
                raise PersistenceError(
                    f"{quote(str(path))} has format {manifest['format_version']}, but this release reads formats up to "
                    f"{_FORMAT_VERSION}. Upgrade safeds_lite."
                )
            parts = {name: archive.read(name) for name in archive.namelist()}
            foreign = [content for name, content in parts.items() if name.endswith(".skops")]
            _check_size(sum(_unpacked_size(zipfile.ZipFile(io.BytesIO(each))) for each in foreign), _MOST_BYTES, path)
            check_trusted(foreign, manifest.get("own_classes", []), trusted)
            return {key: manifest[key] for key in ("format_version", "kind", "content", "probes", "versions")}, parts
        except (SafeDsError, MemoryError):
            raise
        except Exception as error:
            raise PersistenceError(
                f"{quote(str(path))} is cut off or damaged, or was not written by save(). Copy or save it again. "
                "Pickle and joblib files are never opened."
            ) from error


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(part.file_size for part in archive.infolist())


def _check_size(byte_count: int, limit: int, path: str | Path) -> None:
    if byte_count > limit:
        raise LimitExceededError(
            f"{quote(str(path))} holds {byte_count / 2**20:,.0f} MiB, but the limit is {limit / 2**20:,.0f} MiB. "
            "Fit a smaller model, such as one with fewer or shallower trees."
        )


def _unusable(path: str | Path, problem: str, version: str) -> PersistenceError:
    remedy = "Make the packages and functions that it uses available as they were"
    if version != sklearn.__version__:
        remedy = f"scikit-learn {sklearn.__version__} is installed, so run: pip install scikit-learn=={version}"
    return PersistenceError(
        f"What {quote(str(path))} holds {problem}. It was saved with scikit-learn {version}. {remedy}. Or fit it again."
    )
