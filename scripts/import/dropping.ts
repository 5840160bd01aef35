// The lines of a Python cell that mean nothing outside Python, IPython, Colab or a grader.
import { childOf, namesIn, nodesUnder, parsePython, type PythonNode } from "./python";

export interface Dropped {
  kind: "Imports" | "Magics" | "Colab set-up" | "Grader calls" | "Plot and warning settings";
  code: string;
}

export interface Trimmed {
  /** The Python that is left. */
  code: string;
  dropped: Dropped[];
}

/** Cell magics whose cell is still Python. */
const PYTHON_MAGIC = /^%%(time|timeit|capture|prun|writefile|file|debug)\b/;
const MAGIC_LINE = /^\s*([%!]|\w+\s*=\s*[%!]|\?+\w|[\w.]+\?+\s*$)/;
const TIMED_CODE = /^(\s*)(%time(?:it)?(?: -\w+ ?\d*)*) +(?=\S)/;

const COLAB =
  /\bgoogle\.colab\b|\bdrive\.(mount|flush_and_unmount)\(|\bfiles\.(upload|download)\(|\bIN_COLAB\b/;
const SET_UP = /^(sys\.path\b|os\.chdir\(|get_ipython\(|(importlib\.)?reload\()/;
const GRADER =
  /^(\w+\s*=\s*)?((\w*grader|otter)[.[]|ok\.(grade|auth|submit|backup|score)|Notebook\(|check\(["']tests\/)|^\w*grader\s*=/;
const GRADER_MODULE = /^from\s+(test_\w+|\w*grader|\w*grading|otter|gofer|client\.api)\b/;
const SETTINGS =
  /^((plt|pyplot|mpl|matplotlib)\.(rc|style\.|use\()|sns\.set(_theme|_style|_context|_palette)?\(|warnings\.|np\.set_printoptions\(|pd\.set_option\()/;

/** Whether a line after this code starts a statement, or goes on inside brackets or a string. */
function endsStatement(code: string): boolean {
  const nodes = nodesUnder(parsePython(code));
  const count = (brackets: string): number =>
    nodes.filter(({ type }) => brackets.includes(type)).length;
  const isInString = nodes.some(({ type, to }) => /String$/.test(type) && to === code.length);
  return count("([{") <= count(")]}") && !isInString && !code.endsWith("\\\n");
}

function withoutMagics(source: string): Trimmed {
  const [first] = source.trimStart().split("\n");
  if (first.startsWith("%%") && !PYTHON_MAGIC.test(first))
    return { code: "", dropped: [{ kind: "Magics", code: `${first} …` }] };
  const dropped: Dropped[] = [];
  let code = "";
  let goesOn = false;
  for (const line of source.split("\n")) {
    const isMagic: boolean = goesOn || (MAGIC_LINE.test(line) && endsStatement(code));
    const timed = TIMED_CODE.exec(line);
    if (isMagic && !goesOn) dropped.push({ kind: "Magics", code: timed?.[2] ?? line.trim() });
    if (!isMagic) code += `${line}\n`;
    else if (timed) code += `${line.replace(TIMED_CODE, "$1")}\n`;
    goesOn = isMagic && !timed && line.endsWith("\\");
  }
  return { code, dropped };
}

/** A block such as `try: import x`, in which nothing else happens. */
function onlyImports(statement: PythonNode): boolean {
  const inner = nodesUnder(statement).filter(({ type }) => /(Statement|Definition)$/.test(type));
  const types = inner.map(({ type }) => type.replace("Statement", ""));
  return types.includes("Import") && types.every((type) => /^(Import|Try|If|Pass)$/.test(type));
}

/** Takes these lines out of one notebook's cells. Each cell is needed to judge the others. */
export function trimCells(sources: string[]): Trimmed[] {
  const cells = sources
    .map(withoutMagics)
    .map((cell) => ({ ...cell, tree: parsePython(cell.code) }));
  const imports = cells
    .flatMap(({ tree }) => tree.children)
    .filter(({ text }) => GRADER_MODULE.test(text));
  const graderNames = imports.flatMap(({ children }) =>
    children.slice(children.findIndex(({ type }) => type === "import")).map(({ text }) => text),
  );
  const names = cells.map(({ tree }) => new Set(namesIn(tree)));

  function kindOf(statement: PythonNode, k: number): Dropped["kind"] | undefined {
    const { type, text } = statement;
    if (/Definition$|^Decorated|^Comment$/.test(type)) return undefined;
    if (onlyImports(statement)) return "Imports";
    if (COLAB.test(text) || SET_UP.test(text)) return "Colab set-up";
    if (GRADER.test(text) || graderNames.some((name) => text.startsWith(`${name}(`)))
      return "Grader calls";
    if (SETTINGS.test(text)) return "Plot and warning settings";
    // Such as the name of a folder on Google Drive, which only this cell uses.
    const isSetting =
      /^(Assign|Assert)Statement$/.test(type) && !childOf(statement, "CallExpression");
    const isOwn = (name: string): boolean => names.every((used, j) => j === k || !used.has(name));
    return isSetting && COLAB.test(cells[k].code) && namesIn(statement).every(isOwn)
      ? "Colab set-up"
      : undefined;
  }

  return cells.map(({ code, dropped, tree }, k) => {
    let [kept, copied] = ["", 0];
    const all = [...dropped];
    for (const statement of tree.children) {
      const kind = kindOf(statement, k);
      if (!kind) continue;
      all.push({ kind, code: statement.text.trim() });
      // The comments directly above it and beside it go with it.
      kept += code.slice(copied, statement.from).replace(/(?<=^|\n)(#.*\n)+$/, "");
      const rest = statement.text.endsWith("\n")
        ? ""
        : /^[ \t;]*(#.*)?\n?/.exec(code.slice(statement.to))![0];
      copied = statement.to + rest.length;
    }
    kept = (kept + code.slice(copied)).replace(/^\s*\n/, "").trimEnd();
    const left = parsePython(kept);
    const isSpent = all.length > 0 && left.children.every(({ type }) => type === "Comment");
    const asksForCode = /YOUR CODE|CODE HERE/i.test(kept);
    return { code: isSpent && !asksForCode ? "" : kept, dropped: all };
  });
}
