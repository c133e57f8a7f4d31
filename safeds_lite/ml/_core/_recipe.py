"""A model's four parts, before fitting."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import dataclass, replace

from safeds_lite._validation import numbered_rows, quote, quote_all
from safeds_lite.data.labeled._features import Features
from safeds_lite.data.labeled._folds import Fold
from safeds_lite.data.labeled._labels import Integers
from safeds_lite.data.labeled._rows import TrainingRows
from safeds_lite.data.labeled._step import Step
from safeds_lite.exceptions import LabelError, PredictionError
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._decision import Decision
from safeds_lite.ml._core._engine import SharesNothing, try_out_of_fold
from safeds_lite.ml._core._estimator import Blueprint, NativeEstimator
from safeds_lite.ml._core._fit import Fit, Predictor
from safeds_lite.ml._core._intervals import fit_intervals
from safeds_lite.ml._core._preparation import prepare
from safeds_lite.ml._core._profile import profile_of, summarize_scores
from safeds_lite.ml._core._recalibration import corrected_for_draw
from safeds_lite.ml._core._targets import Target, check_has_two_classes
from safeds_lite.ml._core._tuning import FOLD_COUNT, OutOfFold, Tuning, weighs_classes
from safeds_lite.ml._parallel import Workers, kept_on_workers, plan_workers
from safeds_lite.ml.metrics._metric import definition_of
from safeds_lite.ml.metrics._outcome import NumberOutcome
from safeds_lite.ml.metrics._thresholds import ThresholdGoal

# A step costs about as much as this many trees.
_PASSES_OF_A_STEP = 5
_ROWS_THAT_FILL_THREADS = 200_000


@dataclass(frozen=True, eq=False)
class PreparedFold:
    """A fold on which any recipe with the same steps can be fitted and asked."""

    seen: TrainingRows
    scored: Features
    numbers: Integers


@dataclass(frozen=True, eq=False)
class Recipe:
    """Steps, an estimator's blueprint, and what to tune. As a candidate of the engine, it stops before the tuning."""

    steps: tuple[Step, ...]
    blueprint: Blueprint
    tuning: Tuning
    random_seed: int

    def check(self, rows: TrainingRows) -> None:
        """Raise, before any work is done, if these rows cannot be learned."""
        check_has_two_classes(rows)
        self.blueprint.check(rows)
        if rows.classes is not None:
            check_threshold(self.tuning.threshold, rows.classes, rows.positive_class)
        if isinstance(self.tuning.threshold, ThresholdGoal):
            definition_of(self.tuning.threshold.metric).check_columns(rows.given)

    def fit_predictor(self, rows: TrainingRows) -> Predictor:
        """Fit all that a prediction needs."""
        self.check(rows)
        return self._settle_and_fit(rows, self._hold_out(rows) if self.tuning.needs_folds else None)[1]

    def fit(self, target: Target, rows: TrainingRows, held_out: OutOfFold | None = None) -> Fit:
        """Fit, and keep what a model must know besides. The caller may have the out-of-fold answers already."""
        self.check(rows)
        needs_folds = held_out is None and (self.tuning.needs_folds or self.tuning.has_intervals)
        with kept_on_workers(rows) if needs_folds else nullcontext():
            held_out = self._hold_out(rows) if needs_folds else held_out
            decision, predictor = self._settle_and_fit(rows, held_out)
        unseen = None if held_out is None else held_out.finished(decision)
        intervals = fit_intervals(unseen) if self.tuning.has_intervals and isinstance(unseen, NumberOutcome) else None
        scores = None if unseen is None else summarize_scores(unseen, rows, predictor)
        passes = self._passes(rows) * (1 if held_out is None else len(held_out.folds))
        return Fit(target, predictor, profile_of(rows, predictor.preparation, scores, passes), intervals=intervals)

    @property
    def preparation_key(self) -> Hashable:
        """Recipes with equal steps, for the same kind of learner, share their prepared folds."""
        return self.steps, self.blueprint.learner if self.steps else None

    @property
    def family(self) -> Hashable:
        """Recipes that differ in a count alone share their fits."""
        return self if self.blueprint.stages is None else (self.steps, self.blueprint.stages.family)

    @property
    def stage(self) -> int:
        """The count in which the recipes of its family differ."""
        return 1 if self.blueprint.stages is None else self.blueprint.stages.count

    def work(self, data: TrainingRows) -> float:
        """Guess how many cells a fit goes through."""
        return data.features.value_count * self._passes(data)

    def uses_all_cores(self, data: TrainingRows) -> bool:
        """Forests and boosting do, on many rows."""
        has_many_trees = self.blueprint.learner == "trees" and self.blueprint.stages is not None
        return has_many_trees and data.row_count >= _ROWS_THAT_FILL_THREADS

    def _passes(self, data: TrainingRows) -> float:
        return self.blueprint.passes(data) + _PASSES_OF_A_STEP * len(self.steps)

    def prepare(self, data: TrainingRows, fold: Fold) -> PreparedFold:
        """Fit the steps on the fold's training rows, and apply them to its scored rows."""
        seen, scored = data.take(fold.seen), data.take(fold.scored)
        check_has_two_classes(seen)
        preparation, seen = prepare(self.steps, seen, self.blueprint.learner)
        assert scored.numbers is not None
        with numbered_rows(scored.numbers):
            return PreparedFold(seen, preparation.apply(scored.features), scored.numbers)

    def answer(self, prepared: PreparedFold, stages: list[int], *, with_scores: bool) -> list[Answer]:
        """Fit the estimator, and give its own answers."""
        estimator, needs_scores = self.blueprint.fit(prepared.seen), self.tuning.needs_scores
        with numbered_rows(prepared.numbers):
            if self.blueprint.stages is None or len(stages) == 1:
                with_scores = with_scores or needs_scores
                return [estimator.answer(prepared.scored, with_scores=with_scores, with_labels=not needs_scores)]
            assert isinstance(estimator, NativeEstimator)
            with estimator.running(prepared.scored, PredictionError):
                X = estimator.input.whole(prepared.scored)
                responses = self.blueprint.stages.read(estimator.native, X, prepared.seen.target, stages)
                return [estimator.read_response(response) for response in responses]

    def _hold_out(self, rows: TrainingRows) -> OutOfFold:
        folds = self.tuning.folds(rows, self.random_seed)
        [trial] = try_out_of_fold([self], rows, folds, with_scores=True, title="Tuning")
        return OutOfFold(rows, folds, trial.answers)

    def _settle_and_fit(self, rows: TrainingRows, held_out: OutOfFold | None) -> tuple[Decision, Predictor]:
        """Give the decision as it is for the out-of-fold answers, and the predictor that is fitted on all rows."""
        decision = self.tuning.without_folds(rows) if held_out is None else self.tuning.settle(held_out)
        # A cluster that had the folds gets the last fit too. A blend hands out its members itself.
        workers = Workers(0) if held_out is None or self.tuning.is_blend else plan_workers(1, 0)
        [(predictor, drawn)] = workers.run(self._fit_parts, [(decision, rows)], "Fitting")
        if held_out is None or drawn is None or self.tuning.calibration == "temperature":
            return decision, predictor
        return decision, corrected_for_draw(predictor, drawn, held_out, decision)

    def _fit_parts(self, decision: Decision, rows: TrainingRows) -> tuple[Predictor, Integers | None]:
        """Also give the numbers of the rows that a resampler drew, if one did."""
        preparation, prepared = prepare(self.steps, rows, self.blueprint.learner)
        estimator, decision = self.blueprint.fit_needed_by(decision, prepared)
        predictor = Predictor(replace(preparation, given=estimator.needed(preparation.given)), estimator, decision)
        are_drawn = prepared.row_count < rows.row_count and not prepared.are_partly_made_up
        return predictor, prepared.numbers if are_drawn else None


