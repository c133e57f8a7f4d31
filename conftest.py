"""Runs each example of a docstring in an empty folder, so that it can write files."""

import pytest


@pytest.fixture(autouse=True)
def _examples_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
