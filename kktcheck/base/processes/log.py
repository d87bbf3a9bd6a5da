"""What a worker prints. It is kept only because native code that aborts gives its reason nowhere else."""

import os
import tempfile
from typing import IO

from kktcheck.base.processes.process import debugging

_TAIL_BYTES = 1 << 16


def open_log() -> IO[bytes] | None:
    """None when the worker is to print on standard error."""
    if debugging():
        return None
    try:
        return tempfile.TemporaryFile(buffering=0)
    except OSError:  # No folder is writable.
        return open(os.devnull, "r+b", buffering=0)


def last_words(log: IO[bytes] | None) -> str:
    """Return the end of what a worker printed before it ended."""
    if log is None:
        return ""
    log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
    return log.read(_TAIL_BYTES).decode(errors="replace")
