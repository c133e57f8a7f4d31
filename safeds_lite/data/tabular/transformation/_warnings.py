"""Warnings with a class of their own, so that they can be filtered."""


class UnseenValueWarning(UserWarning):
    """A column has a category that was not there during fitting."""


class IdentifierWarning(UserWarning):
    """A feature looks like it only names its row."""
