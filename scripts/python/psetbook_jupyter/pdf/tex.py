"""Rewrites a formula where pandoc reads TeX unlike MathJax, which is what JupyterLab shows."""

import re

from .blocks import ExportError

GROUP = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*\})*\})*\})*\}"
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator)\*?\s*(?:\{{\s*\\\w+\s*\}}|\\\w+)\s*(?:\[[^\]]*\]\s*)*{GROUP}"
    rf"|\\def\s*\\\w+[#\d\s]*{GROUP}|\\let\s*\\\w+\s*=?\s*\\\w+"
)
TAG = re.compile(rf"\\tag(\*?)\s*({GROUP})")
LABEL = re.compile(r"\\label\s*\{([^}]*)\}")
# What MathJax knows and pandoc does not, or pandoc would drop.
SYNONYMS = {
    r"\\(nonumber|notag)\b": "",
    r"\\lt\b": "<",
    r"\\gt\b": ">",
    r"\\(Bbb)\b": r"\\mathbb",
    r"\\textcolor\b": r"\\color",
    r"\\(tiny|small|normalsize|[lL]arge|[hH]uge|mathstrut|strut|smash)\b": "",
    r"\{,\}": r"\\text{,}",
    r"\\begin\{vmatrix\}": r"\\left|\\begin{matrix}",
    r"\\end\{vmatrix\}": r"\\end{matrix}\\right|",
    r"\\begin\{Vmatrix\}": r"\\left\\|\\begin{matrix}",
    r"\\end\{Vmatrix\}": r"\\end{matrix}\\right\\|",
    r"&&": r"&\\quad&",
    r"\\hbox\b": r"\\text",
    r"\\(begin|end)\{(?:equation|displaymath)\*?\}": "",
}
OLD_FONTS = {
    "bf": "mathbf",
    "rm": "mathrm",
    "it": "mathit",
    "cal": "mathcal",
    "sf": "mathsf",
    "tt": "mathtt",
}
# Commands that act on the rest of their group, or on all of it.
SWITCH = re.compile(rf"\\({'|'.join(OLD_FONTS)}|over)(?![a-zA-Z])")
BOUNDARY = re.compile(
    r"\\(?:begin|end)\{[^}]*\}|\\(?:left|right)(?![a-zA-Z])(?:\\\w+|\\?.)|\\.|[{}&]"
)
# pandoc sets these without a word, and without their lines or colour.
DECORATION = re.compile(r"\\(?:hline|(?:text)?color)\b|\\begin\{array\}\{[^}]*\|[^}]*\}")


def tags_by_label(formulas: list[str]) -> dict[str, str]:
    """JupyterLab numbers no equation by itself, so only a label beside a \\tag can be referred to."""
    tags = {}
    for tex in formulas:
        rows = tex.split("\\\\") if len(TAG.findall(tex)) > 1 else [tex]
        for row in rows:
            if (tag := TAG.search(row)) and (label := LABEL.search(row)):
                tags[label[1]] = tag[2][1:-1]
    return tags


def tag_text(tag: str, bare: bool) -> str:
    """A tag is text, in which $…$ is maths."""
    pieces = (tag if bare else f"({tag})").split("$")
    return "".join(piece if k % 2 else f"\\text{{{piece}}}" for k, piece in enumerate(pieces))


def move_tags_to_row_ends(tex: str) -> str:
    """pandoc drops a \\tag, so it becomes text at the end of its row."""
    while tag := TAG.search(tex):
        before, after = tex[: tag.start()], tex[tag.end() :]
        end, depth = len(after), 0
        for mark in re.finditer(r"\\\\|\\begin\b|\\end\b", after):
            depth += {"\\begin": 1, "\\end": -1}.get(mark[0], 0)
            if depth < 0 or (depth == 0 and mark[0] == "\\\\"):
                end = mark.start()
                break
        tex = f"{before}{after[:end]}\\qquad {tag_text(tag[2][1:-1], bool(tag[1]))}{after[end:]}"
    return tex


def group_around(tex: str, position: int) -> tuple[int, int]:
    """Where the innermost group or alignment cell that holds a position starts and ends."""
    starts, depth = [0], 0
    for mark in BOUNDARY.finditer(tex):
        opens = mark[0].startswith(("{", "\\begin", "\\left"))
        closes = mark[0].startswith(("}", "\\end", "\\right"))
        separates = mark[0] in ("&", "\\\\")
        if mark.start() > position:
            if depth == 0 and (closes or separates):
                return starts[-1], mark.start()
            depth += opens - closes
        elif opens:
            starts.append(mark.end())
        elif separates:
            starts[-1] = mark.end()
        elif closes and len(starts) > 1:
            starts.pop()
    return starts[-1], len(tex)


def replace_switches(tex: str) -> str:
    """pandoc knows \\mathbf{x} and \\frac{a}{b}, but not {\\bf x} and {a \\over b}."""
    while switch := SWITCH.search(tex):
        start, end = group_around(tex, switch.start())
        before, after = tex[start : switch.start()], tex[switch.end() : end]
        if switch[1] == "over":
            group = f"\\frac{{{before}}}{{{after}}}"
        else:
            group = f"{before}\\{OLD_FONTS[switch[1]]}{{{after}}}"
        tex = tex[:start] + group + tex[end:]
    return tex


def normalise(tex: str, tags: dict[str, str], place: str) -> tuple[str, list[str]]:
    """The formula as pandoc should read it, and the macros that it defines."""

    def resolve(reference: re.Match[str]) -> str:
        if reference[2] not in tags:
            raise ExportError(
                f"{place}: {reference[0]} has no equation with that \\label and a \\tag."
            )
        return tag_text(tags[reference[2]], not reference[1])

    tex = re.sub(r"(\\.)|%[^\n]*", r"\1", tex)
    tex = replace_switches(tex)
    # MathJax lets \newcommand replace a macro, where pandoc would keep the old one.
    macros = [
        re.sub(r"^\\newcommand", r"\\renewcommand", found[0]) for found in DEFINITION.finditer(tex)
    ]
    tex = move_tags_to_row_ends(LABEL.sub("", DEFINITION.sub("", tex)))
    tex = re.sub(r"\\(eq)?ref\s*\{([^}]*)\}", resolve, tex)
    for pattern, replacement in SYNONYMS.items():
        tex = re.sub(pattern, replacement, tex)
    tex = re.sub(
        r"(?s)\\begin\{cases\}.*?\\end\{cases\}",
        lambda cases: re.sub(r"(?<!\\)&", r"&\\quad ", cases[0]),
        tex,
    )
    if "\\\\" in tex and "\\begin" not in tex and "\\substack" not in tex:
        tex = f"\\begin{{gathered}}{tex}\\end{{gathered}}"
    return re.sub(r"\s+", " ", tex), macros
