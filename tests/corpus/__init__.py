"""Tests over public files that the project may not ship. See `CASEWRIGHT_CORPUS` in docs/running.md."""

import os
from pathlib import Path

CORPUS = Path(os.environ["CASEWRIGHT_CORPUS"])
