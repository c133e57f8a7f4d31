"""Every public class and call can be used from its docstring alone."""

import importlib
import inspect
import pkgutil
import re

import safeds_lite

# Users get these from a method, and never call their constructors.
RETURNED = {"ClassificationReport", "Kernel", "Penalty", "RegressionReport", "Strategy"}
# These only raise, and say what to call instead.
REFUSED = {"Classifier.predict_proba", "SupervisedModel.set_params"}


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("safeds_lite")


def public_things():
    """Find what the public modules export, and the methods of each such class and of the classes inside it."""
    names = [module.name for module in pkgutil.walk_packages(safeds_lite.__path__, "safeds_lite.")]
    modules = [safeds_lite, *(importlib.import_module(name) for name in names if "._" not in name)]
    found = [getattr(module, name) for module in modules for name in getattr(module, "__all__", [])]
    for thing in found:
        if inspect.isclass(thing) and is_ours(thing):
            found += [member for name, member in inspect.getmembers(thing, callable) if not name.startswith("_")]
    return {(each.__module__, each.__qualname__): each for each in found if is_ours(each) and is_documentable(each)}


def is_documentable(thing):
    return inspect.isroutine(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception))


def sections(thing):
    _, *parts = re.split(r"^(.+)\n-{3,}\n", inspect.getdoc(thing), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def parameters(thing):
    return {name for name in inspect.signature(thing).parameters if name != "self" and not name.startswith("_")}


def is_scikit_learn_method(thing):
    """The example of their class shows these."""
    return inspect.isroutine(thing) and thing.__module__.startswith("safeds_lite.ml.classical.estimators")


THINGS = [thing for thing in public_things().values() if thing.__qualname__ not in REFUSED]


def faults_of(thing):
    if re.search(r"^ *\$\w+$", inspect.getdoc(thing), flags=re.MULTILINE):
        yield "a placeholder that @documented did not fill"
    described = re.findall(r"^\S.*", sections(thing).get("Parameters", ""), flags=re.MULTILINE)
    wanted = set() if thing.__name__ in RETURNED else parameters(thing)
    for name in wanted.symmetric_difference(re.findall(r"\w+", " ".join(described))):
        yield f"the parameter {name} is only in the {'signature' if name in wanted else 'docstring'}"
    if (wanted or inspect.isclass(thing)) and "Examples" not in sections(thing) and not is_scikit_learn_method(thing):
        yield "no example"


def test_each_has_its_parameters_and_an_example():
    assert {safeds_lite.Table.join, safeds_lite.load_model, safeds_lite.LinearRegressor.Penalty.ridge} <= set(THINGS)
    assert [f"{thing.__module__}.{thing.__qualname__}: {fault}" for thing in THINGS for fault in faults_of(thing)] == []
