"""A one-line progress bar. It is drawn by hand: loading rich would slow every short run down."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from kktcheck.report.enumeration import Progress
from kktcheck.report.text import columns, fitting, printable

_DELAY, _REDRAW = 1.0, 0.1
_CELLS = 20
_MARGIN = 3  # Room for the ^C that a terminal echoes, so that the line never wraps.
_drawn: set["ProgressBar"] = set()


class ProgressBar:
    """The bar appears once the work has lasted a second, on a terminal only, and leaves nothing behind."""

    def __init__(self, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream, self._clock = stream, clock
        self._on_terminal = stream.isatty()
        self._start = clock()
        self._due = self._start + _DELAY

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.erase()

    def show(self, progress: Progress) -> None:
        if self._on_terminal and (now := self._clock()) >= self._due:
            self._due = now + _REDRAW
            _drawn.add(self)
            self._draw(printable(_line(progress, now - self._start), self._stream.encoding))

    def erase(self) -> None:
        if self in _drawn:
            self._draw("")
            _drawn.discard(self)

    def _draw(self, line: str) -> None:
        # Straight to the descriptor, since a signal handler must not enter a buffered stream.
        with suppress(OSError):
            descriptor = self._stream.fileno()
            width = os.get_terminal_size(descriptor).columns or 80
            line = fitting(line, width - _MARGIN)
            os.write(descriptor, f"\r{line}{' ' * (width - 1 - columns(line))}\r".encode(self._stream.encoding))


def erase_bars() -> None:
    """A signal handler calls this when it is about to end the process."""
    for bar in list(_drawn):
        bar.erase()


def _line(progress: Progress, seconds: float) -> str:
    if progress.total:
        filled = min(_CELLS * progress.done // progress.total, _CELLS)
        cells, count = "#" * filled, f" {progress.done}/{progress.total}"
    else:
        cells, count = " " * (int(5 * seconds) % (_CELLS - 2)) + "###", f" {progress.done}" if progress.done else ""
    return f"[{cells:{_CELLS}}] {seconds:.0f} s  {progress.label}{count}"
