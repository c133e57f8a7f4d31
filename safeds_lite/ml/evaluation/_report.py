"""Scores with their intervals and baselines, as text, in a notebook, and as an HTML file."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from safeds_lite._files import atomic_file
from safeds_lite._plotting import Theme
from safeds_lite._validation import check_option, is_installed, quote
from safeds_lite.data.tabular.containers import Column, Table
from safeds_lite.exceptions import ArgumentValueError
from safeds_lite.ml.evaluation._plots import ClassificationPlotter, RegressionPlotter, ReportPlotter
from safeds_lite.ml.evaluation._segments import score_segments
from safeds_lite.ml.evaluation._showing import as_html, as_text
from safeds_lite.ml.evaluation._words import describe_classes, describe_errors, describe_flags, describe_segments
from safeds_lite.ml.metrics import ClassifierMetric, ConfusionMatrix, RegressorMetric
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._classification_metrics import per_class
from safeds_lite.ml.metrics._metric import Metric, beta_of, definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, Outcome

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Model report</title>
<style>
:root {{ color-scheme: {theme} }}
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 84rem; margin: 2rem auto; padding: 0 1rem; {colors} }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums }}
th, td {{ text-align: right; padding: .2rem .7rem; border-bottom: 1px solid #8884 }}
th:first-child, td:first-child {{ text-align: left }}
</style>
{body}
</html>
"""
_COLORS = {"light": "color: #1f2328; background: #fff", "dark": "color: #e6edf3; background: #16191d"}


@dataclass(frozen=True)
class Subject:
    """What a report is about, besides the answers."""

    model_name: str
    target_name: str
    level: float
    warnings: Sequence[str]
    by: Column | None


