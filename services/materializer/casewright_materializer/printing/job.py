"""From the stored files to the bytes of a report. A worker process runs it."""

import gc
from io import BytesIO

import typst
from PIL import Image

from casewright_core.report.composing import compose
from casewright_core.report.content import Report, cell
from casewright_materializer.documents import argument_in
from casewright_materializer.printing import page, word
from casewright_materializer.printing.typesetting import Typesetter
from casewright_wire.messages.files import Compressed
from casewright_wire.messages.reports import Printed, PrintReport

_LOGO_PIXELS = 900, 300
_MOST_LOGO_PIXELS = 25_000_000


def print_report(request: PrintReport) -> Printed:
    # A worker collects only between jobs, which suits reading a file and not this.
    gc.enable()
    try:
        return Printed(files=_files(request))
    finally:
        gc.disable()


def _files(request: PrintReport) -> dict[str, bytes]:
    report, logo = _composed(request)
    now, files = request.dossier.made_at, {}
    # First, since a browser has fonts of its own and needs no character replaced.
    if "html" in request.formats:
        files["html"] = page.write(report, logo)
    typesetter = Typesetter(report, typst.Fonts(), logo)
    if "pdf" in request.formats:
        files["pdf"] = typesetter.pdf(now)
    if "docx" in request.formats:
        files["docx"] = word.write(report, typesetter.pictures(), now, logo)
    return files


def _composed(request: PrintReport) -> tuple[Report, bytes | None]:
    accepted, earlier = argument_in(request.document), request.baseline
    baseline = argument_in(earlier) if earlier else None
    report = compose(
        accepted, request.dossier, baseline, request.language, request.module, request.branch
    )
    logo = _as_png(request.logo) if request.logo else None
    if accepted.front_matter.logo and not logo:
        report.facts["Logo"] = cell(
            "The case lacks its file, or that is no image of a usable size.", "muted"
        )
    return report, logo


def _as_png(file: Compressed) -> bytes | None:
    try:
        image = Image.open(BytesIO(file.content()), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if image.width * image.height > _MOST_LOGO_PIXELS:
            return None
        small = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    small.thumbnail(_LOGO_PIXELS)
    small.info.clear()
    small.save(saved := BytesIO(), "PNG")
    return saved.getvalue()
