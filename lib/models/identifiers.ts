// Columns that should not be features. An id or a name differs in every row, so a model can memorise
// it, or read the file's order in it. The label itself gives a perfect score that means nothing.
import { warn } from "../core/warnings";
import { cellAt, type Column, countLevels } from "../table/column";
import type { Table } from "../table/table";
import { toList, type Values } from "./input";
import { severalColumns } from "./targets";

const FEWEST_ROWS = 10;
const ID_NAME = /(^|[^a-z])(id|index|key|no|num|number|row|code)$|^id[^a-z]|^unnamed|^$/;
const TIME_NAME = /^[a-z]$|year|month|week|day|date|hour|time|step|epoch|age/;

export function isIdentifier(name: string, column: Column): boolean {
  if ("codes" in column) {
    const counts = countLevels(column);
    const known = counts.reduce((a, b) => a + b, 0);
    return known >= FEWEST_ROWS && counts.filter((count) => count === 1).length > 0.8 * known;
  }
  if (column.type === "datetime") return false;
  const { values } = column;
  const seen = new Set<number>();
  let [lowest, highest] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isInteger(value) || seen.has(value)) return false;
    seen.add(value);
    [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
  }
  if (values.length < FEWEST_ROWS) return false;
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  // Whatever its name, a fold of numbered rows still fills much of its range.
  return ID_NAME.test(words) || (highest - lowest < 2.5 * values.length && !TIME_NAME.test(words));
}

/** With fewer rows, a sound feature may equal y by chance. */
const FEWEST_TELLING_ROWS = 20;

/** A label as it compares with a cell: true is 1, and "1" is 1. */
function plain(value: unknown): unknown {
  const isNumeric =
    typeof value === "boolean" || (typeof value === "string" && value !== "" && !isNaN(+value));
  return isNumeric ? Number(value) : value;
}

/** The name of a column that equals y, if there are enough rows to tell or if y has its name. */
export function labelAmong(caller: string, table: Table, given: unknown): string | undefined {
  if (!table.isNamed || given == null) return undefined;
  const targets = severalColumns(given) ?? [given as Values<unknown>];
  for (const target of targets) {
    const y = toList(caller, target as Values<unknown>);
    const label = table.names.find((name, j) => {
      const isNamedSo = (target as { name?: unknown }).name === name;
      if (table.rows < FEWEST_TELLING_ROWS && !isNamedSo) return false;
      let varies = false;
      for (let i = 0; i < table.rows; i++) {
        if (plain(y[i]) !== plain(cellAt(table.columns[j], i))) return false;
        varies ||= y[i] !== y[0];
      }
      return varies;
    });
    if (label !== undefined) return label;
  }
}

/** Throws if a column that is to become a feature is y, and warns of each that looks like an id. */
export function checkFeatures(caller: string, table: Table, y?: unknown): void {
  const { names, columns, isNamed } = table;
  const label = labelAmong(caller, table, y);
  if (label !== undefined) {
    throw new RangeError(
      `${caller}: the column "${label}" is y itself, so the model would only copy it. Leave it out of X, as in X.drop({ columns: ["${label}"] }). If you mean it, pass X as an array.`,
    );
  }
  columns.forEach((column, j) => {
    const isNumbering = isNamed && columns.length > 1;
    if (!(isNumbering || "codes" in column) || !isIdentifier(names[j], column)) return;
    warn(
      `${caller}: the column "${names[j]}" differs in almost every row, like an id or a name, and is used as a feature. Drop it, as new TableEncoder({ ignore: ["${names[j]}"] }) does.`,
    );
  });
}
