"""Immutable tables over pandas, and models and metrics over scikit-learn.

Every public name can be imported from here. Each is loaded on first use, so tables do not wait for scikit-learn.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
