"""Warnings with a class of their own, so that they can be filtered."""


class LeakWarning(UserWarning):
    """The data may let a model score better than it will on new rows.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=LeakWarning):
    ...     warnings.warn("Checked, and found harmless.", LeakWarning)
    """
