"""Every public case is drawn whole and sound, and opens at a size that can be read."""

import pytest

from casewright_core.conversion import open_files
from tests.corpus import CORPUS
from tests.unit.diagram.drawn import exported, frame, whole
from tests.unit.diagram.geometry import assert_sound, crossings

FILES = sorted([*CORPUS.glob("sacm/*"), *CORPUS.glob("tea/*"), *CORPUS.glob("gsn2x/**/*.yaml")])
# A challenge to the upper of two context links has to pass the lower.
CROSSINGS = {"omg23-challenges.sacm.xmi": 1}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_case(path):
    argument = open_files([(path.name, path.read_bytes())]).reading.argument
    picture = whole(argument)
    assert_sound(picture)
    assert len(crossings(picture)) == CROSSINGS.get(path.name, 0)
    drawn = exported(argument).xpath("//@data-id")
    assert sorted(drawn) == sorted([*argument.elements, *argument.links])
    opening = frame(argument)
    assert_sound(opening)
    assert len(opening.boxes) >= min(len(argument.elements), 4)
    assert opening.width <= 4_000
