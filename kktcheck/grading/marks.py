"""From a judgement to a mark, with as much feedback as the level allows."""

from dataclasses import replace
from fractions import Fraction

from kktcheck.grading.gradebook import Level, Mark, Status
from kktcheck.grading.homework import Answer, Judgement, Override

_REVIEW = "This could not be decided automatically, and is left for the instructor."


def mark(answer: Answer, judged: Judgement, worth: Fraction, level: Level) -> Mark:
    """Why an answer cannot be read gives nothing away, so it is told at every level."""
    if fault := answer.fault or judged.fault:
        return Mark("invalid", Fraction(), worth, fault, answer.text, answer.line)
    ruling = judged.ruling
    said = {"marks": "", "hints": ruling.hint, "full": ruling.explanation or ruling.hint}[level]
    if ruling.holds is None:
        said = f"Work stopped: {judged.stopped}." if judged.stopped else said
        return Mark("review", None, worth, f"{_REVIEW} {said}".rstrip(), answer.text, answer.line)
    return Mark(
        "right" if ruling.holds else "wrong",
        worth if ruling.holds else Fraction(),
        worth,
        said,
        answer.text,
        answer.line,
    )


def overridden(given: Mark, override: Override) -> Mark:
    """Anything less than full marks counts as wrong."""
    status: Status = "right" if override.score == given.max_score else "wrong"
    feedback = override.feedback or "Marked by the instructor."
    return replace(given, status=status, score=override.score, feedback=feedback, overridden=True)
