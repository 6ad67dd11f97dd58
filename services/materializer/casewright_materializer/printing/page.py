"""A report as one HTML page that opens from a disk, and asks nothing of any network."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from urllib.parse import quote

from casewright_core.diagram.painting import TONES
from casewright_core.report.content import (
    Block,
    Cell,
    Figure,
    Prose,
    Report,
    Span,
    Subheading,
    Table,
)

_STYLE, _SCRIPT = (
    files(__package__).joinpath(f"page.{kind}").read_text("utf-8") for kind in ("css", "js")
)
_BADGES = "".join(
    f".{status}{{background:{tone.fill};border-color:{tone.edge};color:{tone.ink}}}"
    for status, tone in TONES.items()
)


def write(report: Report, logo: bytes | None) -> bytes:
    return "".join(_Page(report).parts(logo)).encode()


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


class _Page:
    def __init__(self, report: Report) -> None:
        self._report = report
        tables = (b for section in report.sections for b in section.blocks if isinstance(b, Table))
        # A context with a record has a row in two tables. The later one leads to its file.
        self._homes = {id: table for table in tables for id in table.elements}

    def parts(self, logo: bytes | None) -> Iterator[str]:
        report, style = self._report, _STYLE + _BADGES
        policy = (
            f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src "
            f"{_allowed(_SCRIPT)}"
        )
        yield (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<link rel="icon" href="data:,"><title>{escape(report.title)}</title><style>'
            f"{style}</style>"
            '<nav aria-label="Contents"><input type="search" aria-label="Search" '
            'placeholder="Search (press /)">'
            '<p role="status"></p><ol id="found"></ol><ol id="contents"><li><a href="#top">'
            "Title page</a>"
        )
        for number, section in enumerate(report.sections, 1):
            yield f'<li><a href="#section-{number}">{number} {escape(section.title)}</a>'
        yield '</ol></nav><main id="top"><header>'
        if logo:
            yield f'<img alt="Logo" src="data:image/png;base64,{b64encode(logo).decode()}">'
        yield (
            f'<p class="muted">Assurance case report</p><h1 dir="auto">{escape(report.title)}</h1>'
        )
        yield '<table class="lead">'
        yield from (f"<tr><td>{self._cell(a)}<td>{self._cell(b)}" for a, b in report.lead.rows)
        yield (
            f'<tr><td><td class="notes">{self._cell(report.lead.notes)}</table><table '
            'class="facts">'
        )
        yield from (f"<tr><th>{name}<td>{self._cell(said)}" for name, said in report.facts.items())
        yield "</table></header>"
        for number, section in enumerate(report.sections, 1):
            yield f'<section><h2 id="section-{number}">{number} {escape(section.title)}</h2>'
            if isinstance(section.blocks[0], Figure):
                yield f'<p class="muted">{escape(report.key)} Choose a box to go to its row.</p>'
            for block in section.blocks:
                yield from self._block(block)
            yield "</section>"
        yield (
            f'<footer class="muted">{escape(report.footer)}</footer></main><script>'
            f"{_SCRIPT}</script>"
        )

    def _block(self, block: Block) -> Iterator[str]:
        if isinstance(block, Prose):
            yield f'<div class="prose">{self._cell(block.lines)}</div>'
        elif isinstance(block, Subheading):
            yield f"<h3>{escape(block.text)}</h3>"
        elif isinstance(block, Figure):
            yield from self._figure(block)
        else:
            heads = (
                f'<th width="{share:.0f}%">{escape(name)}' for name, share in block.columns.items()
            )
            yield f'<table class="listing"><thead><tr>{"".join(heads)}<tbody>'
            for row, id in zip(block.rows, block.elements or [""] * len(block.rows), strict=True):
                yield f'<tr id="element-{escape(id)}">' if self._homes.get(id) is block else "<tr>"
                yield from (f"<td>{self._cell(cell)}" for cell in row)
            yield "</table>"

    def _figure(self, figure: Figure) -> Iterator[str]:
        size = f'width="{figure.width:.1f}" height="{figure.height:.1f}"'
        shapes = b64encode(figure.shapes.encode()).decode()
        yield (
            f'<figure id="figure-{figure.number}"><h3>Figure {figure.number}. '
            f"{escape(figure.title)}</h3>"
            f'{self._cell([figure.references])}<svg role="group" '
            f'aria-label="{escape(figure.description)}" '
            f'viewBox="0 0 {figure.width:.1f} {figure.height:.1f}" '
            f'width="{figure.width * 1.9:.0f}">'
            f'<image {size} href="data:image/svg+xml;base64,{shapes}"/>'
        )
        for label in figure.labels:
            look = ' font-weight="bold"' * label.bold + ' text-anchor="middle"' * label.centred
            place = (
                f'x="{label.x:.1f}" y="{label.y:.1f}" font-size="{label.size:.1f}" '
                f'fill="{label.colour}"'
            )
            text = f"<text {place}{look}>{escape(label.text)}</text>"
            yield f'<a href="#figure-{label.figure}">{text}</a>' if label.figure else text
        for spot in (each for each in figure.spots if each.element in self._homes):
            box = (
                f'x="{spot.x:.1f}" y="{spot.y:.1f}" width="{spot.width:.1f}" '
                f'height="{spot.height:.1f}"'
            )
            yield (
                f'<a href="#element-{escape(spot.element)}" tabindex="-1" aria-hidden="true">'
                f"<rect {box}/></a>"
            )
        yield "</svg></figure>"

    def _cell(self, cell: Cell) -> str:
        return "".join(f'<p dir="auto">{"".join(map(self._span, line))}</p>' for line in cell)

    def _span(self, span: Span) -> str:
        text = escape(span.text)
        if span.style != "plain":
            text = f'<span class="{"badge " * (span.style in TONES)}{span.style}">{text}</span>'
        if span.file:
            return f'<a href="{quote(span.file)}" target="_blank" rel="noopener">{text}</a>'
        if span.figure:
            return f'<a href="#figure-{span.figure}">{text}</a>'
        return (
            f'<a href="#element-{escape(span.element)}">{text}</a>'
            if span.element in self._homes and span.element
            else text
        )
