"""Certificates of version 1 open through the migration."""

from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.replay import RULES
from kktcheck.search.migration import names
from tests.support.certifying import as_written, rechecked, reword, stored


def test_every_old_name_leads_to_one_of_today():
    assert set(names.RULES.values()) <= RULES.keys()
    assert set(names.CONSTRUCTIONS.values()) <= DECODERS.keys()
    assert names.ARGUMENTS_BY_STEP.keys() <= {*RULES, *DECODERS}


def test_version_2_does_not_take_the_old_names():
    assert rechecked(as_written("disk") | {"version": 2}).failure.reason == "there is no such construction"


def test_migrated_steps_are_checked():
    assert rechecked(reword(as_written("disk"), "x + y", "x + 2*y")).failure.rule == "tucker-certificate"


def test_only_version_1_gets_the_old_rule_for_digits():
    assert rechecked(as_written("wide_window")).failure is None
    assert rechecked(stored("wide_window")).failure.reason == "the digits do not stand for the point"
