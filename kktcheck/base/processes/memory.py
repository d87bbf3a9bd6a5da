"""The cap on a worker's memory. Linux refuses an allocation beyond it; elsewhere the supervisor watches the worker."""

import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kktcheck.base.errors import InputError

_UNITS = {"M": 1e6, "G": 1e9, "T": 1e12}
_LEAST_BYTES = 200e6
"""SymPy, NumPy and z3 need about this much to load."""
_OVERHEAD_BYTES = 600e6
"""This much address space holds no data: the deep stack, the libraries' code, and what malloc reserves."""

_SYMPTOMS = re.compile(
    r"MemoryError|out.of.memory|bad_alloc|(cannot|unable to|can't) (re)?allocate|memory allocation.{0,12} fail"
    r"|failed to map segment|cannot map zero-fill pages|can't start new thread",
    re.IGNORECASE,
)
"""This is what Python, z3, C++, GMP, FLINT, OpenBLAS and the dynamic loader say when an allocation fails."""


def bytes_in(size: object) -> float:
    """Read the option. A bare number is refused, since it could be meant in any unit."""
    if size in ("inf", math.inf):
        return math.inf
    found = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([MGT])B?\s*", str(size).upper())
    if found is None:
        raise InputError(f"--memory takes a size with its unit, such as 500MB or 4GB, or inf; not {size}")
    count = float(found[1]) * _UNITS[found[2]]
    if count < _LEAST_BYTES:
        raise InputError(f"--memory must be at least {_size(_LEAST_BYTES)}, not {size}")
    return count


def _size(count: float) -> str:
    return f"{count / 1e9:.4g} GB" if count >= 1e9 else f"{count / 1e6:.4g} MB"


def tells_of_shortage(text: str) -> bool:
    return _SYMPTOMS.search(text) is not None


def is_shortage(error: BaseException | None) -> bool:
    """A library may wrap the failure in an exception of its own, or give only its words."""
    while error is not None:
        if isinstance(error, MemoryError) or tells_of_shortage(str(error)):
            return True
        error = error.__context__
    return False


def shortage(cap: float) -> str:
    """Say why the work stopped. The cap is blamed only where the system has no limit that may have come first."""
    system = _system_limit()
    if system < cap + _OVERHEAD_BYTES:
        own = f", and --memory {_size(cap)}" if cap < math.inf else ""
        return f"the analysis ran out of memory; ulimit allows {_size(system)}{own}"
    if cap == math.inf:
        return "the analysis ran out of memory"
    return f"the analysis ran out of memory at its cap of {_size(cap)}; --memory allows more"


def _system_limit() -> float:
    limits: list[int] = []
    if sys.platform != "win32":
        import resource

        soft = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        limits = [limit for limit in soft if limit != resource.RLIM_INFINITY]
    return min(limits, default=math.inf)


def data_bytes() -> int | None:
    """Return this process's writable memory, as Linux counts it against the cap, or None where no cap is held."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError), open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[5]) * resource.getpagesize()
    return None


@contextmanager
def capped(cap: float, baseline: int | None) -> Iterator[None]:
    """Allow `cap` bytes beyond `baseline`, which holds the stack and all that a forked worker shares with its parent.

    The limit is on data, since that on address space would count what libraries reserve and never use.
    """
    if sys.platform == "linux" and baseline is not None and baseline + cap < sys.maxsize:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        limit = int(baseline + cap)
        resource.setrlimit(resource.RLIMIT_DATA, (limit if soft == resource.RLIM_INFINITY else min(limit, soft), hard))
        try:
            yield
        finally:  # Telling of a breach needs memory too.
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
    else:
        yield


def needs_watching() -> bool:
    """macOS ignores the limit on data, and Windows has none."""
    return sys.platform != "linux"


def resident_bytes(pid: int) -> int:
    import psutil

    with suppress(psutil.Error):  # It has just ended.
        return int(psutil.Process(pid).memory_info().rss)
    return 0
