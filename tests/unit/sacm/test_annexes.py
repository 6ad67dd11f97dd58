"""The front matter is kept in the file, in every dialect."""

from typing import get_args

import pytest

from casewright_core import sacm
from casewright_core.argument.labels import count_labels
from casewright_core.argument.records import Dialect
from casewright_core.conversion.file_changes import changes_of
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.conversion.merging import merge
from casewright_core.conversion.standard import standardise
from casewright_core.drafts.interpreter import Broken, replay, run
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.sacm.blank import empty
from tests.integration.writing import ROBOT

SCOPE = 'Two lines,\n<"quoted"> & 屋内'
BARE = b"""<sacm:ArgumentPackage xmlns:sacm="http://www.omg.org/spec/SACM/20220301"
    xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:id="M1"/>"""


def setting(argument, **fields):
    batch = Batch.of("g", parse_operations([{"type": "SetFrontMatter", **fields}]))
    return run(argument, Ledger(), batch, {}).batch


def saved(content, **fields):
    return sacm.write(content, {}, lambda read: replay(read, [setting(read, **fields)])).content


@pytest.mark.parametrize("blank", [*(empty("Case", each) for each in get_args(Dialect)), BARE])
def test_it_is_written_read_back_standardised_and_cleared(blank):
    content = saved(saved(blank, scope=SCOPE), document_number="007")
    for each in (content, standardise(content, {}).content):
        front = sacm.read(each).argument.front_matter
        assert (front.scope, front.document_number) == (SCOPE, "007")
    assert b"annex" not in saved(content, scope="", document_number="")


def test_an_edit_is_never_replayed_over_anothers():
    before = sacm.read(ROBOT.read_bytes()).argument
    mine = setting(before, scope="Mine")
    assert (
        replay(before, [setting(before, description="Theirs"), mine]).after.front_matter.scope
        == "Mine"
    )
    with pytest.raises(Broken):
        replay(before, [setting(before, scope="Theirs"), mine])


def test_a_revised_file_can_change_it_and_a_text_file_leaves_it_alone():
    content = saved(ROBOT.read_bytes(), scope="Indoors")
    base = sacm.read(content).argument

    def staged(name, revised):
        counters = count_labels(base.filed)
        return merge(changes_of([(name, revised)], base, (content, {}), counters), base, counters)

    [operation] = staged("a.xml", content.replace(b"Indoors", b"Outdoors"))
    assert operation.model_dump(exclude_none=True) == {
        "type": "SetFrontMatter",
        "scope": "Outdoors",
    }
    assert staged("a.ltac", write_ltac(base).content) == []


def test_one_that_cannot_be_read_is_named():
    [flaw] = sacm.read(saved(BARE, scope="x").replace(b"&quot;x&quot;", b"1")).argument.flaws
    assert "casewright.annex.front-matter" in flaw.message
