"""Every public case is drawn whole and sound, and opens at a size that can be read."""

import pytest
from lxml import etree

from casewright_core.conversion import open_files
from casewright_core.diagram import svg
from tests.corpus import CORPUS
from tests.unit.diagram.drawn import frame
from tests.unit.diagram.geometry import assert_sound, crossings

FILES = sorted([*CORPUS.glob("sacm/*"), *CORPUS.glob("tea/*"), *CORPUS.glob("gsn2x/**/*.yaml")])
# A challenge to the upper of two context links has to pass the lower.
CROSSINGS = {"omg23-challenges.sacm.xmi": 1}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_case(path):
    argument = open_files([(path.name, path.read_bytes())]).reading.argument
    picture = svg.whole(argument)
    assert_sound(picture)
    assert len(crossings(picture)) == CROSSINGS.get(path.name, 0)
    drawn = etree.fromstring(svg.export(argument)).xpath("//@data-id")
    assert sorted(drawn) == sorted([*argument.elements, *argument.links])
    opening = frame(argument)
    assert_sound(opening)
    assert len(opening.boxes) >= min(len(argument.elements), 4)
    assert opening.width <= 4_000
