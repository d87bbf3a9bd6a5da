"""The judgement on one claim."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    """`holds` is True or False only when proved.

    `hint` teaches without giving the answer away, and may be empty. `explanation` says everything.
    """

    holds: bool | None
    hint: str = ""
    explanation: str = ""
