"""The resamplers, each a sampler of imbalanced-learn."""

from dataclasses import field
from types import ModuleType
from typing import Annotated

from safeds_lite._choice import Choice, options_of
from safeds_lite._docs import documented
from safeds_lite._estimators import Native, seeded_copy
from safeds_lite._immutable import Immutable
from safeds_lite._validation import Above, AtLeast, Between
from safeds_lite.data.labeled.resampling._resampler import Resampler
from safeds_lite.exceptions import ArgumentTypeError

_TEXTS = {
    "ratio": """
        How many rows the rare class ends up with for each row of the common one: above the present ratio, and at
        most 1. With more than two classes it must be 1, which evens them all out.
    """,
    "rows": """
        >>> from safeds_lite import LogisticClassifier, TabularDataset
        >>> rows = TabularDataset({"size": [*range(20), 17.1, 18.1, 22, 23], "is_rare": [0] * 20 + [1] * 4}, "is_rare")
        >>> LogisticClassifier().fit(rows).recall(rows)
        0.5
    """,
}


class _ToRatio(Immutable):
    ratio: Annotated[float | Choice[float], Above(0), Between(0, 1)] = 1.0
    random_seed: Annotated[int, AtLeast(0)] = 0

    def _options(self) -> dict[str, object]:
        # imbalanced-learn takes a ratio for two classes only; "auto" evens out any number of them.
        return {"sampling_strategy": "auto" if self.ratio == 1 else self.ratio, "random_state": self.random_seed}


@documented(_TEXTS)
class RandomUndersampler(_ToRatio, Resampler):
    """Drops random training rows of the common classes, so that a model takes the rare one more seriously.

    Parameters
    ----------
    ratio
        $ratio
    random_seed
        The seed of the random draws.

    Examples
    --------
    $rows
    >>> model = LogisticClassifier().with_preprocessing(RandomUndersampler())
    >>> model.fit(rows).recall(rows)
    0.75
    """

    _reads_features = False

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.RandomUnderSampler(**self._options())


@documented(_TEXTS)
class RandomOversampler(_ToRatio, Resampler):
    """Repeats random training rows of the rare classes, so that a model takes them more seriously.

    Parameters
    ----------
    ratio
        $ratio
    random_seed
        The seed of the random draws.

    Examples
    --------
    $rows
    >>> model = LogisticClassifier().with_preprocessing(RandomOversampler())
    >>> model.fit(rows).recall(rows)
    1.0
    """

    _reads_features = False

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.over_sampling.RandomOverSampler(**self._options())


@documented(_TEXTS)
class SmoteOversampler(_ToRatio, Resampler):
    """Makes new training rows of the rare classes, each between two rows that are close to each other (SMOTE).

    It needs numbers without gaps and on one scale, so put `AutoPreprocessor` before it.

    Parameters
    ----------
    ratio
        $ratio
    random_seed
        The seed of the random draws.
    neighbor_count
        Among how many nearest rows of its class a row's partner is drawn. Each class must have more rows than this.

    Examples
    --------
    $rows
    >>> model = LogisticClassifier().with_preprocessing(SmoteOversampler(neighbor_count=2))
    >>> model.fit(rows).recall(rows)
    1.0
    """

    neighbor_count: Annotated[int | Choice[int], AtLeast(1)] = 5

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.over_sampling.SMOTE(k_neighbors=self.neighbor_count, **self._options())


@documented(_TEXTS)
class TomekLinksUndersampler(Resampler):
    """Drops a training row of a common class where it and a row of another class are each other's nearest.

    This clears the border between the classes, and does not even them out. It needs numbers without gaps and on one
    scale.

    Examples
    --------
    $rows
    >>> model = LogisticClassifier().with_preprocessing(TomekLinksUndersampler())
    >>> model.fit(rows).recall(rows)
    0.75
    """

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.TomekLinks()


@documented(_TEXTS)
class EditedNeighborsUndersampler(Resampler):
    """Drops a training row of a common class where one of its nearest rows has another class.

    This clears the border between the classes, and does not even them out. It needs numbers without gaps and on one
    scale.

    Parameters
    ----------
    neighbor_count
        How many nearest rows to look at. With more, more rows are dropped.

    Examples
    --------
    $rows
    >>> model = LogisticClassifier().with_preprocessing(EditedNeighborsUndersampler())
    >>> model.fit(rows).recall(rows)
    1.0
    """

    neighbor_count: Annotated[int | Choice[int], AtLeast(1)] = 3

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.EditedNearestNeighbours(n_neighbors=self.neighbor_count)


@documented(_TEXTS)
class ImblearnResampler(Resampler):
    """Resamples the training rows with any other sampler of imbalanced-learn.

    Parameters
    ----------
    sampler
        The sampler, which is left unchanged. In its copy, a `random_state` that is None is 0.

    Examples
    --------
    $rows
    >>> from imblearn.over_sampling import ADASYN
    >>> model = LogisticClassifier().with_preprocessing(ImblearnResampler(ADASYN(n_neighbors=3)))
    >>> model.fit(rows).recall(rows)
    1.0
    """

    sampler: Native = field(kw_only=False)

    def __post_init__(self) -> None:
        for sampler in options_of(self.sampler):
            if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
                raise ArgumentTypeError(f"sampler must be a sampler such as ADASYN(), but is {sampler!r}.")

    def _build(self, imblearn: ModuleType) -> Native:
        return seeded_copy(self.sampler)