class Report(ABC):
    """How a model does on a test set."""

    def __init__(self, outcome: Outcome, subject: Subject, metrics: list[Metric], summary: str) -> None:
        self._model_name, self._summary = subject.model_name, summary
        self._warnings = [f"Warning about the training rows: {each}" for each in subject.warnings]
        bootstrap = Bootstrap(outcome, subject.level)
        rows = [_score(metric, outcome, bootstrap) for metric in metrics]
        self._metrics = Table({name: [row[name] for row in rows] for name in rows[0]})
        self._by_segment: Table | None = None
        if subject.by is not None:
            ordered = self._for_segments(metrics)
            self._by_segment = score_segments(outcome, subject.by, ordered, subject.level)
            overall = self._metrics["value"][metrics.index(ordered[0])]
            self._summary += f" {describe_segments(self._by_segment, subject.by.name, ordered[0], overall)}"
        weighted = "" if outcome.weights is None else " weighted"
        in_groups = "" if outcome.groups is None else f" in {bootstrap.unit_count:,} groups"
        self._facts = [f"Scored on {len(outcome.expected):,}{weighted} rows{in_groups}."]
        self._legend = (
            f"From low to high is a {subject.level * 100:g}% interval. "
            "The baseline is each metric's best constant answer."
        )

    @property
    def summary(self) -> str:
        """What the model does, in words."""
        return self._summary

    @property
    def metrics(self) -> Table:
        """Each metric's value, the ends of its interval, and the score of the best constant prediction."""
        return self._metrics

    @property
    def by_segment(self) -> Table:
        """A row for each value of the column that `evaluate` got as `by`, worst first.

        It has that value, its `row_count`, and each score with the ends of its interval, as in `recall`, `recall_low`
        and `recall_high`. A score is missing where it has no meaning, such as the recall of no positive rows.
        """
        if self._by_segment is None:
            raise ArgumentValueError('This report has no segments. Name their column, as in evaluate(rows, by="city").')
        return self._by_segment

    @property
    @abstractmethod
    def plot(self) -> ReportPlotter:
        """The pictures: `plot()` draws all, and its methods draw one each."""

    def to_html_file(self, path: str | Path, *, theme: Theme = "light") -> None:
        """Write one file that holds the tables and, if matplotlib is installed, the pictures.

        Parameters
        ----------
        path
            The file to write.
        theme
            "light" or "dark".

        Examples
        --------
        >>> from safeds_lite import LinearRegressor, TabularDataset
        >>> rows = TabularDataset({"x": [1, 2, 3], "y": [2, 5, 6]}, "y")
        >>> LinearRegressor().fit(rows).evaluate(rows).to_html_file("report.html")
        """
        check_option("theme", theme, _COLORS)
        page = _PAGE.format(theme=theme, colors=_COLORS[theme], body=self._to_html(theme))
        with atomic_file(path) as file:
            file.write(page.encode())

    def _for_segments(self, metrics: list[Metric]) -> list[Metric]:
        """Put first the metrics that tell most about a part of the rows."""
        return metrics

    def _tables(self) -> dict[str, Table]:
        if self._by_segment is None:
            return {"Scores": self._metrics}
        # The featured score with its interval, and the next two without.
        names = self._by_segment.column_names
        shown = self._by_segment.select_columns([*names[:5], *names[5:9:3]])
        if names[0] not in ("low", "high"):
            shown = shown.rename_column(names[3], "low").rename_column(names[4], "high")
        return {"Scores": self._metrics, "Segments, worst first": shown}

    def _to_html(self, theme: Theme) -> str:
        tables = "".join(
            f'<div style="max-width: 100%; overflow-x: auto"><h4>{title}</h4>{as_html(table)}</div>'
            for title, table in self._tables().items()
        )
        pictures = "<p>For the pictures, run: <code>pip install matplotlib</code></p>"
        if is_installed("matplotlib"):
            images = {name: plot._repr_png_() for name, plot in self.plot.draw_each(theme=theme).items()}
            pictures = "".join(
                f'<img alt="{name.replace("_", " ")}" width="420" style="max-width: 100%" '
                f'src="data:image/png;base64,{base64.b64encode(image).decode()}">'
                for name, image in images.items()
            )
        warnings = "".join(f"<p><strong>{html.escape(each)}</strong></p>" for each in self._warnings)
        row = '<div style="display: flex; flex-wrap: wrap; align-items: start; gap: .5rem {}">{}</div>'
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><h3>Model report</h3>'
            f'<p style="font-size: 1.15em">{html.escape(self._summary)}</p>'
            f"<p>{html.escape(' '.join(self._facts))} {self._legend}</p>"
            f"{warnings}{row.format('2.5rem', tables)}<h4>Pictures</h4>{row.format('.5rem', pictures)}"
            f"<h4>Model</h4><p><code>{html.escape(self._model_name)}</code></p></div>"
        )

    def __repr__(self) -> str:
        parts = [f"{title}\n{as_text(table)}" for title, table in self._tables().items()]
        parts[0] += f"\n{self._legend}"
        opening = f"{self._summary}\n{' '.join(self._facts)}"
        return "\n\n".join([opening, *self._warnings, *parts, f"Model\n{self._model_name}"])

    def _repr_html_(self) -> str:
        return self._to_html("light")


