// A course's Python notebook as a TypeScript one with everything still to answer. No code is translated.
import { unescape } from "node:querystring";
import path from "node:path";
import { IMPORT } from "../learner/stubs";
import type { Cell, Notebook } from "../notebook/notebook";
import { type Dropped, trimCells } from "./dropping";
import { fenced } from "./fenced";
import type { CourseFiles } from "./files";
import { type Imported, importedBy } from "./modules";
import { namedPaths } from "./named-paths";
import type { Original, OriginalCell } from "./original";
import { outlined } from "./outline";
import { ANSWER_GAP, linksIn, withGaps, withLinkMoved } from "./prose";
import { type Definition, definitionsIn, hasGap, parsePython } from "./python";
import { methodsOf, stubsOf } from "./stubs";

export interface Converted {
  notebook: Notebook;
  dropped: Dropped[];
  /** The course's Python files that it imports, as seen from the notebook. */
  modules: string[];
}

const KERNELSPEC = { display_name: "TypeScript (psetbook)", language: "typescript", name: "tslab" };
/** otter's instructions to itself, in raw cells. */
const OTTER_MARK = /^# (ASSIGNMENT CONFIG|(BEGIN|END) (QUESTION|SOLUTION|TESTS|PROMPT))/;

const markdown = (source: string, ...tags: string[]): Cell => ({
  cell_type: "markdown",
  metadata: { tags },
  source,
});

/** The Python, in view but out of the PDF, and the cell in which to write it anew. */
function answerCells(python: string, { nbgrader }: OriginalCell["metadata"] = {}): Cell[] {
  const tree = parsePython(python);
  const definitions = definitionsIn(tree);
  const statements = tree.children.filter(
    ({ type }) => !/Definition$|^Decorated|^Comment$/.test(type),
  );
  const hasStub = definitions.some((one) => !one.isClass || methodsOf(one).length > 0);
  const isTest = nbgrader?.grade && !nbgrader.solution;
  const isOpen = statements.length === 0 || nbgrader?.solution || hasGap(tree);
  const wanted = isTest
    ? "the given tests as checks"
    : isOpen
      ? "your code"
      : "the given code in TypeScript";
  const pieces = [
    ...(hasStub ? [IMPORT] : []),
    ...stubsOf(definitions),
    ...(hasStub && statements.length === 0 ? [] : [`// [Fill in: ${wanted}]`]),
  ];
  const code = {
    cell_type: "code",
    metadata: { tags: ["solution"] },
    source: pieces.join("\n\n"),
    outputs: [],
    execution_count: null,
  };
  return /^(\.{3}|pass)?$/.test(python)
    ? [code]
    : [markdown(fenced(python, "python"), "remove-cell"), code];
}

function proseCells(cell: OriginalCell, folder: string, files: CourseFiles): Cell[] {
  const isAnswer = cell.metadata.nbgrader?.solution;
  let source = withGaps(cell.source);
  if (source.trim() === ANSWER_GAP || (isAnswer && !source.trim()))
    return [markdown(ANSWER_GAP, "solution")];
  if (!source.trim()) return [];
  if (cell.cell_type !== "markdown" && source === cell.source) source = fenced(source, "text");
  for (const { link } of linksIn(source)) {
    const name = files.addLinked(folder, unescape(link.replace(/[?#].*/, "")));
    if (name && name !== path.normalize(unescape(link))) source = withLinkMoved(source, link, name);
  }
  const gap = isAnswer && !source.includes(ANSWER_GAP) ? [markdown(ANSWER_GAP, "solution")] : [];
  return [{ ...markdown(source), attachments: cell.attachments }, ...gap];
}

/** Adds the files that the notebook needs to `files`. */
export function convert(
  { name, folder, cells: originals }: Original,
  files: CourseFiles,
): Converted {
  const trimmed = trimCells(
    originals.map((cell) => (cell.cell_type === "code" ? cell.source : "")),
  );
  const imported: Imported[] = [];
  const isNew = (one: Imported): boolean =>
    !imported.some(
      ({ file, node }) =>
        file === one.file && node.from === one.node.from && node.to === one.node.to,
    );

  /** The functions to write that the course keeps in files of their own, until a cell names them. */
  let waiting: { file: string; definition: Definition }[] = [];
  function noteImport({ code }: Dropped): void {
    const statements = parsePython(code).children;
    for (const one of statements
      .flatMap((statement) => importedBy(statement, folder))
      .filter(isNew)) {
      imported.push(one);
      const definitions = one.definition ? [one.definition] : definitionsIn(one.node);
      for (const definition of definitions.filter(({ node }) => hasGap(node)))
        waiting.push({ file: path.relative(folder, one.file), definition });
    }
  }
  function cellsNeededBy(python: string): Cell[] {
    const words = new Set(python.match(/[\p{L}\p{N}_]+/gu));
    const named = waiting.filter(({ definition }) => words.has(definition.name));
    waiting = waiting.filter((one) => !named.includes(one));
    return named.flatMap(({ file, definition }) =>
      answerCells(`# From ${file}\n${definition.node.text.trimEnd()}`),
    );
  }

  const cells = originals.flatMap((cell, k): Cell[] => {
    const { code, dropped } = trimmed[k];
    if (cell.cell_type === "raw" && OTTER_MARK.test(cell.source)) {
      dropped.push({ kind: "Grader calls", code: cell.source });
      return [];
    }
    if (cell.cell_type !== "code") return proseCells(cell, folder, files);
    // An empty cell is a place for an answer, unless it is one of those that pile up at the end.
    const isSpare = k + 1 === originals.length || originals[k - 1]?.cell_type === "code";
    const isKept = code || cell.metadata.nbgrader?.solution || (dropped.length === 0 && !isSpare);
    dropped.filter(({ kind }) => kind === "Imports").forEach(noteImport);
    return [...cellsNeededBy(cell.source), ...(isKept ? answerCells(code, cell.metadata) : [])];
  });

  const trees = [
    ...trimmed.map(({ code }) => parsePython(code)),
    ...imported.map(({ node }) => node),
  ];
  for (const named of namedPaths(trees)) files.addNamed(folder, named);
  const numbered = outlined(cells, path.parse(name).name).map((cell, k) => ({
    ...cell,
    id: `cell-${k + 1}`,
  }));
  return {
    notebook: {
      cells: numbered,
      metadata: { kernelspec: KERNELSPEC },
      nbformat: 4,
      nbformat_minor: 5,
    },
    dropped: trimmed.flatMap(({ dropped }) => dropped),
    modules: [...new Set(imported.map(({ file }) => path.relative(folder, file)))],
  };
}
