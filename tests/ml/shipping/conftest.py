import pytest

import safeds_lite as sl


@pytest.fixture
def reloaded(tmp_path):
    def save_and_load(model, **options):
        model.save(tmp_path / "model")
        return sl.load_model(tmp_path / "model", **options)

    return save_and_load
