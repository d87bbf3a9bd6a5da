"""Writes and rechecks certificates in this process."""

import json
from pathlib import Path

from kktcheck.analyses.recheck import recheck_certificate
from kktcheck.proof.certificates.document import read_certificate
from kktcheck.proof.certificates.records import file_of
from kktcheck.readers.source import Source
from kktcheck.report.build import build_recheck

STORED = {
    path.stem: path for path in sorted((Path(__file__).parents[1] / "proof/certificates").glob("version*/*.json"))
}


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
