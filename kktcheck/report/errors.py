"""Bad input, in the form that compilers use and editors understand."""

from kktcheck.base.errors import InputError
from kktcheck.report.text import columns, fitting, printable

_WINDOW = 70
_INDENT = "    "


def error_text(error: InputError, encoding: str | None = None) -> str:
    """`file:line:column: message`, then the source line with a caret under the column."""
    place = error.place
    where = place.file or "kktcheck"
    if place.line is not None:
        where += f":{place.line}" if place.column is None else f":{place.line}:{place.column}"
    lines = [printable(f"{where}: {error.message}", encoding)]
    if place.source_line and place.source_line.strip():
        before, after = _window(place.source_line.rstrip("\r\n"), max((place.column or 1) - 1, 0))
        lines.append(_INDENT + printable(before + after, encoding))
        if place.column is not None:
            lines.append(_INDENT + " " * columns(printable(before, encoding)) + "^")
    return "".join(f"{line}\n" for line in lines)


def _window(line: str, index: int) -> tuple[str, str]:
    """Return the text shown before `index`, and from it on."""
    head, tail = line[:index], line[index:]
    room = max(_WINDOW // 2, _WINDOW - columns(fitting(tail, _WINDOW)))
    before = fitting(head[::-1], room)[::-1]
    after = fitting(tail, _WINDOW - columns(before))
    return before if before == head else f"...{before}", after if after == tail else f"{after}..."
