"""The pictures of a report."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from safeds_lite._docs import documented
from safeds_lite._plotting import Canvas, Plot, Plotter, Theme, draw_heatmap, shorten
from safeds_lite._validation import quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.exceptions import LabelError
from safeds_lite.ml.metrics import ClassifierMetric, ConfusionMatrix
from safeds_lite.ml.metrics._confusion_matrix import draw_confusion_matrix
from safeds_lite.ml.metrics._counts import Tallies
from safeds_lite.ml.metrics._label_scores import PRECISION, RECALL
from safeds_lite.ml.metrics._metric import label_score_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome

Panel = Callable[[Canvas, Any], None]

_MOST_POINTS = 3_000
_MOST_CURVES = 8
_FEWEST_JOINED_ROWS = 10
_UNIT = (-0.02, 1.02)
_TEXTS = {
    "theme": '"light" or "dark".',
    "classification_report": """
        >>> from safeds_lite import LogisticClassifier, TabularDataset
        >>> train, test = TabularDataset({"x": range(40), "y": [x > 25 for x in range(40)]}, "y").split_rows(0.5)
        >>> report = LogisticClassifier().fit(train).evaluate(test)
    """,
    "regression_report": """
        >>> from safeds_lite import LinearRegressor, TabularDataset
        >>> train, test = TabularDataset({"x": range(40), "y": [x * x for x in range(40)]}, "y").split_rows(0.5)
        >>> report = LinearRegressor().fit(train).evaluate(test)
    """,
}


@documented(_TEXTS)
class ReportPlotter(Plotter):
    """Draws one picture with each method, and all of them together when called itself."""

    _panels: dict[str, Panel]

    def __call__(self, *, theme: Theme = "light") -> Plot:
        """Draw all pictures of the report in one figure."""
        return self._draw(*self._panels, theme=theme)

    def draw_each(self, *, theme: Theme = "light") -> dict[str, Plot]:
        """Draw each picture by itself.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $regression_report
        >>> list(report.plot.draw_each())
        ['predicted_against_expected', 'residuals', 'residual_histogram']
        """
        return {name: self._draw(name, theme=theme) for name in self._panels}

    def _draw(self, *names: str, theme: Theme) -> Plot:
        if absent := [name for name in names if name not in self._panels]:
            raise LabelError(
                f"The picture {quote(absent[0])} needs probabilities, a positive class, and test rows both with and "
                "without it."
            )
        canvas = Canvas(len(names), theme=theme, column_count=3, panel_size=(4.4, 3.7))
        for name, axes in zip(names, canvas.panels, strict=True):
            self._panels[name](canvas, axes)
        return canvas.finish()


@documented(_TEXTS)
class ClassificationPlotter(ReportPlotter):
    """The pictures of a classifier's report. Curves mark where the model's own threshold puts it."""

    def __init__(
        self, outcome: ClassOutcome, per_class: Table, threshold: float | None, f_score: ClassifierMetric
    ) -> None:
        self._outcome, self._per_class, self._threshold, self._f_score = outcome, per_class, threshold, f_score
        self._panels = {
            "per_class": self._draw_per_class,
            "confusion_matrix": partial(draw_confusion_matrix, ConfusionMatrix(outcome)),
        }
        positive = outcome.positive_class
        labels = list(outcome.scores)[:_MOST_CURVES] if positive is None else [positive]
        views = [outcome if label == positive else outcome.about(label) for label in labels if label in outcome.scores]
        self._views = [view for view in views if view.ranking.positives.total and view.ranking.negatives.total]
        if self._views:
            self._panels["roc_curve"] = self._draw_roc_curve
            self._panels["precision_recall_curve"] = self._draw_precision_recall_curve
            self._panels["calibration"] = self._draw_calibration
            if positive is not None:
                self._panels["thresholds"] = self._draw_thresholds

    def per_class(self, *, theme: Theme = "light") -> Plot:
        """Draw each class's precision, recall and F score as a heat map.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.per_class().to_png_file("per_class.png")
        """
        return self._draw("per_class", theme=theme)

    def confusion_matrix(self, *, theme: Theme = "light") -> Plot:
        """Draw the confusion matrix.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.confusion_matrix().to_png_file("confusion_matrix.png")
        """
        return self._draw("confusion_matrix", theme=theme)

    def roc_curve(self, *, theme: Theme = "light") -> Plot:
        """Draw the true against the false positive rate.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.roc_curve().to_png_file("roc_curve.png")
        """
        return self._draw("roc_curve", theme=theme)

    def precision_recall_curve(self, *, theme: Theme = "light") -> Plot:
        """Draw precision against recall.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.precision_recall_curve().to_png_file("precision_recall_curve.png")
        """
        return self._draw("precision_recall_curve", theme=theme)

    def calibration(self, *, theme: Theme = "light") -> Plot:
        """Draw how often rows have the class against the probability that they were given.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.calibration().to_png_file("calibration.png")
        """
        return self._draw("calibration", theme=theme)

    def thresholds(self, *, theme: Theme = "light") -> Plot:
        """Draw precision, recall and the F score against the threshold.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $classification_report
        >>> report.plot.thresholds().to_png_file("thresholds.png")
        """
        return self._draw("thresholds", theme=theme)

    def _draw_per_class(self, canvas: Canvas, axes: Any) -> None:
        scores = self._per_class.remove_columns(["class", "support"])
        pairs = zip(self._per_class["class"], self._per_class["support"], strict=True)
        rows = [f"{shorten(label, 16)} ({support:,.0f})" for label, support in pairs]
        draw_heatmap(canvas, axes, scores.to_numpy(), rows, scores.column_names, value_format=".2f", limits=(0, 1))
        axes.set(title="Scores of each class", ylabel="class (rows)")

    def _draw_roc_curve(self, canvas: Canvas, axes: Any) -> None:
        axes.plot([0, 1], [0, 1], ":", color=canvas.muted, label="chance")
        self._draw_curves(canvas, axes, lambda at: (1 - RECALL.at_thresholds(at.opposite()), RECALL.at_thresholds(at)))
        axes.set(title="ROC curve", xlabel="false positive rate", ylabel="true positive rate (recall)")

    def _draw_precision_recall_curve(self, canvas: Canvas, axes: Any) -> None:
        if len(self._views) == 1:
            ranking = self._views[0].ranking
            share = ranking.positives.total / (ranking.positives.total + ranking.negatives.total)
            axes.plot([0, 1], [share, share], ":", color=canvas.muted, label="chance")
        self._draw_curves(canvas, axes, lambda at: (RECALL.at_thresholds(at), PRECISION.formula(at)), "steps-post")
        axes.set(title="Precision and recall", xlabel="recall", ylabel="precision")

    def _draw_curves(
        self, canvas: Canvas, axes: Any, place: Callable[[Tallies], tuple[Floats, Floats]], style: str = "default"
    ) -> None:
        for view, color in zip(self._views, canvas.colors, strict=False):
            tallies = view.ranking.tallies_at(np.append(_thresholds_to_draw(view), np.inf))
            axes.plot(*place(tallies), color=color, drawstyle=style, label=_legend(view))
            own = view.counts.against_rest(view.positive_class).tallies().of_class(-1)
            label = "this model" if view is self._views[-1] else None
            axes.plot(*place(own), "o", color=canvas.foreground, markersize=6, label=label)
        axes.set(xlim=_UNIT, ylim=_UNIT)

    def _draw_calibration(self, canvas: Canvas, axes: Any) -> None:
        axes.plot([0, 1], [0, 1], ":", color=canvas.muted, label="perfect")
        for view, color in zip(self._views, canvas.colors, strict=False):
            # By hand, because scikit-learn's calibration curve takes no weights.
            scores, is_positive = view.scores[view.positive_class], view.expected.equal_to(view.positive_class)
            weights = np.ones(len(scores)) if view.weights is None else view.weights
            bin_count = int(np.clip(len(scores) // 25, 3, 10))
            bins = (scores * bin_count).astype(int).clip(0, bin_count - 1)
            total, given, found = (np.bincount(bins, weights * values) for values in (1, scores, is_positive))
            across, up = given[total > 0] / total[total > 0], found[total > 0] / total[total > 0]
            # A bin of a few rows has a share near 0 or 1 by chance, so it gets a dot, but the line leaves it out.
            counts = np.bincount(bins)[total > 0]
            is_joined = counts >= min(_FEWEST_JOINED_ROWS, counts.max() / 10)
            axes.plot(across[is_joined], up[is_joined], color=color, label=_legend(view))
            axes.scatter(across, up, s=12 + 110 * total[total > 0] / total.max(), color=color)
        axes.set(title="Calibration (larger dots: more rows)", xlabel="predicted probability", ylabel="observed share")
        axes.set(xlim=_UNIT, ylim=_UNIT)

    def _draw_thresholds(self, canvas: Canvas, axes: Any) -> None:
        thresholds = np.append(0, _thresholds_to_draw(self._outcome))
        tallies = self._outcome.ranking.tallies_at(thresholds)
        for score in (PRECISION, RECALL, label_score_of(self._f_score)):
            axes.plot(thresholds, score.at_thresholds(tallies), drawstyle="steps-pre", label=score.name)
        if self._threshold is not None:
            axes.axvline(self._threshold, color=canvas.foreground, linestyle="--", label=f"at {self._threshold:.3g}")
        axes.set(title="Scores by threshold", xlabel="threshold", xlim=_UNIT, ylim=(_UNIT[0], 1.16))
        # Above the curves, which may end anywhere.
        axes.legend(loc="upper center", ncols=4, fontsize=8, columnspacing=0.8, handlelength=1.4)


@documented(_TEXTS)
class RegressionPlotter(ReportPlotter):
    """The pictures of a regressor's report."""

    def __init__(self, outcome: NumberOutcome) -> None:
        self._outcome = outcome
        self._panels = {
            "predicted_against_expected": self._draw_predicted,
            "residuals": self._draw_residuals,
            "residual_histogram": self._draw_histogram,
        }

    def predicted_against_expected(self, *, theme: Theme = "light") -> Plot:
        """Draw each row's prediction against its true value.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $regression_report
        >>> report.plot.predicted_against_expected().to_png_file("predicted_against_expected.png")
        """
        return self._draw("predicted_against_expected", theme=theme)

    def residuals(self, *, theme: Theme = "light") -> Plot:
        """Draw each row's error against its prediction.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $regression_report
        >>> report.plot.residuals().to_png_file("residuals.png")
        """
        return self._draw("residuals", theme=theme)

    def residual_histogram(self, *, theme: Theme = "light") -> Plot:
        """Draw how the errors are distributed.

        Parameters
        ----------
        theme
            $theme

        Examples
        --------
        $regression_report
        >>> report.plot.residual_histogram().to_png_file("residual_histogram.png")
        """
        return self._draw("residual_histogram", theme=theme)

    def _draw_predicted(self, canvas: Canvas, axes: Any) -> None:
        expected = self._outcome.expected
        self._scatter(axes, expected, self._outcome.predicted, "Predicted against expected")
        axes.axline((expected[0], expected[0]), slope=1, linestyle=":", color=canvas.foreground)
        axes.set(xlabel="expected", ylabel="predicted")

    def _draw_residuals(self, canvas: Canvas, axes: Any) -> None:
        self._scatter(axes, self._outcome.predicted, self._outcome.expected - self._outcome.predicted, "Residuals")
        axes.axhline(0, linestyle=":", color=canvas.foreground)
        axes.set(xlabel="predicted", ylabel="expected - predicted")

    def _draw_histogram(self, canvas: Canvas, axes: Any) -> None:
        residuals = self._outcome.expected - self._outcome.predicted
        bin_count = int(np.clip(np.sqrt(len(residuals)), 5, 60))
        axes.hist(residuals, bin_count, weights=self._outcome.weights, histtype="stepfilled")
        _number_plainly(axes)
        axes.set(title="Spread of the residuals", xlabel="expected - predicted", ylabel="rows")

    def _scatter(self, axes: Any, across: Floats, up: Floats, title: str) -> None:
        rows = np.random.default_rng(0).permutation(len(across))[:_MOST_POINTS]
        axes.scatter(across[rows], up[rows], s=12, alpha=0.7 if len(rows) < 300 else 0.3, linewidths=0, rasterized=True)
        _number_plainly(axes)
        axes.set_title(f"{title}\n{len(rows):,} random rows of {len(across):,}" if len(rows) < len(across) else title)


def _number_plainly(axes: Any) -> None:
    """Write 2000000 on an axis, and not 2 with a "1e6" in the corner."""
    axes.locator_params(nbins=4)
    axes.ticklabel_format(scilimits=(-4, 9))


def _legend(outcome: ClassOutcome) -> str:
    return f"class {shorten(outcome.positive_class, 16)}"


def _thresholds_to_draw(outcome: ClassOutcome) -> Floats:
    """Thin out very many scores, those of the rare positives apart, so that their end of a curve keeps its shape."""
    sides = (outcome.ranking.positives.scores, outcome.ranking.negatives.scores)
    picks = [scores[np.linspace(0, len(scores) - 1, min(len(scores), _MOST_POINTS)).astype(int)] for scores in sides]
    return np.unique(np.concatenate(picks))
