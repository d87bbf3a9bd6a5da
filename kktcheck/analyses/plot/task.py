"""The `plot` command, as a stream of updates."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sympy import Expr, Symbol

from kktcheck.analyses.parameters.cases import open_case, require_admissible, sample_values
from kktcheck.analyses.plot.floats import as_floats, is_drawable
from kktcheck.analyses.plot.scene import Judged, Stage, descent_of
from kktcheck.analyses.plot.slices import along_axes, telling_slice
from kktcheck.analyses.values import statement
from kktcheck.analyses.verify.description import Description
from kktcheck.analyses.verify.meaning import point_meant
from kktcheck.analyses.verify.task import SAFE_SHARE
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import fresh_numbers
from kktcheck.base.budget import OutOfTime, budget, cpu_time, seconds_left
from kktcheck.base.errors import InputError, Place, Undecided
from kktcheck.model.calculus.graph import ordered
from kktcheck.model.printer import show
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardForm, standard_form
from kktcheck.proof.digits.typed import typed_point
from kktcheck.readers.problem_file import read_problem
from kktcheck.report.events import Changes, PlotRequest
from kktcheck.report.model import Report
from kktcheck.search.enumeration.enumerator import enumerated
from kktcheck.search.enumeration.kkt_point_set import Family, best_first
from kktcheck.search.enumeration.verdict import compare_with_enumeration
from kktcheck.search.local.analysis import Analysis

MAX_POINTS = 60
MAX_LABEL = 44
MANY_NODES = 3000
SHARE_OF_SURVEY = 1 / 10
"""The enumeration gets this share of the time, since a picture should come quickly."""


def plot(request: PlotRequest) -> Iterator[Changes]:
    end = cpu_time() + SAFE_SHARE * request.seconds
    problem = read_problem(request.file, request.data, point=request.point, need_candidate=False)
    require_admissible(problem)
    with budget(end - cpu_time()):
        values = _chosen_values(problem, request.file)
        chosen = ", ".join(f"{name} = {show(value)}" for name, value in values.items())
        notes = [f"Drawn for {chosen}."] if values else []
        try:
            with fresh_numbers(open_case(problem, values=values)):
                yield from _Sitting(replace(problem, directions=()), request, notes).updates()
        except Undecided as reason:
            yield Changes({"stopped": "time ran out" if isinstance(reason, OutOfTime) else str(reason)})


def _chosen_values(problem: Problem, file: str) -> dict[Symbol, Expr]:
    """Return admissible values of the symbolic parameters, as near 1 as a few tries give."""
    options = list(itertools.islice(sample_values(problem), 12)) if problem.parameters else [{}]
    if not options:
        raise InputError("No values were found that meet the assumptions. Give the parameters numbers.", Place(file))
    return min(
        options, key=lambda values: sum(max(abs(x), 1 / abs(x)) + x.q + 9 * int(x.p < 0) for x in values.values())
    )


class _Sitting:
    def __init__(self, problem: Problem, request: PlotRequest, notes: list[str]) -> None:
        self._problem, self._request, self._notes = problem, request, notes
        self._form: StandardForm = standard_form(problem)
        self._candidates: list[Judged] = []
        self._found: list[Judged] = []
        """These are the points, and a sample of each family, best first."""
        self._points: list[Judged] = []
        self._families: list[tuple[Judged, Family]] = []

    def _judged(self, analysis: Analysis, share: float) -> Judged:
        description, report = Description(self._problem, analysis, cpu_time()), Report("")
        with attempt(seconds_left() * share):
            for fields in itertools.chain(description.verdict(), description.extras(description.for_a_picture())):
                report = replace(report, **fields)
        return Judged(as_floats(analysis.point.coordinates), report, analysis)

    def _judge_candidates(self) -> None:
        candidates = self._problem.candidates[:MAX_POINTS]
        for candidate in candidates:
            point, rounding_box = typed_point(self._problem, self._form, candidate)
            judged = Judged(as_floats(point.coordinates), Report(""), None)
            with attempt(seconds_left() / (1 + len(candidates))):
                meant = point_meant(point, rounding_box)
                judged = judged if meant.analysis is None else self._judged(meant.analysis, 1)
                if meant.rounded:
                    self._note_substitution(meant.place, len(candidates))
            self._candidates.append(judged._replace(is_candidate=True))

    def _note_substitution(self, place: str, candidates: int) -> None:
        several = "A candidate is judged at the point for which its digits stand; `verify` gives that point."
        note = f"The candidate is judged at {place}." if candidates == 1 else several
        if note not in self._notes:
            self._notes.append(note)

    def _enumerate(self) -> None:
        is_slice = self._form.size > 2
        with budget(self._request.seconds * SHARE_OF_SURVEY * (4 if is_slice else 1)):
            enumerator = enumerated(self._form)
        point_set, feasible = enumerator.point_set, enumerator.point_set.feasible_points()
        families = [*point_set.families, *point_set.irregular_families]
        listed = [*point_set.points, *point_set.irregular_points, *(family.sample for family in families)]
        listed = list(enumerator.answer.contenders[:1] or feasible[:1]) if is_slice else best_first(listed)
        for analysis in listed[:MAX_POINTS]:
            with attempt(seconds_left() / 8):
                compare_with_enumeration(analysis, enumerator, feasible)
            judged = self._judged(analysis, 1 / (4 + len(listed)))
            family = next((family for family in families if family.sample is analysis), None)
            self._found.append(judged)
            if family is None:
                self._points.append(judged)
            else:
                self._families.append((judged, family))
        if not is_slice and (not point_set.is_complete or len(listed) > MAX_POINTS):
            self._notes.append("KKT points may be missing.")

    def updates(self) -> Iterator[Changes]:
        read = statement(self._problem)
        goal = f"{'maximize' if read.maximize else 'minimize'} {read.objective}"
        title = read.name or (goal if len(goal) <= 70 else "")
        yield Changes({"title": title, "maximize": read.maximize, "convention": read.convention})
        labels = [f"{c.name}: {c.text}" if len(c.name + c.text) <= MAX_LABEL else c.name for c in read.constraints]
        with budget(seconds_left() * 0.7):
            self._judge_candidates()
            if self._form.size <= 2 or not self._candidates:
                self._enumerate()
        yield self._scene(labels)

    def _name(self, first: Judged) -> str:
        if not first.is_candidate:
            return "the best point found"
        return "the candidate" if len(self._candidates) == 1 else "the first candidate"

    def _scene(self, labels: list[str]) -> Changes:
        form, request = self._form, self._request
        shown = [*self._candidates, *self._found]
        first = shown[0] if shown else None
        if not all(is_drawable(one.coordinates) for one in shown):
            self._notes.append("A point is too far out to draw.")
            shown = [one for one in shown if is_drawable(one.coordinates)]
        through = shown[0].coordinates if shown else np.zeros(form.size)
        if request.axes or form.size <= 2:
            plane, axes = along_axes(form, request.axes or form.names, through, request.file)
        else:
            active = (
                shown[0].analysis.point.binding
                if shown and shown[0].analysis and shown[0].report.feasible.holds
                else ()
            )
            plane, axes = telling_slice(form, through, active, descent_of(shown[0]) if shown else None)
        if len(axes) < form.size:
            centre = "the origin" if not shown else self._name(shown[0]) if shown[0] is first else "a marked point"
            self._notes.append(f"A slice of {form.size} variables, through {centre}.")
        is_large = len(ordered([form.objective, *(row.node for row in form.rows)])) > MANY_NODES
        stage = Stage(form, plane, shown, (request.xlim, request.ylim), is_large)
        scene = stage.scene(axes, labels, self._candidates, self._points, self._families)
        if missing := len(self._problem.candidates) - len(scene.candidates):
            self._notes.append(f"Candidates that are not shown: {missing} of {len(self._problem.candidates)}.")
        return Changes({"scene": scene, "notes": tuple(self._notes)})
