"""What reading a damaged zip file raises."""

import lzma
import zipfile
import zlib

# RuntimeError is for a password or an unknown compression; the last two for names and offsets.
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError),
    *(RuntimeError, ValueError, OSError),
)
