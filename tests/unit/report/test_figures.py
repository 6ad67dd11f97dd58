"""Splitting loses nothing, stays legible, and every reference leads where it says."""

from collections import Counter

import pytest
from lxml import etree

from casewright_core.argument.records import Element
from casewright_core.refusal import Refusal
from casewright_core.report.dossier import MOST_ELEMENTS
from casewright_core.report.figures import HEIGHT, SMALLEST_TEXT, WIDTH
from tests.unit.report.cases import argument_of, atlas_of, link, report_of, tangle


def drawn(figure, attribute):
    return etree.fromstring(figure.shapes.encode()).xpath(f"//*[@{attribute}]/@data-id")


def goals(count):
    return [Element(f"G{n}", "goal", "m", text=f"Claim number {n}") for n in range(count)]


SHAPES = {
    "wide": lambda: argument_of(goals(60), [link("G0", f"G{n}") for n in range(1, 60)]),
    "deep": lambda: argument_of(goals(1050), [link(f"G{n}", f"G{n + 1}") for n in range(1049)]),
    "ring": lambda: argument_of(goals(12), [link(f"G{n}", f"G{(n + 1) % 12}") for n in range(12)]),
    "loose": lambda: argument_of(goals(25)),
    **{f"tangle {seed}": lambda seed=seed: tangle(seed, 70, seed * 3) for seed in range(8)},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_link_is_drawn_once_legibly_and_can_be_followed(shape):
    argument = SHAPES[shape]()
    atlas = atlas_of(argument)
    figures = {figure.number: figure for figure in atlas.figures()}
    arrows = {number: drawn(figure, "data-kind") for number, figure in figures.items()}
    boxes = {number: drawn(figure, "data-role") for number, figure in figures.items()}
    assert Counter(id for ids in arrows.values() for id in ids) == Counter(list(argument.links))
    assert all(id in boxes[atlas.homes[id]] for id in argument.elements)
    for number, figure in figures.items():
        assert figure.width <= WIDTH + 0.01
        assert figure.height <= HEIGHT + 0.01
        assert max(label.size for label in figure.labels) >= SMALLEST_TEXT
        opened = {argument.links[id].parent for id in arrows[number]}
        closed = [id for id in boxes[number] if id in argument.below and id not in opened]
        pointers = [label.figure for label in figure.labels if label.figure]
        assert pointers == [atlas.homes[id] for id in closed]
        for id, other in zip(closed, pointers, strict=True):
            assert id in {argument.links[each].parent for each in arrows[other]}
        assert {span.figure for span in figure.references} - {None} <= set(figures) - {number}


def test_a_figure_is_one_piece_of_the_argument():
    assert len(atlas_of(SHAPES["wide"]()).figures()) <= 12
    pairs = argument_of(goals(4), [link("G0", "G1"), link("G2", "G3", "challenged_by")])
    titles = [figure.title for figure in atlas_of(pairs).figures()]
    assert titles == ["Claim number 0", "Challenges to Claim number 2"]


def test_a_citation_and_what_it_cites_point_at_each_other():
    elements = [*goals(14), Element("Away", "goal", "m", citation=True, cites="G7")]
    links = [link(f"G{n}", f"G{n + 1}") for n in range(13) if n != 6]
    atlas = atlas_of(argument_of(elements, [*links, link("G0", "Away")]))
    figures = atlas.figures()
    citing, cited = (figures[atlas.homes[id] - 1] for id in ("Away", "G7"))
    assert cited.number in [label.figure for label in citing.labels]
    assert f"Cited in Figure\xa0{citing.number}" in "".join(s.text for s in cited.references)


def test_a_case_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="12,001 elements; it holds at most 12,000"):
        report_of(argument_of(goals(MOST_ELEMENTS + 1)))
    wordy = [Element(f"G{n}", "goal", "m", text="word " * 4_000) for n in range(401)]
    with pytest.raises(Refusal, match="8,020,000 characters"):
        report_of(argument_of(wordy))
