from kktcheck.report.build import build_reports
from kktcheck.report.events import Update
from kktcheck.report.model import Finding, Report


def test_later_updates_overwrite_and_candidates_stay_apart():
    updates = [
        Update(0, {"kkt": Finding(False), "feasible": Finding(True)}),
        Update(1, {"verdict": "NO"}),
        Update(0, {"kkt": Finding(True)}),
    ]
    assert build_reports("p.yaml", updates, None) == [
        Report("p.yaml", kkt=Finding(True), feasible=Finding(True)),
        Report("p.yaml", verdict="NO"),
    ]


def test_a_run_with_no_updates_still_has_a_report():
    (report,) = build_reports("p.yaml", [], "time ran out")
    assert (report.verdict, report.stopped, report.kkt.holds) == ("MAYBE", "time ran out", None)
    assert report.kkt.reason == "Work stopped before it was settled: time ran out."


def test_a_finished_candidate_is_not_marked_as_stopped():
    reports = build_reports("p.yaml", [Update(1, {}), Update(0, {"stopped": None})], "time ran out")
    assert [report.stopped for report in reports] == [None, "time ran out"]
