from dataclasses import field
from types import ModuleType
from typing import Annotated

from safeds_lite._choice import Choice, options_of
from safeds_lite._estimators import Native, seeded_copy
from safeds_lite._immutable import Immutable
from safeds_lite._validation import Above, AtLeast, Between
from safeds_lite.data.labeled.resampling._resampler import Resampler
from safeds_lite.exceptions import ArgumentTypeError


class _ToRatio(Immutable):
    ratio: Annotated[float | Choice[float], Above(0), Between(0, 1)] = 1.0
    random_seed: Annotated[int, AtLeast(0)] = 0

    def _options(self) -> dict[str, object]:
        # imbalanced-learn takes a ratio for two classes only; "auto" evens out any number of them.
        return {"sampling_strategy": "auto" if self.ratio == 1 else self.ratio, "random_state": self.random_seed}


class RandomUndersampler(_ToRatio, Resampler):
    """Drops random rows of the common classes, until the rare class has `ratio` times as many."""

    _reads_features = False

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.RandomUnderSampler(**self._options())


class RandomOversampler(_ToRatio, Resampler):
    """Repeats random rows of the rare classes, until they have `ratio` times as many as the common one."""

    _reads_features = False

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.over_sampling.RandomOverSampler(**self._options())


class SmoteOversampler(_ToRatio, Resampler):
    """Makes new rows of the rare classes, each between a row and one of its `neighbor_count` nearest."""

    neighbor_count: Annotated[int | Choice[int], AtLeast(1)] = 5

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.over_sampling.SMOTE(k_neighbors=self.neighbor_count, **self._options())


class TomekLinksUndersampler(Resampler):
    """Drops a row of a common class where it and a row of another class are each other's nearest."""

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.TomekLinks()


class EditedNeighborsUndersampler(Resampler):
    """Drops a row of a common class where any of its `neighbor_count` nearest rows has another class."""

    neighbor_count: Annotated[int | Choice[int], AtLeast(1)] = 3

    def _build(self, imblearn: ModuleType) -> Native:
        return imblearn.under_sampling.EditedNearestNeighbours(n_neighbors=self.neighbor_count)


class ImblearnResampler(Resampler):
    """Any other sampler of imbalanced-learn. The one passed in is never changed."""

    sampler: Native = field(kw_only=False)

    def __post_init__(self) -> None:
        for sampler in options_of(self.sampler):
            if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
                raise ArgumentTypeError(f"sampler must be a sampler such as ADASYN(), but is {sampler!r}.")

    def _build(self, imblearn: ModuleType) -> Native:
        return seeded_copy(self.sampler)
