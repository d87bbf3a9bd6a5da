"""Under `--order K`: find a proof that uses only those derivatives, or two problems that share them and differ."""

import itertools
from collections.abc import Iterator

from flint import fmpq

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.coefficients import Polynomial
from kktcheck.arithmetic.series import unit
from kktcheck.base.budget import seconds_left
from kktcheck.proof.rules.order_limit import Variant, order_cannot_decide, reduction_at
from kktcheck.proof.verdict import deciding_fact
from kktcheck.search.ladder import series
from kktcheck.search.ladder.climb import has_local_answer, settle
from kktcheck.search.local.analysis import Analysis

MAX_PRECISION = 40


def settle_order(analysis: Analysis, limit: int) -> None:
    ledger = analysis.ledger
    if not analysis.is_smooth or (ledger.holds("local_optimum") and ledger.holds("strict_optimum") is False):
        return
    for step in (limit, None, limit + 2, 2 * limit + 2):
        if deciding_fact(ledger, limit) is None and ledger.get("order_decides") is None:
            with attempt(seconds_left() / 2):
                if step is None:
                    _contrast(analysis, limit)
                else:
                    series.as_written(analysis, min(step, MAX_PRECISION))


def _contrast(analysis: Analysis, limit: int) -> None:
    own = analysis.ledger.get("local_optimum")
    facts, variants = {} if own is None else {own.holds: own}, []
    for additions in _additions(analysis, limit, better_first=bool(own and own.holds)):
        variant = Variant(analysis.point, limit, additions)
        other = Analysis(variant.point, analysis.oracle)
        with attempt(seconds_left() / 4):
            settle(other, has_local_answer)
        if has_local_answer(other):
            facts.setdefault(other.ledger["local_optimum"].holds, other.ledger["local_optimum"])
            variants.append(variant)
        if len(facts) == 2:
            return analysis.ledger.add(
                order_cannot_decide(analysis.point, analysis.feasible, limit, variants, facts[True], facts[False])
            )
    return None


def _additions(analysis: Analysis, limit: int, better_first: bool) -> Iterator[list[Polynomial]]:
    """Yield terms just past the limit: even powers that push each function up or down, then odd ones."""
    reduction = reduction_at(analysis.point, limit)
    size, relations = reduction.size, [reduction.system.relations[k] for k in reduction.remaining]

    def powers(degree: int, sides: tuple[int, ...], weight: int) -> Polynomial:
        return {tuple(degree * e for e in unit(i, size)): fmpq(weight * side) for i, side in enumerate(sides)}

    even, first = limit + 2 - limit % 2, -1 if better_first else 1
    for weight in (1, 10**4, 10**12):
        for side in (first, -first):
            yield [powers(even, (side,) * size, weight)] * len(relations)
            if "=" in relations:
                yield [{} if relation == "=" else powers(even, (side,) * size, weight) for relation in relations]
        for sides in itertools.islice(itertools.product((-1, 1), repeat=size), 8):
            yield [powers(limit + 1, sides, weight)] * len(relations)
