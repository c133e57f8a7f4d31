import pytest

from safeds_lite import load_model


@pytest.fixture
def reloaded(tmp_path):
    """Saves a model and loads it again."""

    def reload(model, *trusted):
        model.save(tmp_path / "saved.model")
        return load_model(tmp_path / "saved.model", trusted=trusted)

    return reload