@dataclass(frozen=True, eq=False)
class WholeRecipe(SharesNothing):
    """A candidate that is fitted in each fold just as a user would fit it, with its own tuning on inner folds."""

    recipe: Recipe

    def work(self, data: TrainingRows) -> float:
        """Guess how many cells a fit goes through."""
        return self.recipe.work(data) * (1 + FOLD_COUNT * self.recipe.tuning.needs_folds)

    def uses_all_cores(self, data: TrainingRows) -> bool:
        """It does if its recipe does."""
        return self.recipe.uses_all_cores(data)

    def prepare(self, data: TrainingRows, fold: Fold) -> tuple[TrainingRows, TrainingRows]:
        """Take the fold's two parts."""
        return data.take(fold.seen), data.take(fold.scored)

    def answer(
        self, prepared: tuple[TrainingRows, TrainingRows], stages: list[int], *, with_scores: bool
    ) -> list[Answer]:
        """Fit, and give the finished answer."""
        seen, scored = prepared
        return [self.recipe.fit_predictor(seen).answer(scored.features, scored.numbers, with_scores=with_scores)]


def check_threshold(threshold: float | ThresholdGoal | None, classes: list[object], positive_class: object) -> None:
    """Raise unless a threshold can decide among these classes."""
    if weighs_classes(threshold, classes, positive_class):
        return
    if threshold is not None and positive_class is None:
        raise LabelError(
            f"A threshold is about one class, but which of {quote_all(classes)}? Name it on the training set, "
            f"as in to_tabular_dataset(..., positive_class={quote(classes[0])})."
        )
    if (
        isinstance(threshold, ThresholdGoal)
        and len(classes) > 2
        and not definition_of(threshold.metric).is_about_one_class
    ):
        raise LabelError(
            f"One threshold cannot be tuned for {threshold.metric.name} over {len(classes)} classes. "
            'Use a metric of the positive class, such as "f1", or without constraints an average, such as "f1_macro".'
        )
