"""Makes one response of those of a blend's members, with weights that are fitted out of fold."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import softmax

from safeds_lite.data.labeled._labels import Labels
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._parallel import quiet_optimizer
from safeds_lite.ml.metrics._outcome import ClassOutcome, Outcome, mean_one_weights

_MOST_CELLS = 1_000_000
# A forest says 0 where it only means unlikely. This is added to each probability, as a share of the class's mean.
_DOUBT = 0.02
# The weights are drawn toward equal ones, as if by this many rows.
_PULL_ON_PROBABILITIES = 2.0
_PULL_ON_NUMBERS = 10.0
# A member with less of the weight is not worth its fit.
_LEAST_SHARE = 0.03


@dataclass(frozen=True, eq=False)
class Pooling:
    """A weighted sum of the members' numbers, or of the logarithms of their probabilities."""

    weights: Floats
    intercepts: Floats  # One for each class, or one.
    doubts: Floats | None = None

    def apply(self, response: Floats) -> Floats:
        """Pool a response whose second axis is the members."""
        if self.doubts is None:
            return np.asarray(response @ self.weights + self.intercepts)
        return np.asarray(
            softmax(np.einsum("imk,m->ik", np.log(response + self.doubts), self.weights) + self.intercepts, axis=1)
        )


def fit_pooling(response: Floats, truth: Outcome) -> Pooling:
    """Find the least log loss, or the least squared error, with no negative weight."""
    if isinstance(truth, ClassOutcome):
        pooling = pool_probabilities(response, truth.expected, mean_one_weights(truth))
    else:
        pooling = _pool_numbers(response, truth.expected, mean_one_weights(truth))
    is_kept = pooling.weights >= _LEAST_SHARE * pooling.weights.sum()
    if is_kept.all() or not pooling.weights[~is_kept].any():
        return pooling
    smaller, all_weights = fit_pooling(response[:, is_kept], truth), np.zeros(len(is_kept))
    all_weights[is_kept] = smaller.weights
    return Pooling(all_weights, smaller.intercepts, smaller.doubts)


def doubts_for(expected: Labels, weights: Floats) -> Floats:
    """Give for each class the probability that is as good as 0."""
    return np.asarray(_DOUBT * (expected.sizes(weights) + 1) / (weights.sum() + len(expected.classes)))


def pool_probabilities(response: Floats, expected: Labels, weights: Floats) -> Pooling:
    """Fit a logistic regression in which each member has one weight for all classes."""
    _, member_count, class_count = response.shape
    doubts = doubts_for(expected, weights)
    rows, weights = _thinned(expected, weights, _MOST_CELLS // (member_count * class_count))
    # By member and class, and centered, which lets the optimizer converge in a few steps.
    logs = np.ascontiguousarray(np.log(response[rows] + doubts).transpose(1, 2, 0))
    centers = logs @ weights / weights.sum()
    logs -= centers[:, :, np.newaxis]
    is_true = np.arange(class_count)[:, np.newaxis] == expected.codes[rows]
    start = np.concatenate([np.full(member_count, 1 / member_count), centers.mean(axis=0)])

    def loss(parameters: Floats) -> tuple[float, Floats]:
        logits = np.tensordot(parameters[:member_count], logs, 1) + parameters[member_count:, np.newaxis]
        logits -= logits.max(axis=0)
        odds = np.exp(logits)
        totals = odds.sum(axis=0)
        errors, pull = (odds / totals - is_true) * weights, _PULL_ON_PROBABILITIES * (parameters - start)
        pull[member_count:] /= 100
        value = (np.log(totals) - (logits * is_true).sum(axis=0)) @ weights + pull @ (parameters - start) / 2
        return value, np.concatenate([np.tensordot(logs, errors, 2), errors.sum(axis=1)]) + pull

    bounds = [(0, None)] * member_count + [(None, None)] * class_count
    with quiet_optimizer():
        found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}).x
    return Pooling(found[:member_count], found[member_count:] - found[:member_count] @ centers, doubts)


def _thinned(expected: Labels, weights: Floats, most_rows: int) -> tuple[np.ndarray, Floats]:
    """Of very many rows, keep every nth of each common class, with the weight of those left out."""
    strides = -(-expected.sizes() // max(most_rows // len(expected.classes), 20)).clip(max=-1)
    rows = np.flatnonzero(np.arange(len(expected)) % strides[expected.codes] == 0)
    return rows, weights[rows] * strides[expected.codes[rows]]


def _pool_numbers(response: Floats, expected: Floats, weights: Floats) -> Pooling:
    member_count, roots = response.shape[1], np.sqrt(weights)
    errors = (response - expected[:, np.newaxis]) * roots[:, np.newaxis]
    errors /= max(np.sqrt((errors**2).mean(axis=0).min()), np.finfo(float).tiny ** 0.25)
    # Weights that sum to 1 make the blend's error the weighted sum of the members' errors.
    system = np.vstack([errors, np.sqrt(_PULL_ON_NUMBERS) * np.eye(member_count), np.ones(member_count)])
    shares = nnls(system, np.append(np.zeros(len(system) - 1), 1))[0]
    return Pooling(shares / shares.sum(), np.zeros(1))
