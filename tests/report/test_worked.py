"""Worked solutions."""

import shutil
import subprocess

import pytest

import kktcheck
from kktcheck.report.worked.document import Math
from kktcheck.report.worked.formulas import Names, formula

HOSTILE = r"\input{x} $a_b$ 50% #1 <script> *b* [l](u) a|b & ~^ `c` 中 é α"


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("a - (b - c)", "a - (b - c)"),
        ("-(a + b)*c", "-(a + b) c"),
        ("(-x)^2 - x^(1/2)", r"(-x)^{2} - x^{\frac{1}{2}}"),
        ("(x^2)^3 + (a*b)^2", "(x^{2})^{3} + (a b)^{2}"),
        ("a/b*c/(d + 1)", r"\frac{a c}{b (d + 1)}"),
        ("2*3^x * -y", r"2 \cdot 3^{x} (-y)"),
        ("1.5e-7*x12 + alpha[i, 2]", r"1.5 \cdot 10^{-7} x_{12} + \alpha_{i,2}"),
        ("A' @ λ << inv(B + C)", r"A^\top \lambda \preceq (B + C)^{-1}"),
        ("u*(v + 1)*2", r"u \circ (v + 1) \cdot 2"),
        ("u @ M @ v + u' @ v + M @ v", r"u^\top M v + u^\top v + M v"),
        ("M.^2 + u^2", r"M^{\circ 2} + u^{2}"),
        ("sum(i*x[i] for i in 1..n)", r"\sum_{i=1}^{n} (i x_{i})"),
    ],
)
def test_formulas(text, tex):
    assert formula(text, Names({"u": 1, "v": 1, "M": 2})) == Math(tex)


def test_what_is_no_formula_stays_text():
    assert [formula(text) for text in ("x + ...", "中 + 1")] == ["x + ...", "中 + 1"]


def solutions():
    named = {"name": HOSTILE, "maximize": "x*y", "constraints": {HOSTILE: "x + 2y <= 4", "b": "0 <= x <= 3"}}
    return [
        kktcheck.verify(named, [2, 1], worked=True, claims={"licq": True}),
        kktcheck.enumerate(named, worked=True),
        kktcheck.dual(named),
        kktcheck.verify("example:systems/semidefinite", worked=True),
        kktcheck.verify(minimize="中^2 + abs(ж_1)", point=[0, 0], worked=True),
        kktcheck.enumerate(parameters={"a": "real"}, minimize="(x - a)^2", constraints="x <= 1", worked=True),
        kktcheck.dual("example:dual/svm"),
    ]


def test_different_things_look_different():
    variables = {"x": "vector(1)", "x1": "real", "rho_1": "real", "L": "real"}
    problem = {"variables": variables, "minimize": "x[1] + x1 + rho_1*L", "constraints": "L >= 0"}
    text = kktcheck.verify(problem, [0, 0, 0, 0], worked=True, timeout=5).markdown()
    assert r"\frac{\partial L}{\partial \mathtt{L}} = " in text
    assert all(
        name in text for name in (r"\partial x_{1}", r"\partial \mathtt{x1}", r"\partial \mathtt{rho\underline{\ }1}")
    )


def test_the_derivation():
    verified, listed, _, matrices, *_, dual = (solution.markdown() for solution in solutions())
    assert r"\frac{\partial L}{\partial y} = 2 \rho_{1} - x = 0" in verified
    assert r"\nabla^2 L = \begin{pmatrix} 0 & -1 \cr -1 & 0 \end{pmatrix}" in verified
    assert r"$x = 2$, $y = 1$; $\rho_{1} = 1$. **Kept.**" in listed
    assert r"\mathop{\mathrm{tr}}(R_{2} X)" in matrices
    assert r"(y \circ \alpha)^\top K (y \circ \alpha)" in dual
    title = verified.splitlines()[0].replace("<span>&#36;</span>", "$")
    assert title == r"# \\input{x} $a\_b$ 50% \#1 \<script\> \*b\* \[l\](u) a\|b \& \~^ \`c\` 中 é α"


def test_rounded_derivatives_are_not_called_equal():
    text = kktcheck.verify(minimize="exp(x) + x^2", point=[-0.3517], worked=True).markdown()
    assert r"\nabla^2 f \approx \begin{pmatrix} 2.70" in text
    text = kktcheck.verify(minimize="x", constraints="exp(x) + x >= 0", point=[-0.56714], worked=True).markdown()
    assert r"\end{pmatrix} \approx 0$$" in text


def test_the_conditions_are_demands_and_no_findings():
    text = kktcheck.verify(minimize="x", constraints="x >= 1", point=[0], worked=True).markdown()
    assert "**Primal feasibility:** the constraints must hold." in text


def test_the_hessian_of_a_maximum_has_its_sign():
    text = kktcheck.verify(maximize="-x^2", point=[0], worked=True).markdown()
    assert r"\nabla^2(-f) = \begin{pmatrix} 2 \end{pmatrix}" in text


def test_a_long_problem_with_a_matrix_and_no_weight():
    constraints = ["[[1, rho], [rho, 1]] >> 0", *(f"rho <= {k}" for k in range(1, 26))]
    text = kktcheck.verify(minimize="rho^2", constraints=constraints, point=[0], worked=True).markdown()
    assert r"$$L = f + \sum_k \mathop{\mathrm{tr}}(R_{k} H_k) + \sum_i \mu_{i} h_i$$" in text
    text = kktcheck.verify(minimize="rho^2", constraints=constraints[1:], point=[0], worked=True).markdown()
    assert "The multipliers are 0 for every constraint." in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles(tmp_path):
    for solution in solutions():
        (tmp_path / "solution.tex").write_text(solution.latex(), encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "solution.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-1500:]
