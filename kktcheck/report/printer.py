"""What every output format offers."""

from collections.abc import Sequence
from typing import Protocol

from kktcheck.base.errors import InputError
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Report


class Printer(Protocol):
    """A printer is given each file's reports or its error, in order, and then told to finish."""

    def reports(self, reports: Sequence[Report]) -> None: ...

    def enumeration(self, found: Enumeration) -> None: ...

    def duality(self, found: Duality) -> None: ...

    def error(self, error: InputError) -> None: ...

    def finish(self) -> None: ...
