import io
from dataclasses import replace

import pytest

from kktcheck.report.enumeration import Enumeration, Optimum
from kktcheck.report.model import Cone, ConstraintText, Finding, Report
from kktcheck.report.rulings import Ruling
from kktcheck.report.tables.table import TablePrinter
from tests.report.samples import CASES, EVERYTHING, FOUND, INTERIOR, OPTIMUM, ROOT, STATEMENT, large, number, vector


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


def table(*reports, full=False, encoding="utf-8"):
    out = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n")
    printer = TablePrinter(out, out, full=full, width=80)
    if isinstance(reports[0], Enumeration):
        printer.enumeration(*reports)
    else:
        printer.reports(reports)
    text = out.buffer.getvalue().decode(encoding)
    assert all(len(line) <= 80 and line == line.rstrip() for line in text.splitlines() if "\x1b" not in line)
    return text


def assert_says(text, *phrases):
    """The phrases come in this order, however they are spaced and wrapped."""
    rest = " ".join(text.split())
    for phrase in phrases:
        assert phrase in rest
        rest = rest.partition(phrase)[2]


def test_optimum_reads_from_problem_to_verdict():
    text = table(OPTIMUM)
    assert_says(
        text,
        "Unit disk (disk.yaml) Problem minimize f = x + y",
        "disk: x^2 + y^2 <= 1 [h = x^2 + y^2 - 1]",
        "y < 5 (strict, so moved here from the constraints",
        "L = f + sum(rho*h), with h <= 0, rho >= 0",
        "typed stands for x -0.707 -sqrt(2)/2 (-0.7071067812)",
        "disk 0 active sqrt(2)/2 (0.7071067812)",
        "linearity no disk is not affine",
        "Slater point: x = 0, y = 0",
        "disk: -sqrt(2)*dx - sqrt(2)*dy <= 0 rays (1, 1) lineality dimension 1, spanned by (1, -1)",
        "primal feasibility yes",
        "Relaxing disk by 1",
        "sufficient yes",
        "convex problem yes",
        "Verdict: YES, a strict local minimum The second-order sufficient condition holds. local minimum yes global",
    )
    assert not any(absent in text for absent in ("Straight-line", "Directions", "Abadie", "--full", "\x1b"))


def test_refutation_shows_its_evidence():
    assert_says(
        table(INTERIOR),
        "Along straight lines alone, the answer would be NO.",
        "(1, 0) yes yes yes undecided no",
        "Verdict: NO, not a local minimum",
        "descent direction (-1, -1/2) ~ (-1, -0.5)",
        "better point x = -141/200 (-0.705), y = -7/10 (-0.7) where f = -281/200 (-1.405)",
        "at distance 0.01005050634 --tolerance 0.011 would accept",
    )


def test_maximisation_with_an_equality_under_the_minus_convention():
    constraints = (replace(STATEMENT.constraints[0], equality=True), STATEMENT.constraints[1])
    statement = replace(STATEMENT, maximize=True, convention="minus", constraints=constraints)
    assert_says(
        table(replace(OPTIMUM, statement=statement)),
        "[l = x^2 + y^2 - 1]",
        "L = -f - sum(rho*c) - sum(lambda*l), with c = -h >= 0, rho >= 0, l = 0",
        "sqrt(2)*dy = 0",
        "a strict local maximum",
    )


@pytest.mark.parametrize(
    ("cone", "words"),
    [
        (Cone((("disk", vector(1, 0)),), (), (), 0), "rays none lineality none Only d = 0"),
        (Cone(None, None, None, 7), "such that too many to list rays too many to list lineality dimension 7"),
    ],
)
def test_cone_without_generators(cone, words):
    assert_says(table(replace(OPTIMUM, linearized_cone=cone)), words)


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("not_strict", "a local minimum, but not a strict one"),
        ("order_too_low", "derivatives up to order 2 cannot decide"),
        ("undecided", "the tests are inconclusive"),
    ],
)
def test_maybe_says_which_kind(reason, words):
    assert_says(table(Report("p", replace(STATEMENT, order_limit=2), maybe_reason=reason)), f"MAYBE, {words}")


def test_stopping_and_claims_are_told():
    assert_says(table(Report("p", stopped="time ran out")), "Stopped early: time ran out. Nothing was proved.")
    assert_says(table(Report("p", replace(STATEMENT, claims=("kkt",)))), "Claims: 1 undecided", "kkt undecided")


def test_candidates_share_one_problem_section():
    text = table(OPTIMUM, INTERIOR)
    assert text.count("subject to") == 1
    assert_says(text, "Candidate 1 of 2", "Verdict: YES", "Candidate 2 of 2", "Verdict: NO")


