"""The `enumerate` command, as a stream of updates."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kktcheck.analyses.parameters.by_cases import enumerate_by_cases
from kktcheck.analyses.parameters.cases import require_admissible
from kktcheck.analyses.values import LONGEST_TEXT, Fields, statement, value, values
from kktcheck.analyses.verify.candidate import own_claims
from kktcheck.analyses.verify.description import Description
from kktcheck.analyses.verify.reasons import searching
from kktcheck.analyses.verify.task import SAFE_SHARE
from kktcheck.analyses.worked import conditions
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.budget import budget, cpu_time, seconds_left
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import Node
from kktcheck.model.claim_names import OF_THE_PROBLEM
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.printer import show_short
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.fact import Rejected
from kktcheck.proof.phrases import as_typed
from kktcheck.proof.rules.completeness import complete_by_enumeration
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.readers.problem_file import read_problem
from kktcheck.report.enumeration import Case, CaseSolution, Enumeration, Family, Optimum, Progress
from kktcheck.report.events import Changes, EnumerateRequest
from kktcheck.report.model import Finding, Report
from kktcheck.search.engines.smt import Z3
from kktcheck.search.enumeration import kkt_point_set as found
from kktcheck.search.enumeration.enumerator import Enumerator
from kktcheck.search.enumeration.families import distinct
from kktcheck.search.enumeration.verdict import compare_with_enumeration
from kktcheck.search.local.analysis import Analysis

Event = Changes | Progress

SECONDS_BETWEEN_UPDATES = 0.25
MAX_GAPS = 5
_OPEN = "It is open whether some irregular points are KKT points too."
_SENT = ("statement", "conditions", "stopped")


def enumerate_points(request: EnumerateRequest) -> Iterator[Event]:
    end = cpu_time() + SAFE_SHARE * request.seconds
    problem = read_problem(request.file, request.data, order=request.order, need_candidate=False)
    yield from enumerate_problem(problem, request.file, request.cases, end - cpu_time(), request.worked)


def enumerate_problem(
    problem: Problem, file: str, with_cases: bool, seconds: float, worked: bool = False
) -> Iterator[Event]:
    problem = replace(problem, directions=())
    require_admissible(problem)
    if worked:
        yield Changes({"conditions": conditions(problem)})

    def in_a_case() -> Iterator[Fields]:
        events = _Listing(replace(problem, claims=()), file, with_cases).events()
        return (event.fields for event in events if isinstance(event, Changes))

    with fresh_numbers(), budget(seconds):
        if not problem.parameters:
            yield from _Listing(problem, file, with_cases).events()
            return
        blank = Enumeration(file, statement(problem))
        yield Changes({"statement": blank.statement})
        with budget(seconds * (0.6 if problem.claims else 1)):
            fields = enumerate_by_cases(problem, blank, in_a_case)
        yield Changes({name: value for name, value in fields.items() if name not in _SENT})
        yield from map(Changes, own_claims(problem))


class _Listing:
    def __init__(self, problem: Problem, file: str, with_cases: bool) -> None:
        self.problem, self.form = problem, standard_form(problem)
        self.blank = Report(file, statement(problem), rounded=False)
        self.point_set = found.KKTPointSet(self.form, Z3(), with_cases)
        self.enumerator = Enumerator(self.point_set)
        self.reports: dict[Analysis, Report] = {}
        self._samples: list[Analysis] = []
        self._sent = cpu_time()

    def _is_due(self) -> bool:
        due = cpu_time() > self._sent + SECONDS_BETWEEN_UPDATES
        self._sent = cpu_time() if due else self._sent
        return due

    def _points(self, analyses: Sequence[Analysis]) -> tuple[Report, ...]:
        return tuple(self.reports[a] for a in found.best_first([a for a in analyses if a in self.reports]))

    def _describe(self, analysis: Analysis, updates: Iterator[Fields]) -> None:
        fields: Fields = {}
        for update in updates:
            fields |= update
        self.reports[analysis] = replace(self.reports.get(analysis, self.blank), **fields)

    def _judge(self, analysis: Analysis, share: float) -> None:
        if analysis not in self.reports:
            with budget(seconds_left() * share):
                self._describe(analysis, Description(self.problem, analysis, cpu_time()).verdict())

    def events(self) -> Iterator[Event]:
        point_set = self.point_set
        yield Changes({"statement": self.blank.statement})
        with budget(seconds_left() * 0.85):
            for step in self.enumerator.run():
                if self._is_due():
                    yield Progress(*step)
                    # A native call may outlast the time limit, so points that are surely isolated go out early.
                    sure = [analysis for analysis in point_set.points if found.is_nondegenerate(analysis)]
                    if any(analysis not in self.reports for analysis in sure):
                        for analysis in sure:
                            self._judge(analysis, 0.05)
                        yield Changes({"points": self._points(sure)})
        listed = [*point_set.points, *point_set.irregular_points]
        feasible = point_set.feasible_points()
        for done, analysis in enumerate(listed):
            self._judge(analysis, min(0.6, 3 / (len(listed) - done)))
            if self._is_due():
                yield Progress("verdicts", done, len(listed))
        for analysis in feasible:
            with searching(analysis, ("global_optimum",), "enumeration"), budget(seconds_left() / 4):
                compare_with_enumeration(analysis, self.enumerator, feasible)
        yield Changes(self._lists() | self._conclusions(feasible))
        yield from map(Changes, own_claims(self.problem, self.enumerator))
        shared: Fields = {}
        for done, analysis in enumerate(listed):
            description = Description(self.problem, analysis, cpu_time())
            groups = [description.of_the_constraints(), description.of_the_neighbourhood()]
            with budget(seconds_left() * min(0.8, 3 / (len(listed) - done))):
                self._describe(
                    analysis, description.extras(*([] if shared else [description.of_the_problem()]), *groups)
                )
            shared = shared or {
                name: getattr(self.reports[analysis], name) for name in (*OF_THE_PROBLEM, "slater_point")
            }
            self._describe(analysis, iter([shared]))
            if self._is_due():
                yield Progress("details", done, len(listed))
        yield Changes(self._lists())
        for analysis in listed:
            self._describe(analysis, iter([{"point": values(analysis.point.coordinates, patiently=True)}]))
        yield Changes(self._lists() | {"optimum": self._optimum(feasible, patiently=True)})

    def _lists(self) -> Fields:
        return {
            "points": self._points(self.point_set.points),
            "irregular_points": self._points(self.point_set.irregular_points),
        }

    def _complete(self, method: str) -> Finding:
        try:
            (fact,) = complete_by_enumeration(
                self.point_set.form, [one.ledger["kkt"] for one in self.point_set.points], method
            )
        except Rejected:
            return Finding(None, "A listed point is not proved to be a KKT point.")
        return Finding(fact.holds, fact.reason, fact.rests_on_solver)

    def _conclusions(self, feasible: Sequence[Analysis]) -> Fields:
        point_set, gaps = self.point_set, list(dict.fromkeys([*self.point_set.gaps, *self.point_set.doubts]))
        missing = " ".join(gaps[:MAX_GAPS])
        if len(gaps) > MAX_GAPS:
            missing += f" There are {len(gaps) - MAX_GAPS} more gaps."
        groups = [distinct(point_set, families) for families in (point_set.families, point_set.irregular_families)]
        self._samples = [family.sample for group in groups for family in group]
        method = point_set.method if self.enumerator.has_every_kkt_point else f"{point_set.method} {_OPEN}"
        return {
            "families": tuple(map(self._family, groups[0])),
            "irregular_families": tuple(map(self._family, groups[1])),
            "complete": self._complete(method) if point_set.is_complete else Finding(None, missing),
            "may_hide_kkt_points": not self.enumerator.has_every_kkt_point,
            "optimum": self._optimum(feasible, patiently=False),
            "cases": None if point_set.records is None else tuple(map(self._case, point_set.records)),
        }

    def _optimum(self, feasible: Sequence[Analysis], patiently: bool) -> Optimum:
        answer = self.enumerator.answer
        found = None if answer.status == "infeasible" else answer.optimal_value
        number = None if found is None else value(as_typed(self.form, found))
        best = [a for a in feasible if (a in self.reports or a in self._samples) and a.ledger.holds("global_optimum")]
        best = best or list(answer.contenders if len(answer.contenders) == 1 else ())
        return Optimum(
            answer.status,
            number,
            tuple(values(analysis.point.coordinates, patiently) for analysis in best),
            answer.reason,
            answer.rests_on_solver,
        )

    def _equations(self, nodes: Iterable[Node], names: Sequence[str]) -> tuple[str, ...]:
        sides = (show_short(to_expression(node, names), LONGEST_TEXT) for node in nodes)
        return tuple(f"{side} = 0" for side in dict.fromkeys(sides) if side != "0")

    def _family(self, family: found.Family) -> Family:
        point, equations = family.sample.point, self._equations(family.piece.equations, self.form.names)
        objective = value(as_typed(self.form, point.value(OBJECTIVE)))
        return Family(family.piece.dimension, equations, values(point.coordinates), objective)

    def _case(self, record: found.Record) -> Case:
        rows, case = self.form.rows, record.case
        sides = {i: multiplier_side(rows[i], self.problem.convention) for i in case.weighted}
        symbols = [f"{'lambda' if rows[i].equality else 'rho'}[{rows[i].name}]" for i in case.weighted]
        names = [
            *self.form.names,
            *(symbol if sides[i] > 0 else f"(-{symbol})" for i, symbol in zip(case.weighted, symbols, strict=True)),
        ]
        equations = self._equations(case.equations, names)
        solutions = tuple(
            CaseSolution(
                values(point), {rows[i].name: value(x * sides[i]) for i, x in multipliers.items()}, kept, outcome
            )
            for point, multipliers, kept, outcome in record.solutions
        )
        return Case(case.title, equations, solutions, " ".join(record.notes))
