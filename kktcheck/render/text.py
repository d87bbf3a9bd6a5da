"""Makes users' text safe to show on a terminal."""

import unicodedata

# Controls start escape sequences, format characters reorder or hide text, and the rest break lines or encoders.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str, encoding: str | None = None) -> str:
    """One line of text that the stream can encode. Other characters are spelled out, as `\\x1b` or `\\u03bb`."""
    if not text.isprintable():
        text = "".join(map(_visible, text))
    encoding = encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def columns(text: str) -> int:
    """How wide printable text is on a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def _visible(character: str) -> str:
    if character in "\t\n":
        return " "
    if unicodedata.category(character) in _UNSAFE:
        return character.encode("unicode_escape").decode("ascii")
    return character
