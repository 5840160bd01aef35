// A course's Python notebook as a TypeScript one, in which only the answers are left to write.
import path from "node:path";
import { unescape } from "node:querystring";
import { DETAILS_FILE } from "../notebook/assignment";
import type { Cell, Notebook } from "../notebook/notebook";
import type { Translated } from "../translate";
import { answerCell, codeCell, markdownCell, originalCell } from "./cells";
import { type CodeCell, type Helper, translateCode } from "./course-code";
import type { Dropped } from "./dropping";
import { fenced } from "./fenced";
import type { CourseFiles } from "./files";
import { isModuleFile, writtenBy, type WrittenFile } from "./magics";
import type { Original, OriginalCell } from "./original";
import { outlined } from "./outline";
import { ANSWER_GAP, endsByAsking, linksIn, withGaps, withLinkMoved } from "./prose";
import { tagProvidedSections, takeTitle } from "./sections";

/** A translated cell or helper file, with its place, such as "cell 4" or "utils.ts". */
export type Placed = Translated & { place: string };

export interface Converted {
  notebook: Notebook;
  title?: string;
  dropped: Dropped[];
  translations: Placed[];
}

const KERNELSPEC = { display_name: "TypeScript (psetbook)", language: "typescript", name: "tslab" };
/** otter's instructions to itself, in raw cells. */
const OTTER_MARK = /^# (ASSIGNMENT CONFIG|(BEGIN|END) (QUESTION|SOLUTION|TESTS|PROMPT))/;
const CODE_GAP = "// [Fill in: your code]";

