"""`casewright check`."""

import gc
import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from pydantic import BaseModel

from casewright.commands.arguments import CaseFiles, LinkDirection, Required
from casewright_core.refusal import Refusal


def check(
    paths: CaseFiles,
    format: Annotated[
        Literal["text", "json", "sarif"], typer.Option(help="The form of the report.")
    ] = "text",
    required: Required = None,
    root: Annotated[
        Path | None,
        typer.Option(
            exists=True, file_okay=False, help="Also judge the evidence files under this folder."
        ),
    ] = None,
    direction: LinkDirection = None,
) -> None:
    """Run every check on a case file, and say whether its top claims hold. Needs no server.

    Exits with 1 on problems or a status worse than --require, 2 when it cannot be read, else 0.
    """
    # A check uses few of the models that it imports, and building them all is a fifth of a run.
    BaseModel.model_config["defer_build"] = True
    from casewright.client import checking, files, sarif
    from casewright.client.terminal import warn

    # All that is built lives until the end, so collecting would cost time and free nothing.
    gc.disable()
    found = {}
    try:
        found = files.of_case(paths)
        report = checking.check_files(found, required, root, direction)
    except Refusal as refusal:
        path = checking.paths_by_name(found).get(refusal.facts.get("file", ""), paths[0])
        if format == "json":
            print(json.dumps(refusal.problem(), indent=2))
        elif format == "sarif":
            print(json.dumps(sarif.of_refusal(refusal, path), indent=2))
        line = refusal.facts.get("line")
        place = f"{path}:{line}: " if line else ""
        warn(f"{place}Error: {refusal.detail}")
        warn(refusal.next_action)
        raise typer.Exit(2) from None
    if format == "text":
        checking.show_report(report)
    else:
        document = checking.as_json(report) if format == "json" else sarif.of_report(report)
        print(json.dumps(document, indent=2))
    raise typer.Exit(0 if report.passed else 1)
