"""The claims of a report."""

from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.model import Report
from kktcheck.report.rulings import Ruling


def rulings(report: Report | Enumeration | Duality) -> dict[str, Ruling]:
    """One for each claim, in file order. A claim that work never reached is undecided."""
    names = report.statement.claims if report.statement else ()
    return {name: report.claims.get(name, Ruling(None)) for name in names}
