"""The four parts of a model, and the one engine that tries them out of fold.

    rows -> steps -> estimator -> calibration -> decision rule -> prediction

A `Recipe` is those parts before fitting, and a `Fit` is them after it. Nothing here knows a model class.
"""
