"""Builds the site from the README, the manual and the docstrings: `sphinx-build -EW -c docs/site . build/site`.

The pages stay plain Markdown. All that only a site needs, such as its menu, is added here.
"""

import re
import shutil
import sys
from pathlib import Path

from sphinx.application import Sphinx

import safeds_lite

sys.path.append(str(Path(__file__).parent))

project = html_title = "safeds_lite"
release = safeds_lite.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon", "reference"]

root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs/*.md", "docs/reference/*.rst"]
exclude_patterns = [".*", "build"]
myst_heading_anchors = 4
highlight_language = "none"
smartquotes_action = "D"  # Only dashes, since a quoted value is there to be copied.

default_role = "code"
add_module_names = False
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented_params"
autosummary_generate = False
napoleon_google_docstring = False
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = html_css_files = ["wide.css"]
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False

_MENU = """
```{{toctree}}
:hidden:
:caption: {caption}

{pages}
```
"""


def add_menu(app: Sphinx, page: str, source: list[str]) -> None:
    """List the manual as the README's table of pages does. A page that is not in that table fails the build."""
    if page == root_doc:
        rows = "".join(re.findall(r"^\| \[.*", source[0], flags=re.MULTILINE))
        menu = {
            "Manual": dict.fromkeys(re.findall(r"\]\((docs/[\w-]+)\.md", rows)),
            "Reference": app.config.reference_pages,
            "Project": ["CHANGELOG", "CONTRIBUTING"],
        }
        source[0] += "".join(_MENU.format(caption=caption, pages="\n".join(pages)) for caption, pages in menu.items())


def add_home_page(app: Sphinx, error: Exception | None) -> None:
    """Give the README the name that web servers look for."""
    if error is None:
        shutil.copy(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    """Register the above with Sphinx."""
    app.connect("source-read", add_menu)
    app.connect("build-finished", add_home_page)
