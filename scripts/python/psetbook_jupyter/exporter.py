"""Hands a notebook from `jupyter nbconvert --to psetbook` or JupyterLab's menu to scripts/pdf."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbconvert.utils.exceptions import ConversionException
from nbformat import NotebookNode

PROGRAM = Path(__file__).parents[3] / "dist/scripts/pdf/main.js"


class PsetbookExporter(Exporter):
    output_mimetype = "application/pdf"

    def _file_extension_default(self) -> str:
        return ".pdf"

    def from_notebook_node(
        self, nb: NotebookNode, resources: Any = None, **kw: Any
    ) -> tuple[bytes, Any]:
        notebook, resources = super().from_notebook_node(nb, resources, **kw)
        name = resources["metadata"].get("name") or "Notebook"
        folder = os.path.abspath(resources["metadata"].get("path") or ".")
        done = subprocess.run(
            ["node", PROGRAM, folder, name],
            input=json.dumps(notebook).encode(),
            capture_output=True,
        )
        report = done.stderr.decode().strip()
        if done.returncode:
            raise ConversionException(report)
        for warning in report.splitlines():
            self.log.warning(warning)
        return done.stdout, resources