function proseCells(
  cell: OriginalCell,
  next: OriginalCell | undefined,
  folder: string,
  files: CourseFiles,
): Cell[] {
  const isAnswer = cell.metadata.nbgrader?.solution;
  // What follows a bare "Answer:" is the answer or its place, unless it starts something new.
  const startsAnew =
    !next ||
    (next.cell_type === "markdown" &&
      /^\s*(#|<h\d|\W*(q\d*|question|problem|exercise)\b)/i.test(next.source));
  let source = withGaps(
    cell.source,
    !startsAnew &&
      (next.cell_type === "markdown" || cell.source.trim().startsWith("#") || !next.source.trim()),
  );
  if (source.trim() === ANSWER_GAP) return [answerCell()];
  if (cell.cell_type !== "markdown" && source === cell.source) source = fenced(source, "text");
  for (const { link } of linksIn(source)) {
    const name = files.addLinked(folder, unescape(link.replace(/[?#].*/, "")));
    if (name && name !== path.normalize(unescape(link))) source = withLinkMoved(source, link, name);
  }
  const answer = isAnswer && !source.includes(ANSWER_GAP) ? [answerCell()] : [];
  return [{ ...markdownCell(source), attachments: cell.attachments }, ...answer];
}

/** An empty cell is the place for an answer if it follows a question that has no other. */
function emptyCells(cell: OriginalCell, before: OriginalCell | undefined, isLast: boolean): Cell[] {
  const text = before?.cell_type === "markdown" ? withGaps(before.source, true) : "";
  const mayHoldCode = cell.cell_type === "code" && !isLast && text.trim();
  const follows = (endsByAsking(text) || mayHoldCode) && !text.includes(ANSWER_GAP);
  if (!follows && !cell.metadata.nbgrader?.solution) return [];
  return [cell.cell_type === "code" ? codeCell(CODE_GAP, ["solution"]) : answerCell()];
}

/** The cell still writes its file, so that the student can edit the text in the notebook. */
function writingCells({ name, text, appends }: WrittenFile, files: CourseFiles): Cell[] {
  const file = path.normalize(name);
  if (isModuleFile(name))
    return [
      originalCell(text),
      markdownCell(`The code of this cell is in \`${file.replace(/py$/, "ts")}\`.`),
    ];
  if (/^(\/|~|\.)|\.ipynb$|\/$/.test(file) || file === DETAILS_FILE)
    return [
      originalCell(text),
      codeCell("// [Fill in: this cell wrote a file that an import may not write]"),
    ];
  if (!appends && !files.made.has(file)) files.made.set(file, text);
  const literal = `\`${text.replace(/[\\`]|\$\{/g, "\\$&")}\``;
  const call = `fs.${appends ? "append" : "write"}FileSync(${JSON.stringify(file)}, ${literal});`;
  return [codeCell(`import fs from "node:fs";\n\n${call}`)];
}

/** Adds the helpers' files. Those that clash with another folder's get a folder of their own. */
function addHelpers(helpers: Helper[], files: CourseFiles): string {
  const clashes = (prefix: string): boolean =>
    helpers.some(
      ({ file, code }) => (files.made.get(prefix + file) ?? code).trim() !== code.trim(),
    );
  let prefix = "";
  for (let k = 2; clashes(prefix); k++) prefix = `helpers-${k}/`;
  for (const { file, code, python } of helpers) {
    files.made.set(prefix + file, `${code.trimEnd()}\n`);
    if (python) files.made.set(`original/${prefix}${file.replace(/ts$/, "py")}`, python);
  }
  return prefix;
}

/**
 * `prefix` is the folder of the notebook's helper files, if they have one of their own. A notebook
 * that `isAlone` gives its title to the assignment.
 */
function convert(
  original: Original,
  codeCells: CodeCell[],
  { prefix, isAlone }: { prefix: string; isAlone: boolean },
  files: CourseFiles,
): Converted {
  const { name, folder, cells: originals } = original;
  /** By the metadata of their cells, which the outline keeps. */
  const translations = new Map<Cell["metadata"], Translated>();

  function translatedCells(python: string, translation: Translated, isAnswer = false): Cell[] {
    const { checks, unanswered } = translation;
    const code = translation.code
      .trimEnd()
      .replace(/^((?:import .*|\}) from "\.\/)/gm, `$1${prefix}`);
    const source = isAnswer && unanswered === 0 ? `${CODE_GAP}\n${code}`.trimEnd() : code;
    if (!source) return [];
    const cell = codeCell(source, isAnswer || unanswered > 0 ? ["solution"] : []);
    translations.set(cell.metadata, translation);
    const comparison = translation.translated > 0 ? [originalCell(python)] : [];
    return [...comparison, cell, ...(checks ? [codeCell(checks.trimEnd())] : [])];
  }

  function fromCode(cell: OriginalCell, { python, translation, tests }: CodeCell): Cell[] {
    const written = writtenBy(cell.source);
    if (written) return writingCells(written, files);
    return [
      ...(translation
        ? translatedCells(python, translation, cell.metadata.nbgrader?.solution)
        : []),
      ...tests.flatMap((test) => translatedCells(test.python, test.translation)),
    ];
  }

  const lastFilled = originals.findLastIndex(({ source }) => source.trim());
  const cells = originals.flatMap((cell, k): Cell[] => {
    if (!cell.source.trim()) return emptyCells(cell, originals[k - 1], k > lastFilled);
    if (cell.cell_type === "code") return fromCode(cell, codeCells[k]);
    if (cell.cell_type === "raw" && OTTER_MARK.test(cell.source)) return [];
    return proseCells(cell, originals.at(k + 1), folder, files);
  });

  const notebook: Notebook = {
    cells: outlined(cells, path.parse(name).name),
    metadata: { kernelspec: KERNELSPEC },
    nbformat: 4,
    nbformat_minor: 5,
  };
  const title = isAlone ? takeTitle(notebook) : undefined;
  tagProvidedSections(notebook);
  notebook.cells.forEach((cell, k) => (cell.id = `cell-${k + 1}`));
  return {
    notebook,
    title,
    dropped: codeCells.flatMap(({ dropped }, k) => (writtenBy(originals[k].source) ? [] : dropped)),
    translations: notebook.cells.flatMap(({ metadata }, k) => {
      const translation = translations.get(metadata);
      return translation ? { ...translation, place: `cell ${k + 1}` } : [];
    }),
  };
}

/** Gives a notebook for each original, and the helper files. Adds all that they need to `files`. */
export async function convertAll(
  originals: Original[],
  files: CourseFiles,
): Promise<{ notebooks: Converted[]; helpers: Placed[] }> {
  const notebooks = new Map<Original, Converted>();
  const allHelpers: Placed[] = [];
  for (const group of Map.groupBy(originals, ({ folder }) => folder).values()) {
    const { notebooks: code, helpers } = await translateCode(group, files);
    const prefix = addHelpers(helpers, files);
    allHelpers.push(...helpers.map((helper) => ({ ...helper, place: prefix + helper.file })));
    group.forEach((original, k) =>
      notebooks.set(
        original,
        convert(original, code[k], { prefix, isAlone: originals.length === 1 }, files),
      ),
    );
  }
  return { notebooks: originals.map((original) => notebooks.get(original)!), helpers: allHelpers };
}
