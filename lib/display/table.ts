import type { ConfusionMatrix } from "../evaluate/metrics";
import { host } from "../core/host";
import { checkOptions, integerFrom, listOf, text } from "../core/options";
import { classNames } from "./class-names";
import { escapeMarkdown, formatNumber, percent } from "./format";
import { columnOf, type Grid, isAbsent, type Rows, toGrid } from "./rows";

export interface ShowTableOptions {
  title?: string;
  /** Decimal places for columns with fractions. By default a number gets four significant digits. */
  decimals?: number;
  /** Columns of fractions to show as percentages. */
  percent?: string[];
  /** Default: 100. The table says when it leaves rows out. */
  maxRows?: number;
}

/** A list in a cell shows this many entries. */
const MAX_LISTED = 12;

function formatCell(cell: unknown): string {
  if (typeof cell === "number") return formatNumber(cell);
  if (cell instanceof Date) return cell.toISOString();
  if (Array.isArray(cell) || ArrayBuffer.isView(cell)) {
    const entries = Array.from(cell as unknown[]);
    const rest = entries.length > MAX_LISTED ? [`… (${entries.length} in all)`] : [];
    return [...entries.slice(0, MAX_LISTED).map(formatCell), ...rest].join(", ");
  }
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

function showGrid(
  { columns, cells }: Grid,
  { title, decimals, percent: percents = [], maxRows = 100 }: ShowTableOptions,
): void {
  const shown = cells.slice(0, maxRows);
  const formatted = columns.map((name, j) => {
    const present = shown.map((row) => row[j]).filter((cell) => !isAbsent(cell));
    const numeric = present.every((cell) => typeof cell === "number");
    let format = formatCell;
    if (numeric && percents.includes(name)) format = (cell) => percent(cell as number);
    else if (numeric && decimals !== undefined && !present.every(Number.isInteger)) {
      format = (cell) => (cell as number).toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
    }
    // A gap in the data is blank, but a computation that went wrong must show.
    const texts = [
      name,
      ...shown.map((row) => (row[j] == null ? "" : Number.isNaN(row[j]) ? "NaN" : format(row[j]))),
    ];
    return { numeric, texts, width: texts.reduce((most, { length }) => Math.max(most, length), 0) };
  });
  const lines = formatted[0].texts.map((_, i) => formatted.map(({ texts }) => texts[i]));
  const note =
    cells.length > maxRows ? `The first ${maxRows} of ${formatNumber(cells.length)} rows.` : "";

  const markdownRows = lines.map((line) => line.map(escapeMarkdown));
  markdownRows.splice(
    1,
    0,
    formatted.map(({ numeric }) => (numeric ? "--:" : ":--")),
  );
  const markdown = markdownRows.map((row) => `| ${row.join(" | ")} |`).join("\n");
  const plain = lines
    .map((line) => line.map((cell, j) => cell.padStart(formatted[j].width)).join("  "))
    .join("\n");
  host.show({
    data: {
      "text/markdown": [title && `**${escapeMarkdown(title.trim())}**`, markdown, note]
        .filter(Boolean)
        .join("\n\n"),
      "text/plain": [title, plain, note].filter(Boolean).join("\n"),
    },
    metadata: { psetbook: { table: true } },
  });
}

/** Shows a list of records, a polars frame or a danfo frame. */
export function showTable(rows: Rows, options: ShowTableOptions = {}): void {
  checkOptions("showTable", options, {
    title: text,
    decimals: integerFrom(0),
    percent: listOf(text),
    maxRows: integerFrom(1),
  });
  const grid = toGrid("showTable", rows);
  if (grid.columns.length === 0) throw new RangeError("showTable: there is nothing to show.");
  for (const name of options.percent ?? []) columnOf("showTable", grid, name);
  showGrid(grid, options);
}

/** `classes` gives the labels other names, in their ascending order. */
export function showConfusionMatrix(
  matrix: ConfusionMatrix<unknown>,
  options: { title?: string; classes?: string[] } = {},
): void {
  checkOptions("showConfusionMatrix", options, { title: text, classes: listOf(text) });
  const { title } = options;
  const classes = classNames("showConfusionMatrix", matrix.classes, options.classes);
  const columns = ["actual", ...classes.map((name) => `predicted ${name}`)];
  showGrid(
    { columns, cells: matrix.counts.map((row, i) => [classes[i], ...row]) },
    { title, maxRows: classes.length },
  );
}
