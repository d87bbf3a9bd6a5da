"""Refuses a text that has too many pieces to hold in memory, before any of them is built."""

import re

from kktcheck.base import limits
from kktcheck.syntax.numbers import row_at
from kktcheck.syntax.source import Source, Span

_TOKEN = re.compile(r"(?<!\S)#.*|[0-9.]+(?:[eE][-+]?[0-9]+)?|\w+|\S")


def check_length(source: Source) -> None:
    text, position = source.text, 0
    if len(text) <= limits.TOKENS:
        return
    for _ in range(limits.TOKENS + 1):
        if not (token := _TOKEN.search(text, position)):
            return
        position = ((token[0] == "[" and row_at(text, token.start())) or token).end()
    raise Span(source, position - 1, position).error(
        f"The text has more than the limit of {limits.TOKENS:,} names, numbers and signs. "
        "Put data in a CSV file, or in long rows of plain numbers like `[1, 2.5, 3]`, which count as one each."
    )
