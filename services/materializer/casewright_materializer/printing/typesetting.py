"""A report as PDF, and its figures as pictures, set by Typst in the fonts of this machine."""

from collections.abc import Sequence
from datetime import datetime
from importlib.resources import files
from typing import Any

import msgspec
import typst

from casewright_core.refusal import Refusal
from casewright_core.report.content import Figure, Report, cell

# More than these is a script that has no font, and not a stray symbol.
_MOST_MISSING = 12
_DOTS_PER_INCH = 200
_PICTURES = """
#set page(width: auto, height: auto, margin: 0pt)
#given.figures.map(drawing.with(linked: false)).join(pagebreak())
"""
_SAMPLE = "#for letter in given.letters { par(letter) }"


class Typesetter:
    def __init__(self, report: Report, fonts: typst.Fonts) -> None:
        self._report, self._fonts = report, fonts
        self._figures = [b for s in report.sections for b in s.blocks if isinstance(b, Figure)]

    def pdf(self, now: datetime) -> bytes:
        missing = self._declare_missing(self._report, "by code in the text and as “?” in figures")
        given = msgspec.json.encode(self._report).decode().translate(missing)
        template = files(__package__).joinpath("report.typ").read_text("utf-8")
        return self._set(template, given, pdf_standards="a-2b", timestamp=int(now.timestamp()))[0]

    def pictures(self) -> list[bytes]:
        """A PNG of each figure."""
        self._declare_missing([figure.labels for figure in self._figures], "as “?” in figures")
        given = self._given(figures=self._figures)
        return self._set(_PICTURES, given, format="png", ppi=_DOTS_PER_INCH)

    def _declare_missing(self, printed: object, how: str) -> dict[int, str]:
        """Says on the title page what no font here has. Gives the code of each such character."""
        letters = sorted(c for c in set(msgspec.json.encode(printed).decode()) if not c.isascii())
        codes = {ord(letter): f"[U+{ord(letter):04X}]" for letter in self._missing(letters)}
        if codes:
            note = f"The server has no font for {', '.join(codes.values())}, shown {how}."
            self._report.facts["Characters"] = cell(note, "alert")
            for label in (label for figure in self._figures for label in figure.labels):
                label.text = label.text.translate(dict.fromkeys(codes, "?"))
        return codes

    def _missing(self, letters: Sequence[str]) -> list[str]:
        """PDF/A allows no empty box, so Typst refuses a sample that would have one."""
        missing: list[str] = []
        pending = [letters] if letters else []
        while pending:
            some = pending.pop()
            try:
                self._set(_SAMPLE, self._given(letters=some), pdf_standards="a-2b", timestamp=0)
            except typst.TypstError as error:
                if "could not be displayed" not in error.message:
                    raise
                half = len(some) // 2
                missing += [] if half else some
                pending += [some[half:], some[:half]] if half else []
            if len(missing) > _MOST_MISSING:
                raise Refusal(
                    "unavailable",
                    f"The server has no font for some of the case's text: {' '.join(missing)}",
                    "Ask the operator to install a font for it where the materializer runs. "
                    "For Japanese, Chinese and Korean that is Debian's fonts-noto-cjk.",
                    service="materializer",
                )
        return missing

    def _given(self, **fields: object) -> str:
        return msgspec.json.encode({"language": self._report.language, **fields}).decode()

    def _set(self, template: str, given: str, **options: Any) -> list[bytes]:
        source = files(__package__).joinpath("figure.typ").read_bytes() + template.encode()
        made = typst.compile(source, font_paths=self._fonts, sys_inputs={"given": given}, **options)
        return made if isinstance(made, list) else [made]
