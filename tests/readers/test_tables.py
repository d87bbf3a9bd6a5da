import numpy as np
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


@pytest.fixture
def table(tmp_path):
    def write(text, keys=""):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return f"parameters:\n  A: {{csv: data.csv, {keys}}}\nmin: x", str(tmp_path / "problem.yaml")

    return write


@pytest.mark.parametrize(
    ("text", "keys", "values"),
    [
        ("y\n–1.5\n2\n", "", [-1.5, 2]),
        ("Lab results\ny\n1\n2\n", "", [1, 2]),
        ("Results\n\ny\n1\n2\n", "", [1, 2]),
        ("Results\ny\n1\n2\n", "header: 2", [1, 2]),
        ("y\n(kg)\n1\n2\n\n\n", "", [1, 2]),
        ("y\r\r\n1\r\r\n2\r\r\n", "", [1, 2]),
        ("time step\n0\n0.5\n1.5\n", "", [0, 0.5, 1.5]),
        ("sep=;\ny\n1\n2\n", "", [1, 2]),
        ('Results\n""\ny\n1\n2\n', "", [1, 2]),
        ("1|2\n3|4\n", "delimiter: |", [[1, 2], [3, 4]]),
        ("1,05\n2,50\n", "delimiter: ','", [[1, 5], [2, 50]]),
        ("sep=;\n1,5\n2,5\n", "", [1.5, 2.5]),
        ("Results\nx,y\n1,2\n", "header: true", [1, 2]),
        ("np.float64(0.5),np.float64(1)\n2,3\n", "", [[0.5, 1], [2, 3]]),
        ("x(1),log(1 + x)\n2,3\n", "", [2, 3]),
        ("n,y,note\n1,1,a\n2,2,b\n3,4,\n", "column: y", [1, 2, 4]),
        ("name,y\nred,1\nblue,2\nall purpose,4\n", "column: y", [1, 2, 4]),
        ("2020,01,05\n2020,02,05\n", "", [[2020, 1, 5], [2020, 2, 5]]),
        ("0\n1\n2\n", "", [0, 1, 2]),
        ("0\n0.5\n1\n", "", [0, 0.5, 1]),
        ("0,1\n3.5,1.5\n", "header: true", [3.5, 1.5]),
        ("0,1\n3.5,1.5\n", "header: false", [[0, 1], [3.5, 1.5]]),
        ("A title\n0,1\n3,4\n5,6\n", "header: 2, column: 1", [4, 6]),
        ("1,2\n3,4\n", "header: no, column: 2", [2, 4]),
        ("name,2020,2021\na,1,2\nb,3,4\n", "column: 2021", [2, 4]),
        ("x,y\n1,2\n3,4\t\n", "", [[1, 2], [3, 4]]),
        ("1,2\t\n3,4\n", "", [[1, 2], [3, 4]]),
        ("1,\t2\n3,\t4\n", "", [[1, 2], [3, 4]]),
        ("y,note\n1,a\n2,b;c\n", "column: y", [1, 2]),
        ("y;\n1,5;\n2,5;\n", "", [1.5, 2.5]),
        ("y\n1,5\n2,5\n", "delimiter: ;", [1.5, 2.5]),
        ("1,5\t\n2,5\t\n", 'delimiter: "\\t"', [1.5, 2.5]),
        (" 1  2\n 3  4 \n", "delimiter: space", [[1, 2], [3, 4]]),
        (",x,,y,notes\n,1,,2,\n,3,,4,\n", "", [[1, 2], [3, 4]]),
        ("x,name,y\n1,a,2\n3,b,4\n", "columns: [y, x]", [[2, 1], [4, 3]]),
        ("1,2,3\n4,5,6\n", "header: false, columns: [3, 1]", [[3, 1], [6, 4]]),
        ("y,rating\n1,average\n2,good\n3,poor\n", "column: y", [1, 2, 3]),
        ("Gro\u0308ße\n1\n2\n", "column: größe", [1, 2]),
    ],
)
def test_layouts(read, table, text, keys, values):
    (datum,) = read(*table(text, keys)).data
    assert np.reshape([float(entry) for entry in datum.entries], datum.shape).tolist() == values


