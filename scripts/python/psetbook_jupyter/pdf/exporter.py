"""The nbconvert exporter, for `jupyter nbconvert --to psetbook`, JupyterLab's menu and builds."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbformat import NotebookNode

from .blocks import ExportError, blocks_of
from .document import assemble, data_sources
from .images import ImageStore
from .markup import convert_markup
from .typeset import typeset

ROOT = Path(__file__).parents[4]


@dataclass
class Export:
    pdf: bytes
    #: Each question and part, with its level, title, first page and last page.
    sections: list[dict[str, Any]]
    #: The user's files that the PDF shows.
    images: list[str]
    warnings: list[str]


def read_details(folder: Path) -> dict[str, Any]:
    file = folder / "assignment.json"
    try:
        return json.loads(file.read_bytes()) if file.exists() else {}
    except ValueError as error:
        raise ExportError(f"assignment.json cannot be read: {error}") from None


def appendix_listings(
    folder: Path, notebooks: list[NotebookNode]
) -> dict[str, list[dict[str, str]]]:
    cells = [{**c, "outputs": []} for nb in notebooks for c in nb.cells]
    command = ["node", ROOT / "dist/scripts/hand-in/appendix.js", folder]
    done = subprocess.run(
        command, input=json.dumps({"cells": cells}).encode(), capture_output=True, check=True
    )
    return json.loads(done.stdout)


class PsetbookExporter(Exporter):
    export_from_notebook = "psetbook PDF"
    output_mimetype = "application/pdf"

    def _file_extension_default(self) -> str:
        return ".pdf"

    def from_notebook_node(
        self, nb: NotebookNode, resources: Any = None, **kw: Any
    ) -> tuple[bytes, Any]:
        notebook, resources = super().from_notebook_node(nb, resources, **kw)
        name = resources["metadata"].get("name") or "Notebook"
        folder = Path(os.path.abspath(resources["metadata"].get("path") or "."))
        try:
            export = self.from_notebooks({f"{name}.ipynb": notebook}, folder, name)
        except ExportError as error:
            raise error.with_traceback(None) from None
        for warning in export.warnings:
            self.log.warning(warning)
        return export.pdf, resources

    def from_notebooks(
        self, notebooks: dict[str, NotebookNode], folder: Path, title: str
    ) -> Export:
        """One PDF of several notebooks, by their file names. Their images are found from `folder`."""
        details = read_details(folder)
        details["title"] = details.get("title") or title
        with tempfile.TemporaryDirectory(prefix="psetbook-") as scratch:
            images = ImageStore(folder, Path(scratch))
            blocks = [
                block for name, nb in notebooks.items() for block in blocks_of(name, nb, images)
            ]
            convert_markup(blocks, images)
            listings = appendix_listings(folder, list(notebooks.values()))
            if details.get("libraryAppendix") is False:
                listings["library"] = []
            pieces = assemble(details, data_sources(notebooks.values()), blocks, listings)
            pdf, sections, warnings = typeset(
                pieces, Path(scratch), ROOT / "node_modules/dejavu-fonts-ttf/ttf"
            )
        warnings += [warning for block in blocks for warning in block.warnings]
        return Export(pdf, sections, sorted(images.user_files), warnings)
