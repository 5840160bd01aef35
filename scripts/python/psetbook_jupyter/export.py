"""Makes one PDF of an assignment's executed notebooks, and answers with what the hand-in needs."""

from pathlib import Path

import nbformat

from .job import answer, end_with_caller, read_job
from .pdf.blocks import ExportError
from .pdf.exporter import PsetbookExporter


def main() -> None:
    job = read_job()
    end_with_caller()
    notebooks = {Path(file).name: nbformat.read(file, as_version=4) for file in job["notebooks"]}
    folder = Path(job["folder"])
    try:
        result = PsetbookExporter().from_notebooks(notebooks, folder, folder.name)
    except ExportError as error:
        return answer(result={"error": str(error)})
    Path(job["pdf"]).write_bytes(result.pdf)
    answer(
        result={"sections": result.sections, "images": result.images, "warnings": result.warnings}
    )


if __name__ == "__main__":
    main()
