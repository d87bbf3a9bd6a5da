"""Makes users' text safe to show on a terminal."""

import re
import unicodedata
from bisect import bisect_right

# Controls start escape sequences, format characters reorder or hide text, and the rest break lines or encoders.
_UNSAFE = {"Cc", "Cf", "Cn", "Cs", "Zl", "Zp"}
# CI runners obey `::command` at the start of a line, where wrapping may put it, and `##[command` anywhere.
_COMMAND = re.compile(r"(?<=:):|(?<=#)#(?=(?:vso)?\[)")
_LONGEST_CLUSTER = 8
"""A column holds at most so many characters, which keeps the cutting of a huge line quick."""
MARKDOWN_DOLLAR = "<span>&#36;</span>"
"""It starts no formula. Jupyter seeks dollars before it reads escapes, and GitHub after, but not across elements."""


def printable(text: str, encoding: str | None = None) -> str:
    """Return one line that the stream can encode. Other characters are spelled out, as `\\x1b` or `\\u03bb`."""
    if not text.isprintable():
        text = "".join(map(_visible, text))
    text = defused(text, "\\x")
    encoding = encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def defused(text: str, escape: str) -> str:
    """Spell out one character of anything that a log's reader would take for a command."""
    return _COMMAND.sub(lambda match: f"{escape}{ord(match[0]):02x}", text) if "::" in text or "##" in text else text


def columns(text: str) -> int:
    """Return the width of printable text on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fitting(text: str, width: int) -> str:
    """The longest start of the text that is no wider. A letter keeps its accents, since they add no width."""
    ends = range(1, min(len(text), _LONGEST_CLUSTER * width) + 1)
    return text[: bisect_right(ends, width, key=lambda end: columns(text[:end]))]


def _visible(character: str) -> str:
    if character in "\t\n":
        return " "
    if unicodedata.category(character) in _UNSAFE:
        return character.encode("unicode_escape").decode("ascii")
    return character
