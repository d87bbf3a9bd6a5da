"""Gathers the worked solutions of a command into one document."""

from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from kktcheck.base.errors import InputError
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.errors import error_text
from kktcheck.report.model import Report
from kktcheck.report.worked.document import Block
from kktcheck.report.worked.dual_solution import dual_solution
from kktcheck.report.worked.enumerate_solution import enumerate_solution
from kktcheck.report.worked.verify_solution import verify_solution


class WorkedPrinter:
    def __init__(self, out: TextIO, err: TextIO, writer: Callable[[Iterable[Block]], str], full: bool) -> None:
        self._out, self._err, self._writer, self._full = out, err, writer, full
        self._blocks: list[Block] = []

    def reports(self, reports: Sequence[Report]) -> None:
        self._blocks += verify_solution(reports, self._full)

    def enumeration(self, found: Enumeration) -> None:
        self._blocks += enumerate_solution(found, self._full)

    def duality(self, found: Duality) -> None:
        self._blocks += dual_solution(found, self._full)

    def error(self, error: InputError) -> None:
        self._err.write(error_text(error, self._err.encoding))

    def finish(self) -> None:
        self._out.write(self._writer(self._blocks) if self._blocks else "")
