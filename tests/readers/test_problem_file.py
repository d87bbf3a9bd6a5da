import random
from fractions import Fraction

import pytest

from kktcheck.base.errors import InputError, Place
from kktcheck.readers.problem_file import parse_problem, read_problem

PLAIN = """\
variables:
  x: vector(2)
minimize: x' @ x
constraints:
  - sum: x[1] + x[2] >= 1
  - x >= 0
candidate: {x: [0.5, 0.5]}
"""


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace("  - x", "\t- x"),
        PLAIN.replace(" ", "\u00a0").replace("'", "’"),
        PLAIN.replace(": ", ":"),
        PLAIN.replace("minimize", "Minimise").replace("constraints", "Subject to"),
        PLAIN.replace("minimize", "min").replace("constraints", "s.t."),
        PLAIN.replace("minimize: x' @ x", "objective: >\n  x'\n  @ x"),
        PLAIN.replace("x' @ x", "'x'' @ x'").replace("\n", "  # why: [é\n"),
        PLAIN.replace("0.5, 0.5", "&half 0.5,\n *half"),
        f"---\n{PLAIN}...\n",
        f"```yaml\n{PLAIN}```\n",
        '{"variables": {"x": "vector(2)"}, "minimize": "x\' @ x", "candidate": {"x":[0.5,0.5]},\n'
        ' "constraints": [{"sum": "x[1] + x[2] \\u2265 1"}, "x >= 0"]}',
    ],
)
def test_other_ways_to_type_one_file(text):
    assert parse_problem(text) == parse_problem(PLAIN)


def test_settings_and_the_options_that_override_them(read):
    text = "name: HW 3: no\nmaximize: no\nconvention: Minus\norder: 2\ntolerance: 1e-6\nclaims: {KKT: yes, verdict: NO}"
    problem = read(text)
    assert (problem.name, problem.maximize, problem.convention) == ("HW 3: no", True, "minus")
    assert (problem.order, problem.tolerance, problem.claims) == (
        2,
        Fraction(1, 10**6),
        (("kkt", True), ("verdict", "NO")),
    )
    problem = read(text, order=4, tolerance="0")
    assert (problem.order, problem.tolerance) == (4, 0)


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("name: é\nminimize: α + $", 2, 15),
        ("minimize: x +\n  y +\n\n     $", 4, 6),
        ("minimize: >\n  x +\n  y + $", 3, 7),
        ("minimize: |-\n  x + $\n", 2, 7),
        ("minimize: 'x'' + $'", 1, 18),
        ('minimize: "\\u03b1 +\\\n   $"', 2, 4),
        ("minimize: x\ncandidate: {x: max(1,\n   $)}", 3, 4),
        ("minimize: x\r\nconstraints:\r\n\t- a:x <= $", 3, 11),
    ],
)
def test_places_are_exact(refusal, text, line, column):
    assert refusal(text).place == Place("problem.yaml", line, column, text.splitlines()[line - 1])


@pytest.mark.parametrize(
    ("text", "line", "mention"),
    [
        ("", 1, "empty"),
        ("constraints: x >= 0", 1, "no objective"),
        ("minimize: 5", 1, "no variables"),
        ("minimize:\n  - x^2", 2, "`-x^2`"),
        ("minimize: x\nconstriants: x >= 0", 2, "`constraints`"),
        ("minimize: x\nminimize: y", 2, "twice"),
        ("minimize: x\nMaximise: y", 2, "clashes"),
        ("minimize: x\n  order: 2", 2, "indent"),
        ("minimize: x\n---\nminimize: y", 3, "second"),
        ("minimize: !!python/object/apply:math.sqrt [4]", 1, "tag"),
        ("minimize: x\ncandidate: &a [*a]", 2, "alias"),
        ("minimize: x\ncandidate: {x: 1", 2, "never closed"),
        ("minimize: x\nclaims: {kktt: yes}", 2, "`kkt`"),
        ("minimize: x\norder: 1.5", 2, "whole number"),
        ("minimize: x\ntolerance: -1", 2, "positive"),
        ("minimize: x\nconvention: pluss", 2, "`plus`"),
        ("minimize: x\nvariables: {x: integer}", 2, "vector(n)"),
        ("minimize: x\nvariables: [x]\nparameters: {x: 1}", 2, "twice"),
        ("minimize: x\nparameters: {a: b, b: a}", 2, "through itself"),
        ("minimize: x\nparameters: {a: positive}\norder: a", 3, "whole number"),
        ("minimize: x\nassume: [a > 0]", 2, "not defined"),
    ],
)
def test_refusal(refusal, text, line, mention):
    error = refusal(text)
    assert mention in error.message
    assert error.place.line == line


def test_verify_needs_a_candidate():
    with pytest.raises(InputError, match="--point"):
        parse_problem("minimize: x")


def test_files(tmp_path):
    path = tmp_path / "problem.yaml"
    with pytest.raises(InputError, match="Cannot read"):
        read_problem(str(path))
    path.write_text(PLAIN, encoding="utf-16")
    assert read_problem(str(path)) == parse_problem(PLAIN)
    path.write_text(PLAIN + "# Größe", encoding="cp1252")
    with pytest.raises(InputError, match="UTF-8"):
        read_problem(str(path))
    path.write_text(PLAIN, encoding="utf-8-sig")
    assert read_problem(str(path)) == parse_problem(PLAIN)


def test_a_slip_of_the_finger_is_never_a_crash():
    generator = random.Random(1)
    for _ in range(1500):
        place = generator.randrange(len(PLAIN))
        text = PLAIN[:place] + generator.choice("[](){},:-|'\"#&*!>?@\\^/.=~ \t\n0e²\x00") + PLAIN[place + 1 :]
        try:
            parse_problem(text)
        except InputError as error:
            assert error.place.source_line == text.split("\n")[error.place.line - 1]
