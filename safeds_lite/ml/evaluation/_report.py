"""Scores with their intervals and baselines, as text, in a notebook, and as an HTML file."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from safeds_lite._files import atomic_file
from safeds_lite._plotting import Theme
from safeds_lite._validation import check_option, is_installed, quote
from safeds_lite.data.tabular.containers import Table
from safeds_lite.data.tabular.containers._display import to_html, to_text
from safeds_lite.ml.evaluation._plots import ClassificationPlotter, RegressionPlotter, ReportPlotter
from safeds_lite.ml.metrics import ClassifierMetric, ConfusionMatrix, RegressorMetric
from safeds_lite.ml.metrics._bootstrap import Bootstrap
from safeds_lite.ml.metrics._classification_metrics import per_class
from safeds_lite.ml.metrics._metric import Metric, beta_of, definition_of
from safeds_lite.ml.metrics._outcome import ClassOutcome, NumberOutcome, Outcome

_MOST_ROWS = 40
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Model report</title>
<style>
:root {{ color-scheme: {theme} }}
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 84rem; margin: 2rem auto; padding: 0 1rem; {colors} }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums }}
th, td {{ padding: .2rem .7rem; border-bottom: 1px solid #8884 }}
</style>
{body}
</html>
"""
_COLORS = {"light": "color: #1f2328; background: #fff", "dark": "color: #e6edf3; background: #16191d"}


class Report(ABC):
    """How a model does on a test set."""

    def __init__(
        self, outcome: Outcome, model_name: str, metrics: list[Metric], level: float, warnings: Sequence[str]
    ) -> None:
        self._model_name = model_name
        self._warnings = [f"Warning about the training rows: {each}" for each in warnings]
        bootstrap = Bootstrap(outcome, level)
        rows = [_score(metric, outcome, bootstrap) for metric in metrics]
        self._metrics = Table({name: [row[name] for row in rows] for name in rows[0]})
        weighted = " weighted" * (outcome.weights is not None)
        in_groups = f" in {bootstrap.unit_count:,} groups" * (outcome.groups is not None)
        self._facts = [f"Scored on {len(outcome.expected):,}{weighted} rows{in_groups}."]
        self._legend = (
            f"From low to high is a {level * 100:g}% interval. The baseline is each metric's best constant answer."
        )

    @property
    def metrics(self) -> Table:
        """Each metric's value, the ends of its interval, and the score of the best constant prediction."""
        return self._metrics

    @property
    @abstractmethod
    def plot(self) -> ReportPlotter:
        """The pictures: `plot()` draws all, and its methods draw one each."""

    def to_html_file(self, path: str | Path, *, theme: Theme = "light") -> None:
        """Write one file that holds the tables and, if matplotlib is installed, the pictures."""
        check_option("theme", theme, _COLORS)
        page = _PAGE.format(theme=theme, colors=_COLORS[theme], body=self._to_html(theme))
        with atomic_file(path) as file:
            file.write(page.encode())

    def _tables(self) -> dict[str, Table]:
        return {"Scores": self._metrics}

    def _to_html(self, theme: Theme) -> str:
        tables = "".join(
            f"<div><h4>{title}</h4>{to_html(table, max_rows=_MOST_ROWS)}</div>"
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
            f"<p><code>{html.escape(self._model_name)}</code></p><p>{html.escape(' '.join(self._facts))}</p>"
            f"{warnings}<p>{self._legend}</p>{row.format('2.5rem', tables)}{row.format('.5rem', pictures)}</div>"
        )

    def __repr__(self) -> str:
        parts = [f"{title}\n{to_text(table, max_rows=_MOST_ROWS)}" for title, table in self._tables().items()]
        parts[0] += f"\n{self._legend}"
        return "\n\n".join([f"{self._model_name}\n{' '.join(self._facts)}", *self._warnings, *parts])

    def _repr_html_(self) -> str:
        return self._to_html("light")


class ClassificationReport(Report):
    """What a classifier's `evaluate` returns."""

    def __init__(
        self,
        outcome: ClassOutcome,
        model_name: str,
        threshold: float | None,
        tuned_for: ClassifierMetric | None,
        beta: float | None,
        level: float,
        warnings: Sequence[str] = (),
    ) -> None:
        tuned_beta = (tuned_for and beta_of(tuned_for)) or 1
        beta = tuned_beta if beta is None else beta
        self._outcome, self._threshold, self._f_score = outcome, threshold, ClassifierMetric.fbeta(beta)
        self._confusion_matrix = ConfusionMatrix(outcome)
        self._per_class = per_class(outcome, beta, 0.0)
        names = [self._f_score.name, "precision", "recall", "f1", "f2"]
        if outcome.positive_class is None:
            names = [f"{name}_macro" for name in names]
        else:
            names += ["specificity"]
        names += ["accuracy", "balanced_accuracy", "matthews_correlation"]
        if outcome.scores:
            names += ["roc_auc", "average_precision", "brier_score"] * (outcome.positive_class is not None) + [
                "log_loss"
            ]
        metrics: list[Metric] = [*([tuned_for] if tuned_for else []), *map(ClassifierMetric, names)]
        super().__init__(outcome, model_name, list(dict.fromkeys(metrics)), level, warnings)
        if outcome.positive_class is not None:
            sides = outcome.counts.against_rest(outcome.positive_class).tallies().expected
            share = sides[1] / sides.sum()
            self._facts.append(f"The positive class is {quote(outcome.positive_class)} ({share:.1%} of them).")
            self._facts += [] if threshold is None else [f"The threshold is {threshold:.3g}."]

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
        return {
            "Scores": self._metrics,
            "Classes": self._per_class,
            "Confusion matrix": self._confusion_matrix.to_table(),
        }


class RegressionReport(Report):
    """What a regressor's `evaluate` returns."""

    def __init__(self, outcome: NumberOutcome, model_name: str, level: float, warnings: Sequence[str] = ()) -> None:
        self._outcome = outcome
        names = ["r2", "rmse", "mse", "mae", "mad", *["mape"] * bool(outcome.expected.all())]
        super().__init__(outcome, model_name, [RegressorMetric(name) for name in names], level, warnings)

    @property
    def plot(self) -> RegressionPlotter:
        """The pictures: `plot()` draws all, and methods such as `plot.residuals()` one each."""
        return RegressionPlotter(self._outcome)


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
