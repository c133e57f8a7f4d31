"""Predicting for files that need not fit in memory."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from safeds_lite._validation import quote
from safeds_lite.data.labeled.containers import Prediction
from safeds_lite.data.tabular._io import Copy, planned_copies
from safeds_lite.data.tabular.containers import Table
from safeds_lite.exceptions import DatasetMissesDataError
from safeds_lite.ml._parallel import run_tasks

Predict = Callable[[Table], Prediction]


def predict_file(predict: Predict, source: str | Path, destination: str | Path, options: Mapping[str, object]) -> None:
    """Write the rows of a file, or of each file in a folder, with their predictions."""
    with planned_copies(source, destination, options) as copies:
        if len(copies) == 1:
            has_rows = _write(predict, *copies)
        else:
            byte_count = sum(copy.source.stat().st_size for copy in copies)
            has_rows = any(run_tasks(_write, [(predict, copy) for copy in copies], byte_count, "Files"))
        if not has_rows:
            raise DatasetMissesDataError(f"{quote(str(source))} contains no rows. Pass at least one.")


def _write(predict: Predict, copy: Copy) -> bool:
    try:
        return copy.write(partial(_predicted_columns, predict))
    except Exception as error:
        error.add_note(f"This happened while predicting for {copy.source}.")
        raise


def _predicted_columns(predict: Predict, rows: pd.DataFrame) -> pd.DataFrame:
    prediction = predict(Table.from_pandas(rows))
    return prediction.to_pandas().iloc[:, prediction.column_names.index(prediction.target.name) :]
