"""Draws a picture with matplotlib. Every mark reads without colour."""

import os
import sys
from contextlib import suppress


def _load_matplotlib() -> None:
    """Importing matplotlib fails if MPLBACKEND names a missing backend, as that of a Jupyter in another environment.

    Our figures need no backend. One that is valid is still set, for the caller's own figures.
    """
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


_load_matplotlib()
