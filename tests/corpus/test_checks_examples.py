"""The mechanical checks against the guidelines' own examples. docs/guidelines.md has the method."""

import re

import pytest
import yaml

from casewright_core.checks import CHECKS
from tests.corpus import CORPUS
from tests.unit.checks.building import argument, found

OFFICIAL = yaml.safe_load((CORPUS / "sccg" / "guidelines.yaml").read_bytes())
EXAMPLES = {guideline["id"]: guideline["example"] for guideline in OFFICIAL["guidelines"]}
MECHANICAL = [check for check in CHECKS.values() if check.guideline]
PREFIXES = {
    "claim": "G",
    "parent claim": "G",
    "sub-claim": "G",
    "sub-claims": "G",
    "reasoning": "S",
    "evidence": "Sn",
    "solution": "Sn",
    "linked solution": "Sn",
    "context": "C",
    "scope": "C",
    "assumption": "A",
    "dependency": "A",
    "justification": "J",
    "reason for this breakdown": "J",
}


def argument_of(example, guideline):
    """Each labelled line is an element. A line that is no element is left out."""
    unlabelled = "Sn" if guideline in ("EV.4", "EV.7", "EV.8") else "G"
    texts, links, prefix, holder = {}, [], unlabelled, None
    for line in filter(None, example.splitlines()):
        label, text = re.fullmatch(r"(?:([^:]*): ?|- )?(.*)", line).groups()
        label = (label or "").lower()
        if not line.startswith("- "):
            alternative = not label or label.startswith(("or, ", "and "))
            prefix = unlabelled if alternative else PREFIXES.get(label)
            holder = None if alternative or label in ("claim", "parent claim") else holder
        if not (prefix and text):
            continue
        id = f"{prefix}{len(texts) + 1}"
        texts[id] = text
        if holder:
            links.append(f"{holder}{'@' if prefix in ('C', 'A', 'J') else '>'}{id}")
        if not holder or prefix == "S" or label == "sub-claim":
            holder = id
    return argument(" ".join(links), **texts)


def is_flagged(check, kind):
    return bool(found(argument_of(EXAMPLES[check.guideline][kind], check.guideline), check.id))


@pytest.mark.parametrize("check", MECHANICAL, ids=lambda check: check.id)
def test_no_good_example_is_flagged(check):
    assert not is_flagged(check, "good")


def test_the_bad_examples_that_pass_are_those_the_manual_lists():
    missed = [check.guideline for check in MECHANICAL if not is_flagged(check, "bad")]
    assert missed == ["EV.1", "AR.2", "SU.2"]
