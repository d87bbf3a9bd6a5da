"""The rungs in their order, and the loop that climbs them until the point is settled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.quadratic import LONG
from kktcheck.base.budget import seconds_left
from kktcheck.search.ladder import derivatives, pieces, series, solver, structure
from kktcheck.search.local.analysis import Analysis


@dataclass(frozen=True)
class Rung:
    name: str
    run: Callable[[Analysis], None]
    share: float
    """The rung gets this share of the time that is left."""
    applies: Callable[[Analysis], bool] = attrgetter("is_smooth")


def _anywhere(_: Analysis) -> bool:
    return True


def _at_kinks(name: str, run: Callable[[Analysis], None], share: float) -> Rung:
    return Rung(name, run, share, attrgetter("is_kinked"))


def _pieces(last: str | None, share: float) -> Rung:
    """Return a rung that climbs the ladder on each piece, up to the rung of that name."""

    def until(inner: Analysis) -> bool:
        return is_settled(inner) or last in inner.tried

    return _at_kinks("splitting into smooth pieces", lambda a: pieces.on_pieces(a, partial(settle, until=until)), share)


def _needs_series(analysis: Analysis) -> bool:
    """Straight lines settle a quadratic program, and the series of a large one would only use up their time."""
    form = analysis.point.form
    is_quadratic = form.objective.degree in (0, 1, 2) and all(row.node.degree in (0, 1) for row in form.rows)
    return analysis.is_smooth and not (is_quadratic and form.size > LONG)


def _series(precision: int, share: float = 1 / 3) -> Iterator[Rung]:
    name = f"Taylor series up to order {precision}"
    yield Rung(name, partial(series.as_written, precision=precision), share, _needs_series)
    yield Rung(name, partial(series.descent_on_branches, precision=precision), share, _needs_series)


def _level_set(precision: int, may_conclude_strict: bool = True) -> Rung:
    run = partial(series.level_set, precision=precision, may_conclude_strict=may_conclude_strict)
    return Rung("splitting into factors", run, 1 / 3)


# A strict optimum is first sought in the series as written, which also tell the order that decides it.
RUNGS = (
    Rung("the second-order test", derivatives.second_order, 3 / 4),
    _at_kinks("the second-order test", pieces.curvature, 1 / 2),
    _at_kinks("the second-order test", pieces.on_face, 1 / 4),
    *_series(4, 1 / 12),
    Rung("bounds and convexity", structure.bounds, 1 / 8, _anywhere),
    _pieces("the second-order test", 1 / 6),
    _at_kinks("straight lines", pieces.lines, 1 / 8),
    _pieces("splitting into factors", 1 / 3),
    Rung("straight lines", structure.lines, 1 / 12),
    *_series(6, 1 / 12),
    Rung("sums of nonnegative terms", structure.exact_algebra, 1 / 4),
    _level_set(4, may_conclude_strict=False),
    *_series(8, 1 / 10),
    *(rung for precision in (8, 12) for rung in (_level_set(precision), *_series(3 * precision // 2))),
    Rung("convexity from the Hessian", structure.hessian_convexity, 1 / 8),
    Rung("an exact decision procedure", solver.boxes, 1 / 3, _anywhere),
    _pieces(None, 1),
    *(rung for precision in (26, 40, 100) for rung in (*_series(precision), _level_set(precision))),
)


def is_settled(analysis: Analysis) -> bool:
    return analysis.ledger.get("strict_optimum") is not None and analysis.ledger.get("local_optimum") is not None


def has_local_answer(analysis: Analysis) -> bool:
    return analysis.ledger.get("local_optimum") is not None


def climb(analysis: Analysis, until: Callable[[Analysis], bool] = is_settled) -> Iterator[None]:
    """Pause after each rung, so that what is proved can be sent on. A later call goes on where this one stopped."""
    while (
        analysis.ledger.holds("feasible")
        and not until(analysis)
        and analysis.climbed < len(RUNGS)
        and seconds_left() > 0
    ):
        rung = RUNGS[analysis.climbed]
        analysis.climbed += 1
        if rung.applies(analysis):
            analysis.tried.append(rung.name)
            with attempt(rung.share * seconds_left()):
                rung.run(analysis)
            yield


def settle(analysis: Analysis, until: Callable[[Analysis], bool] = is_settled) -> None:
    for _ in climb(analysis, until):
        pass
