import pytest
from sympy import sqrt

SCALARS = "minimize: x + y\n"
ARRAYS = "variables: {x: vector(2), S: symmetric(2)}\nparameters: {q: [0.50, 2]}\nminimize: x[1]\n"


def values(points):
    return [[coordinate.value for coordinate in point] for point in points]


@pytest.mark.parametrize(
    "text",
    [
        "{y: 2, x: 1}",
        "{x: min(1, 2), y: [1, 2][2]}",
        "{x:1,y:2}",
        "{x=1, y=2}",
        "x=1, y=2",
        "x: 1, y: 2",
        "[1, 2]",
        "(1, 2)",
        "1, 2",
        "[1, 2]*2/2",
    ],
)
def test_a_point_reads_alike_in_the_file_and_as_an_option(read, text):
    assert values(read(f"{SCALARS}candidate: {text}").candidates) == [[1, 2]]
    assert values(read(f"{SCALARS}candidates: [[5, 6], [7, 8]]", point=text).candidates) == [[1, 2]]


@pytest.mark.parametrize(
    "text",
    [
        "{x: [1, 2], S: [[3, 4], [4, 5]]}",
        "{x[2]: 2, x[1]: 1, S: 4 + diag([-1, 1])}",
        "x=[1,2], S=[[3,4],[4,5]]",
        "[[1, 2], [[3, 4], [4, 5]]]",
        "[1, 2, 3, 4, 5]",
        "\n  x:\n  - 1\n  - 2\n  S:\n  - - 3\n    - 4\n  - [4, 5]",
    ],
)
def test_arrays(read, text):
    assert values(read(f"{ARRAYS}candidate: {text}").candidates) == [[1, 2, 3, 4, 5]]


def test_several_points(read):
    problem = read(SCALARS + "candidates:\n  - {x: 1, y: sqrt(2)}\n  - [3, 4]\ndirections: [-1, 0]")
    assert values(problem.candidates) == [[1, sqrt(2)], [3, 4]]
    assert values(problem.directions) == [[-1, 0]]
    assert values(read("minimize: x\ncandidates: [1, 2]").candidates) == [[1], [2]]


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("0.700", "0.700"),
        ("-1.2e-9", "-1.2E-9"),
        ("−0.50", "-0.50"),
        ("2.", "2"),
        ("1e3", "1E+3"),
        ("a", "0.250"),
        ("q[2]", "1.50"),
        ("2", "None"),
        ("1/3", "None"),
        ("0.5*1", "None"),
    ],
)
def test_digits_are_kept(read, text, digits):
    problem = read(f"parameters: {{a: 0.250, q: [1, 1.50]}}\nminimize: x\ncandidate: {{x: {text}}}")
    assert str(problem.candidates[0][0].digits) == digits


def test_digits_inside_arrays(read):
    (point,) = read(ARRAYS + "candidate: {x: q, S: [[1.0, 1/2], [1/2, -3e0]]}").candidates
    assert [str(coordinate.digits) for coordinate in point] == ["0.50", "None", "1.0", "None", "-3"]


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (SCALARS + "candidate: {x: 1}", "`y`"),
        (SCALARS + "candidate: [1/2, 1/0]", "divisor"),
        (SCALARS + "candidate: {x: 1, y: 2, z: 3}", "`z`"),
        (SCALARS + "candidate: {x: 1, y: sqrt(-1)}", "candidate's `y`"),
        (SCALARS + "candidate: {x: 1, y: x}", "constant"),
        (SCALARS + "candidate: {x: 0,5, y: 0,5}", "comma"),
        (SCALARS + "candidate: [0,5, 0,5]", "comma"),
        (SCALARS + "candidate: x=1, x=2, y=3", "twice"),
        (ARRAYS + "candidate: {x: 1, S: eye(2)}", "vector of length 2"),
        (ARRAYS + "candidate: {x: q, S: [[1, 2], [3, 4]]}", "not symmetric"),
        ("variables: {X: matrix(2, 3)}\nmin: sum(X)\ncandidate: [[1, 2], [3, 4], [5, 6]]", "2 by 3"),
    ],
)
def test_refusal(refusal, text, mention):
    assert mention in refusal(text).message


def test_a_fault_in_the_option_is_placed_there(refusal):
    place = refusal(SCALARS, point="x=1, y=$").place
    assert (place.file, place.column, place.source_line) == ("--point", 8, "x=1, y=$")
