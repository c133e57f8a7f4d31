"""Takes the luck of an undersampler's draw out of calibrated probabilities.

A calibration is learned from the fits of the folds. The last fit has a small draw of its own, which can move all of
its probabilities by a fifth. The rows that the draw left out show by how much, since neither side has seen them.
"""

from dataclasses import replace

import numpy as np

from safeds_lite._validation import muted_warnings
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.ml._core._decision import Decision
from safeds_lite.ml._core._fit import Predictor
from safeds_lite.ml._core._tuning import OutOfFold

_FEWEST_ROWS = 100
_MOST_ROWS = 20_000


def corrected_for_draw(predictor: Predictor, drawn: Integers, held_out: OutOfFold, decision: Decision) -> Predictor:
    """Give the rows that were not drawn the mean probabilities that they had out of fold, under that decision."""
    rows, calibration = held_out.rows, decision.calibration
    if calibration is None:
        return predictor
    scored = np.concatenate([fold.scored for fold in held_out.folds])
    spare = np.flatnonzero(~np.isin(scored if rows.numbers is None else rows.numbers[scored], drawn))
    if len(spare) < _FEWEST_ROWS:
        return predictor
    spare = spare[:: 1 + len(spare) // _MOST_ROWS]
    wanted = decision.respond(held_out.pooled().response[spare]).mean(axis=0)
    uncalibrated = replace(predictor, decision=replace(predictor.decision, calibration=None))
    with muted_warnings():
        response = uncalibrated.answer(rows.features.take(scored[spare]), with_scores=True).response
    assert response is not None
    return replace(predictor, decision=replace(predictor.decision, calibration=calibration.shifted(response, wanted)))
