"""Input text, and the stretches of it that messages point at."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from kktcheck.base import limits
from kktcheck.base.errors import InputError, Place

_QUOTED_LENGTH = 60
# One character for one, so that columns stay true.
_LOOK_ALIKES = {
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b\u202f\u205f\u3000\ufeff", " "),
    **dict.fromkeys("‘’′´", "'"),
    **dict.fromkeys("“”„", '"'),
}
_FLOAT_MARK = re.compile(r"(?<![\w.])float\(([-+0-9.e, \[\]]+)(?:\)|\Z)")
"""What `kktcheck.python` puts round a float. The user did not type it, so messages leave it out."""
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")


class Source:
    """The text of a file or of an option, with plain spaces, quotes and line ends."""

    def __init__(self, text: str, name: str) -> None:
        self.name, self.raw = name, text
        self._typed = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.text = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], self._typed)

    def place(self, offset: int) -> Place:
        start = self.text.rfind("\n", 0, offset) + 1
        line = self._typed[start:].partition("\n")[0]
        return Place(self.name, self.text.count("\n", 0, start) + 1, offset - start + 1, line)


class Span:
    """A stretch of a source. As a string it is its text in backticks, shortened to fit a message."""

    __slots__ = ("end", "source", "start")

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source, self.start, self.end = source, start, end

    @property
    def typed(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def brief(self) -> str:
        return shorten(self.typed)

    def __str__(self) -> str:
        return f"`{self.brief}`"

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def error(self, message: str) -> InputError:
        return InputError(message, self.source.place(self.start))


def plain(name: str) -> str:
    """Return the one spelling of all names that look like this one. macOS, for one, stores accents decomposed."""
    return " ".join(unicodedata.normalize("NFC", _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], name)).split())


def one_line(span: Span) -> str:
    """Its text without comments."""
    return " ".join(re.sub(r"(?<!\S)#.*", "", span.typed).split())


def shorten(text: str) -> str:
    """One printable line of limited length."""
    line = " ".join(_FLOAT_MARK.sub(r"\1", text[: 20 * _QUOTED_LENGTH]).split())
    line = line if len(line) <= _QUOTED_LENGTH else line[: _QUOTED_LENGTH - 3] + "..."
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    """A sentence that names the choice nearest to `word`, if one is near."""
    from difflib import get_close_matches  # Only bad input pays for this import.

    folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold()[:_QUOTED_LENGTH], folded, n=1)
    return f"Did you mean `{folded[nearest[0]]}`?" if nearest else otherwise


def listing(names: Iterable[str], most: int = 8) -> str:
    quoted = [f"`{name}`" for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if len(quoted) > most else "")


def read_source(path: Path, name: str, limit: int | None = None) -> Source:
    limit = limit or limits.FILE_BYTES
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read `{name}`: {reason}. Check the path.", Place(name)) from None
    return decoded(data, name, limit)


def decoded(data: bytes, name: str, limit: int | None = None) -> Source:
    limit = limit or limits.FILE_BYTES
    if len(data) > limit:
        raise InputError(f"`{name}` is larger than the limit of {limit:,} bytes.", Place(name))
    try:
        # YAML shares JSON's encodings. UTF-8 keeps its byte order mark, so that a certificate has the file's hash.
        return Source(data.decode(json.detect_encoding(data).removesuffix("-sig")), name)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        place = Place(name, before.count("\n") + 1, len(before) - before.rfind("\n"))
        raise InputError(f"`{name}` is not UTF-8 or UTF-16 text. Save it with the encoding UTF-8.", place) from None
