"""What a report says of one point: first its verdict, then the rest."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from kktcheck.analyses.values import Fields, values, vector
from kktcheck.analyses.verify import sections
from kktcheck.analyses.verify.multipliers import multiplier_fields, sensitivities, settle_kkt_parts
from kktcheck.analyses.verify.reasons import searching, why_open
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import sparse
from kktcheck.base.budget import Timekeeper, budget, cpu_time, seconds_left
from kktcheck.model.problem import Problem
from kktcheck.proof.digits.typed import numbers
from kktcheck.proof.fact import Fact, Statement
from kktcheck.proof.phrases import optimum
from kktcheck.proof.rules.first_order import licq_mfcq
from kktcheck.proof.rules.ray_test import ray_test
from kktcheck.proof.verdict import verdict_of
from kktcheck.report.model import Direction
from kktcheck.search.convexity import functions, global_optimum
from kktcheck.search.convexity.slater import settle_slater
from kktcheck.search.enumeration.verdict import settle_by_enumeration
from kktcheck.search.ladder import derivatives, pieces
from kktcheck.search.ladder.climb import climb, has_local_answer, settle
from kktcheck.search.ladder.order_limit import settle_order
from kktcheck.search.local import tangents
from kktcheck.search.local.analysis import Analysis
from kktcheck.search.local.better_points import descent_direction, nearby_better_point
from kktcheck.search.local.qualifications import qualify_cones

BONUS_SECONDS = 1.0
"""Each fact beyond the verdict gets at least this long. A slower verdict raises that, as does a long limit."""
BONUS_SHARE = 1 / 60

Extra = Callable[[], Fields | None]


_BOUNDS = "convexity and bounds"
_GLOBAL_STEPS: tuple[tuple[str, Callable[[Analysis], None], float], ...] = (
    (_BOUNDS, partial(global_optimum.short_arguments, thorough=False), 1 / 2),
    ("a search for a better point", global_optimum.sample_widely, 1 / 8),
    ("enumeration", settle_by_enumeration, 2 / 3),
    ("z3", global_optimum.ask_solver, 3 / 4),
    (_BOUNDS, partial(global_optimum.short_arguments, thorough=True), 1),
)
"""Each method has a name, and a share of the time that is left."""
_DIRECTION_FACTS: tuple[Statement, ...] = ("linearized", "tangent", "ray_feasible", "secant", "descent")


def settle_global(analysis: Analysis) -> None:
    for method, step, share in _GLOBAL_STEPS:
        if analysis.ledger.holds("feasible") and analysis.ledger.get("global_optimum") is None:
            with searching(analysis, ("global_optimum",), method), budget(share * seconds_left()):
                step(analysis)


class Description:
    def __init__(self, problem: Problem, analysis: Analysis, started: float, grounds: Sequence[Fact] = ()) -> None:
        """`grounds` are the facts by which the digits typed mean this point."""
        self.problem, self.analysis, self._started = problem, analysis, started
        self._grounds = {"rounded": list(grounds)}
        """These are the facts behind each answer that is not itself a fact of the ledger."""

    def facts(self) -> Fields:
        ledger, limit = self.analysis.ledger, self.problem.order
        grounds = self._grounds | {"verdict": [*self._grounds["rounded"], *verdict_of(ledger, limit)[1]]}
        trusted = frozenset(name for name, facts in grounds.items() if any(fact.rests_on_solver for fact in facts))
        fields = sections.findings(self.analysis) | sections.verdict(self.analysis, limit) | {"trusted": trusted}
        if not ledger.holds("feasible"):
            fields["kind_reason"] = why_open(self.analysis, "kkt").reason  # Both need a feasible point.
        return fields

    def verdict(self) -> Iterator[Fields]:
        analysis = self.analysis
        settle_kkt_parts(analysis)
        yield (self.facts() | sections.at_point(analysis.point) | multiplier_fields(analysis, self.problem.convention))
        with analysis.ledger.seeking("local_optimum", "strict_optimum"):
            with budget(seconds_left() * 0.85):
                for _ in climb(analysis):
                    yield self.facts()
            if self.problem.order is not None:
                with attempt(seconds_left() * 0.7):
                    settle_order(analysis, self.problem.order)
        yield self.facts()

    def extras(self, *groups: Iterable[Extra]) -> Iterator[Fields]:
        """Run each step beyond the verdict within a share of the time, and yield the fields known after it."""
        share = max(BONUS_SECONDS, BONUS_SHARE * seconds_left(), cpu_time() - self._started)
        for extra in itertools.chain(*groups):
            fields: Fields = {}
            with attempt(min(share, seconds_left() / 2)):
                fields = extra() or {}
            yield self.facts() | fields

    def _for(self, statements: Sequence[Statement], method: str, *steps: Extra) -> Iterator[Extra]:
        """Mark steps as one method for these statements, whose reasons will name it if it fails."""
        return map(searching(self.analysis, statements, method), steps)

    def of_the_problem(self) -> Iterator[Extra]:
        """These steps give what is the same at every point."""
        analysis = self.analysis
        yield from self._for(("convex",), "composition rules", lambda: functions.prove_convex(analysis, thorough=False))
        yield from self._for(
            ("convex",),
            "a search for a counterexample",
            lambda: functions.refute_convex(analysis) if analysis.ledger.get("convex") is None else None,
        )
        yield from self._for(("convex",), "the Hessian", lambda: functions.prove_convex(analysis, thorough=True))
        yield from self._for(("slater", "slater_refined"), "a search for a Slater point or a refutation", self._slater)

    def of_the_constraints(self) -> Iterator[Extra]:
        """These steps give LICQ, MFCQ, the linear qualification and the linearized cone."""
        analysis = self.analysis
        if analysis.ledger.get("feasible") and analysis.point.violated_domain_condition is None:
            yield from self._for(
                ("licq", "mfcq"),
                "the active constraints' gradients",
                lambda: analysis.ledger.add(licq_mfcq(analysis.point, analysis.linearized_cone)),
            )
            yield from self._for(("linear",), "a search for curvature", lambda: functions.settle_linear(analysis))
            yield lambda: sections.linearized_cone(analysis)
            if analysis.face is not None and analysis.face.reformulation.kernels:
                yield from self._for(("licq", "mfcq"), "the conic qualifications", lambda: qualify_cones(analysis))

    def of_the_neighbourhood(self) -> Iterator[Extra]:
        """These steps give second-order conditions, the kind, directions, the ray test and Abadie's condition."""
        analysis, ledger = self.analysis, self.analysis.ledger
        if ledger.holds("kkt"):
            tests = [derivatives.second_order] if analysis.is_smooth else [pieces.curvature, pieces.on_face]
            steps = (partial(self._second_order, test) for test in tests)
            yield from self._for(("necessary", "sufficient"), "the second-order test", *steps)
            yield lambda: sensitivities(analysis)
        if ledger.holds("feasible"):
            yield from (self._better_point, self._kind, self._directions)
        if analysis.is_smooth:
            yield self._ray_test
            method = "other qualifications, and feasible curves along the linearized cone"
            yield from self._for(("abadie",), method, lambda: tangents.settle_abadie(analysis))

    def for_a_picture(self) -> Iterator[Extra]:
        if self.analysis.ledger.holds("feasible"):
            yield from (self._better_point, self._kind)

    def _second_order(self, test: Callable[[Analysis], None]) -> None:
        ledger, face = self.analysis.ledger, self.analysis.face
        if None in (ledger.get("necessary"), ledger.get("sufficient")) and not (face and face.reformulation.kinks):
            test(self.analysis)

    def _slater(self) -> Fields:
        ledger = self.analysis.ledger
        with attempt():
            settle_slater(self.analysis)
        facts = (ledger.get(name) for name in ("slater", "slater_refined"))
        inner = next((fact.arguments["interior"] for fact in facts if fact and fact.rule == "slater-point"), None)
        return {} if inner is None else {"slater_point": values(inner.coordinates)}

    def _better_point(self) -> Fields:
        analysis = self.analysis
        direction = descent_direction(analysis) if analysis.ledger.holds("local_optimum") is False else None
        if direction is None:
            return {}
        fields: Fields = {"descent_direction": vector(direction, analysis.point.form.size)}
        with attempt():
            better = nearby_better_point(analysis, direction)
            fields["better_point"] = None if better is None else sections.sample(better)
        return fields

    def _kind(self) -> Fields:
        keeper, fields = Timekeeper(), {"kind_reason": "The analysis of the point for the opposite sense broke off."}
        with attempt():
            fields = self._classified()
        return fields if "kind" in fields else {"kind_reason": keeper.explain(fields["kind_reason"])}

    def _classified(self) -> Fields:
        analysis = self.analysis
        if not has_local_answer(analysis):
            return {"kind_reason": f"It is open whether the point is a local {optimum(analysis.point.form)}."}
        opposite = analysis.opposite
        settle(opposite, has_local_answer)
        if not has_local_answer(opposite):
            return {"kind_reason": f"It is open whether the point is a local {optimum(opposite.point.form)}."}
        analysis.asides.append(opposite.ledger["local_optimum"])
        self._grounds["kind"] = [a.ledger["local_optimum"] for a in (analysis, opposite)]
        answers = [a.ledger.holds("local_optimum") for a in (analysis, opposite)]
        least, greatest = answers[::-1] if self.problem.maximize else answers
        if least or greatest:
            return {"kind": "flat" if least and greatest else "minimum" if least else "maximum"}
        stationary = {a.ledger.holds("kkt") for a in (analysis, opposite)}
        analysis.asides += filter(None, [opposite.ledger.get("kkt")])
        self._grounds["kind"] += filter(None, (a.ledger.get("kkt") for a in (analysis, opposite)))
        if stationary == {False, None} and not (analysis.point.binding or analysis.point.on_edge):
            stationary = {False}  # The subgradients of -f are those of f, negated, and none of these is 0.
        if True not in stationary and None in stationary:
            return {"kind_reason": "It is no local extremum. It is open whether it is a KKT point of f or of -f."}
        return {"kind": "saddle" if True in stationary else "not_critical"}

    def _directions(self) -> Fields:
        rows = []
        for direction in map(numbers, self.problem.directions):
            keeper = Timekeeper()
            ledger = tangents.examine_direction(self.analysis, sparse(direction))
            self.analysis.asides += ledger
            self._grounds.setdefault("directions", []).extend(ledger)
            facts: Fields = {name: ledger.holds(name) for name in _DIRECTION_FACTS}
            if unsettled := ", ".join(name for name, holds in facts.items() if holds is None):
                facts["reason"] = keeper.explain(f"Gradients, series and z3 did not settle these: {unsettled}.")
            rows.append(Direction(values(direction), **facts))
        return {"directions": tuple(rows) or None}

    def _ray_test(self) -> Fields:
        analysis, limit = self.analysis, self.problem.order
        analysis.ledger.add(ray_test(analysis.point, analysis.feasible, analysis.critical_cone, limit, analysis.oracle))
        self._grounds["ray_test"] = [fact for fact in analysis.ledger if fact.statement in ("ray_falls", "rays_rise")]
        return sections.ray_test(analysis, limit)
