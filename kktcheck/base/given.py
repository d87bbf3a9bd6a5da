"""A problem as it is handed over."""

import os
from typing import NamedTuple


class Given(NamedTuple):
    """With `data`, no file is opened: `name` stands in messages, and CSV files are looked for in its folder."""

    name: str
    data: bytes | None = None


ProblemFile = str | os.PathLike[str] | Given
