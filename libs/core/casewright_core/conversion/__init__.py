"""Files coming in and going out: other formats, standard SACM 2.3, and revised uploads."""

from casewright_core.conversion.opening import Opened, open_files

__all__ = ["Opened", "open_files"]
