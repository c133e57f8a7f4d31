"""Text that several docstrings share is written once, and filled in on import."""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from typing import TypeVar

Documented = TypeVar("Documented")

_PLACEHOLDER = re.compile(r"^( *)\$(\w+)$", re.MULTILINE)


def documented(texts: Mapping[str, str]) -> Callable[[Documented], Documented]:
    """Replace each line `$name` by that text, in the docstring of a function, or of a class and its methods."""

    def fill(thing: Documented) -> Documented:
        methods = vars(thing).values() if inspect.isclass(thing) else []
        # A wrapper has its own copy of the docstring.
        for each in [thing, *filter(inspect.isfunction, [*methods, *map(inspect.unwrap, methods)])]:
            if each.__doc__:
                each.__doc__ = _PLACEHOLDER.sub(
                    lambda line: textwrap.indent(inspect.cleandoc(texts[line[2]]), line[1]), each.__doc__
                )
        return thing

    return fill
