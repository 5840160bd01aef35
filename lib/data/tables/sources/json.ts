// JSON and JSON Lines, in the layouts that pandas writes and that web services give.
import { checkTableSize } from "../../../core/limits";
import { lazy } from "../../../core/lazy";
import { type Cell, columnOf, isNumeric, toCategorical } from "../../../table/column";
import { isRecord } from "../../../table/convert";
import { PlacedError } from "../../file";
import type { Cells, Source } from "../source";

type Fields = Record<string, unknown>;

interface Parsed {
  columns: [name: string, cells: unknown[]][];
  labels?: unknown[];
}

/** A header may begin with a bracket, as in "[kg],price", but not in these ways. */
export function isJson(text: string): boolean {
  return /^\s*(\{\s*["}]|\[\s*([[{\]]|$|(-?[\d.]+|"[^"]*")\s*(,|\]\s*$)))/.test(
    text.slice(0, 4096),
  );
}

/** JavaScript sorts the keys that are whole numbers, so they get a mark that keeps the file's order. */
const MARK = "\0";
const unmarked = (key: string): string => key.replace(MARK, "");

function withoutMarks(cell: unknown): unknown {
  if (Array.isArray(cell)) return cell.map(withoutMarks);
  if (!isRecord(cell)) return cell;
  return Object.fromEntries(
    Object.entries(cell).map(([key, own]) => [unmarked(key), withoutMarks(own)]),
  );
}

/** Python writes NaN and Infinity, which JSON lacks. A whole number that would be rounded stays text. */
function standard(text: string): string {
  if (!/NaN|Infinity|[^.\d]\d{16}|"\d+"\s*:/.test(text)) return text;
  return text.replace(
    /"\d+"\s*:|"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity|-?\d[\d.eE+-]*/g,
    (token) => {
      if (token.endsWith(":")) return `"\\u0000${token.slice(1)}`;
      if (token === "NaN") return "null";
      if (token === "Infinity") return "1e999";
      return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
    },
  );
}

const invalid = (error: unknown): string =>
  `this is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}.`;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const lines = text.split("\n");
    const isLines = /^\s*[[{].*[\]}]\s*$/.test(lines.find((line) => line.trim()) ?? "");
    if (!isLines) throw new Error(invalid(error), { cause: error });
    return lines.flatMap((line, k) => {
      try {
        return line.trim() ? [JSON.parse(line)] : [];
      } catch (cause) {
        throw new PlacedError(`line ${k + 1}`, invalid(cause));
      }
    });
  }
}

function fromRows(rows: unknown[], names?: unknown[]): Parsed["columns"] {
  if (rows.every(isRecord)) {
    const keys = new Set<string>();
    for (const row of rows) for (const key in row) keys.add(key);
    checkTableSize(rows.length, keys.size);
    return [...keys].map((key) => [
      key,
      rows.map((row) => (Object.hasOwn(row, key) ? row[key] : null)),
    ]);
  }
  const lists = rows.map((row) => (Array.isArray(row) ? row : [row]));
  const odd = lists.findIndex((row) => row.length !== (names ?? lists[0]).length);
  if (odd >= 0)
    throw new PlacedError(`record ${odd + 1}`, "it has another number of values than the first.");
  return lists[0].map((_, j) => [`${names?.[j] ?? `column${j + 1}`}`, lists.map((row) => row[j])]);
}

/** An object of objects holds columns, as pandas writes them, unless only its own keys are numbers. */
function fromNested(data: Record<string, Fields>): Parsed {
  const outer = Object.keys(data);
  const inner = [...new Set(Object.values(data).flatMap(Object.keys))];
  const areNumbers = (keys: string[]): boolean =>
    keys.every((key) => /^-?\d+$/.test(unmarked(key)));
  const labelsOf = (keys: string[]): unknown[] =>
    areNumbers(keys) ? keys.map(unmarked).map(Number) : keys.map(unmarked);
  if (areNumbers(outer) && !areNumbers(inner))
    return { columns: fromRows(Object.values(data)), labels: labelsOf(outer) };
  checkTableSize(inner.length, outer.length);
  return {
    columns: outer.map((name) => [name, inner.map((key) => data[name][key])]),
    labels: labelsOf(inner),
  };
}

function layOut(data: unknown): Parsed {
  if (Array.isArray(data)) return { columns: fromRows(data) };
  const fields = Object(data) as Fields;
  const values = Object.values(fields);
  if (Array.isArray(fields.columns) && Array.isArray(fields.data)) {
    return { columns: fromRows(fields.data, fields.columns), labels: fields.index as unknown[] };
  }
  const lists = values.filter(Array.isArray);
  const tables = lists.filter((list) => list.length > 0 && list.every(isRecord));
  const areColumns =
    lists.length === values.length && lists.every(({ length }) => length === lists[0].length);
  if (areColumns && tables.length === 0)
    return { columns: Object.entries(fields) as Parsed["columns"] };
  if (tables.length === 1) return { columns: fromRows(tables[0]) };
  if (values.every(isRecord)) return fromNested(fields as Record<string, Fields>);
  if (values.every((value) => Object(value) !== value)) return { columns: fromRows([fields]) };
  throw new Error(
    'this JSON is not one table. Read it with JSON.parse(fs.readFileSync(file, "utf8")), and pass the part that is one to new DataFrame.',
  );
}

/** Numbers, booleans, lists and objects keep their types. Text follows the rules of a CSV file. */
function cellsOf(name: string, cells: unknown[]): Cells {
  const column = columnOf(cells);
  const levels = "codes" in column ? column.levels : [];
  const spell = (cell: unknown): Cell =>
    Object(cell) === cell ? JSON.stringify(cell) : `${cell ?? ""}`;
  return {
    name,
    plain: () => (isNumeric(column) ? column.values : undefined),
    text: lazy(() => toCategorical(cells.map(spell) as string[])),
    marksMissing: true,
    typed: () =>
      column.type === "bool" || levels.some((level) => Object(level) === level)
        ? column
        : undefined,
  };
}

export function readJson(text: string): Source {
  const { columns, labels } = layOut(parse(standard(text)));
  const rows = columns[0]?.[1].length;
  if (!rows) throw new Error("there is no row of data.");
  const index = labels?.some((label, row) => label !== row)
    ? [{ ...cellsOf("", labels), isIndex: true }]
    : [];
  return {
    columns: [
      ...columns.map(([name, cells]) => cellsOf(unmarked(name), cells.map(withoutMarks))),
      ...index,
    ],
    rows,
    place: (row) => `record ${row + 1}`,
    emptyRows: 0,
    likelyMark: ".",
  };
}