def test_large_problem_is_summarised_unless_full():
    summary, full = table(large()), table(large(), full=True)
    assert_says(summary, "cap[90] 1/4 (0.25) violated by 0.25 cap[80] 0 active", "and 88 inactive", "--full")
    assert len(summary.splitlines()) < 70
    assert_says(full, "+ x[100]", "x[100] = 99", "cap[80] 0 active", "violated", "cap[100] -1 inactive", "98, 99)")
    assert "..." not in full


def test_users_text_stays_text():
    text = "[red]a[/b] :smile: \x1b[2J\u202e\x9b\r"
    statement = replace(STATEMENT, name=text, objective=text, constraints=(ConstraintText(text, "x", "x", False),))
    shown = table(Report(text, statement, licq=Finding(True, text), verdict_reason=text))
    assert shown.count("[red]a[/b]") == shown.count(":smile:") == shown.count(r"\x1b[2J\u202e\x9b\r") == 6
    assert shown.replace("\n", "").isprintable()


def test_ascii_output_spells_out_other_characters_and_loses_none():
    text = table(replace(OPTIMUM, statement=replace(STATEMENT, name="λ", objective="q" * 150)), encoding="ascii")
    assert text.startswith(r"\u03bb (disk.yaml)")
    assert "q" * 150 in "".join(text.split())


def test_colour_only_where_wanted(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[32myes" in table(OPTIMUM)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "32m" not in table(OPTIMUM)


def test_long_names_and_exact_values_stay_whole():
    name = "capacity_of_the_northern_line[12].upper"
    statement = replace(STATEMENT, constraints=(replace(STATEMENT.constraints[0], name=name), STATEMENT.constraints[1]))
    text = table(replace(OPTIMUM, statement=statement, multipliers={name: ROOT, "c2": number(0)}))
    assert text.count(name) == 2
    assert all(whole in text for whole in ("[h = x^2 + y^2 - 1]", "sqrt(2)/2 - 2", "(-1.292893219)", "inactive"))


def test_enumeration_reads_from_cases_to_answer():
    text = table(EVERYTHING, encoding="ascii")
    assert_says(
        text,
        "Problem minimize f = x + y",
        "Case 1: no constraint is active solve 1 = 0 There is no solution.",
        "multiplier of disk: -sqrt(2)/2 (-0.707107) rejected: the multiplier of disk is negative",
        "Isolated KKT points: 2, best first",
        "1 x = -sqrt(2)/2 (-0.707107) -sqrt(2) disk: sqrt(2)/2 YES y = -sqrt(2)/2 (-0.707107)",
        "global 2 x = -9.8925e-05 -7/5 (-1.4) none NO",
        "Families of KKT points: 1 1 dimension 1 equations x = y sample x = 0, y = 0 where f = 0",
        "Irregular points: 1 Feasible, but not KKT points",
        "Families of irregular points: 1",
        "Global minimum: f = -sqrt(2) (-1.41421) at x = -sqrt(2)/2",
        "The feasible set is compact. Complete:",
        "--format json has them exactly",
    )
    assert "root(" not in text + table(EVERYTHING, full=True)
    assert not any(absent in table(FOUND) for absent in ("Case", "Families", "Irregular", "json", "--full"))


@pytest.mark.parametrize(
    ("optimum", "words"),
    [
        (Optimum("not_attained", number(1)), "none, the supremum 1 is not attained"),
        (Optimum("unbounded", reason="Along x = t."), "none, f is unbounded above Along x = t."),
        (Optimum("infeasible"), "none, no point is feasible"),
        (Optimum(), "undecided"),
    ],
)
def test_enumeration_without_an_optimum(optimum, words):
    found = Enumeration("p", replace(STATEMENT, maximize=True), complete=Finding(True), optimum=optimum)
    assert_says(table(found), f"KKT points: none Global maximum: {words}")


def test_an_incomplete_enumeration_says_so():
    found = Enumeration("p", STATEMENT, complete=Finding(None, "Only |x| < 9 was searched."), stopped="time ran out")
    assert_says(table(found), "none found", "points may be missing Only |x| < 9 was searched. Stopped early")
    assert_says(table(Enumeration("p", stopped="time ran out")), "Not proved complete", "Nothing was proved.")


def test_many_points_are_summarised_unless_full():
    report = replace(large(), active_set=("cap[80]",))
    found = Enumeration("p", report.statement, (report,) * 31, cases=CASES * 33)
    assert_says(table(found), "and 2 more cases", "x[8] = 7 ... and 92 more", "... and 1 more", "--full")
    assert "..." not in table(replace(found, points=(report,)), full=True)


def test_claims_with_no_candidate_have_no_verdict():
    claims = {"convex": Ruling(True), "status": Ruling(False, "Look again.", "The minimum is attained.")}
    text = table(Report("p", replace(STATEMENT, claims=tuple(claims)), claims=claims))
    assert_says(text, "Claims: 1 false, 1 true", "convex true", "status false The minimum is attained.")
    assert "Verdict" not in text
