"""Builds the browser app and the manual into the wheel."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_UI = "services/web/ui"
_NO_NODE = (
    "Building Casewright's browser app needs Node.js 18 or later, and npm is not on PATH. "
    "Install them (on Debian: sudo apt-get install nodejs npm), or install a built wheel."
)


class BrowserApp(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves what `make` last built in the checkout.
        if version == "editable":
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(_NO_NODE)
        # In a copy, so that the checkout is neither changed nor trusted to be up to date.
        self._scratch = TemporaryDirectory()
        root, copy = Path(self.root), Path(self._scratch.name)
        sources, built = copy / _UI, copy / "static"
        shutil.copytree(root / _UI, sources, ignore=shutil.ignore_patterns("node_modules"))
        # The build finds the manual by its place beside the app's sources.
        shutil.copytree(root / "docs", copy / "docs")
        for page in root.glob("*.md"):
            shutil.copy(page, copy)
        install = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=sources, check=True)
        subprocess.run([npm, "run", "build", "--", "--outDir", built], cwd=sources, check=True)
        build_data["force_include"][str(built)] = "casewright_web/static"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()
