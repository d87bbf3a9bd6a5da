"""The Lagrangian, the dual function and the dual problems, as text and as problems to solve."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from flint import fmpq
from sympy import Expr

from kktcheck.analyses.dual.derivation import Derivation, NoFormula
from kktcheck.analyses.dual.formulation import Formulation
from kktcheck.analyses.dual.items import (
    EQUAL,
    FIXED,
    NONNEGATIVE,
    SEMIDEFINITE,
    Affine,
    Infimum,
    Item,
    Packed,
    Unknowns,
    cleaned,
    condition_of,
)
from kktcheck.analyses.dual.lagrangian import weighed_functions
from kktcheck.analyses.dual.naming import Term, bracketed, joined
from kktcheck.analyses.dual.samples import inner_points
from kktcheck.analyses.dual.writing import Writer, essential, kind_text
from kktcheck.arithmetic.attempt import attempt
from kktcheck.arithmetic.numbers.real import ONE
from kktcheck.base.budget import seconds_left
from kktcheck.base.errors import Undecided, Undefined
from kktcheck.model.atoms import Square
from kktcheck.model.calculus.expressions import to_expression
from kktcheck.model.calculus.graph import Node, product, weighted_sum
from kktcheck.model.calculus.symbolic import symbolic_gradient
from kktcheck.model.multipliers import multiplier_arrays
from kktcheck.model.printer import show
from kktcheck.model.problem import Problem
from kktcheck.model.standard_form import StandardForm, standard_form
from kktcheck.proof.fact import require
from kktcheck.search.enumeration.polyhedra import coefficients

_ONE_TERM = re.compile(r"[\w\s*/^@'.,()\[\]]*")
"""It lists what is safe, since a minus sign has many spellings."""


@dataclass(frozen=True)
class DualForms:
    """`function` is None where it is only a maximum over more variables, and `problem` where it has no variables."""

    function: str | None
    finite_where: tuple[str, ...]
    problem: str | None
    note: str = ""
    formulation: Formulation | None = None
    """This is the problem that the text `problem` states."""
    function_formulation: Formulation | None = None
    """This is the dual function as a problem, with every multiplier among its variables."""
    is_whole: bool = True
    """This tells whether `problem` has every point at which the dual function is finite."""
    constant: Expr | None = None
    """This is the dual function, where there are no multipliers."""
    elsewhere: str = ""


def _title(problem: Problem, kind: str) -> str:
    return f"{problem.name} ({kind})" if problem.name else kind[0].upper() + kind[1:]


def _as_function(problem: Problem, derivation: Derivation) -> tuple[Writer, list[Item], Formulation]:
    """Return the dual function's writer, its conditions, and the problem of making it best."""
    writer, found = Writer(problem, derivation.unknowns, derivation.added, is_file=False), derivation.infimum
    items = [*derivation.signs, *found.conditions]
    return writer, items, writer.formulation(found, problem.maximize, items)


def _with_a_formula(problem: Problem, form: StandardForm, kept: Collection[int]) -> Derivation:
    """A formula that divides by a weight or inverts a matrix serves only if multipliers are found that allow it."""
    with suppress(NoFormula):
        derivation = Derivation(problem, form, kept)
        if not derivation.inverts_a_matrix:
            return derivation
        with attempt(seconds_left() / 2):
            if next(inner_points(standard_form(_as_function(problem, derivation)[2].problem)), None):
                return derivation
    return Derivation(problem, form, kept, closed=True)


def _elsewhere(derivation: Derivation, worst: str) -> str:
    """The Lagrangian may well be bounded for multipliers of the wrong sign, but then that bounds nothing."""
    if derivation.added or derivation.is_nowhere_finite or not derivation.infimum.conditions:
        return ""
    exceptions = ["a multiplier has the wrong sign"] if derivation.signs else []
    if derivation.has_edges:
        exceptions.append("a strict condition just fails")
    return f"{worst}, unless {' or '.join(exceptions)}" if exceptions else worst


