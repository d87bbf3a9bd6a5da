import pytest

from kktcheck.model.printer import show

HEAD = "variables: {x: real, y: real, v: vector(2), S: symmetric(2)}\nminimize: x\nconstraints:"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" x == 1", "c1: x = 1"),
        ("\n  - a: x ≤ 1\n  - -y ⩾ 0", "a: x <= 1; c2: -y >= 0"),
        ("\n  a: x <= 1\n  b: y >= 0", "a: x <= 1; b: y >= 0"),
        (" [v[1] <= max(1, 2), |y| <= 1]", "c1: v[1] <= 2; c2: abs(y) <= 1"),
        ("\n  x <= 1\n  y <= 2", "c1: x <= 1; c2: y <= 2"),
        ("\n  - x\n    - y <= 1", "c1: x - y <= 1"),
        ("\n  - [1, 2] @ v <= 3", "c1: v[1] + 2*v[2] <= 3"),
        ("\n  - b: 0 <= x <= 1", "b.lower: 0 <= x; b.upper: x <= 1"),
        ("\n  - b: 1 >= x >= 0", "b.upper: 1 >= x; b.lower: x >= 0"),
        (" x = y = 1", "c1.1: x = y; c1.2: y = 1"),
        (" x, y >= 0", "c1[1]: x >= 0; c1[2]: y >= 0"),
        (
            " 0 <= v <= [1, 2]",
            "c1[1].lower: 0 <= v[1]; c1[1].upper: v[1] <= 1; c1[2].lower: 0 <= v[2]; c1[2].upper: v[2] <= 2",
        ),
        (" S >= 0", "c1[1, 1]: S[1, 1] >= 0; c1[1, 2]: S[1, 2] >= 0; c1[2, 2]: S[2, 2] >= 0"),
        (" v[i - 1] >= i for i in 2..3", "c1[2]: v[1] >= 2; c1[3]: v[2] >= 3"),
        (" v[i] <= v[j] for i in 1..2 for j in i + 1..2", "c1[1, 2]: v[1] <= v[2]"),
        (" []", ""),
    ],
)
def test_names_and_sides(read, text, expected):
    constraints = read(HEAD + text).constraints
    assert "; ".join(f"{c.name}: {show(c.left)} {c.relation} {show(c.right)}" for c in constraints) == expected


def test_strict_inequalities_bound_the_domain(read):
    problem = read("minimize: log(x) + log(z)\nconstraints:\n  - b: 0 < x <= 1\n  - 1 < 2\ndomain: y < x")
    assert [constraint.name for constraint in problem.constraints] == ["b.upper"]
    assert [(show(condition.expression), condition.sign, condition.origin) for condition in problem.domain] == [
        ("x", "positive", "constraints"),
        ("x - y", "positive", "domain"),
        ("z", "positive", "function"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "mention"),
    [
        ("\n  - x + y", 4, "no relation"),
        (" x >= 0, y >= 0", 3, "more than one"),
        (" x <= 0,5", 3, "comma"),
        (" 0 <= x >= y", 3, "one way"),
        (" x != 0", 3, "domain"),
        (" S >> 1", 3, "eye(2)"),
        (" x >> 0", 3, "square matrices"),
        (" v >> 0", 3, "square matrices"),
        (" S >> eye(3)", 3, "same shape"),
        (' "[[x, y], [0, x]] >> 0"', 3, "symmetric"),
        (" 0 <= S << eye(2)", 3, "mixes"),
        (" S, S >> S, S", 3, "more than one"),
        ("\ndomain: S ⪰ 0", 4, "strict"),
        (" x <= inf", 3, "infinite"),
        (" 2 < 1", 3, "empty"),
        ("\n  -x <= 1\n  -y <= 1", 4, "bullet"),
        ("\n  - - x <= 1", 4, "- -x <= 1"),
        ("\n  - x >= 0\n    - y >= 0", 5, "continues"),
        ("\n  - c2: x >= 0\n  - y >= 0", 5, "`c2`"),
        ("\ndomain: x >= 0", 4, "strict"),
    ],
)
def test_refusal(refusal, text, line, mention):
    error = refusal(HEAD + text)
    assert mention in error.message
    assert error.place.line == line
