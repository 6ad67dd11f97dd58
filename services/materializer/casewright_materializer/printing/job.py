"""From the stored files to the bytes of a report. A worker process runs it."""

import typst

from casewright_core import sacm
from casewright_core.report.composing import compose
from casewright_materializer.printing import word
from casewright_materializer.printing.typesetting import Typesetter
from casewright_wire.messages.calls import Download
from casewright_wire.messages.reports import PrintReport

_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def print_report(request: PrintReport) -> Download:
    accepted = sacm.read(request.document.content, request.document.id_map).argument
    earlier, now = request.baseline, request.dossier.now
    baseline = sacm.read(earlier.content, earlier.id_map).argument if earlier else None
    report = compose(accepted, request.dossier, baseline, request.language)
    typesetter = Typesetter(report, typst.Fonts())
    if request.format == "pdf":
        content = typesetter.pdf(now)
    else:
        content = word.write(report, typesetter.pictures(), now)
    return Download(name=request.name, content=content, media_type=_MEDIA_TYPES[request.format])