def lagrange_dual(problem: Problem, form: StandardForm, kept: Collection[int]) -> DualForms:
    """Raises Undecided where no closed form is found."""
    derivation = _with_a_formula(problem, form, kept)
    writer, items, as_function = _as_function(problem, derivation)
    conditions, text = writer.conditions(items), writer.objective(derivation.infimum, problem.maximize)
    worst, bound, side = ("inf", "infimum", "above") if problem.maximize else ("-inf", "supremum", "below")
    function, elsewhere, notes = None if derivation.added else text, _elsewhere(derivation, worst), []
    is_constant = not derivation.unknowns.arrays and not derivation.added and not derivation.infimum.conditions
    if derivation.is_nowhere_finite:
        which = " for all multipliers" if derivation.unknowns.arrays else ""
        function, conditions = worst, []
        notes.append(f"The Lagrangian is unbounded {side}{which}{' of the right sign' if derivation.signs else ''}.")
    elif derivation.added:
        added = (variable for variable, _ in writer.arrays[len(derivation.unknowns.arrays) :])
        names = ", ".join(f"{v.name}: {kind_text(v)}" if v.shape else v.name for v in added)
        where = ", where the conditions hold" if conditions else ""
        notes.append(f"No closed form was found. It is the {bound} of `{text}` over {names}{where}.")
    if derivation.has_edges:
        notes.append("Where a strict condition just fails, it may still be finite: it is then its limit from inside.")
        derivation = Derivation(problem, form, kept, closed=True)
        if derivation.has_edges:
            notes.append("The dual problem leaves such points out, which changes its value only if no other is left.")
    written, formulation = _dual_problem(problem, derivation) or (None, None)
    return DualForms(
        function,
        tuple(conditions),
        written,
        " ".join(notes),
        formulation,
        function_formulation=as_function if writer.arrays else None,
        is_whole=not derivation.has_edges,
        constant=as_function.objective() if is_constant else None,
        elsewhere=elsewhere,
    )


def _dual_problem(problem: Problem, derivation: Derivation) -> tuple[str, Formulation] | None:
    writer = Writer(problem, derivation.unknowns, derivation.added)
    found, items, arrays = derivation.infimum, [*derivation.signs, *derivation.infimum.conditions], list(writer.arrays)
    for array in writer.arrays[::-1]:
        reduced = _without_slack(found, items, array[1]) if len(arrays) > 1 else None
        if reduced is not None:
            items = reduced
            arrays.remove(array)
    if not arrays:
        return None
    objective, conditions = writer.objective(found, problem.maximize), writer.conditions(items)
    file = writer.file(objective, not problem.maximize, conditions, arrays, _title(problem, "the dual"))
    return file, writer.formulation(found, problem.maximize, items, arrays)


def _without_slack(found: Infimum, items: list[Item], indices: list[int]) -> list[Item] | None:
    """An array whose entries each occur in one equation, and in their own bound, makes those equations inequalities."""
    own = set(indices)
    if any(own & affine.keys() for affine in (found.linear, *(a for term in found.terms for a in term.affines))):
        return None
    users = [item for item in items if any(own & affine.keys() for affine in item.affines)]
    equations = [item for item in users if item.template == EQUAL]
    bounds = [item for item in users if item.template in (NONNEGATIVE, SEMIDEFINITE)]
    rows = [affine for item in equations for affine in item.affines]
    is_matrix = any(item.template == SEMIDEFINITE for item in bounds)
    if len(equations) + len(bounds) < len(users) or [a for item in bounds for a in item.affines] != [
        {j: ONE} for j in indices
    ]:
        return None
    places = [sorted(own & row.keys()) for row in rows]
    if (places if is_matrix else sorted(places)) != [[j] for j in indices]:
        return None
    if any(isinstance(item.slots["a"], Packed) != is_matrix for item in equations):
        return None

    def solved(row: Affine) -> Affine:
        (j,) = own & row.keys()
        return {i: -x / row[j] for i, x in row.items() if i != j}

    if not all(isinstance(row[j], fmpq) for row, (j,) in zip(rows, places, strict=True)):
        return None
    changed = {id(item): replace(item.mapped(solved), template=bounds[0].template) for item in equations}
    return [changed.get(id(item), item) for item in items if not any(item is bound for bound in bounds)]


