"""Where lines break and how wide columns are, so that names, numbers and brackets stay whole when they can."""

import re
from collections.abc import Iterator, Sequence

from kktcheck.report.text import columns, fitting

Span = tuple[int, int]

_MARKS = re.compile(r"[(\[]|[)\]]| +")
_BINDS_RIGHT, _BINDS_LEFT = ("+", "-", "=", "<", ">", "~", ":", "..."), ("=", "<", ">", "!=")
_SHORT_TEXT, _SHORT_BRACKET = 14, 32
_WIDE_GAP = 3


def wrap(text: str, width: int, indent: int = 0) -> list[Span]:
    """Return the lines of a text. All but the first leave room for `indent`."""
    if columns(text) <= width:
        return [(0, len(text))]
    lines: list[Span] = []
    for start, end in _pieces(text, (0, len(text)), _gaps(text), width, indent):
        first = lines[-1][0] if lines else 0
        if lines and columns(text[first:end]) <= width - (indent if len(lines) > 1 else 0):
            lines[-1] = first, end
        else:
            lines.append((start, end))
    # What follows a wide gap is a remark: if it must wrap, it starts on a line of its own.
    head, gap, _ = text.partition(" " * _WIDE_GAP)
    after = len(head) + len(gap)
    if gap and head and any(start < after < end < len(text) for start, end in lines):
        remark = wrap(text[after:], max(width - indent, 1))
        return wrap(head, width, indent) + [(start + after, end + after) for start, end in remark]
    return lines


def unbroken_width(text: str, indent: int = 0) -> int:
    """Return the width that the text needs to break only at its best places."""
    if columns(text) <= _SHORT_TEXT:
        return columns(text)
    best = [span for cost, span in _gaps(text) if cost == 0]
    return max(columns(text[start:end]) + (indent if start else 0) for start, end in _between((0, len(text)), best))


def share(room: int, wanted: Sequence[int], needed: Sequence[int]) -> list[int]:
    """Return the widths. Columns give way from the right, each down to its need, and after that the widest do."""
    widths = list(wanted)
    for index in reversed(range(len(widths))):
        widths[index] = max(needed[index], widths[index] - max(sum(widths) - room, 0))
    while sum(widths) > room and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    return widths


def _gaps(text: str) -> list[tuple[int, Span]]:
    """Give each run of spaces its cost as a break: more beside an operator, and most in a short bracket."""
    gaps: list[tuple[int, Span]] = []
    opened: list[tuple[int, int]] = []  # Where each open bracket stands, and how many gaps precede it.
    for mark in _MARKS.finditer(text):
        if mark[0] in "([":
            opened.append((mark.start(), len(gaps)))
        elif mark[0] not in ")]":
            bound = text.endswith(_BINDS_RIGHT, 0, mark.start()) or text.startswith(_BINDS_LEFT, mark.end())
            gaps.append((int(bound), mark.span()))
        elif opened:
            start, count = opened.pop()
            if mark.end() - start <= _SHORT_BRACKET:
                gaps[count:] = [(cost + 2, span) for cost, span in gaps[count:]]
    return gaps


def _between(whole: Span, gaps: Sequence[Span]) -> Iterator[Span]:
    return zip([whole[0], *(end for _, end in gaps)], [*(start for start, _ in gaps), whole[1]], strict=True)


def _pieces(text: str, span: Span, gaps: Sequence[tuple[int, Span]], width: int, indent: int) -> Iterator[Span]:
    """Cut at the cheapest gaps, and again inside each piece that is still too wide."""
    start, end = span
    room = max(width - indent, 1)
    if columns(text[start:end]) <= (room if start else width):
        yield span
    elif gaps:
        cheapest = min(cost for cost, _ in gaps)
        cuts = [i for i, (cost, _) in enumerate(gaps) if cost == cheapest]
        pieces = _between(span, [gaps[i][1] for i in cuts])
        for piece, before, after in zip(pieces, [-1, *cuts], [*cuts, len(gaps)], strict=True):
            yield from _pieces(text, piece, gaps[before + 1 : after], width, indent)
    else:
        while start < end:
            stop = start + max(len(fitting(text[start:end], room)), 1)
            yield start, stop
            start = stop
