"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

CaseName = Annotated[str, typer.Argument(metavar="CASE", help="The case's id, or its name.")]
CaseFiles = Annotated[
    list[Path],
    typer.Argument(metavar="FILE", help="One file, or the files of one modular gsn2x case."),
]