def lagrangian_text(problem: Problem, kept: Collection[int] = ()) -> str:
    """Return the Lagrangian, in the sense of the objective as typed."""
    terms: list[Term] = [(False, problem.typed_objective or show(problem.objective))]
    for array in (array for array in multiplier_arrays(problem) if array.rows[0] not in kept):
        name, shape, first = array.variable.name, array.variable.shape, problem.constraints[array.rows[0]]
        turned = problem.convention == "minus"
        minus = turned != problem.maximize
        turned = turned and first.relation != "="
        if first.typed is None or (first.index and not shape):
            pairs = zip(array.variable.entries, (problem.constraints[row] for row in array.rows), strict=False)
            whole = array.bound == "semidefinite"
            sides = [(name if whole else symbol.name, *map(show, c.sides)) for symbol, c in pairs]
            pattern = "trace({} @ {})" if whole else "{}*{}"
        else:
            sides = [(name, *(first.typed[::-1] if ">" in first.relation else first.typed))]
            pattern = (
                "trace({} @ {})"
                if array.bound == "semidefinite"
                else ("{}*{}", "dot({}, {})", "sum({} .* {})")[len(shape)]
            )
        for weight, *pair in sides:
            small, large = pair[::-1] if turned else pair
            gap = (
                large
                if small == "0"
                else small
                if large == "0"
                else f"{small} - {large if _ONE_TERM.fullmatch(large) else bracketed(large)}"
            )
            terms.append((minus != (small == "0"), pattern.format(weight, gap if "dot" in pattern else bracketed(gap))))
    return joined(terms)


def wolfe_dual(problem: Problem, form: StandardForm) -> DualForms:
    """Wolfe's dual is the Lagrangian where its gradient in x is 0. Raises Undecided where a function has kinks."""
    unknowns, signs, whole = Unknowns(), [], [(ONE, form.objective)]
    for variable in problem.variables:
        unknowns.declare(variable, "free")
    x = list(form.variables)
    for array in multiplier_arrays(problem):
        indices = unknowns.declare(array.variable, array.bound)
        signs += condition_of(array.bound, [{j: ONE} for j in indices], array.variable.name)
        x += [Node("variable", index=j) for j in indices]
        functions = (node for row in array.rows for node in weighed_functions(form.rows[row], problem.convention))
        whole += [(ONE, product([x[j], node])) for j, node in zip(indices, functions, strict=True)]
    writer, lagrangian = Writer(problem, unknowns), weighted_sum(whole)
    names = [symbol.name for variable, _ in unknowns.arrays for symbol in dict.fromkeys(variable.entries)]
    try:
        slopes, texts = symbolic_gradient(lagrangian, x), []
    except Undefined:
        raise Undecided("it needs derivatives, and a maximum or an absolute value may have none") from None
    for variable, indices in unknowns.arrays[: len(problem.variables)]:
        for slope in (slopes[j] for j in indices if j in slopes):
            if slope.degree in (0, 1):
                signs.append(Item(EQUAL, {"a": cleaned(coefficients(slope) | {FIXED: slope.offset})}, variable.name))
            else:
                texts.append(f"{show(to_expression(slope, names))} = 0")
    texts += [
        f"{show(c.expression)} {'≻' if isinstance(c.expression, Square) else '>'} 0"
        for c in problem.domain
        if c.origin != "function"
    ]
    objective = lagrangian_text(problem)
    for name in re.findall(r"\w+", objective):
        writer.namer.use(name)
    conditions = writer.conditions(signs) + texts
    hides_pi = any(datum.name == "pi" for datum in problem.data) and re.search(r"\bpi\b", " ".join(conditions))
    require(not hides_pi, "a parameter has the name of the number pi")
    file = writer.file(objective, not problem.maximize, conditions, writer.arrays, _title(problem, "Wolfe's dual"))
    items = [*essential(signs), *(Item(text, {}) for text in texts)]
    data = [datum for datum in problem.data if datum.name in writer.namer.parameters]
    formulation = Formulation(problem, writer.arrays, [Item(objective, {})], items, data=data)
    note = "Wolfe's dual keeps the problem's variables, in the place of a dual function."
    return DualForms(None, (), file, note, formulation)
