// ARFF, the format of Weka and OpenML: a list of typed attributes, and then dense or sparse rows.
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { type Column, toCategorical } from "../../../table/column";
import { PlacedError } from "../../file";
import { plainNumbers } from "../rules/numbers";
import type { Cells, Source } from "../source";

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.+)$`, "i");
const CELL = new RegExp(String.raw`(?:${QUOTED}|[^,%])*`, "y");
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

interface Attribute {
  name: string;
  type: string;
  /** The values of a nominal attribute, in their declared order. */
  levels?: string[];
}

export function isArff(text: string): boolean {
  const first = /^[ \t]*[^%\s].*/m.exec(text)?.[0] ?? "";
  return /^\s*@(relation|attribute)\s/i.test(first);
}

/** A value without its quotes. A bare question mark is missing, which is empty text here. */
function unquoted(cell: string): string {
  if (!/^(['"]).*\1$/.test(cell)) return cell === "?" ? "" : cell;
  return cell.slice(1, -1).replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter);
}

/** The cells between commas, up to any comment. */
function split(line: string): string[] {
  if (!/['"%]/.test(line)) return line.split(",").map((cell) => cell.trim());
  const cells: string[] = [];
  CELL.lastIndex = 0;
  do cells.push(CELL.exec(line)![0].trim());
  while (line[CELL.lastIndex++] === ",");
  return cells;
}

function attributeOf(line: string, place: string): Attribute {
  const [, name, type] = ATTRIBUTE.exec(line) ?? [];
  const listed = /^\{(.*)\}/.exec(type)?.[1];
  if (listed !== undefined)
    return { name: unquoted(name), type, levels: split(listed).map(unquoted) };
  if (/^(numeric|real|integer|string|date)\b/i.test(type)) return { name: unquoted(name), type };
  throw new PlacedError(place, "an ARFF attribute must be numeric, nominal, a string or a date.");
}

/** A sparse row lists positions and values. Any other cell is 0, or a nominal attribute's first value. */
function sparseRow(line: string, attributes: Attribute[]): string[] {
  const cells = attributes.map(({ levels }) => levels?.[0] ?? "0");
  for (const entry of split(line.slice(1, line.lastIndexOf("}"))).filter(Boolean)) {
    const [, position, value] = /^(\d+)\s+(.*)$/.exec(entry) ?? [];
    if (!(+position < cells.length)) return [];
    cells[+position] = unquoted(value);
  }
  return cells;
}

function cellsOf({ name, type, levels }: Attribute, cells: string[]): Cells {
  function nominal(): Column {
    const all = toCategorical([...levels!.filter(Boolean), ...cells.map((cell) => cell || null)]);
    return { type: "category", levels: all.levels, codes: all.codes.subarray(-cells.length) };
  }
  return {
    name,
    text: lazy(() => toCategorical(cells)),
    plain: () => plainNumbers(cells, "."),
    typed: levels && nominal,
    isText: /^string/i.test(type),
  };
}

export function readArff(text: string): Source {
  const attributes: Attribute[] = [];
  const rowLines: number[] = [];
  let columns: string[][] | undefined;
  for (const [k, whole] of text.split("\n").entries()) {
    const line = whole.trim();
    if (!line || line.startsWith("%")) continue;
    if (columns) {
      const cells = line.startsWith("{") ? sparseRow(line, attributes) : split(line).map(unquoted);
      if (cells.length !== attributes.length) {
        throw new PlacedError(
          `line ${k + 1}`,
          `this row does not fit the ${attributes.length} attributes of the ARFF file.`,
        );
      }
      checkTableSize(rowLines.push(k + 1), attributes.length);
      for (let j = 0; j < cells.length; j++) columns[j].push(cells[j]);
    } else if (/^@attribute/i.test(line)) attributes.push(attributeOf(line, `line ${k + 1}`));
    else if (/^@data/i.test(line)) columns = attributes.map(() => []);
  }
  if (!columns || rowLines.length === 0) throw new Error("this ARFF file has no row of data.");
  return {
    columns: attributes.map((attribute, j) => cellsOf(attribute, columns[j])),
    rows: rowLines.length,
    place: (row) => `line ${rowLines[row]}`,
    emptyRows: 0,
    likelyMark: ".",
  };
}
