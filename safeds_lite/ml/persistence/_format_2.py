"""Adds to what a file of format 2 holds all that format 3 has besides."""

from safeds_lite.ml.persistence._fits import Saved


def migrate(parts: Saved) -> Saved:
    """Bring the parts of one object up to date."""
    if "fit" not in parts:
        return parts
    fit = parts["fit"] and parts["fit"] | {"calibration": None, "intervals": None, "profile": None}
    return parts | {"calibration": None, "has_intervals": False, "target_transform": None, "fit": fit}
