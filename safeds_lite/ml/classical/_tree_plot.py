"""Draws a decision tree with the answers that the model gives, which scikit-learn's plot cannot for a threshold."""

from typing import Any

import numpy as np

from safeds_lite._estimators import Native
from safeds_lite._plotting import Canvas, Plot, Theme, shorten
from safeds_lite._validation import Between, check_count, counted
from safeds_lite.data.tabular.typing._floats import Floats
from safeds_lite.ml._core._answer import Answer
from safeds_lite.ml._core._fit import Fit
from safeds_lite.ml.classical._units import in_own_unit, unwrapped
from safeds_lite.ml.classical.estimators import AdaptedClassifier

_DEEPEST = 5


def plot_tree(fit: Fit, max_depth: int, theme: Theme) -> Plot:
    """Draw the questions down to a depth. A node whose subtree is cut off ends in an ellipsis."""
    check_count("max_depth", max_depth)
    Between(0, _DEEPEST).check("max_depth", max_depth)
    is_adapted, preparation = isinstance(fit.native, AdaptedClassifier), fit.predictor.preparation
    tree = (fit.native.estimator_ if is_adapted else unwrapped(fit.native)).tree_
    values = tree.value[:, :, fit.native.numbers_] if is_adapted else in_own_unit(fit.native, tree.value)
    places, ends = _lay_out(tree, max_depth)
    level_count = max(depth for _, depth in places.values()) + 1
    canvas = Canvas(theme=theme, panel_size=(max(4, 1.55 * len(ends)), 1.25 * level_count + 0.3))
    axes = canvas.panels[0]
    axes.set(xlim=(0, len(ends)), ylim=(level_count - 0.55, -0.45))
    axes.set_axis_off()
    if preparation.steps:
        canvas.caption(axes, "", ["Values are those after preprocessing, which may have scaled them."])
    centered: dict[str, Any] = {"ha": "center", "va": "center", "size": 9}
    for node, (across, depth) in places.items():
        if node in ends:
            answer, index = _answer(fit, values[node])
            text = answer if tree.children_left[node] < 0 else f"{answer} …"
            color = canvas.colors[index % len(canvas.colors)]
        else:
            name = preparation.given.names[tree.feature[node]]
            text, color = f"{shorten(name)} ≤ {tree.threshold[node]:,.6g}", canvas.muted
            for word, child in (("yes", tree.children_left[node]), ("no", tree.children_right[node])):
                axes.plot([across, places[child][0]], [depth, depth + 1], color=canvas.muted, linewidth=1)
                patch = {"facecolor": canvas.background, "edgecolor": "none", "pad": 1}
                axes.text((across + places[child][0]) / 2, depth + 0.5, word, bbox=patch, **centered)
        box = {"boxstyle": "round,pad=0.45", "facecolor": canvas.background, "edgecolor": color, "linewidth": 1.6}
        axes.text(across, depth, f"{text}\n{counted(tree.n_node_samples[node], 'row')}", bbox=box, **centered)
    return canvas.finish()


def _lay_out(tree: Native, max_depth: int) -> tuple[dict[int, tuple[float, int]], list[int]]:
    """Give each shown node's place across and its depth, and list those below which nothing is shown."""
    places: dict[int, tuple[float, int]] = {}
    ends: list[int] = []

    def place(node: int, depth: int) -> float:
        if depth == max_depth or tree.children_left[node] < 0:
            ends.append(node)
            across = len(ends) - 0.5
        else:
            across = (place(tree.children_left[node], depth + 1) + place(tree.children_right[node], depth + 1)) / 2
        places[node] = across, depth
        return across

    place(0, 0)
    return places, ends


def _answer(fit: Fit, value: Floats) -> tuple[str, int]:
    classes = fit.target.classes
    if classes is None:
        return f"{value.item():,.6g}" if abs(value.item()) < 1e6 else f"{value.item():,.0f}", 0
    index = int(np.asarray(fit.predictor.decision.apply(Answer(value)).codes)[0])
    return f"{shorten(classes[index], 12)} ({value[0, index]:.0%})", index
