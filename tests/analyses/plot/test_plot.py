"""What pictures show."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kktcheck import cli
from kktcheck.analyses.plot.task import plot
from kktcheck.base.errors import Undecided
from kktcheck.base.gallery import examples
from kktcheck.readers.problem_file import read_problem
from kktcheck.report.build import build_picture
from kktcheck.report.drawing.figure import draw, encoded
from kktcheck.report.drawing.marks import slope_words, spot_words
from kktcheck.report.events import PlotRequest

SMALL = [name for name, path in examples().items() if len(read_problem(str(path), need_candidate=False).symbols) <= 2]


def picture(text="", example=None, **options):
    file, data = ("p.yaml", text.encode()) if example is None else (str(examples()[example]), None)
    return build_picture(file, plot(PlotRequest(file=file, data=data, seconds=20, **options)), None)


@pytest.mark.parametrize("name", [*SMALL, "svm", "entropy", "systems/matrix_inequality"])
def test_the_gallery_plots_with_its_points_in_view(name):
    found = picture(example=name)
    scene = found.scene
    marks = [*scene.candidates, *scene.spots, *(spot for spot, _ in scene.families)]
    assert marks
    assert all(scene.xs[0] < mark.at[0] < scene.xs[-1] and scene.ylim[0] < mark.at[1] < scene.ylim[1] for mark in marks)
    assert draw(found).axes


def test_gradients_balance_on_the_boundary():
    scene = picture("maximize: x + 2y\nconstraints: [x^2 + y^2 <= 5, x = 1]\ncandidate: [1, 2]").scene
    (candidate,) = scene.candidates
    assert candidate.is_balanced
    assert np.array([slope.components for slope in candidate.slopes]) == pytest.approx(
        np.array([[-1, -2], [1, 2]]), abs=1e-6
    )
    assert np.hypot(*np.vstack(scene.boundaries[0].pieces).T) == pytest.approx(5**0.5, abs=1e-3)
    assert ((scene.violation <= 0) == (np.hypot(*np.meshgrid(scene.xs, scene.ys)) <= 5**0.5)).all()


def arrows(text):
    found = picture(text)
    (candidate,) = found.scene.candidates
    return {slope_words(one, candidate.is_balanced, found): one.components for one in candidate.slopes}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("minimize: x + y^2\nconstraints: [x = 0]", {"∇f": (1, 0), "λ∇l (c1)": (-1, 0)}),
        ("minimize: x + y^2\nconstraints: [x = 0]\nconvention: minus", {"∇f": (1, 0), "−λ∇l (c1)": (-1, 0)}),
        ("maximize: 2x - abs(y)\nconstraints: [x <= 0]", {"∂(−f)": (-2, 0), "ρ∇h (c1)": (2, 0)}),
        ("minimize: 2x + y\nconstraints: ['[[x, y], [y, x]] >> 0']", {"∇f": (2, 1), "ρ∂h (c1)": (-2, -1)}),
        ("minimize: x\nconstraints: {" + "n" * 30 + ": y <= 0}", {"∇f": (1, 0), f"∇h ({'n' * 21}...)": (0, 1)}),
    ],
)
def test_arrows_are_what_their_labels_say(text, expected):
    assert arrows(f"{text}\ncandidate: [0, 0]\nvariables: [x, y]") == expected


def test_arrows_balance_only_if_all_are_drawn():
    walls = [f"x + {k}*y >= 0" for k in range(-4, 5)]
    (candidate,) = picture(f"minimize: x\nconstraints: {walls}\ncandidate: [0, 0]").scene.candidates
    assert not candidate.is_balanced


def test_a_small_gradient_still_bounds_the_cone():
    (candidate,) = picture("minimize: x + y\nconstraints: [1e-12*x >= 0, y >= 0]\ncandidate: [0, 0]").scene.candidates
    assert candidate.cone == (((-1e-12, 0), False), ((0, -1), False))


def test_a_kkt_point_is_not_irregular_for_lack_of_time(monkeypatch):
    monkeypatch.setattr("kktcheck.analyses.plot.task.Description.verdict", lambda _: ())
    monkeypatch.setattr("kktcheck.analyses.plot.task.Description.extras", lambda *_: ())
    assert list(map(spot_words, picture("minimize: x^2").scene.spots)) == ["KKT point: kind undecided"]


def test_a_slice_goes_through_the_point_that_it_names():
    found = picture("minimize: x^2 + 3y^4 - 4y^3 - 12y^2", axes=("x",))
    assert found.notes == ("A slice of 2 variables, through the best point found.",)
    assert [spot.at for spot in found.scene.spots] == [(0, -32)]
    found = picture("minimize: x^2 + y^2\ncandidates: [[0, 0], [1, 1]]", axes=("x",))
    assert found.notes == (
        "A slice of 2 variables, through the first candidate.",
        "Candidates that are not shown: 1 of 2.",
    )


def test_a_long_note_does_not_hide_the_next():
    long = replace(picture("minimize: x^2"), notes=("Drawn for " + "a = 12345, " * 40, "KKT points may be missing."))
    assert " ".join(draw(long).axes[0].get_title().split()).endswith("... KKT points may be missing.")


def test_the_excuse_is_the_real_one(monkeypatch):
    def refuse(_):
        raise Undecided("a sign is open")

    monkeypatch.setattr("kktcheck.analyses.plot.task.standard_form", refuse)
    assert picture("minimize: x").excuse == "Nothing was drawn: a sign is open."


def test_the_descent_curve_descends():
    xs, ys = picture("minimize: (y - x^2)*(y - 2x^2)\ncandidate: [0, 0]").scene.candidates[0].curve[1:].T
    assert ((ys - xs**2) * (ys - 2 * xs**2) < 0).all()


def test_kinds_on_a_graph():
    scene = picture("minimize: 3x^4 - 4x^3 - 12x^2").scene
    found = {(spot.at, spot.kind, spot.is_global) for spot in scene.spots}
    assert found == {((2, -32), "minimum", True), ((-1, -5), "minimum", False), ((0, 0), "maximum", False)}


def test_a_pole_is_no_boundary():
    (boundary,) = picture(
        "minimize: x^2 + y^2\nconstraints: y >= 1/x\ncandidate: [1, 1]", xlim=(-2, 2.01)
    ).scene.boundaries
    assert np.vstack(boundary.pieces).prod(axis=1) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(
    "text",
    [
        "minimize: x + y\nconstraints: [x >= 1, x <= 0]",
        "minimize: 0*x + 0*y + 1",
        "minimize: log(x) + y\ncandidate: [-1, 0]",
        "minimize: exp(x^2)\ncandidate: [1000]",
        "minimize: x\ncandidate: [1e400]",
        "minimize: abs(x) + sqrt(y)\ncandidate: [0, 0]",
        "minimize: 1e-200*x + 1e-200*y\nconstraints: [1e200*x >= 0]\ncandidate: [0, 0]",
        "minimize: x + y + z\nconstraints: [x = 1, y = 2, z = 3]",
        "name: $\\frac{$ 中\nminimize: x*y\nconstraints: {'_$\\bad{$': x^2 + y^2 = 2}\ncandidate: [1, 1]",
    ],
)
def test_awkward_problems(text):
    assert encoded(draw(picture(text)), "svg").startswith(b"<?xml")


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")])
def test_formats(tmp_path, capfd, suffix, start):
    target = tmp_path / f"out.{suffix}"
    assert cli.run(["plot", "--min", "x^2", "-o", str(target), "--format", "json"]) == 0
    assert json.loads(capfd.readouterr().out)["picture"] == str(target)
    assert target.read_bytes().startswith(start)


@pytest.mark.parametrize(("backend", "kept"), [("absent", False), ("pdf", True)])
def test_any_backend_in_the_environment(backend, kept):
    script = (
        "import os, kktcheck.report.drawing.figure, matplotlib;"
        "print(os.environ['MPLBACKEND'], dict.get(matplotlib.rcParams, 'backend') == os.environ['MPLBACKEND'])"
    )
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | {"MPLBACKEND": backend}, capture_output=True)
    assert done.stdout.decode().split() == [backend, str(kept)], done.stderr


@pytest.mark.parametrize(
    ("options", "words"), [("-o out.gif", ".png"), ("--axis z", "not a scalar variable"), ("--xlim 1 0", "lower")]
)
def test_refusals(tmp_path, monkeypatch, capfd, options, words):
    monkeypatch.chdir(tmp_path)
    assert cli.run(["plot", "example:disk", *options.split()]) == 2
    assert words in capfd.readouterr().err
    assert list(Path().iterdir()) == []
