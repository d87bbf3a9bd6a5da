"""What comes before grading: the instructor's check of an assignment, and a student's of a submission."""

from kktcheck.grading.gradebook import Proofreading, Readiness
from kktcheck.grading.homework import DryRun, DryRunResult, Proofread, ReadSheet, Remark, Sheet
from kktcheck.grading.worker_pool import WorkerPool, judgement, preliminaries, result


def dry_run(pool: WorkerPool) -> Readiness:
    """One worker does it all, so that each time is that of a claim after those before it."""
    assignment = pool.assignment()
    jobs = [DryRun(question) for question in assignment.points]
    groups = [
        [*preliminaries(assignment, name), *(job for job in jobs if job.question.problem == name)]
        for name in assignment.exercises
    ]
    outcomes = pool.run("Answering", groups)
    dry_runs = {
        job.question: result(outcomes[job]) or DryRunResult(None, None, f"Work stopped: {outcomes[job].stopped}.")
        for job in jobs
    }
    return Readiness(assignment, dry_runs)


def proofread(pool: WorkerPool, file: str) -> Proofreading:
    questions = list(pool.assignment().points)
    (read,) = pool.run("Reading", [[ReadSheet(file)]]).values()
    sheet: Sheet = result(read) or Sheet({}, error=Remark(f"Reading stopped: {read.stopped}."))
    if sheet.error:
        return Proofreading(file, 0, len(questions), (sheet.error,))
    jobs = {question: Proofread(question, one.written) for question, one in sheet.answers.items() if one.written}
    outcomes = pool.run("Reading answers", [list(jobs.values())])
    faults = []
    for question in questions:
        answer = sheet.answers.get(question)
        fault = answer.fault if answer else "No answer was given."
        if question in jobs:
            judged = judgement(outcomes[jobs[question]])
            fault = judged.fault or (judged.stopped and f"Reading stopped: {judged.stopped}.")
        if fault:
            faults.append(Remark(f"{question.problem}, {question.claim}: {fault}", answer and answer.line))
    return Proofreading(file, len(questions) - len(faults), len(questions), (*sheet.remarks, *faults))
