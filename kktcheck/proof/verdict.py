"""From the facts about a point to YES, NO or MAYBE."""

from typing import Literal, NamedTuple

from kktcheck.proof.fact import Fact
from kktcheck.proof.ledger import Ledger


def deciding_fact(ledger: Ledger, limit: int | None) -> Fact | None:
    """Return the proof of YES or NO, if it keeps within the limit."""
    fact = ledger.get("strict_optimum" if ledger.holds("strict_optimum") else "local_optimum")
    if fact is None or (fact.statement == "local_optimum" and fact.holds):
        return None
    return fact if limit is None or (fact.order is not None and fact.order <= limit) else None


class Verdict(NamedTuple):
    verdict: Literal["YES", "NO", "MAYBE"] = "MAYBE"
    maybe_reason: Literal["not_strict", "order_too_low", "undecided"] | None = "undecided"
    order: int | None = None


def verdict_of(ledger: Ledger, limit: int | None) -> tuple[Verdict, list[Fact]]:
    """Return the verdict with the facts that it rests on, of which the last gives the reason."""
    fact, contrast = deciding_fact(ledger, limit), ledger.get("order_decides")
    if fact is not None:
        return Verdict("YES" if fact.holds else "NO", None, fact.order or None), [fact]
    if ledger.holds("local_optimum") and ledger.holds("strict_optimum") is False:
        return Verdict("MAYBE", "not_strict"), [ledger["local_optimum"], ledger["strict_optimum"]]
    if contrast is not None and contrast.order == limit:
        return Verdict("MAYBE", "order_too_low"), [contrast]
    return Verdict(), []
