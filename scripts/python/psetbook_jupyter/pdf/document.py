"""The whole Typst document: title page, the notebooks' blocks, and the appendix."""

from collections.abc import Iterable, Iterator
from typing import Any

from nbformat import NotebookNode

from .blocks import NEW_PAGE, Block, as_terminal_shows, literal

#: Where a piece of the document comes from, and its Typst source.
Piece = tuple[str, str]

STYLE_NAMES = (
    "writeup, code, printed, remark, listing, picture, drawing, unbroken, table-title, horizontalrule, "
    "new-page, end-of-section, list-sections"
)
INTRODUCTIONS = {
    "helpers": "The files beside the notebooks that they import.",
    "library": "The algorithms of psetbook's library that the notebooks import.",
}


def data_sources(notebooks: Iterable[NotebookNode]) -> list[dict[str, str]]:
    """The named data sets that the outputs say were used, each once."""
    outputs = (
        output for nb in notebooks for cell in nb.cells for output in cell.get("outputs", [])
    )
    sources = (output.get("metadata", {}).get("psetbook", {}).get("source") for output in outputs)
    return list(
        {(source["name"], source["origin"]): source for source in sources if source}.values()
    )


def title_page(details: dict[str, Any], sources: list[dict[str, str]]) -> str:
    def joined(key: str) -> str:
        value = details.get(key) or ""
        return (", ".join(map(str, value)) if isinstance(value, list) else str(value)).strip()

    fields = {
        key: joined(key) for key in ("title", "course", "author", "collaborators", "date", "note")
    }
    return f'#import "style.typ": {STYLE_NAMES}\n#show: writeup.with({literal(fields)}, {literal(sources)})'


def appendix(listings: dict[str, list[dict[str, str]]]) -> list[Piece]:
    pieces: list[Piece] = []
    for kind, introduction in INTRODUCTIONS.items():
        if listings[kind]:
            pieces.append(("the appendix", introduction))
        for file in listings[kind]:
            code = as_terminal_shows(file["code"])
            pieces.append((file["name"], f"#listing({literal(file['name'])}, {literal(code)})"))
    heading = ("the appendix", f"{NEW_PAGE}\n= Appendix: code")
    return [heading, *pieces] if pieces else []


def without_blank_pages(pieces: list[Piece]) -> Iterator[Piece]:
    """A notebook and its first question both ask for a new page, and the title page ends with one."""
    page_is_empty = True
    for place, source in pieces:
        source = source.strip()
        if page_is_empty:
            source = source.removeprefix(NEW_PAGE)
        if source:
            page_is_empty = source == NEW_PAGE
            yield place, source


def assemble(
    details: dict[str, Any],
    sources: list[dict[str, str]],
    blocks: list[Block],
    listings: dict[str, list[dict[str, str]]],
) -> list[Piece]:
    body = [*((block.place, block.typst) for block in blocks), *appendix(listings)]
    return [
        ("assignment.json", title_page(details, sources)),
        *without_blank_pages(body),
        ("the list of pages", "#end-of-section()\n#list-sections()"),
    ]
