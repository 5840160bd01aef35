"""Finds maths in Markdown as JupyterLab does."""

import re
from dataclasses import dataclass

from .blocks import ExportError
from .tex import GROUP

# Stands for formula number N while the Markdown is parsed. markup.lua knows it too.
PLACEHOLDER = "psetbookmaths{}x"

WITHIN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
TOKEN = re.compile(
    rf"""
      ^[ \t>]*(?P<fence>`{{3,}}|~{{3,}})[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`+)(?!`){WITHIN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)
    | <!--.*?-->
    | \$\$(?P<display>(?:\\.|[^\\])+?)\$\$
    | \\\\\[(?P<brackets>.+?)\\\\\]
    | \\\\\((?P<parentheses>.+?)\\\\\)
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}})
    | (?P<reference>\\(?:eq)?ref\{{[^}}]*\}})
    | (?P<dollar>\\\\\$)
    | \\.
    | \$(?P<inline>(?:\\text\w*{GROUP}|\\.|(?![$\\]){WITHIN_PARAGRAPH})++)\$
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)


@dataclass
class Formula:
    #: As it was typed, with its delimiters.
    source: str
    tex: str
    display: bool


def environment_end(text: str, start: int, name: str, place: str) -> int:
    depth = 0
    for mark in re.compile(rf"\\(begin|end)\{{{re.escape(name)}\}}").finditer(text, start):
        depth += 1 if mark[1] == "begin" else -1
        if depth == 0:
            return mark.end()
    raise ExportError(f"{place}: \\begin{{{name}}} has no \\end{{{name}}}.")


def extract(markdown: str, place: str) -> tuple[str, list[Formula]]:
    """The Markdown with a placeholder for each formula, and the formulas."""
    pieces: list[str] = []
    formulas: list[Formula] = []
    at = 0
    while token := TOKEN.search(markdown, at):
        start, end = token.span()
        pieces.append(markdown[at:start])
        if token["environment"]:
            end = environment_end(markdown, start, token["name"], place)
        whole = markdown[start:end] if token["environment"] else None
        display = token["display"] or token["brackets"] or whole
        tex = display or token["inline"] or token["parentheses"] or token["reference"]
        if tex:
            if markdown[markdown.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">"):
                tex = re.sub(r"\n[ \t]*>+", "\n", tex)
            formulas.append(Formula(markdown[start:end], tex, bool(display)))
            pieces.append(PLACEHOLDER.format(len(formulas)))
        else:
            # A dollar behind two backslashes is Jupyter's way to write a plain one.
            pieces.append("\\$" if token["dollar"] else token[0])
        at = end
    return "".join(pieces) + markdown[at:], formulas
