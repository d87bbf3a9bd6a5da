"""Each thread keeps a worker, so that only its first call waits for SymPy to load."""

import os
import threading
import weakref

from kktcheck import api
from kktcheck.base.processes.supervisor import Supervisor

START_METHOD = "spawn"
"""A copy of the caller would hold its files, its memory and its BLAS threads for as long as it is kept."""

_of_thread = threading.local()


class _Lease:
    """Only its thread refers to it, so the worker is closed when that thread ends, or else at exit."""

    def __init__(self) -> None:
        self.owner, self.supervisor = os.getpid(), Supervisor(api.VERIFY, START_METHOD)
        weakref.finalize(self, _close, self.owner, self.supervisor)


def _close(owner: int, supervisor: Supervisor) -> None:
    if os.getpid() == owner:
        supervisor.close()


def own_supervisor() -> Supervisor:
    lease: _Lease | None = getattr(_of_thread, "lease", None)
    if lease is None or lease.owner != os.getpid():  # A forked caller must not share its parent's.
        lease = _of_thread.lease = _Lease()
    return lease.supervisor
