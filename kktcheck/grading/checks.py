"""What comes before grading: the instructor's check of an assignment, and a student's of a submission."""

from kktcheck.grading.office import Office, judgement, preliminaries, result
from kktcheck.report.gradebook import Proofreading, Readiness
from kktcheck.report.homework import Proofread, ReadSheet, Rehearsal, Rehearse, Remark, Sheet


def rehearse(office: Office) -> Readiness:
    """One worker does it all, so that each time is that of a claim after those before it."""
    assignment = office.assignment()
    errands = [Rehearse(question) for question in assignment.points]
    groups = [
        [*preliminaries(assignment, name), *(errand for errand in errands if errand.question.problem == name)]
        for name in assignment.exercises
    ]
    outcomes = office.run("Answering", groups)
    rehearsals = {
        errand.question: result(outcomes[errand]) or Rehearsal(None, None, f"Work stopped: {outcomes[errand].stopped}.")
        for errand in errands
    }
    return Readiness(assignment, rehearsals)


def proofread(office: Office, file: str) -> Proofreading:
    questions = list(office.assignment().points)
    (read,) = office.run("Reading", [[ReadSheet(file)]]).values()
    sheet: Sheet = result(read) or Sheet({}, error=Remark(f"Reading stopped: {read.stopped}."))
    if sheet.error:
        return Proofreading(file, 0, len(questions), (sheet.error,))
    errands = {question: Proofread(question, one.written) for question, one in sheet.answers.items() if one.written}
    outcomes = office.run("Reading answers", [list(errands.values())])
    faults = []
    for question in questions:
        answer = sheet.answers.get(question)
        fault = answer.fault if answer else "No answer was given."
        if question in errands:
            judged = judgement(outcomes[errands[question]])
            fault = judged.fault or (judged.stopped and f"Reading stopped: {judged.stopped}.")
        if fault:
            faults.append(Remark(f"{question.problem}, {question.claim}: {fault}", answer and answer.line))
    return Proofreading(file, len(questions) - len(faults), len(questions), (*sheet.remarks, *faults))
