"""For GitHub Actions: annotations, and a job summary in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from kktcheck.grading.formats import phrases
from kktcheck.grading.gradebook import Gradebook
from kktcheck.report.tables.page import Cell, Grid, Marked, Section, Stack
from kktcheck.report.text import MARKDOWN_DOLLAR, printable

_SHOWN = 10
"""GitHub drops a step's further annotations of a level."""
_SUMMARY_BYTES = 1_000_000
_CUT = "\nThe rest is left out: GitHub limits a summary to 1 MiB.\n"


def annotations(book: Gradebook) -> str:
    lines, counts = [], Counter[str]()
    for level, properties, message in _findings(book):
        counts[level] += 1
        if counts[level] <= _SHOWN:
            written = ",".join(f"{name}={_escaped(str(value), ':,')}" for name, value in properties.items() if value)
            lines.append(f"::{level} {written}::{_escaped(message)}\n")
    if hidden := sum(max(count - _SHOWN, 0) for count in counts.values()):
        lines.append(f"::notice::{phrases.counted(hidden, 'more finding')} could not be shown as annotations.\n")
    return "".join(lines)


def _findings(book: Gradebook) -> Iterator[tuple[str, dict[str, object], str]]:
    for note in book.notes:
        yield "warning", {"title": book.assignment.title}, note
    for one in book.submissions:
        for remark in phrases.remarks(one):
            level = "error" if remark is one.error else "warning"
            yield level, {"file": one.file, "line": remark.line, "title": one.student}, remark.message
        for question, mark in phrases.itemised(one):
            if mark.status != "right":
                title = f"{phrases.label(question)} ({mark.status})"
                level = "warning" if mark.status == "review" else "error"
                yield level, {"file": one.file, "line": mark.line, "title": title}, mark.feedback or mark.status


def _escaped(text: str, more: str = "") -> str:
    return re.sub(f"[%{more}]", lambda match: f"%{ord(match[0]):02X}", printable(text))


def markdown(sections: Iterable[Section]) -> str:
    lines, room = list[str](), _SUMMARY_BYTES
    for line in (line for section in sections for line in _section(section)):
        if (room := room - len(line.encode()) - 1) < 0:
            return "".join(lines) + _CUT
        lines.append(line + "\n")
    return "".join(lines)


def _section(section: Section) -> Iterator[str]:
    yield from (f"### {_text(section.title)}", "")
    for part in section.content():
        if isinstance(part, Grid):
            width = max(map(len, [part.header, *part.rows]))
            header, *rows = ([*map(_text, row), *[""] * (width - len(row))] for row in (part.header, *part.rows))
            yield from (f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *rows))
        else:
            yield _text(part)
        yield ""


def _text(cell: Cell | Stack) -> str:
    if isinstance(cell, Stack):
        return "<br>".join(map(_text, cell.lines))
    text = cell.text + cell.rest if isinstance(cell, Marked) else cell
    return re.sub(r"[!-#%-/:-@\[-`{-~]", r"\\\g<0>", printable(text).strip()).replace("$", MARKDOWN_DOLLAR)
