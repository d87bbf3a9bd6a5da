"""The architecture's promises, checked on the source."""

import ast
import inspect
from pathlib import Path

from kktcheck.model.calculus.evaluate import Evaluation
from kktcheck.model.point import Point

PACKAGE = Path(__file__).parent.parent / "kktcheck"
LAYERS = ["base", "arithmetic", "model", "readers", "proof", "search", "report", "analyses", "grading"]
ENTRY_POINTS = ["api", "__init__", "cli", "__main__"]
NODES = {
    path.relative_to(PACKAGE).with_suffix("").as_posix(): list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    for node in NODES[module]:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def test_a_package_imports_only_those_before_it():
    rank = {name: k for k, name in enumerate(LAYERS + ENTRY_POINTS)}
    assert {module.split("/")[0] for module in NODES} <= set(rank)
    upward = [
        (module, ".".join(path))
        for module in NODES
        for path in imports(module)
        if path[0] == "kktcheck" and len(path) > 1 and rank.get(path[1], -1) > rank[module.split("/")[0]]
    ]
    assert upward == []


def test_only_the_rule_decorator_makes_facts():
    makers = {m for m, nodes in NODES.items() for n in nodes if isinstance(n, ast.Call) and name_of(n.func) == "Fact"}
    assert makers == {"proof/fact"}


def modules_where(matches):
    return {module for module, nodes in NODES.items() if any(map(matches, nodes))}


def test_only_checked_constructions_give_a_point_equations():
    constructions = {"proof/witnesses/roots", "proof/witnesses/lifted_points"}

    def uses(*names):
        return modules_where(lambda node: isinstance(node, ast.Attribute) and node.attr in names)

    assert list(inspect.signature(Point).parameters) == ["form", "coordinates"]
    assert list(inspect.signature(Evaluation).parameters) == ["inputs"]
    assert uses("_record_proved", "learn") == {"model/point", *constructions}
    assert uses("_zeros", "_multipliers") & modules_where(lambda node: name_of(node) == "Point") == {"model/point"}
    assert modules_where(lambda n: isinstance(n, ast.ClassDef) and "Point" in map(name_of, n.bases)) <= constructions
    # A LiftedPoint believes that its reformulation has the point's own pattern.
    assert modules_where(lambda n: isinstance(n, ast.Call) and name_of(n.func) == "LiftedPoint") <= constructions


def test_no_search_makes_a_number_or_declares_its_sign():
    makers = modules_where(lambda n: isinstance(n, ast.Call) and name_of(n.func) in ("Real", "Operation", "with_sign"))
    # z3 has a Real of its own.
    assert {module for module in makers if not module.startswith(("arithmetic/", "model/"))} <= {"search/engines/smt"}


def test_rules_live_in_the_trusted_core():
    users = {module for module in NODES if ["kktcheck", "proof", "fact", "rule"] in imports(module)}
    assert users
    assert [module for module in users if not module.startswith("proof/rules/")] == []


def test_the_core_opens_no_budget_and_reads_no_clock():
    """A caller may abandon a rule through `check_time`, and that is all that time can do to it."""
    allowed = {"check_time", "OutOfTime", "suppress_undecided"}
    found = [
        (module, ".".join(path))
        for module in NODES
        for path in imports(module)
        if module.startswith("proof/")
        and (
            path[0] in ("time", "datetime", "signal")
            or "attempt" in path
            or ("budget" in path and path[-1] not in allowed)
        )
    ]
    assert found == []


def test_no_rule_goes_on_after_its_time_ran_out():
    """`suppress(Undecided)` would catch OutOfTime too. Only the wording of a reason or a claim may do that."""
    found = {
        (module, function.name)
        for module, nodes in NODES.items()
        if module.startswith("proof/") and not module.startswith("proof/certificates/")
        for function in nodes
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and name_of(node.func) == "suppress" and "Undecided" in map(name_of, node.args)
    }
    assert found <= {("proof/rules/convexity", "_if_infeasible")}


def test_one_module_talks_to_z3():
    assert {module for module in NODES for path in imports(module) if path[0] == "z3"} == {"search/engines/smt"}


def test_text_is_never_run_as_code():
    of_sympy = {"sympify", "parse_expr", "lambdify"}
    found = [
        (module, node.lineno)
        for module, nodes in NODES.items()
        for node in nodes
        if name_of(node) in of_sympy
        or (isinstance(node, ast.alias) and node.name in of_sympy)
        # Methods of that name, such as a z3 model's, are not the built-ins.
        or (isinstance(node, ast.Name) and node.id in ("eval", "exec"))
    ]
    assert found == []
