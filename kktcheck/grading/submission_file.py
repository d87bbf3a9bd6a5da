"""Finds the answers in a student's file. What they mean is read later, each on its own."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from kktcheck.base import limits
from kktcheck.base.errors import InputError, Place
from kktcheck.model.claim_names import CLAIMS
from kktcheck.readers.source import Source, listing, read_source, suggestion
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Node, Scalar, keyword

_MOST_REPAIRS = 50
_MOST_REMARKS = 20
_CLAIM = "|".join(claim.replace("_", "[ _-]") for claim in sorted(CLAIMS, key=len, reverse=True))
_CLAIM_LINE = re.compile(rf"([ \t]+(?:- +)?)({_CLAIM})(?![a-z_])(\s*:)?", re.IGNORECASE)
_FORM = "Begin with `answers:`, then each problem's name, and under it `claim: answer`, each indented further."


class Found(NamedTuple):
    """By problem and claim, it holds the key and its answer, or why that cannot be read."""

    answers: dict[tuple[str, str], tuple[Scalar, Node] | InputError]
    remarks: list[InputError]


def read_submission(path: str, asked: Mapping[str, Collection[str]]) -> Found:
    """`asked` has the claims of each problem. Raises InputError when nothing can be read."""
    if os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise InputError("This is not an ordinary file. Hand in the file itself, and not a link.", Place(path))
    root, broken = _repaired(read_source(Path(path), path, limits.SUBMISSION_BYTES))
    found = Found({}, [])

    def remark(key: Scalar, message: str) -> None:
        if len(found.remarks) < _MOST_REMARKS:
            found.remarks.append(key.error(message))

    for name, claims in _problems(root, asked):
        problem = _problem(name, asked)
        if problem is None:
            remark(name, f"{name} is not a problem. {suggestion(name.words, asked, f'They are {listing(asked)}.')}")
            continue
        try:
            pairs = document.pairs(claims, "solution: {x: 1}")
        except InputError as error:
            found.answers.update({(problem, claim): error for claim in asked[problem]})
            continue
        for key, value in pairs:
            claim, fault = broken.get(key.text, (keyword(key), None))
            if claim not in asked[problem]:
                others = f"The claims are {listing(asked[problem], len(CLAIMS))}."
                advice = others if claim in CLAIMS else suggestion(claim, asked[problem], others)
                remark(key, f"{f'`{claim}`' if fault else key} is not asked in `{problem}`. {advice}")
            elif fault or not document.is_empty(value):
                twice = (problem, claim) in found.answers and key.error(f"`{claim}` is answered twice. Keep one.")
                found.answers[problem, claim] = fault or twice or (key, value)
    return found


def _problem(key: Scalar, names: Collection[str]) -> str | None:
    if key.words in names:
        return key.words
    alike = [name for name in names if keyword(document.option(name, "")) == keyword(key)]
    return alike[0] if len(alike) == 1 else None


def _problems(root: Node, names: Collection[str]) -> list[tuple[Scalar, Node]]:
    """Other keys beside `answers`, such as a student's name, are ignored."""
    if not isinstance(root, document.Mapping):
        raise root.error(f"{'The file is empty' if document.is_empty(root) else 'This is not a map'}. {_FORM}")
    under = [value for key, value in root.pairs if keyword(key) in ("answers", "answer") and key.words not in names]
    beside = [(key, value) for key, value in root.pairs if _problem(key, names)]
    if not under and not beside:
        raise root.error(f"There are no `answers` in this file. {_FORM}")
    return [pair for value in under for pair in document.pairs(value, "problem: {claim: answer}")] + beside


def _repaired(source: Source) -> tuple[Node, dict[str, tuple[str, InputError]]]:
    """An unclosed bracket would spoil the whole file, so an answer that YAML rejects is taken out.

    A marker stands in its place, and leads to the claim and its fault.
    """
    broken: dict[str, tuple[str, InputError]] = {}
    lines = source.text.split("\n")
    while True:
        try:
            return document.read_document(source), broken
        except InputError as rejection:
            error = _missing_colon(lines[: rejection.place.line], source.name) or rejection
            block = _answer_around(lines, (error.place.line or 1) - 1)
            if block is None or len(broken) >= _MOST_REPAIRS:
                raise next(
                    (fault for _, fault in broken.values() if fault.place.line == error.place.line), error
                ) from None
            head = _CLAIM_LINE.match(lines[block.start])
            assert head
            marker = f"{head[2]} (line {block.start + 1})"  # Where no claim belongs, a message quotes it.
            broken[marker] = re.sub("[ -]", "_", head[2].lower()), error
            lines[block.start : block.stop] = [f"{head[1]}{marker}:", *[""] * (len(block) - 1)]
            source = Source("\n".join(lines), source.name)


def _missing_colon(lines: list[str], file: str) -> InputError | None:
    """YAML notices a missing colon only on a later line."""
    for number, line in enumerate(lines, 1):
        if (head := _CLAIM_LINE.match(line)) and not head[3] and not line.partition(" #")[0].rstrip().endswith(":"):
            return InputError(f"A colon is missing after `{head[2]}`.", Place(file, number))
    return None


def _answer_around(lines: list[str], index: int) -> range | None:
    """Return the lines of the answer that holds this line: a claim's, and those after it that continue it."""
    start = next((i for i in range(min(index, len(lines) - 1), -1, -1) if _CLAIM_LINE.match(lines[i])), None)
    if start is None:
        return None

    def continues(line: str) -> bool:
        depth = _indent(line) - _indent(lines[start])
        if _CLAIM_LINE.match(line):
            return False
        return depth > 0 or line.lstrip()[:1] in ("", "#", "}", "]") or (depth == 0 and line.lstrip()[0] == "-")

    end = next((i for i in range(start + 1, len(lines)) if not continues(lines[i])), len(lines))
    return range(start, end) if index < end else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
