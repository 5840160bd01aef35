"""Runs Typst, and traces what it complains of back to the cell."""

import bisect
import itertools
import json
import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path
from typing import Any

from .blocks import ExportError
from .document import Piece

# Tags would triple the size of a PDF with much highlighted code.
COMPILE = ["compile", "main.typ", "--no-pdf-tags"]
QUERY = ["eval", "query(<sections>).first().value", "--in", "main.typ", "--input", "colourless=yes"]
MISSING_GLYPH = re.compile(r'the text `?"(.*?)"`? could not be displayed')


def start(scratch: Path, fonts: Path, *arguments: str) -> subprocess.Popen[str]:
    command = ["typst", *arguments, "--root", ".", "--font-path", str(fonts)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    # The same notebooks then give the same bytes.
    environment = {**os.environ, "SOURCE_DATE_EPOCH": "0"}
    return subprocess.Popen(command, cwd=scratch, env=environment, **pipes)


def complaints(report: str, pieces: list[Piece]) -> list[tuple[str, str]]:
    """The place and the message of each error in Typst's report."""
    ends = list(itertools.accumulate(source.count("\n") + 2 for _, source in pieces))
    found = []
    for error in re.split(r"^(?=error:|warning:)", report, flags=re.MULTILINE):
        if error.startswith("error:"):
            line = re.search(r"main\.typ:(\d+)", error)
            place = pieces[bisect.bisect_left(ends, int(line[1]))][0] if line else "the PDF"
            found.append((place, error.split("\n")[0].removeprefix("error: ")))
    return found


def glyph_warnings(report: str, pieces: list[Piece]) -> list[str]:
    warnings = []
    for text in dict.fromkeys(MISSING_GLYPH.findall(report)):
        text = re.sub(r"\\u\{(\w+)\}", lambda escape: chr(int(escape[1], 16)), text)
        place = next((place for place, source in pieces if text in source), "a figure")
        name = unicodedata.name(text[0], f"U+{ord(text[0]):04X}")
        warnings.append(f'{place}: no font has "{text}" ({name}), so the PDF shows a box for it.')
    return warnings


def typeset(
    pieces: list[Piece], scratch: Path, fonts: Path
) -> tuple[bytes, list[dict[str, Any]], list[str]]:
    """Gives the PDF, its sections with their pages, and warnings."""
    shutil.copy(Path(__file__).with_name("style.typ"), scratch)
    (scratch / "main.typ").write_text(
        "".join(f"{source}\n\n" for _, source in pieces), encoding="utf-8"
    )
    query = start(scratch, fonts, *QUERY)
    # Only under an archival standard does Typst say that a character is in no font. It then writes
    # nothing, so a document that falls short of the standard is compiled again without it.
    strict = start(scratch, fonts, *COMPILE, "--pdf-standard", "a-2b")
    strict_report = strict.communicate()[1]
    sections = query.communicate()[0]
    if strict.returncode:
        plain = start(scratch, fonts, *COMPILE)
        report = plain.communicate()[1]
        if plain.returncode:
            place, message = next(iter(complaints(report, pieces)), ("the PDF", report))
            raise ExportError(f"{place}: Typst cannot set this: {message}.")
    return (
        (scratch / "main.pdf").read_bytes(),
        json.loads(sections),
        glyph_warnings(strict_report, pieces),
    )
