"""Who handed in which file. A student is known by the path, never by what the file says."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kktcheck.base.errors import InputError, Place
from kktcheck.readers.source import plain

_SUFFIXES = (".yaml", ".yml")
_STEM = "answers"
_LAYOUTS = "A folder holds NAME.yaml, or NAME/answers.yaml, for each student."


class Roster(NamedTuple):
    """`files` leads from a student to a file, which may not exist."""

    files: dict[str, str]
    skipped: list[str]


def find_submissions(paths: Iterable[str], own_files: Iterable[str]) -> Roster:
    """`own_files` are the instructor's. They may lie among the submissions."""
    own, paths = set(map(os.path.realpath, own_files)), list(paths)
    found: dict[str, Path] = {}
    skipped: list[str] = []
    for path in paths:
        for file in _in_folder(Path(path), own, skipped) if os.path.isdir(path) else [Path(path)]:
            if os.path.islink(file) or os.path.realpath(file) not in own:
                found.setdefault(os.path.abspath(file), file)
    if not found:
        raise InputError(f"There are no submissions here. {_LAYOUTS}", Place(paths[0] if paths else None))
    names = {str(file): _student(Path(absolute)) for absolute, file in found.items()}
    uses = Counter(map(plain, names.values()))
    files = sorted((name if uses[plain(name)] == 1 else file, file) for file, name in names.items())
    return Roster(dict(files), skipped)


def _student(file: Path) -> str:
    return unicodedata.normalize("NFC", file.parent.name if _is_answers(file) and file.parent.name else file.stem)


def _is_answers(file: Path) -> bool:
    return file.stem.lower() == _STEM and file.suffix.lower() in _SUFFIXES


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def _in_folder(folder: Path, own: set[str], skipped: list[str]) -> Iterator[Path]:
    try:
        paths = _listed(folder)
    except OSError as error:
        raise InputError(f"Cannot read this folder: {error.strerror}.", Place(str(folder))) from None
    of_one_student = any(map(_is_answers, paths))
    instructors = {os.path.dirname(file) for file in own}
    for path in paths:
        if not os.path.isdir(path):
            if path.suffix.lower() in _SUFFIXES:
                yield path
            else:
                skipped.append(str(path))
            continue
        try:
            answers = list(filter(_is_answers, _listed(path)))
        except OSError:
            answers = []  # Reading the file will say why.
        if answers or of_one_student or os.path.realpath(path) in instructors:
            yield from answers
        else:
            yield path / f"{_STEM}.yaml"  # A student who handed in something else must not go unnoticed.
