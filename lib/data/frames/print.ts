// A frame or a series as plain text, laid out as pandas does it.
import { type Cell, cellsOf, type Column } from "../../table/column";
import { positionsUpTo, type Table } from "../../table/table";

const MOST_ROWS = 60;
const MOST_COLUMNS = 20;
const MOST_CHARACTERS = 50;

/** All the positions, or those at both ends if there are more than `most`. */
function shownOf(length: number, most: number, each: number): number[] {
  if (length <= most) return [...positionsUpTo(length)];
  return [...positionsUpTo(each), ...positionsUpTo(length, length - each)];
}

/** Fractions get the fewest decimals, up to six, that show all of them. */
function numberTexts(values: number[]): string[] {
  const sizes = values.filter((value) => Number.isFinite(value) && value !== 0).map(Math.abs);
  if (sizes.some((size) => size < 1e-4 || size >= 1e16))
    return values.map((value) => value.toExponential(6));
  const decimals = sizes.map((size) => size.toFixed(6).replace(/0+$/, "").split(".")[1].length);
  return values.map((value) => value.toFixed(Math.max(1, ...decimals)));
}

function textOf(cell: Cell): string {
  if (cell === null) return "NaN";
  if (typeof cell === "number") return `${+cell.toFixed(6) || cell}`;
  const text = (typeof cell === "object" ? JSON.stringify(cell) : `${cell}`).replaceAll(
    "\n",
    "\\n",
  );
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
}

function textsOf(column: Column): string[] {
  const cells = cellsOf(column);
  return column.type === "float64" ? numberTexts(cells as number[]) : cells.map(textOf);
}

/** Lines of aligned columns. The first `labels` columns are aligned to the left. */
export function alignedLines(columns: string[][], labels: number): string[] {
  const widths = columns.map((texts) =>
    texts.reduce((most, { length }) => Math.max(most, length), 0),
  );
  const padded = (text: string, j: number): string =>
    j < labels ? text.padEnd(widths[j]) : text.padStart(widths[j]);
  return columns[0].map((_, i) =>
    columns
      .map((texts, j) => padded(texts[i], j))
      .join("  ")
      .trimEnd(),
  );
}

export function tableText(table: Table, isSeries: boolean): string {
  const part = table.take(new Int32Array(shownOf(table.rows, MOST_ROWS, 5)));
  const places = shownOf(table.names.length, MOST_COLUMNS, MOST_COLUMNS / 2);
  const entries = [...part.keys.entries, ...places.map((j) => part.entries[j])];
  const columns = entries.map(([name, column]) => [name, ...textsOf(column)]);
  const labels = part.keys.names.length;
  const notes: string[] = [];
  if (part.rows < table.rows) {
    for (const texts of columns) texts.splice(6, 0, "…");
    notes.push(`the first 5 and the last 5 of ${table.rows} rows`);
  }
  if (places.length < table.names.length) {
    columns.splice(
      labels + MOST_COLUMNS / 2,
      0,
      columns[0].map(() => "…"),
    );
    notes.push(`${MOST_COLUMNS} of ${table.names.length} columns`);
  }
  const lines = alignedLines(columns, labels).filter(Boolean);
  if (table.rows === 0) notes.push("no rows");
  if (isSeries) notes.push(`dtype: ${table.columns[0].type}`);
  return [...lines, ...(notes.length > 0 ? [`[${notes.join("; ")}]`] : [])].join("\n");
}
