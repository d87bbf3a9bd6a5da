"""Reads an instructor's files: the assignment, and marks entered by hand."""

import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from kktcheck.base import limits
from kktcheck.model.claim_names import ABOUT_A_POINT
from kktcheck.readers.answers import truth
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.problem_file import Reading, build_problem, rational, read_claim_names, read_sections
from kktcheck.readers.source import Source, read_source
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Node, Scalar, keyword, known

_OWN_KEYS = ("problem", "points", "follow_through")
_EXAMPLE = "An assignment has `problems:`, and under it a name for each, with its `problem:` and its `points:`."


class Entry(NamedTuple):
    """This is one problem as read. `unsettled` is its candidate, if that has decimals and no `tolerance` is set."""

    reading: Reading
    points: dict[str, Fraction]
    follow_through: bool
    file: str
    unsettled: Node | None


class AssignmentFile(NamedTuple):
    title: str
    entries: dict[str, Entry]


def read_assignment(path: str) -> AssignmentFile:
    root = document.read_document(read_source(Path(path), path))
    if not isinstance(root, document.Mapping):
        raise root.error(f"This is not an assignment. {_EXAMPLE}")
    if not any(keyword(key).startswith("prob") for key, _ in root.pairs):
        raise root.error(f"There are no `problems` here; the assignment comes before the submissions. {_EXAMPLE}")
    keys = _keys(root, ("title", "problems"), "title: Homework 1")
    title = document.scalar(keys["title"], "a title").words if "title" in keys else Path(path).stem
    if "problems" not in keys or not (problems := document.pairs(keys["problems"], "disk: {problem: disk.yaml}")):
        raise root.error(f"There are no problems. {_EXAMPLE}")
    return AssignmentFile(title, {key.words: _entry(key, node) for key, node in problems})


def _keys(node: Node, choices: tuple[str, ...], example: str) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, value in document.pairs(node, example):
        if known(key, keyword(key), choices, "key") in found:
            raise key.error(f"{key} is given twice. Keep one.")
        found[keyword(key)] = value
    return {word: value for word, value in found.items() if not document.is_empty(value)}


def _entry(name: Scalar, node: Node) -> Entry:
    """The keys beside `problem` are added to those of the problem, and override them."""
    if not isinstance(node, document.Mapping):
        raise name.error(f"{name} needs a `problem:` and its `points:`.")
    given = read_sections(node, _OWN_KEYS)
    stated = given.pop("problem", node)
    if isinstance(stated, Scalar):
        stated = document.read_document(_linked(stated))
    sections = read_sections(stated, _OWN_KEYS)
    for word in given:
        sections.pop({"candidate": "candidates", "minimize": "maximize", "maximize": "minimize"}.get(word, word), None)
    sections |= given
    reading = build_problem(sections, stated)
    candidates = reading.problem.candidates
    candidate = sections.get("candidate") or sections.get("candidates")
    if candidate and len(candidates) > 1:
        raise candidate.error(f"The problem {name} has several candidates. Make a problem of each.")
    if "points" not in sections:
        raise name.error(f"{name} has no `points`. Write `points: {{solution: 2, licq: 1}}`, for example.")
    points = _points(sections["points"], bool(candidates))
    has_decimal = any(coordinate.digits is not None for point in candidates for coordinate in point)
    return Entry(
        reading,
        points,
        "follow_through" in sections and truth(sections["follow_through"]),
        stated.source.name,
        candidate if has_decimal and "tolerance" not in sections else None,
    )


def _linked(path: Scalar) -> Source:
    file = Path(path.source.name).parent / path.text.strip()
    if not os.path.isfile(file):
        raise path.error(f"There is no file `{file}`. Give the problem's path from the assignment's folder.")
    return read_source(file, str(file))


def _points(node: Node, has_candidate: bool) -> dict[str, Fraction]:
    claims = read_claim_names(node, "solution: 2")
    if not claims:
        raise node.error("No claim has points. Write `points: {solution: 2, licq: 1}`, for example.")
    for claim, (key, _) in claims.items():
        if claim in ABOUT_A_POINT and not has_candidate and "solution" not in claims:
            raise key.error(
                f"{key} is about a point. Give the problem a `candidate`, or ask for a `solution` (for 0 points, "
                "if you like)."
            )
    return {claim: _score(value) for claim, (_, value) in claims.items()}


def _score(node: Node, most: Fraction | None = None) -> Fraction:
    score = rational(node, Names())
    limit = limits.SCORE if most is None else most
    if score is None or not 0 <= score <= limit:
        raise node.error(f"{node} must be a number of points from 0 to {float(limit):g}.")
    return score


def read_overrides(path: str, entries: Mapping[str, Entry]) -> Iterator[tuple[str, str, str, Fraction, str]]:
    """The student, the problem, the claim, the score and the feedback of each mark that is filled in."""
    root = document.read_document(read_source(Path(path), path))
    for student, problems in document.pairs(root, "s001: {disk: {solution: 2}}"):
        for problem, marks in document.pairs(problems, "disk: {solution: 2}"):
            points = entries[known(problem, problem.words, entries, "problem")].points
            for claim, (key, node) in read_claim_names(marks, "solution: 2").items():
                most = points[known(key, claim, points, "graded claim")]
                parts = (
                    _keys(node, ("score", "feedback"), "") if isinstance(node, document.Mapping) else {"score": node}
                )
                if "score" in parts and not document.is_empty(parts["score"]):
                    feedback = document.scalar(parts["feedback"], "text").words if "feedback" in parts else ""
                    yield student.words, problem.words, claim, _score(parts["score"], most), feedback
