"""Tables that know which column is the target."""

from safeds_lite.data.labeled.containers._prediction import Prediction
from safeds_lite.data.labeled.containers._tabular_dataset import TabularDataset

__all__ = ["Prediction", "TabularDataset"]
