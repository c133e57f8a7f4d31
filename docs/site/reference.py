"""Writes the pages of the API reference, one for each public name, and links the names in any text to them."""

import builtins
import importlib
import inspect
import re
import shutil
from collections.abc import Iterable, Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.inspect import stringify_signature

import safeds_lite

FOLDER = "docs/reference"

# A name of `safeds_lite` goes to the first topic that has the package which defines it.
TOPICS = {
    "Tables": ("data.tabular.containers", "data.tabular.typing"),
    "Cells": ("data.tabular.query",),
    "Plots": ("data.tabular.plotting", "_plotting"),
    "Datasets": ("data.labeled.containers",),
    "Transformers": ("data.tabular.transformation",),
    "Resamplers": ("data.labeled.resampling",),
    "Classifiers": ("ml.classical.classification",),
    "Regressors": ("ml.classical.regression",),
    "All models": ("ml.classical", "ml.persistence"),
    "Metrics": ("ml.metrics",),
    "Choosing a model": ("ml.selection", "_choice"),
    "Reports and explanations": ("ml.evaluation",),
    "Errors and warnings": ("exceptions",),
    "Parts of your own": ("",),
}
# These modules have names that `safeds_lite` itself has not.
MODULES = {
    "scikit-learn estimators": "safeds_lite.sklearn",
    "scikit-learn metrics": "safeds_lite.sklearn.metrics",
    "Inside an export": "safeds_lite.ml.classical.estimators",
}


def is_ours(thing: object) -> bool:
    """Tell whether this library defines a class, a function or a property."""
    return (getattr(getattr(thing, "fget", thing), "__module__", None) or "").startswith("safeds_lite")


def members(kind: type) -> list[str]:
    """Name the public methods and properties, but for those that another library defines."""
    return [
        name
        for name, member in inspect.getmembers(kind, is_ours)
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
    ]


def handed_out(owner: object, path: str) -> Iterator[tuple[type, str]]:
    """Find the classes that users reach through another, as in `LinearRegressor.Penalty` or `report.plot`."""
    for name, member in inspect.getmembers(owner, is_ours) if inspect.isclass(owner) else []:
        if inspect.isclass(member) and name == member.__name__:
            yield member, f"{path}.{name}"
        elif name == "plot" and isinstance(member, property):
            hint = member.fget.__annotations__["return"]
            kind = member.fget.__globals__.get(hint, hint)
            if inspect.isclass(kind):
                yield kind, f"{kind.__module__}.{kind.__name__}"


def exports(module_name: str) -> dict[Any, str]:
    """Give the full name of each thing that a module exports."""
    module = importlib.import_module(module_name)
    return {getattr(module, name): f"{module_name}.{name}" for name in sorted(module.__all__)}


def topic_of(thing: object) -> str:
    """Choose the topic by the place of the definition."""
    is_raised = inspect.isclass(thing) and issubclass(thing, Exception)
    place = "exceptions" if is_raised else thing.__module__.removeprefix("safeds_lite.")
    return next(topic for topic, packages in TOPICS.items() if place.startswith(packages))


def gather() -> tuple[dict[Any, str], dict[str, list[Any]]]:
    """Give the full name of all that gets a page, and what each topic has."""
    paths = exports("safeds_lite")
    for kind, path in [found for owner in paths.items() for found in handed_out(*owner)]:
        paths.setdefault(kind, path)
    topics = {topic: [thing for thing in paths if topic_of(thing) == topic] for topic in TOPICS}
    for topic, module_name in MODULES.items():
        topics[topic] = list(exported := exports(module_name))
        paths = exported | paths
    return paths, topics


def directive(head: str, lines: Iterable[str] = (), **options: str) -> str:
    """Write a directive of reStructuredText."""
    settings = [f":{name}: {value}" for name, value in options.items()]
    return "\n   ".join([f".. {head}", *settings, "", *lines]) + "\n\n"


def heading(text: str, underline: str = "=") -> str:
    """Write a heading of reStructuredText."""
    return f"{text}\n{underline * len(text)}\n\n"


def summary(paths: Iterable[str]) -> str:
    """Write a table of names with the first line of their docstrings."""
    return directive("autosummary::", [f"~{path}" for path in paths], signatures="none")


def with_module_marked(path: str) -> str:
    """Tell autodoc where the module ends and the class begins."""
    return re.sub(r"\.(?=[A-Z])", "::", path, count=1)


