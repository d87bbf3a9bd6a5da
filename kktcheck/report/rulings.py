"""The judgement on one claim."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Ruling:
    """`holds` is True or False only when proved.

    `hint` teaches without giving the answer away, and may be empty. `explanation` says everything.
    """

    holds: bool | None
    hint: str = ""
    explanation: str = ""
    rests_on_solver: bool = field(default=True, compare=False, kw_only=True)
    """A ruling counts as taken on trust unless it needs only exact arithmetic and facts that rules have proved."""
