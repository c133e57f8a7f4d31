"""Steps that even out the classes of the rows a model is fitted on."""

from safeds_lite.data.labeled.resampling._resampler import Resampler
from safeds_lite.data.labeled.resampling._resamplers import (
    EditedNeighborsUndersampler,
    ImblearnResampler,
    RandomOversampler,
    RandomUndersampler,
    SmoteOversampler,
    TomekLinksUndersampler,
)

__all__ = [
    "EditedNeighborsUndersampler",
    "ImblearnResampler",
    "RandomOversampler",
    "RandomUndersampler",
    "Resampler",
    "SmoteOversampler",
    "TomekLinksUndersampler",
]