def page_of(thing: Any, paths: dict[Any, str]) -> str:
    """Describe a function, or a class with its own members in full, and links to those that it inherits."""
    path, title = paths[thing], heading(thing.__name__)
    if not inspect.isclass(thing):
        return title + directive(f"autofunction:: {path}")

    bases = [base for base in thing.__mro__ if base in paths]
    by_base: dict[type, list[str]] = {base: [] for base in bases}
    for name in members(thing):
        member = inspect.getattr_static(thing, name)
        first = next(base for base in reversed(bases) if inspect.getattr_static(base, name, None) is member)
        by_base[first].append(name)
    own = by_base.pop(thing)

    text = title + directive(
        f"auto{'exception' if issubclass(thing, Exception) else 'class'}:: {with_module_marked(path)}"
    )
    for base, names in reversed(by_base.items()):
        links = ", ".join(f":py:obj:`~{paths[base]}.{name}`" for name in names)
        sentence = f"**Inherits from** :py:class:`~{paths[base]}`{': ' if names else ''}{links}"
        text += directive("container:: no-search", [sentence])
    if constants := [name for name, value in vars(thing).items() if isinstance(value, thing)]:
        text += f"**Constants:** {', '.join(f'`{name}`' for name in constants)}\n\n"
    if own:
        text += heading("Methods and properties", "-") + summary(f"{path}.{name}" for name in own)
    for name in own:
        kind = "autoproperty" if isinstance(getattr(thing, name), property) else "automethod"
        text += directive(f"{kind}:: {with_module_marked(path)}.{name}")
    return text


def write_pages(app: Sphinx, config: Config) -> None:
    """Replace the folder of the reference."""
    paths, topics = gather()
    pages = {path: page_of(thing, paths) for thing, path in paths.items()}
    for topic, things in topics.items():
        page, listed = topic.lower().replace(" ", "-"), [paths[thing] for thing in things]
        opening = f"Import these from `{MODULES.get(topic, 'safeds_lite')}`.\n\n"
        if topic in MODULES:
            opening += f"{importlib.import_module(MODULES[topic]).__doc__}\n\n"
        importable = [path for path in listed if "._" not in path]
        pages[page] = heading(topic) + opening + summary(importable) + directive("toctree::", listed, hidden="")
        config.reference_pages.append(f"{FOLDER}/{page}")

    folder = app.srcdir / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for page, text in pages.items():
        (folder / f"{page}.rst").write_text(text, encoding="utf-8")


def constructor(app: Sphinx, what: str, name: str, thing: Any, *_: object) -> tuple[str, None] | None:
    """Give a class the arguments that `help` shows, or none if users only get it back and its docstring has none."""
    if what != "class":
        return None
    is_called = "Parameters\n" in thing.__doc__
    return stringify_signature(inspect.signature(thing), show_annotation=False) if is_called else "", None


def tidy_types(app: Sphinx, document: nodes.document) -> None:
    """Drop the private modules that autodoc leaves in some types, and keep `str` from linking to `Cell.str`."""
    for link in document.findall(addnodes.pending_xref):
        if link["refdomain"] == "py" and hasattr(builtins, link["reftarget"]):
            link["reftarget"] = f"builtins.{link['reftarget']}"
    for hint in document.findall(addnodes.literal_emphasis):
        hint[:] = [nodes.Text(re.sub(r"safeds_lite(\.\w+)*\._\w+\.", "", hint.astext()))]


def link_names(app: Sphinx, document: nodes.document) -> None:
    """Make code such as `Table` or `Table.join` a link, in the manual and in docstrings."""
    for code in list(document.findall(nodes.literal)):
        if isinstance(code.parent, nodes.paragraph) and code.astext().partition(".")[0] in safeds_lite.__all__:
            target = f"safeds_lite.{code.astext().partition('(')[0]}"
            code.replace_self(
                addnodes.pending_xref("", code.deepcopy(), refdomain="py", reftype="obj", reftarget=target)
            )


def setup(app: Sphinx) -> None:
    """Register the above with Sphinx."""
    app.add_config_value("reference_pages", [], "env")
    app.connect("config-inited", write_pages)
    app.connect("autodoc-process-signature", constructor)
    app.connect("doctree-read", tidy_types)
    app.connect("doctree-read", link_names)
