"""Writes and rechecks certificates in this process."""

import json
from functools import cache
from pathlib import Path

from kktcheck.analyses.recheck import recheck_certificate
from kktcheck.proof.certificates.check import problem_of
from kktcheck.proof.certificates.document import certificate_text, read_certificate
from kktcheck.proof.certificates.records import file_of
from kktcheck.readers.source import Source
from kktcheck.report.build import build_recheck
from kktcheck.search.migration.steps import migrated
from kktcheck.search.migration.witnesses import with_witnesses

STORED = {
    path.stem: path for path in sorted((Path(__file__).parents[1] / "proof/certificates").glob("version*/*.json"))
}


NEED_OLD_DIGITS = ("power_of_ten", "wide_window")
"""These hold only under the rule for digits of version 1."""


def as_written(name):
    return json.loads(STORED[name].read_text(encoding="utf-8"))


def stored(name):
    """Return a stored certificate as a document of version 2."""
    return json.loads(_in_version2(name))


@cache
def _in_version2(name):
    certificate = read_certificate(Source(STORED[name].read_text(encoding="utf-8"), name))
    if certificate.version == 1:
        problem = problem_of(certificate)
        proofs = tuple(with_witnesses(problem, migrated(proof)) for proof in certificate.proofs)
        certificate = certificate._replace(proofs=proofs, version=2)
    return certificate_text(certificate)


def rechecked(document):
    certificate = read_certificate(Source(json.dumps(document), "proof.json"))
    return build_recheck("proof.json", recheck_certificate(certificate), None)


def reword(document, old, new):
    """Changes the problem as a forger would, hash included."""
    problem = document["problem"]
    assert old in problem["text"]
    document["problem"] = file_of(problem["name"], problem["text"].replace(old, new))._asdict()
    return document
