"""Tests over public files that the project may not ship, in the folder `CASEWRIGHT_CORPUS`."""

import os
from pathlib import Path

CORPUS = Path(os.environ["CASEWRIGHT_CORPUS"])
