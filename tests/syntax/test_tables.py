import pytest
from sympy import Rational

TABLE = "a,b\n1.5,-2\n3,0.250\n"


@pytest.fixture
def problem(tmp_path):
    def write(table, settings="csv: data.csv", shape="matrix(2, 2)"):
        (tmp_path / "data.csv").write_bytes(table.encode())
        text = f"variables: {{x: {shape}}}\nparameters:\n  A: {{{settings}}}\nmin: sum(x)\ncandidate: {{x: A}}"
        return text, str(tmp_path / "problem.yaml")

    return write


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "1.5,-2\n3,0.250",
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", "\t"),
        f"```csv\n{TABLE}```\n",
        TABLE.replace(",", ";").replace(".", ","),
        'Results,,\n\n"a", "b",\n"1.5", −2,\n,,\n3, 1/4,\n\n',
    ],
)
def test_matrix(read, problem, table):
    (point,) = read(*problem(table)).candidates
    assert [coordinate.value for coordinate in point] == [Rational(3, 2), -2, 3, Rational(1, 4)]


def test_a_column_keeps_its_digits(read, problem):
    (point,) = read(*problem("name,B\nfirst,-2\nsecond,0.250\n", "csv: data.csv, column: b", "vector(2)")).candidates
    assert [(coordinate.value, str(coordinate.digits)) for coordinate in point] == [
        (-2, "None"),
        (Rational(1, 4), "0.250"),
    ]


@pytest.mark.parametrize(
    ("table", "line", "column", "mention"),
    [
        ("a,b\n1,2\n3,n/a\n", 3, 3, "`n/a`"),
        ("1,2\n3\n", 2, 2, "empty cell"),
        ("1,2\n3,4,5\n", 2, 5, "3 cells"),
        ("1O,2O\n3,4\n", 1, 1, "`1O`"),
        ('a,b\n"1,234",2\n3,4\n', 2, 2, "two ways"),
        (",a\n0,5\n1,6\n", 1, 1, "row numbers"),
        ("a,b\n1,2\nTotal,2\n", 3, 1, "summary"),
    ],
)
def test_bad_cells(refusal, problem, table, line, column, mention):
    error = refusal(*problem(table))
    assert mention in error.message
    assert (error.place.file[-8:], error.place.line, error.place.column) == ("data.csv", line, column)


@pytest.mark.parametrize(
    ("settings", "mention"),
    [("csv: data.csv, column: c", "`a`, `b`"), ("csv: other.csv", "no file"), ("file: data.csv", "csv: data.csv")],
)
def test_bad_settings(refusal, problem, settings, mention):
    assert mention in refusal(*problem(TABLE, settings)).message


def test_data_stays_inside_the_folder(refusal, tmp_path):
    outside, folder = tmp_path / "outside.csv", tmp_path / "problems"
    outside.write_text(TABLE)
    folder.mkdir()
    (folder / "link.csv").symlink_to(outside)
    for name in ("../outside.csv", str(outside), "link.csv"):
        error = refusal(f"parameters:\n  A: {{csv: '{name}'}}\nmin: x", str(folder / "problem.yaml"))
        assert "not inside the problem's folder" in error.message
