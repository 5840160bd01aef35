// The statements of a Python cell that mean nothing outside Python, IPython, Colab or a grader.
import { withoutMagics } from "./magics";
import { childOf, importedNames, namesIn, parsePython, type PythonNode } from "./python";

export interface Dropped {
  kind:
    | "Magics"
    | "Colab and path set-up"
    | "Grader calls"
    | "Calls that ran the doctests (which are now checks)"
    | "Display and warning settings"
    | "Embedded videos and pages";
  code: string;
}

export interface Trimmed {
  /** The Python that is left. */
  code: string;
  dropped: Dropped[];
}

const COLAB =
  /\bgoogle\.colab\b|\bdrive\.(mount|flush_and_unmount)\(|\bfiles\.(upload|download)\(|\bIN_COLAB\b/;
const SET_UP = /^(sys\.path\b|os\.chdir\(|get_ipython\(|(importlib\.)?reload\()/;
const GRADER =
  /^(\w+\s*=\s*)?((\w*grader|otter)[.[]|ok\.(grade|auth|submit|backup|score)|Notebook\(|check\(["']tests\/)|^\w*grader\s*=|^class \w*Grader\b/;
const GRADER_MODULE = /^(\w*grader|\w*grading|otter|gofer|client\.api|submission)\b/;
const EMBEDS = /^(display\()?(YouTubeVideo|VimeoVideo|IFrame)\(/;
const SETTINGS =
  /^((plt|pyplot|mpl|matplotlib)\.(style\.)?use\(|sns\.set(_theme|_style|_context|_palette)?\(|warnings\.|np\.set_printoptions\(|pd\.(set_option\(["'](display|max_|precision)|options\.(display|plotting|mode\.chained))|(sklearn\.)?set_config\(display)/;

/**
 * Takes these statements out of one notebook's cells. Each cell is needed to judge the others.
 * `runsDoctests` says whether a module of the course is only a way to run doctests.
 */
export function trimCells(sources: string[], runsDoctests: (name: string) => boolean): Trimmed[] {
  const cells = sources
    .map(withoutMagics)
    .map((cell) => ({ ...cell, tree: parsePython(cell.code) }));
  /** Finds the imports of some modules, and the calls of what they import. */
  function usesOf(isWanted: (module: string) => boolean): (statement: PythonNode) => boolean {
    const isImport = (statement: PythonNode): boolean =>
      statement.type === "ImportStatement" &&
      importedNames(statement).some(isWanted) &&
      !/^import.*,/.test(statement.text);
    const names = new Set(
      cells.flatMap(({ tree }) => tree.children.filter(isImport)).flatMap(namesIn),
    );
    return (statement) =>
      isImport(statement) || names.has(/^(\w+)[(.]/.exec(statement.text)?.[1] ?? "");
  }
  const usesGrader = usesOf((name) => GRADER_MODULE.test(name));
  const usesDoctest = usesOf((name) => name === "doctest" || runsDoctests(name));
  const users = Map.groupBy(
    cells.flatMap(({ tree }) => [...new Set(namesIn(tree))]),
    (name) => name,
  );

  function kindOf(statement: PythonNode, k: number): Dropped["kind"] | undefined {
    const { type, text } = statement;
    if (usesGrader(statement) || GRADER.test(text)) return "Grader calls";
    if (usesDoctest(statement)) return "Calls that ran the doctests (which are now checks)";
    if (/Definition$|^Decorated|^Comment$/.test(type)) return undefined;
    if (COLAB.test(text) || SET_UP.test(text)) return "Colab and path set-up";
    if (SETTINGS.test(text)) return "Display and warning settings";
    if (EMBEDS.test(text)) return "Embedded videos and pages";
    // Such as the name of a folder on Google Drive, which only this cell uses.
    const isSetting =
      /^(Assign|Assert)Statement$/.test(type) && !childOf(statement, "CallExpression");
    const isLocal = isSetting && namesIn(statement).every((name) => users.get(name)?.length === 1);
    return isLocal && COLAB.test(cells[k].code) ? "Colab and path set-up" : undefined;
  }

  return cells.map(({ code, magics, tree }, k) => {
    let [kept, copied] = ["", 0];
    const dropped = magics.map((magic): Dropped => ({ kind: "Magics", code: magic }));
    for (const statement of tree.children) {
      const kind = kindOf(statement, k);
      if (!kind) continue;
      dropped.push({ kind, code: statement.text.trim() });
      // The comments directly above it and beside it go with it.
      kept += code.slice(copied, statement.from).replace(/(?<=^|\n)(#.*\n)+$/, "");
      const rest = statement.text.endsWith("\n")
        ? ""
        : /^[ \t;]*(#.*)?\n?/.exec(code.slice(statement.to))![0];
      copied = statement.to + rest.length;
    }
    kept = (kept + code.slice(copied)).replace(/^\s*\n/, "").trimEnd();
    const hasOnlyComments = kept.split("\n").every((line) => /^\s*(#|$)/.test(line));
    const isSpent = dropped.length > 0 && hasOnlyComments && !/YOUR CODE|CODE HERE/i.test(kept);
    return { code: isSpent ? "" : kept, dropped };
  });
}
