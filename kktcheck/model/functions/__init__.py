"""Each smooth function of one argument is one object, which holds all that the program knows about it.

Every `Function` that a module of this package holds at its top level is found here, so there is no list to edit.
"""

import importlib
import pkgutil

from kktcheck.model.functions.base import Function


def _discover() -> dict[str, Function]:
    found: dict[str, Function] = {}
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Function) and found.setdefault(value.name, value) is not value:
                raise ValueError(f"two functions have the name {value.name}")
    return found


FUNCTIONS = _discover()
"""This holds the functions by name. A power is not among them, since there is one for each exponent."""

NOTATIONS = {name: function.notation for name, function in FUNCTIONS.items() if function.notation}
"""This holds the notation of each function that a problem file may call."""
