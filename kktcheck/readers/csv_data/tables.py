"""Numbers from a CSV file in the problem's folder."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from kktcheck.base.errors import InputError
from kktcheck.readers.csv_data import headings
from kktcheck.readers.csv_data.body import Body
from kktcheck.readers.csv_data.sheet import DELIMITERS, Sheet, delimiter_key, possible_delimiters
from kktcheck.readers.expressions.arrays import Array
from kktcheck.readers.source import Source, listing, read_source
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar

_KEYS = ("csv", "column", "columns", "header", "delimiter")
_HEADERS = {"true": True, "yes": True, "false": False, "no": False, "none": False}
_DELIMITERS = {**DELIMITERS, "space": " "}


class Folder:
    """Where a problem's CSV files are: at a path, or in a map from their names. `texts` keeps those that were read."""

    def __init__(self, place: Path | dict[str, str]) -> None:
        self._place, self.texts = place, dict[str, str]()

    def open(self, name: Scalar) -> Source:
        typed = name.text.strip().replace("\\", "/")
        if isinstance(self._place, dict):
            if typed not in self._place:
                raise name.error(f"The file {name} is not among those stored with the problem.")
            return Source(self.texts.setdefault(typed, self._place[typed]), typed)
        shown = self._place / typed
        path = Path(os.path.realpath(shown)) if name.text.isprintable() else None
        if path is None or not path.is_relative_to(os.path.realpath(self._place)):
            raise name.error(
                f"{name} is not inside the problem's folder. Copy the file there, or to a folder below it."
            )
        if not os.path.isfile(path):
            raise name.error(f"There is no file {name} in the problem's folder. Check its name.")
        source = read_source(path, str(shown))
        self.texts[typed] = source.raw
        return source

    def table(self, node: Mapping) -> Array:
        """Return the value of `{csv: FILE, ...}`."""
        settings = _settings(node)
        return _read_table(self.open(settings.file), settings)


class _Settings(NamedTuple):
    file: Scalar
    columns: list[Scalar]
    header: Scalar | None
    delimiter: str | None


def _read_table(source: Source, settings: _Settings) -> Array:
    """Where several delimiters fit the file, they must give the same table."""
    tables, errors = {}, []
    for delimiter in [settings.delimiter] if settings.delimiter else possible_delimiters(source):
        try:
            tables[delimiter] = _table(Sheet(source, delimiter), settings)
        except InputError as error:
            errors.append(error.with_traceback(None))
    if not tables:
        raise errors[0]
    first, *others = tables.values()
    if any(other != first for other in others):
        keys = " or ".join(map(delimiter_key, tables))
        raise settings.file.error(f"The cells of {settings.file} can be split in more than one way. Add {keys}.")
    return first


def _table(sheet: Sheet, settings: _Settings) -> Array:
    if settings.header:
        heading = headings.stated_heading(sheet, _header(settings.header), settings.header)
    elif settings.columns:
        heading = headings.heading_with(sheet, settings.columns[0])
    else:
        heading = headings.evident_heading(sheet)
    body = Body(sheet, heading)
    if not body.rows:
        raise settings.file.error(f"{settings.file} holds no rows of numbers. Check the file and its `delimiter`.")
    body.check_rows(is_heading_sure=bool(settings.header or settings.columns))
    if not settings.delimiter:
        body.check_commas()
    if not settings.columns:
        body.check_first_column()
    columns = [headings.column_of(sheet, heading, name, body.width) for name in settings.columns] or body.filled
    body.check_summaries(columns)
    return body.numbers(columns)


def _settings(node: Mapping) -> _Settings:
    given: dict[str, Node] = {}
    for key, value in node.pairs:
        word = key.words.lower()
        if word not in _KEYS:
            raise key.error(f"{key} does not belong here. Write `{{csv: data.csv}}`, with any of {listing(_KEYS[1:])}.")
        if word in given or {word, *given} >= {"column", "columns"}:
            raise key.error(f"{key} repeats an earlier key. Keep one.")
        given[word] = value
    if "csv" not in given:
        raise node.error(f"{node} names no file. Write `{{csv: data.csv}}`.")
    names = [given["column"]] if "column" in given else []
    if "columns" in given and not (names := document.members(given["columns"])):
        raise given["columns"].error("No column is named. Write `columns: [x, y]`, or leave the key out.")
    return _Settings(
        document.scalar(given["csv"], "one name"),
        [document.scalar(name, "one heading (several go under `columns`)") for name in names],
        document.scalar(given["header"], "`true`, `false` or a line's number") if "header" in given else None,
        _delimiter(document.scalar(given["delimiter"], "a delimiter")) if "delimiter" in given else None,
    )


def _header(text: Scalar) -> bool | int:
    if re.fullmatch("[1-9][0-9]{0,8}", text.words):
        return int(text.words)
    if text.words.lower() not in _HEADERS:
        raise text.error(f"{text} is not `true`, `false`, or the line of the headings, counted from 1.")
    return _HEADERS[text.words.lower()]


def _delimiter(text: Scalar) -> str:
    mark = _DELIMITERS.get(text.words.lower(), text.text.replace("\\t", "\t"))
    if mark not in _DELIMITERS.values():
        raise text.error(f"The delimiter must be one of {listing(_DELIMITERS)}, or that character in quotation marks.")
    return mark
