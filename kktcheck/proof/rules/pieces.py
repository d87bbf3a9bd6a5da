"""Verdicts at kinks, edges and singular matrices."""

from collections.abc import Iterator

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.budget import suppress_undecided
from kktcheck.model.calculus.lines import short_steps
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.phrases import optimum, say_vector
from kktcheck.proof.witnesses.divergent_curves import is_feasible_curve
from kktcheck.proof.witnesses.lifted_points import Cover, LiftedPoint

_STATEMENTS = ("local_optimum", "strict_optimum")


def _new_variables(piece: LiftedPoint) -> str:
    names = list(dict.fromkeys(piece.reformulation.form.names[piece.source.form.size :]))
    if not names:
        return ""
    listed = ", ".join(names if len(names) <= 4 else [*names[:4], "..."])
    return f", with {listed} as {'more variables' if names[1:] else 'one more variable'}"


def _there(premise: Fact) -> str:
    """The smooth problem's KKT conditions may hold where the problem's own fail."""
    return f"In that one: {premise.reason}"


@rule("optimum-on-every-piece")
def optimum_on_every_piece(point: Point, feasible: Fact, cover: Cover, *premises: Fact) -> Iterator[Conclusion]:
    """A feasible point is a local minimum, or a strict one, if it is one in each smooth piece of a cover.

    There is one of the `premises` for each piece of `cover`, in order. Each piece must be outer: every nearby feasible
    point that it covers lifts to a nearby feasible point of the piece that is at least as good.
    """
    require_fact(point, feasible, "feasible")
    pieces = list(cover)
    require(cover.point is point and len(pieces) == len(premises), "the pieces do not cover the point")
    for piece, premise in zip(pieces, premises, strict=True):
        require(piece.is_outer and premise.statement in _STATEMENTS, "the wrong premise")
        require_fact(piece.point, premise, premises[0].statement)
    if len(pieces) == 1:
        reason = f"Near the point the problem is a smooth one{_new_variables(pieces[0])}. {_there(premises[0])}"
    else:
        kind = f"{'strict local' if premises[0].statement == 'strict_optimum' else 'local'} {optimum(point.form)}"
        reason = f"Near the point the problem splits into {len(pieces)} smooth ones, and it is a {kind} of each."
    yield Conclusion(premises[0].statement, True, reason)


@rule("no-optimum-on-one-piece")
def no_optimum_on_one_piece(point: Point, feasible: Fact, piece: LiftedPoint, premise: Fact) -> Iterator[Conclusion]:
    """A feasible point is no local minimum, or no strict one, if it is none in one smooth piece or on its face.

    The `premise` is about the point of `piece`. The piece must be inner: each other feasible point of it nearby
    projects to another feasible point of the problem that is at least as good.
    """
    require_fact(point, feasible, "feasible")
    require(piece.source is point and piece.is_inner and premise.statement in _STATEMENTS, "the wrong premise")
    require_fact(piece.point, premise, premise.statement, holds=False)
    reason = f"Part of the problem near the point is a smooth one{_new_variables(piece)}. {_there(premise)}"
    is_plain = isinstance(piece.reformulation, Face) and not piece.reformulation.kinks
    yield Conclusion(premise.statement, False, reason, premise.order if is_plain else None)


@rule("nonsmooth-feasible-ray")
def nonsmooth_feasible_ray(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    """A feasible point is no strict local minimum if `x + t d` is feasible and no worse for all small `t > 0`.

    The witness is `direction`, which is not 0. The signs come from one-sided expansions in `t`, so the point need not
    be smooth. If `f` decreases, the point is no local minimum.
    """
    require_fact(point, feasible, "feasible")
    at = short_steps(point, direction)
    stays = is_feasible_curve(point.form, at)
    require(stays and any(map(sign, direction.values())), "the line is not feasible")
    side = (at.value(point.node(OBJECTIVE)) - point.value(OBJECTIVE)).side
    require(side <= 0, "the objective gets worse along the line")
    step = f"A short step along {say_vector(point.form, direction)} stays feasible"
    if side:
        yield Conclusion("local_optimum", False, f"{step} and improves the objective.")
    else:
        yield Conclusion("strict_optimum", False, f"{step} and leaves the objective as it is.")


@rule("nonsmooth-feasible-direction")
def nonsmooth_feasible_direction(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    """One-sided expansions decide whether `x + t d` is feasible for all small `t > 0`, and whether `f` decreases.

    The point is feasible, and need not be smooth. A feasible direction is tangent and a secant too. Descent is decided
    only if the line stays in the domain.
    """
    require_fact(point, feasible, "feasible")
    at = short_steps(point, direction)
    stays = is_feasible_curve(point.form, at)
    yield Conclusion("ray_feasible", stays)
    if stays:
        yield from (Conclusion("tangent", True), Conclusion("secant", True))
    with suppress_undecided():
        require(all(limit.admits(at.value(limit.node).side) for limit in point.form.domain), "outside the domain")
        yield Conclusion("descent", (at.value(point.node(OBJECTIVE)) - point.value(OBJECTIVE)).side < 0)
