"""Writes the files that are derived from the result model: the schemas, the results' stub and the manual's tables.

Run `python -m tools.derive` after changing a key. A test fails while any of them is out of date.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from kktcheck.api.result_classes import ClassOutline, outlines
from kktcheck.cli.schemas import schema_text

ROOT = Path(__file__).parent.parent

_STUB_HEAD = """\
# `python -m tools.derive` writes this file from the keys that the result model declares. Do not edit it.
# fmt: off

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from kktcheck.api.records import Numeric, Record, Result, Solution

Point: TypeAlias = dict[str, Any]
Multipliers: TypeAlias = dict[str, Any]
"""
_TYPE_WORDS = {
    "bool": "true or false",
    "int": "integer",
    "float": "float",
    "str": "text",
    "Number": "number",
    "Point": "point",
    "Multipliers": "map",
    "Verification": "report",
    "str | int": "text or integer",
}


def stub() -> str:
    lines = [_STUB_HEAD.rstrip()]
    for name, (base, doc, attributes) in outlines().items():
        lines += ["", "@dataclass(frozen=True)", f"class {name}({base}):"]
        if doc:
            lines.append(f'    """{doc}"""')
        for key, (annotation, meaning) in attributes.items():
            lines.append(f"    {key}: {annotation}")
            if meaning:
                lines.append(f'    """{meaning}"""')
    return "\n".join(lines) + "\n"


def _type_in_words(annotation: str, classes: dict[str, ClassOutline]) -> str:
    annotation = annotation.removesuffix(" | None")
    if container := re.fullmatch(r"(list\[|dict\[str, )(.*)\]", annotation):
        return f"{'list' if container[1] == 'list[' else 'map'} of {_type_in_words(container[2], classes)}"
    if annotation.startswith("Literal"):
        return ", ".join(f"`{word}`" for word in re.findall(r'"(\w+)"', annotation))
    return _TYPE_WORDS.get(annotation) or ("case" if classes[annotation].base in classes else "object")


def _rows(name: str, prefix: str, classes: dict[str, ClassOutline]) -> Iterator[str]:
    """The keys of a plain object follow the key that holds it."""
    for key, (annotation, meaning) in classes[name].attributes.items():
        if meaning:
            yield f"| `{prefix}{key}` | {_type_in_words(annotation, classes)} | {meaning} |\n"
        for word in re.findall(r"\w+", annotation):
            if word in classes and classes[word].base == "Record":
                yield from _rows(word, f"{prefix}{key}.", classes)


def with_tables(page: str) -> str:
    """Fill in the table of keys between each `<!-- keys: CLASS -->` and its `<!-- end -->`."""
    classes = outlines()

    def table(marks: re.Match[str]) -> str:
        rows = "".join(_rows(marks[2], "", classes))
        return f"{marks[1]}\n| key | type | meaning |\n| --- | --- | --- |\n{rows}\n{marks[3]}"

    return re.sub(r"(<!-- keys: (\w+) -->\n).*?(<!-- end -->)", table, page, flags=re.DOTALL)


def derived_files() -> dict[Path, str]:
    kinds, manual = ("problem", "assignment", "submission", "report"), ROOT / "docs/json.md"
    return {
        **{ROOT / f"schemas/{kind}.schema.json": schema_text(kind) for kind in kinds},
        ROOT / "kktcheck/api/results.pyi": stub(),
        manual: with_tables(manual.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, text in derived_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
