import os

import pytest

from kktcheck.report.enumeration import Progress
from kktcheck.report.progress import ProgressBar


def drawn(ends, progress, *moments):
    """The frames that reach the other end, when the bar is shown at these moments."""
    ours, theirs = ends
    with open(theirs, "w", encoding="ascii") as stream:
        with ProgressBar(stream, iter((0, *moments)).__next__) as bar:
            for _ in moments:
                bar.show(progress)
        stream.write("$")
        stream.flush()
        text = ""
        while not text.endswith("$"):
            text += os.read(ours, 4096).decode()
    os.close(ours)
    return [frame.rstrip() for frame in text[:-1].split("\r")[1::2]]


terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")


@terminal
def test_the_bar_comes_after_a_second_and_vanishes():
    progress = Progress("Active sets", 1, 4)
    assert drawn(os.openpty(), progress, 0.5, 0.9) == []
    assert drawn(os.openpty(), progress, 0.5, 2, 2.01) == ["[#####               ] 2 s  Active sets 1/4", ""]


@terminal
def test_a_label_stays_text_on_one_line():
    frame, _ = drawn(os.openpty(), Progress("\x1b[2Jλ" * 30, 0, None), 2)
    assert frame.isprintable()
    assert len(frame) == 77


def test_a_pipe_gets_nothing():
    assert drawn(os.pipe(), Progress("Active sets", 1, 4), 5) == []
