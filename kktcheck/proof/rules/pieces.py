"""Verdicts at kinks, edges and singular matrices: from the smooth problems that cover the point, and along lines."""

from collections.abc import Iterator
from contextlib import suppress

from kktcheck.arithmetic.linear.vectors import Vector
from kktcheck.arithmetic.numbers.real import sign
from kktcheck.base.errors import Undecided
from kktcheck.model.calculus.lines import short_steps
from kktcheck.model.point import OBJECTIVE, Point
from kktcheck.model.reformulations.smooth import Face
from kktcheck.proof.fact import Conclusion, Fact, require, require_fact, rule
from kktcheck.proof.phrases import optimum, say_vector
from kktcheck.proof.witnesses.divergent_curves import is_feasible_curve
from kktcheck.proof.witnesses.lifted_points import Cover, LiftedPoint

_STATEMENTS = ("local_optimum", "strict_optimum")


def _new_variables(model: LiftedPoint) -> str:
    names = list(dict.fromkeys(model.chart.form.names[model.source.form.size :]))
    listed = ", ".join(names[:4] + ["..."] * (len(names) > 4))
    return f", with {listed} as {'more variables' if names[1:] else 'one more variable'}" * bool(names)


def _there(fact: Fact) -> str:
    """The smooth problem's KKT conditions may hold where the problem's own fail."""
    return f"In that one: {fact.reason}"


@rule
def on_every_piece(point: Point, feasible: Fact, cover: Cover, *facts: Fact) -> Iterator[Conclusion]:
    require_fact(point, feasible, "feasible")
    models = list(cover)
    require(cover.point is point and len(models) == len(facts), "the pieces do not cover the point")
    for model, fact in zip(models, facts, strict=True):
        require(model.is_outer and fact.statement in _STATEMENTS, "the wrong premise")
        require_fact(model.point, fact, facts[0].statement)
    if len(models) == 1:
        reason = f"Near the point the problem is a smooth one{_new_variables(models[0])}. {_there(facts[0])}"
    else:
        kind = f"{'strict ' * (facts[0].statement == 'strict_optimum')}local {optimum(point.form)}"
        reason = f"Near the point the problem splits into {len(models)} smooth ones, and it is a {kind} of each."
    yield Conclusion(facts[0].statement, True, reason)


@rule
def on_one_piece(point: Point, feasible: Fact, model: LiftedPoint, fact: Fact) -> Iterator[Conclusion]:
    require_fact(point, feasible, "feasible")
    require(model.source is point and model.is_inner and fact.statement in _STATEMENTS, "the wrong premise")
    require_fact(model.point, fact, fact.statement, holds=False)
    reason = f"Part of the problem near the point is a smooth one{_new_variables(model)}. {_there(fact)}"
    is_plain = isinstance(model.chart, Face) and not model.chart.kinks
    yield Conclusion(fact.statement, False, reason, fact.order if is_plain else None)


@rule
def one_sided_line(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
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


@rule
def one_sided_step(point: Point, feasible: Fact, direction: Vector) -> Iterator[Conclusion]:
    require_fact(point, feasible, "feasible")
    at = short_steps(point, direction)
    stays = is_feasible_curve(point.form, at)
    yield Conclusion("ray_feasible", stays)
    yield from (Conclusion(statement, True) for statement in ("tangent", "secant") if stays)
    with suppress(Undecided):
        require(all(limit.admits(at.value(limit.node).side) for limit in point.form.domain), "outside the domain")
        yield Conclusion("descent", (at.value(point.node(OBJECTIVE)) - point.value(OBJECTIVE)).side < 0)
