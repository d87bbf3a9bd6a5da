"""`subs/*.yaml` and `~/p.yaml`, which the shells of Windows pass on as they are typed.

Only the names of files are expanded, since `x*y` in an option is a product.
"""

import glob
import os
from collections.abc import Iterable

from kktcheck.base.errors import InputError, Place


def is_pattern(name: str) -> bool:
    return ("*" in name or "?" in name) and not os.path.lexists(name)


def expanded(names: Iterable[str]) -> list[str]:
    """A pattern that matches nothing stays, as it does in a POSIX shell."""
    paths = []
    for name in names:
        path = name if os.path.lexists(name) else os.path.expanduser(name)
        # Brackets are common in Windows' file names, so they stand for themselves.
        matches = sorted(glob.glob(path.replace("[", "[[]"))) if is_pattern(path) else []
        paths += matches or [path]
    return paths


def one_path(name: str) -> str:
    path, *others = expanded([name])
    if others:
        raise InputError(f"this matches {len(others) + 1} files; name one of them", Place(name))
    return path
