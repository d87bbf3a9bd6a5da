"""The ways in which work stops short."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """A place says where a piece of input stands. Lines and columns count from 1."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    source_line: str | None = None


class Fault(Exception):
    """Code that sees values and not text found bad input. The caller adds the subject of the message, and its place."""


class InputError(Exception):
    """The input is bad. The message quotes the offending text and suggests a fix."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place or Place()

    def __str__(self) -> str:
        return self.message if self.place.line is None else f"{self.place.file}:{self.place.line}: {self.message}"


class Undecided(Exception):
    """A step could not be proved either way. It costs an answer and never becomes one."""


class Undefined(Undecided):
    """A function has no value, or no derivative, where one was asked for."""
