"""A notebook as the blocks of a PDF. Each knows its cell, so that any later error can name it."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from nbconvert.filters import strip_ansi
from nbconvert.utils.exceptions import ConversionException
from nbformat import NotebookNode

if TYPE_CHECKING:
    from .images import ImageStore

# markup.lua puts this before each question too.
NEW_PAGE = "#new-page()"
PICTURE_TYPES = ["image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"]
MARKUP_TYPES = {"text/markdown": "markdown", "text/latex": "markdown", "text/html": "html"}


class ExportError(ConversionException):
    """Something that the PDF cannot show, with the place to mend it."""


@dataclass
class Block:
    notebook: str
    place: str
    #: Typst source, or `markup` of the given `format` that is yet to be converted.
    typst: str = ""
    markup: str = ""
    format: str = "markdown"
    attachments: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def literal(value: Any) -> str:
    """A value as Typst data. Users' text enters the document only through here or through pandoc."""
    if isinstance(value, dict):
        return (
            "(" + (", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) or ":") + ")"
        )
    if isinstance(value, list):
        return "(" + "".join(f"{literal(entry)}, " for entry in value) + ")"
    text = str(value).encode(errors="replace").decode()
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def as_terminal_shows(text: str) -> str:
    """Without colours and other controls, and with each carriage return overwriting its line."""
    lines = []
    for line in strip_ansi(text).rstrip("\n").split("\n"):
        shown = ""
        for piece in line.split("\r"):
            shown = piece + shown[len(piece) :]
        lines.append(re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", shown))
    return "\n".join(lines)


def decode_picture(mime: str, content: str) -> bytes:
    is_text = mime == "image/svg+xml" and content.lstrip().startswith("<")
    return content.encode() if is_text else base64.b64decode(content)


def output_fields(output: NotebookNode, place: str, images: "ImageStore") -> dict[str, str]:
    """The fields of an output's block, which are none for what the PDF leaves out."""
    if output.output_type == "stream":
        return {"typst": f"#printed({literal(as_terminal_shows(output.text))})"}
    if output.output_type == "error":
        return {"typst": f"#printed({literal(f'{output.ename}: {output.evalue}')})"}
    data, ours = output.data, output.metadata.get("psetbook", {})
    if not data or ours.get("status"):
        return {}
    for mime in PICTURE_TYPES:
        if mime in data:
            width = output.metadata.get(mime, {}).get("width", "")
            file = images.add(decode_picture(mime, data[mime]), place)
            return {"typst": f"#drawing({literal(file)}, {literal(width)})"}
    for mime, markup_format in MARKUP_TYPES.items():
        if mime in data:
            return {"markup": data[mime], "format": markup_format}
    others = [mime for mime in data if mime not in ("text/plain", "application/json")]
    if others or "text/plain" not in data:
        raise ExportError(
            f"{place}: a PDF cannot show {(others or list(data))[0]}. For a chart, call chart(spec)."
        )
    style = "remark" if ours.get("check") or ours.get("source") else "printed"
    return {"typst": f"#{style}({literal(as_terminal_shows(data['text/plain']))})"}


def blocks_of(name: str, notebook: NotebookNode, images: "ImageStore") -> Iterator[Block]:
    yield Block(name, name, typst=NEW_PAGE)
    for number, cell in enumerate(notebook.cells, start=1):
        place, tags = f"{name}, cell {number}", cell.metadata.get("tags", [])
        if "remove-cell" in tags:
            continue
        if cell.cell_type == "markdown":
            yield Block(name, place, markup=cell.source, attachments=cell.get("attachments", {}))
        elif cell.source.strip() and "remove-input" not in tags:
            style = "code" if cell.cell_type == "code" else "printed"
            yield Block(name, place, typst=f"#{style}({literal(as_terminal_shows(cell.source))})")
        for output in [] if "remove-output" in tags else cell.get("outputs", []):
            yield Block(name, place, **output_fields(output, place, images))
