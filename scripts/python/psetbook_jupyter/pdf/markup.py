"""Converts every block's Markdown or HTML to Typst, in one call of pandoc."""

import itertools
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from .blocks import Block, ExportError, literal
from .images import ImageStore
from .maths import extract
from .tex import DECORATION, normalise, tags_by_label

# Stands for a block's image number N in pandoc's output. markup.lua knows it too.
IMAGE_PLACEHOLDER = re.compile(r"\0(\d+)\0")
CODE = re.compile(r"(`+|~~~+).*?\1", re.DOTALL)
# Slips that Jupyter passes over in silence too, and what to tell of each.
SLIPS = {
    r'!\[[^\]]*\]\((?!<)[^)"\']* [^)"\']+\)': "is no image: write each space in its name as %20",
    r"\\[(\[][^\n]*?[\\^_=+][^\n]*?\\[)\]]": "is not maths in Jupyter: write it between dollars",
    r"(?<=\w)<(?!br|su[bp]|[biu]>|span|img|a |code|em>|strong|font|p>|t[dhr]|li|div)[A-Za-z][^<>\n]*>": (
        "is read as HTML, and is not shown: put it in backticks or between dollars"
    ),
}


def slips_in(markdown: str, place: str) -> list[str]:
    prose = CODE.sub("", markdown)
    return [
        f"{place}: {found[0]} {advice}."
        for slip, advice in SLIPS.items()
        if (found := re.search(slip, prose))
    ]


def requests_for(blocks: list[Block]) -> list[dict[str, Any]]:
    """For one notebook's blocks. A macro holds from its definition to the notebook's end."""
    extracted = [extract(block.markup, block.place) for block in blocks]
    tags = tags_by_label([formula.tex for _, formulas in extracted for formula in formulas])
    macros: list[str] = []
    requests = []
    for block, (text, formulas) in zip(blocks, extracted):
        if block.format == "markdown":
            block.warnings += slips_in(text, block.place)
        prepared = []
        for formula in formulas:
            tex, defined = normalise(formula.tex, tags, block.place)
            macros += defined
            if lost := DECORATION.search(formula.tex):
                block.warnings.append(
                    f"{block.place}: the PDF has this formula without the lines or colour of {lost[0]}."
                )
            prepared.append({**vars(formula), "tex": tex, "macros": "\n".join(macros)})
        requests.append({"text": text, "format": block.format, "formulas": prepared})
    return requests


def convert_markup(all_blocks: list[Block], images: ImageStore) -> None:
    """Fills in the Typst of each block that has markup."""
    blocks = [block for block in all_blocks if block.markup.strip()]
    by_notebook = itertools.groupby(blocks, lambda block: block.notebook)
    requests = [request for _, own in by_notebook for request in requests_for(list(own))]
    command = ["pandoc", "lua", Path(__file__).with_name("markup.lua")]
    done = subprocess.run(command, input=json.dumps(requests).encode(), capture_output=True)
    if done.returncode:
        raise ExportError(f"pandoc failed: {done.stderr.decode()}")
    for block, reply in zip(blocks, json.loads(done.stdout), strict=True):
        if "error" in reply:
            raise ExportError(f"{block.place}: {reply['error']}")
        files = [literal(images.add_link(link, block)) for link in reply["images"]]
        block.typst = IMAGE_PLACEHOLDER.sub(lambda mark: files[int(mark[1]) - 1], reply["typst"])
