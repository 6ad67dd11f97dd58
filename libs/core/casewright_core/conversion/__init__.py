"""Files coming in and going out: other formats, standard SACM 2.3, and revised uploads."""

from casewright_core.conversion import legacy
from casewright_core.conversion.opening import OpenedCase, open_files, read_files
from casewright_core.conversion.recognition import files_used_by, screen
from casewright_core.conversion.revision import open_revised
from casewright_core.conversion.standard import Standardised, standardise

__all__ = [
    "OpenedCase",
    "Standardised",
    "files_used_by",
    "legacy",
    "open_files",
    "open_revised",
    "read_files",
    "screen",
    "standardise",
]
