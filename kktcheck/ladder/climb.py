"""The rungs in their order, and the loop that climbs them until the point is settled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from kktcheck.base.budget import seconds_left
from kktcheck.ladder import derivatives, series, solver, structure
from kktcheck.local.analysis import Analysis, attempt


@dataclass(frozen=True)
class Rung:
    name: str
    run: Callable[[Analysis], None]
    share: float
    """Of the time that is left."""
    needs_derivatives: bool = True


def _series_rungs(*precisions: int) -> Iterator[Rung]:
    for precision in precisions:
        name = f"Taylor series up to order {precision}"
        yield Rung(name, partial(series.as_written, precision=precision), 1 / 3)
        yield Rung(name, partial(series.descent_on_branches, precision=precision), 1 / 4)
        # A strict optimum is first sought as written, which also tells the order that decides it.
        yield Rung(name, partial(series.level_set, precision=precision, may_conclude_strict=precision >= 8), 1 / 4)


RUNGS = (
    Rung("the first-order test", derivatives.first_order, 1),
    Rung("the second-order test", derivatives.second_order, 3 / 4),
    Rung("bounds and convexity", structure.bounds, 1 / 4, needs_derivatives=False),
    Rung("straight lines", structure.level_lines, 1 / 8),
    *_series_rungs(3, 4, 6, 8, 12),
    Rung("convexity from the Hessian", structure.hessian_convexity, 1 / 8),
    Rung("an exact decision procedure", solver.boxes, 1 / 3, needs_derivatives=False),
    *_series_rungs(18, 26, 40),
)


def is_settled(analysis: Analysis) -> bool:
    return analysis.ledger.get("strict_optimum") is not None and analysis.ledger.get("local_optimum") is not None


def has_local_answer(analysis: Analysis) -> bool:
    return analysis.ledger.get("local_optimum") is not None


def climb(analysis: Analysis, until: Callable[[Analysis], bool] = is_settled) -> Iterator[None]:
    """Pauses after each rung, so that what is proved can be sent on. A later call goes on where this one stopped."""
    while (
        analysis.ledger.holds("feasible")
        and not until(analysis)
        and analysis.climbed < len(RUNGS)
        and seconds_left() > 0
    ):
        rung = RUNGS[analysis.climbed]
        analysis.climbed += 1
        if analysis.is_smooth or not rung.needs_derivatives:
            analysis.tried.append(rung.name)
            with attempt(rung.share * seconds_left()):
                rung.run(analysis)
            yield


def settle(analysis: Analysis, until: Callable[[Analysis], bool] = is_settled) -> None:
    for _ in climb(analysis, until):
        pass
