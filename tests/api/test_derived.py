"""One declaration of a key gives its JSON, its public attribute, its schema and its line in the manual."""

import json

from kktcheck.api.result_classes import outlines
from kktcheck.cli.schemas import schema_text
from kktcheck.report.json import to_json
from kktcheck.report.keys import computed, inline, key, record
from kktcheck.report.model import Finding, Report, fact
from tools.derive import derived_files


def test_the_derived_files_are_current():
    stale = [path.name for path, text in derived_files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run `python -m tools.derive`"


def test_each_kind_of_declaration():
    @record()
    class Part:
        size: int = key("Its size.")

    @record()
    class Whole:
        hidden: int
        note: str = key("A note.", "remark", or_null=True)
        part: Part | None = inline("part_")

        @property
        @computed("Twice what is hidden.")
        def twice(self) -> int:
            return 2 * self.hidden

        proved: Finding = fact("It is proved.", "facts.proved")

    found = to_json(Whole(2, "", Part(3), Finding(True, "why")))
    assert list(found.items()) == [("remark", None), ("part_size", 3), ("twice", 4), ("facts", {"proved": True})]
    assert to_json(Whole(2, "a", None))["part_size"] is None


def test_the_schema_has_each_key_with_its_meaning():
    attributes = outlines()["Verification"].attributes
    properties = json.loads(schema_text("report"))["definitions"]["Verification"]["properties"]
    assert list(properties) == list(attributes) == list(to_json(Report("p.yaml")))
    assert properties["kkt"] == {"description": attributes["kkt"].meaning, "type": ["boolean", "null"]}
