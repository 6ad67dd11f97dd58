"""Published cases are printed with all that they say."""

import pytest
import typst

from casewright_core.conversion import open_files
from casewright_materializer.printing.typesetting import Typesetter
from tests.corpus import CORPUS
from tests.unit.report.cases import NOW, report_of
from tests.unit.report.reading import squeezed, words_of


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("sacm/forge-open-autonomy-safety-case.updated.v2.sacm.xml", None),
        ("sacm/forge-oasc-ja.xml", "ja"),
        ("sacm/omg23-challenges.sacm.xmi", None),
        ("sacm/omg23-gallery-roots-and-cycle.sacm.xmi", None),
        ("tea/legacy-accuracy.json", None),
    ],
)
def test_the_pdf_holds_every_statement(name, language):
    argument = open_files([(name, (CORPUS / name).read_bytes())]).reading.argument
    words = words_of(Typesetter(report_of(argument, language=language), typst.Fonts()).pdf(NOW))
    assert "nofont" not in words
    for id in argument.elements:
        assert squeezed(argument.statement(id, language)) in words, id
