"""The zip files that spreadsheets and ReqIFz are."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from casewright_core.conversion.uploads import unreadable
from casewright_core.refusal import Refusal
from casewright_core.zips import ZIP_FAULTS

SIGNATURE = b"PK\x03\x04"
_MOST_UNPACKED = 128 * 1024 * 1024
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".bin", ".ole", ".pdf")


@contextmanager
def opened(content: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            members = (m for m in archive.infolist() if not m.filename.lower().endswith(_MEDIA))
            if sum(member.file_size for member in members) > _MOST_UNPACKED:
                cause = f"Unpacked, the file is over the limit of {_MOST_UNPACKED >> 20} MiB."
                raise Refusal("too-large", cause)
            yield archive
    except ZIP_FAULTS as error:
        raise unreadable(f"The file is a damaged or locked archive: {str(error)[:200]}.") from None
