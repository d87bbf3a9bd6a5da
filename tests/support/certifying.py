"""Writes and rechecks certificates in this process."""

import json
from pathlib import Path

from kktcheck.certificate.document import read_certificate
from kktcheck.certificate.records import file_of
from kktcheck.report.build import build_recheck
from kktcheck.syntax.source import Source
from kktcheck.tasks.recheck import recheck_certificate

STORED = {path.stem: path for path in sorted((Path(__file__).parent.parent / "certificate").glob("version*/*.json"))}


def stored(name):
    return json.loads(STORED[name].read_text(encoding="utf-8"))


def rechecked(document):
    certificate = read_certificate(Source(json.dumps(document), "proof.json"))
    return build_recheck("proof.json", recheck_certificate(certificate), None)


def reword(document, old, new):
    """Changes the problem as a forger would, hash included."""
    problem = document["problem"]
    assert old in problem["text"]
    document["problem"] = file_of(problem["name"], problem["text"].replace(old, new))._asdict()
    return document
