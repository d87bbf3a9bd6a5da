"""The formulas that a worked solution shows and a report does not."""

from kktcheck.analyses.dual.naming import bracketed, joined
from kktcheck.analyses.parameters.cases import open_case
from kktcheck.analyses.values import Fields, values, vector
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.linear.vectors import dense
from kktcheck.arithmetic.numbers.real import ONE, fresh_numbers
from kktcheck.model.atoms import Square
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import Node, product, weighted_sum
from kktcheck.model.calculus.symbolic import symbolic_gradient
from kktcheck.model.multipliers import names_in, unused_name
from kktcheck.model.point import OBJECTIVE
from kktcheck.model.printer import show, show_short
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import standard_form
from kktcheck.proof.witnesses.multipliers import multiplier_side
from kktcheck.report.model import Conditions, Derivatives
from kktcheck.search.local.analysis import Analysis

MAX_UNKNOWNS = 12
MAX_CONSTRAINTS = 24
MAX_FORMULA = 1200
SECONDS = 2.0


def _symbols(problem: Problem) -> tuple[str, ...]:
    """Numbered as the constraints are, with letters that the problem does not use."""
    taken = names_in(problem)
    letters = [
        next((name for name in names if name not in taken), None) or unused_name(names[0], taken)
        for names in (("rho", "mu", "sigma"), ("lambda", "nu", "eta"), ("R", "Z", "Lambda"))
    ]
    kinds = (2 if isinstance(c.left, Square) else c.relation == "=" for c in problem.constraints)
    return tuple(f"{letters[kind]}[{place}]" for place, kind in enumerate(kinds, 1))


def _penalty(problem: Problem, symbols: tuple[str, ...]) -> str:
    is_minus = problem.convention == "minus"
    terms = []
    for symbol, constraint in zip(symbols, problem.constraints, strict=True):
        small, large = constraint.sides[:: -1 if is_minus and constraint.relation != "=" else 1]
        is_matrix = isinstance(small, Square)
        text = show_short(small.less(large) if is_matrix else small - large, MAX_FORMULA + 9)
        terms.append((is_minus, f"trace({symbol} @ ({text}))" if is_matrix else f"{symbol}*{bracketed(text)}"))
    return joined(terms)


def _slopes(problem: Problem, symbols: tuple[str, ...]) -> tuple[str, ...]:
    """Return the Lagrangian's partial derivatives as text. Raises Undefined at a kink or a matrix."""
    form = standard_form(problem)
    weights = [Node("variable", index=form.size + k) for k in range(len(form.rows))]
    terms = (
        (multiplier_side(row, problem.convention), product([weight, row.node]))
        for weight, row in zip(weights, form.rows, strict=True)
    )
    slopes = symbolic_gradient(weighted_sum([(1, form.objective), *terms]), [*form.variables, *weights])
    names = [*form.names, *symbols]
    return tuple(show(to_expression(slopes[i], names)) if i in slopes else "0" for i in range(form.size))


def conditions(problem: Problem) -> Conditions:
    symbols = _symbols(problem)
    if len(problem.symbols) > MAX_UNKNOWNS or len(symbols) > MAX_CONSTRAINTS:
        return Conditions(symbols)
    penalty, slopes = _penalty(problem, symbols), None
    with attempt(SECONDS), fresh_numbers(open_case(problem)):
        slopes = _slopes(problem, symbols)
    is_short = slopes is not None and max(map(len, slopes)) <= MAX_FORMULA
    return Conditions(symbols, penalty if len(penalty) <= MAX_FORMULA else None, slopes if is_short else None)


def derivatives(analysis: Analysis) -> Fields:
    point, size = analysis.point, analysis.point.form.size
    with attempt(SECONDS):
        if analysis.is_smooth and size <= MAX_UNKNOWNS:
            hessian = None
            if analysis.ledger.holds("kkt"):
                matrix = point.hessian(analysis.critical_cone.multipliers | {OBJECTIVE: ONE})
                hessian = tuple(values(dense(matrix.get(i, {}), size)) for i in range(size))
            return {"derivatives": Derivatives(vector(point.gradient(OBJECTIVE), size), hessian)}
    return {}
