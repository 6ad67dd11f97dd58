"""From the stored files to the bytes of a report. A worker process runs it."""

import typst

from casewright_core.report.composing import compose
from casewright_materializer.documents import argument_in
from casewright_materializer.printing import word
from casewright_materializer.printing.typesetting import Typesetter
from casewright_wire.messages.files import Download
from casewright_wire.messages.reports import PrintReport

_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def print_report(request: PrintReport) -> Download:
    accepted = argument_in(request.document)
    earlier, now = request.baseline, request.dossier.made_at
    baseline = argument_in(earlier) if earlier else None
    report = compose(accepted, request.dossier, baseline, request.language)
    typesetter = Typesetter(report, typst.Fonts())
    if request.format == "pdf":
        content = typesetter.pdf(now)
    else:
        content = word.write(report, typesetter.pictures(), now)
    return Download(name=request.name, content=content, media_type=_MEDIA_TYPES[request.format])