class ClassificationReport(Report):
    """How a classifier does on a test set: what its `evaluate` returns.

    Print it, show it in a notebook, or write it with `to_html_file`. Its parts are tables that you can work with.

    Examples
    --------
    >>> from safeds_lite import LogisticClassifier, TabularDataset
    >>> train, test = TabularDataset({"x": range(40), "y": [x > 25 for x in range(40)]}, "y").split_rows(0.5)
    >>> report = LogisticClassifier().fit(train).evaluate(test)
    >>> report.metrics["metric"].to_list()[:3]
    ['f1', 'precision', 'recall']
    """

    def __init__(
        self,
        outcome: ClassOutcome,
        subject: Subject,
        threshold: float | None,
        tuned_for: ClassifierMetric | None,
        beta: float | None,
    ) -> None:
        tuned_beta = (tuned_for and beta_of(tuned_for)) or 1
        beta = tuned_beta if beta is None else beta
        self._outcome, self._threshold, self._f_score = outcome, threshold, ClassifierMetric.fbeta(beta)
        self._confusion_matrix = ConfusionMatrix(outcome)
        self._per_class = per_class(outcome, beta, 0.0)
        names = _metric_names(outcome, self._f_score.name)
        metrics: list[Metric] = [*([tuned_for] if tuned_for else []), *map(ClassifierMetric, names)]
        describe = describe_classes if outcome.positive_class is None else describe_flags
        super().__init__(outcome, subject, list(dict.fromkeys(metrics)), describe(outcome, subject.target_name))
        if outcome.positive_class is not None:
            sides = outcome.counts.against_rest(outcome.positive_class).tallies().expected
            share = sides[1] / sides.sum()
            self._facts.append(f"The positive class is {quote(outcome.positive_class)} ({share:.1%} of them).")
            if threshold is not None:
                self._facts.append(f"The threshold is {threshold:.3g}.")

    @property
    def per_class(self) -> Table:
        """Precision, recall, the featured F score and the number of rows of each class."""
        return self._per_class

    @property
    def confusion_matrix(self) -> ConfusionMatrix:
        """The rows by expected and predicted class."""
        return self._confusion_matrix

    @property
    def plot(self) -> ClassificationPlotter:
        """The pictures: `plot()` draws all, and methods such as `plot.roc_curve()` one each."""
        return ClassificationPlotter(self._outcome, self._per_class, self._threshold, self._f_score)

    def _tables(self) -> dict[str, Table]:
        return super()._tables() | {"Classes": self._per_class, "Confusion matrix": self._confusion_matrix.to_table()}


class RegressionReport(Report):
    """How a regressor does on a test set: what its `evaluate` returns.

    Print it, show it in a notebook, or write it with `to_html_file`. Its parts are tables that you can work with.

    Examples
    --------
    >>> from safeds_lite import LinearRegressor, TabularDataset
    >>> train, test = TabularDataset({"x": range(40), "y": [x * x for x in range(40)]}, "y").split_rows(0.5)
    >>> report = LinearRegressor().fit(train).evaluate(test)
    >>> report.metrics.column_names
    ['metric', 'value', 'low', 'high', 'baseline']
    """

    def __init__(self, outcome: NumberOutcome, subject: Subject) -> None:
        self._outcome = outcome
        names = ["r2", "rmse", "mse", "mae", "mad"]
        if outcome.expected.all():
            names.append("mape")
        metrics: list[Metric] = list(map(RegressorMetric, names))
        super().__init__(outcome, subject, metrics, describe_errors(outcome, subject.target_name))

    @property
    def plot(self) -> RegressionPlotter:
        """The pictures: `plot()` draws all, and methods such as `plot.residuals()` one each."""
        return RegressionPlotter(self._outcome)

    def _for_segments(self, metrics: list[Metric]) -> list[Metric]:
        # R² is low wherever the target varies little, however small the errors are there.
        leading = [each for each in map(RegressorMetric, ("mae", "mape", "rmse")) if each in metrics]
        return list(dict.fromkeys([*leading, *metrics]))


def _metric_names(outcome: ClassOutcome, f_score: str) -> list[str]:
    """List what a classifier's report shows, in its order."""
    of_a_class = [f_score, "precision", "recall", "f1", "f2"]
    overall = ["accuracy", "balanced_accuracy", "matthews_correlation"]
    if outcome.positive_class is None:
        of_labels, of_scores = [*(f"{name}_macro" for name in of_a_class), *overall], ["log_loss"]
    else:
        of_labels = [*of_a_class, "specificity", *overall]
        of_scores = ["roc_auc", "average_precision", "brier_score", "log_loss"]
    return of_labels + of_scores if outcome.scores else of_labels


def _score(metric: Metric, outcome: Outcome, bootstrap: Bootstrap) -> dict[str, object]:
    definition = definition_of(metric)
    interval = definition.interval(outcome, bootstrap) if bootstrap.unit_count > 1 else None
    return {
        "metric": metric.name,
        "value": interval.estimate if interval else definition.score(outcome),
        "low": interval and interval.low,
        "high": interval and interval.high,
        "baseline": definition.baseline(outcome, outcome),
    }
