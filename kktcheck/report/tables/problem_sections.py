"""The sections that say what was judged: the problem, the point, and the constraints there."""

from collections import Counter
from collections.abc import Sequence

from kktcheck.report.model import ConstraintState, Report, Statement, Value, VariableLayout
from kktcheck.report.notation import MAX_ROWS, Notation
from kktcheck.report.tables.page import Cell, Grid, Marked, Row, Section, labelled

_URGENCY = ("violated", "undefined", "undecided", "active", "inactive")
_ORIGINS = {
    "domain": "",
    "constraints": " (strict, so moved here from the constraints; no multiplier)",
    "function": " (where the functions are defined)",
}


def problem(
    statement: Statement, states: Sequence[ConstraintState] | None, write: Notation, with_lagrangian: bool = True
) -> Section:
    rows: list[Row] = [
        ("maximize" if statement.maximize else "minimize", f"f = {write.formula(statement.objective)}"),
        ("over", write.listing([_variable(variable) for variable in statement.variables])),
    ]
    constraints = []
    for index in _shown(statement, states, write):
        given = statement.constraints[index]
        standard = f"{'l' if given.equality else 'H' if given.is_matrix else 'h'} = {write.formula(given.standard)}"
        constraints.append(f"{write.formula(given.name)}: {write.formula(given.text)}   [{standard}]")
    rows += labelled("subject to", [*constraints, *write.more(statement.constraints)])
    domain = [write.formula(bound.text) + _ORIGINS[bound.origin] for bound in write.first(statement.domain)]
    rows += labelled("domain", [*domain, *write.more(statement.domain)])
    if statement.parameters:
        rows += labelled("for all", [write.listing(statement.parameters)])
        rows += labelled(
            "with", [*map(write.formula, write.first(statement.assumptions)), *write.more(statement.assumptions)]
        )
    if statement.constraints and with_lagrangian:
        rows.append(("Lagrangian", _lagrangian(statement)))
    if statement.order_limit is not None:
        rows.append(("order", f"the verdict uses derivatives up to order {statement.order_limit} only"))
    return Section("Problem", [Grid(rows, hanging=True)])


def point(report: Report, statement: Statement, write: Notation) -> Section:
    judged = report.typed if report.point is None else report.point
    if judged is None:
        return Section("Point")
    parts: list[Cell | Grid]
    if report.rounded and report.typed is not None and report.point is not None:
        pairs = zip(write.first(statement.unknowns), report.typed, judged, strict=False)
        rows: list[Row] = [(name, typed.decimal, write.number(value)) for name, typed, value in pairs]
        parts = [Grid(rows, ("", "typed", "stands for")), *write.more(judged)]
    else:
        parts = [*write.point(statement.unknowns, judged)]
    objective = "" if report.objective is None else f"objective f = {write.number(report.objective)}"
    return Section("Point", [*parts, objective, write.prose(report.rounding_note)])


def constraints(report: Report, statement: Statement, write: Notation) -> Section:
    states = report.constraints
    if not states:
        return Section("Constraints")
    shown = _shown(statement, states, write)
    multipliers = report.multipliers or {}
    rows: list[Row] = []
    for index in shown:
        name, state = statement.constraints[index].name, states[index]
        value = "" if state.value is None else write.number(state.value)
        found = multipliers.get(name)
        lines = [""] if found is None else [write.number(found)] if isinstance(found, Value) else write.matrix(found)
        rows.append((write.formula(name), value, _status(state), lines[0]))
        rows += [("", "", "", line) for line in lines[1:]]
    hidden: Counter[str] = Counter(states[index].status for index in set(range(len(states))) - set(shown))
    counts = ", ".join(f"{hidden[status]} {status}" for status in _URGENCY if status in hidden)
    header = ("", "value", "status", "multiplier" if multipliers else "")
    has_matrix = any(given.is_matrix for given in statement.constraints)
    note = "The value of a matrix H is its largest eigenvalue." if has_matrix else ""
    return Section("Constraints", [Grid(rows, header), counts and f"... and {counts}", note])


def _shown(statement: Statement, states: Sequence[ConstraintState] | None, write: Notation) -> Sequence[int]:
    """Choose the constraints to list: all in file order, or else the most telling ones first."""
    indices = list(range(len(statement.constraints)))
    if states is not None and len(indices) > MAX_ROWS and not write.full:
        indices.sort(key=lambda index: _URGENCY.index(states[index].status))
    return write.first(indices)


def _variable(variable: VariableLayout) -> str:
    if not variable.shape:
        return variable.name
    if len(variable.shape) == 1:
        return f"{variable.name} (vector of {variable.shape[0]})"
    kind = "symmetric" if len(set(variable.positions)) < len(variable.positions) else "matrix"
    return f"{variable.name} ({' x '.join(map(str, variable.shape))} {kind})"


def _lagrangian(statement: Statement) -> str:
    sign = "+" if statement.convention == "plus" else "-"
    formula, conditions = "L = -f" if statement.maximize else "L = f", []
    if not all(given.equality or given.is_matrix for given in statement.constraints):
        formula += " + sum(rho*h)" if sign == "+" else " - sum(rho*c)"
        conditions += ["h <= 0" if sign == "+" else "c = -h >= 0", "rho >= 0"]
    if any(given.is_matrix for given in statement.constraints):
        formula += " + sum(trace(R @ H))" if sign == "+" else " - sum(trace(R @ C))"
        conditions += ["H << 0" if sign == "+" else "C = -H >> 0", "R >> 0"]
    if any(given.equality for given in statement.constraints):
        formula += f" {sign} sum(lambda*l)"
        conditions.append("l = 0")
    return f"{formula}, with {', '.join(conditions)}"


def _status(state: ConstraintState) -> Cell:
    if state.status == "violated":
        amount = "" if state.value is None or not state.value.decimal else f" by {state.value.decimal.lstrip('-')}"
        return Marked(f"violated{amount}", "bad")
    if state.status == "active":
        return state.status
    return Marked(state.status, "quiet" if state.status == "inactive" else "open")
