"""Refuses a text that has too many pieces to hold in memory, before any of them is built."""

import re

from kktcheck.base import limits
from kktcheck.readers.expressions.numbers import row_at
from kktcheck.readers.source import Source, Span

_TOKEN = re.compile(r"(?<!\S)#.*|[0-9.]+(?:[eE][-+]?[0-9]+)?|\w+|\S")


def check_length(source: Source) -> None:
    text, position, count = source.text, 0, 0
    if len(text) <= limits.TOKENS:
        return
    while count <= limits.TOKENS:
        if not (token := _TOKEN.search(text, position)):
            return
        row = row_at(text, token.start()) if token[0] == "[" else None
        position, count = (row.end(), count + 2) if row else (token.end(), count + 1)
    raise Span(source, position - 1, position).error(
        f"The text has more than the limit of {limits.TOKENS:,} names, numbers and signs. "
        "Put data in a CSV file, or in long rows of plain numbers like `[1, 2.5, 3]`, of which only the brackets count."
    )
