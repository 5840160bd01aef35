import { range } from "../array/vector";
import { host } from "../core/host";
import { checkOptions, integerFrom, listOf, rule, text } from "../core/options";
import type { ConfusionMatrix } from "../evaluate/metrics";
import { classNames } from "./class-names";
import { columnFormat, fixed, formatNumber, percent, withMinusSigns } from "./format";
import { asGiven, cellsOf } from "../table/column";
import { isSeries } from "../table/convert";
import { Table } from "../table/table";
import { isAbsent, isRecordList, type Rows, shownTable } from "./rows";
import { markdownOf, plainText, Tex, type Text, textAsMarkdown, textRule } from "./text";
import {
  describeShape,
  isList,
  isRecord,
  type NumberArray,
  toList,
  unpack,
  type Values,
} from "./values";

export interface ShowTableOptions {
  title?: Text;
  /** Markdown in place of the title. It may hold maths, and a `\label{…}` for `\ref`. */
  caption?: Text;
  /** Other headers: one for each column, or a record from a column's name to its header. */
  headers?: readonly Text[] | Record<string, Text>;
  /** A first column that names the rows. */
  rowNames?: Values | readonly Text[];
  /** Decimal places for columns with fractions. By default a column's largest number gets four digits. */
  decimals?: number;
  /** Columns of fractions to show as percentages. */
  percent?: string[];
  /** Default: 100. The table says when it leaves rows or columns out. */
  maxRows?: number;
  maxColumns?: number;
}

const RULES = {
  title: textRule,
  caption: textRule,
  headers: rule(
    "a list or a record of strings or tex`…`",
    (x) => !listOf(textRule)(isRecord(x) ? Object.values(x) : x),
  ),
  rowNames: rule("a list", isList),
  decimals: rule("a whole number from 0 to 100", (x) => !integerFrom(0)(x) && (x as number) <= 100),
  percent: listOf(text),
  maxRows: integerFrom(1),
  maxColumns: integerFrom(1),
};

/** A list in a cell shows this many entries. */
const MAX_LISTED = 12;