@pytest.mark.parametrize(
    ("text", "keys", "mention"),
    [
        ("0,1\n3.5,1.5\n5.5,2.5\n", "", "`header: 1`"),
        ("0,1,2\n3,1,7\n", "", "`header: 1`"),
        ("0\n3.5\n5.5\n", "", "`header: 1`"),
        ("2019,2020\n5,7\n", "", "`header: 1`"),
        ("400,500,600\n0.1,0.2,0.3\n", "", "`header: 1`"),
        ("x,2020\n5,7\n", "", "`header: 1`"),
        ("x,y\n1,2\n3,4\n", "column: 2", "`x`, `y`"),
        ("1,2\n3,4\n", "column: 2", "`header: false`"),
        ("1,2\n3,4\n", "header: false, column: 3", "from 1 to 2"),
        ("y\nabc\n2\n3\n", "", "`header: 2`"),
        ("body mass\n<0.1\n2\n", "", "`<0.1` is not a number"),
        ("body mass\nabout 3\n2\n", "", "`header: 2`"),
        ("body mass\nmissing\n2\n", "", "`missing` is not a number"),
        ("l.5\n2\n", "", "`l.5` is not a number"),
        ("y\n1\n\n3\n4\n", "", "missing value"),
        ("body mass\n\n3\n4\n", "column: body mass", "missing value"),
        ("y\n\n3\n4\n", "column: y", "missing value"),
        ('y\n1\n3\n""\n', "", "empty"),
        ("1,5\t\n2,5\t\n", "", "`delimiter: tab` or `delimiter: comma`"),
        ("x,y\n1,2\n3,4;\n", "", "`4;` is not a number"),
        ("x,y\n1,2\n3\t\n", "", "empty cell"),
        ("y\n1,5\n2,5\n", "", "`delimiter: semicolon`"),
        ("1,05\n2,50\n", "", "`delimiter: semicolon`"),
        ("y,name\n2,a\n4,b\n6,Total\n", "column: y", "summary"),
        ("y,name\n2,a\n4,b\n3,Average:\n", "column: y", "summary"),
        ("y,name\n2,a\n4,b\n6,\n", "column: y", "summary"),
        ("name,y\na,2\nb,4\nTotal cost,6\n", "column: y", "summary"),
        ("name,y\na,2\nb,4\nAll,6\n", "column: y", "summary"),
        ("# x,y\n1,2\n3,4\n", "header: true", "`header: 2`"),
        ("y\n1,5\n2,5\n", "header: true", "`header: 2`"),
        ("2020,2019\n5,7\n", "", "`header: 1`"),
        ("sqrt(2),pi/2\n1,2\n", "", "`sqrt(2)` is not a number"),
        ("½\n2\n", "", "`½` is not a number"),
        ("body mass\nnot measured\n2\n", "", "is not a number"),
        ("1,000,000\n2,500,000\n", "", "thousands"),
        ("1,000.50\n2,500.25\n", "", "thousands"),
        ("x\ty\n1.000\t2,5\n2.500\t3\n", "column: x", "Write `1000` or `1.0000`"),
        ("Unnamed: 0,y\n0,5\n1,6\n", "", "row numbers"),
        (TABLE, "header: 0", "counted from 1"),
        (TABLE, "header: 9", "holds no headings"),
        (TABLE, "delimiter: x", "`tab`"),
        (TABLE, "column: a, columns: [b]", "Keep one"),
        (TABLE, "columns: []", "No column"),
        (TABLE, "columns: [a, c]", "no column `c`"),
        ("", "header: true", "no rows"),
    ],
)
def test_two_readings_and_other_refusals(refusal, table, text, keys, mention):
    assert mention in refusal(*table(text, keys)).message
