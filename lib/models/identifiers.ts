// Columns that should not be features. An id or a name differs in every row, so a model can memorise
// it, or read the file's order in it. The label itself gives a perfect score that means nothing.
import { warn } from "../core/warnings";
import { cellAt, type Column, countLevels } from "../table/column";
import type { Table } from "../table/table";
import { toList, type Values } from "./input";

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

/** The name of a column that is y itself, where there are enough rows to tell. */
export function labelAmong(caller: string, table: Table, given: unknown): string | undefined {
  if (!table.isNamed || given == null || table.rows < 2 * FEWEST_ROWS) return undefined;
  const y = toList(caller, given as Values<unknown>);
  function isLabel(column: Column): boolean {
    let varies = false;
    for (let i = 0; i < table.rows; i++) {
      if (y[i] !== cellAt(column, i)) return false;
      varies ||= y[i] !== y[0];
    }
    return varies;
  }
  return table.names[table.columns.findIndex(isLabel)];
}

/** Warns of each column that is to become a feature and looks like an id or a name, or is y. */
export function warnOfFeatures(caller: string, table: Table, y?: unknown): void {
  const { names, columns, isNamed } = table;
  const label = labelAmong(caller, table, y);
  columns.forEach((column, j) => {
    const isNumbering = isNamed && columns.length > 1;
    const isId = (isNumbering || "codes" in column) && isIdentifier(names[j], column);
    if (!isId && names[j] !== label) return;
    const fault =
      names[j] === label ? "is y itself" : "differs in almost every row, like an id or a name";
    warn(
      `${caller}: the column "${names[j]}" ${fault}, and is used as a feature. Drop it, as new TableEncoder({ ignore: ["${names[j]}"] }) does.`,
    );
  });
}