function formatCell(cell: unknown): string {
  if (typeof cell === "number") return formatNumber(cell);
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  if (isList(cell)) {
    const entries = Array.isArray(cell) ? cell : unpack("showTable", "a cell", cell).data;
    const rest = entries.length > MAX_LISTED ? [`… (${entries.length} in all)`] : [];
    return [
      ...range(Math.min(MAX_LISTED, entries.length)).map((k) => formatCell(entries[k])),
      ...rest,
    ].join(", ");
  }
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

/** A big integer, such as polars gives for a count, is a number if that is exact. */
function plainCell(cell: unknown): unknown {
  return typeof cell === "bigint" && Number.isSafeInteger(Number(cell)) ? Number(cell) : cell;
}

function formatColumn(
  given: unknown[],
  decimals: number | undefined,
  isPercent: boolean,
): { numeric: boolean; texts: Text[] } {
  const cells = given.map(plainCell);
  const numbers = cells.filter((cell) => typeof cell === "number");
  let format = columnFormat(numbers);
  if (isPercent) format = (value) => percent(value);
  else if (decimals !== undefined && !numbers.every((value) => !(value % 1)))
    format = (value) => fixed(value, decimals);
  // A missing value is blank, but a computation that went wrong must show.
  const texts = cells.map((cell) =>
    cell == null
      ? ""
      : cell instanceof Tex
        ? cell
        : Number.isFinite(cell)
          ? format(cell as number)
          : formatCell(cell),
  );
  return { numeric: cells.every((cell) => isAbsent(cell) || typeof cell === "number"), texts };
}

function showGrid(grid: Table, options: ShowTableOptions): void {
  const {
    title,
    caption,
    headers = {},
    rowNames,
    decimals,
    percent: percents = [],
    maxRows = 100,
    maxColumns = 100,
  } = options;
  if (title && caption) throw new TypeError("A table has a title or a caption, but not both.");
  const heading = caption
    ? markdownOf(caption).replace(/\s*\n\s*/g, " ")
    : textAsMarkdown(title ?? "");
  const headerOf = (name: string, j: number): Text =>
    Array.isArray(headers)
      ? headers[j]
      : Object.hasOwn(headers, name)
        ? (headers as Record<string, Text>)[name]
        : name;
  const columns = grid.names.slice(0, maxColumns).map((name, j) => ({
    header: headerOf(name, j),
    ...formatColumn(cellsOf(grid.columns[j], maxRows), decimals, percents.includes(name)),
  }));
  if (rowNames) {
    const names = toList("showTable", "rowNames", rowNames);
    if (names.length !== grid.rows)
      throw new RangeError(`showTable: there are ${grid.rows} rows, but ${names.length} rowNames.`);
    columns.unshift({
      header: "",
      ...formatColumn(Array.from(names).slice(0, maxRows), undefined, false),
    });
  }
  const lines = [
    columns.map(({ header }) => header),
    ...columns[0].texts.map((_, i) => columns.map(({ texts }) => texts[i])),
  ];
  const note = [
    ...(grid.rows > maxRows ? [`The first ${maxRows} of ${formatNumber(grid.rows)} rows.`] : []),
    ...(grid.names.length > maxColumns
      ? [`The first ${maxColumns} of ${formatNumber(grid.names.length)} columns.`]
      : []),
  ].join(" ");

  const [header, ...body] = lines.map((line) =>
    line.map((cell) => textAsMarkdown(typeof cell === "string" ? withMinusSigns(cell) : cell)),
  );
  const alignment = columns.map(({ numeric }) => (numeric ? "--:" : ":--"));
  const markdown = [header, alignment, ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
  const plainLines = lines.map((line) => line.map(plainText));
  const widths = columns.map((_, j) =>
    plainLines.reduce((most, line) => Math.max(most, line[j].length), 0),
  );
  const plain = plainLines
    .map((line) => line.map((cell, j) => cell.padStart(widths[j])).join("  "))
    .join("\n");
  host.show({
    data: {
      "text/markdown": [heading && `**${heading.trim()}**`, markdown, note]
        .filter(Boolean)
        .join("\n\n"),
      "text/plain": [plainText(caption || title || ""), plain, note].filter(Boolean).join("\n"),
    },
    metadata: { psetbook: { table: true } },
  });
}

/** A vector as one column, or a matrix with its columns numbered. */
function arrayGrid(array: unknown): Table {
  const { shape, data } = unpack("showTable", "the matrix", array);
  if (shape.length > 2)
    throw new RangeError(`showTable: a table has two axes, but this has ${describeShape(shape)}.`);
  const [length = 1, width = 1] = shape;
  const names = length === 0 ? [] : shape.length < 2 ? ["value"] : range(width).map(String);
  return new Table(
    length,
    names,
    names.map((_, j) => asGiven(range(length).map((i) => data[i * width + j]))),
  );
}

/**
 * Shows a list of records, an object of columns, a matrix or a data frame as a table.
 * @example showTable({ lambda: [0.1, 1], error: [0.25, 0.31] }, { percent: ["error"] });
 */
export function showTable(rows: Rows | NumberArray, options: ShowTableOptions = {}): void {
  checkOptions("showTable", options, RULES);
  const grid =
    isList(rows) && !isRecordList(rows) && !isSeries(rows)
      ? arrayGrid(rows)
      : shownTable("showTable", rows as Rows);
  if (grid.names.length === 0) throw new RangeError("showTable: there is nothing to show.");
  const { headers = {}, percent: percents = [] } = options;
  if (Array.isArray(headers) && headers.length !== grid.names.length) {
    throw new RangeError(
      `showTable: there are ${grid.names.length} columns, but ${headers.length} headers.`,
    );
  }
  for (const name of [...percents, ...(Array.isArray(headers) ? [] : Object.keys(headers))])
    grid.placeOf(name, "showTable");
  showGrid(grid, options);
}

/**
 * Shows a confusion matrix as a table. `classes` gives the labels other names, in their ascending order.
 * @example
 * showConfusionMatrix(confusionMatrix([0, 1, 1], [0, 1, 0]), { classes: ["ham", "spam"] });
 */
export function showConfusionMatrix(
  matrix: ConfusionMatrix<unknown>,
  options: { title?: Text; caption?: Text; classes?: string[] } = {},
): void {
  checkOptions("showConfusionMatrix", options, {
    title: textRule,
    caption: textRule,
    classes: listOf(text),
  });
  const classes = classNames("showConfusionMatrix", matrix.classes, options.classes);
  const columns = ["actual", ...classes.map((name) => `predicted ${name}`)];
  const counts = classes.map((_, j) => matrix.counts.map((row) => row[j]));
  showGrid(new Table(classes.length, columns, [classes, ...counts].map(asGiven)), {
    title: options.title,
    caption: options.caption,
    maxRows: classes.length,
    maxColumns: columns.length,
  });
}
