"""Checks candidate optima of constrained problems, by proof."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kktcheck.api.functions import dual, enumerate, grade, plot, recheck, verify, verify_all
    from kktcheck.api.points import as_array
    from kktcheck.api.results import Duality, Enumeration, Grades, Number, Recheck, Verification
    from kktcheck.base.errors import InputError

__all__ = [
    "Duality",
    "Enumeration",
    "Grades",
    "InputError",
    "Number",
    "Recheck",
    "Verification",
    "as_array",
    "dual",
    "enumerate",
    "grade",
    "plot",
    "recheck",
    "verify",
    "verify_all",
]


def __getattr__(name: str) -> object:
    """On demand, since the command line and each worker import this package too."""
    if name not in __all__:
        raise AttributeError(f"module 'kktcheck' has no attribute {name!r}")
    modules = (import_module(f"kktcheck.api.{module}") for module in ("points", "results", "functions"))
    return next(vars(module)[name] for module in modules if name in vars(module))


def __dir__() -> list[str]:
    return __all__
