"""Complete lists of KKT points."""

from collections.abc import Iterator, Sequence

from kktcheck.model.standard_form import StandardForm
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule


@rule("complete-by-enumeration")
def complete_by_enumeration(problem: StandardForm, kkt_points: Sequence[Fact], reason: str) -> Iterator[Conclusion]:
    """The lists of an enumeration are complete if its search left no case open.

    Each of the premises `kkt_points` must show that an isolated point of the list is a KKT point of this problem. That
    nothing is missing rests on the word of the search, and `reason` is its own account.
    """
    for kkt in kkt_points:
        require_fact(kkt.point, kkt, "kkt")
        require(kkt.point.form is problem, "a point is another problem's")
    yield Conclusion("complete", True, reason, is_on_trust=True)
