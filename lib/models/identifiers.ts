// An id or a name differs in every row, so a model can memorise it, or read the file's order in it.
import { warn } from "../core/warnings";
import { countLevels } from "./categorical";
import type { Column } from "./read-columns";
import type { Table } from "./table";

const FEWEST_ROWS = 10;
const ID_NAME = /(^|[^a-z])(id|index|key|no|num|number|row|code)$|^id[^a-z]|^unnamed|^$/;
const TIME_NAME = /^[a-z]$|year|month|week|day|date|hour|time|step|epoch|age/;

export function isIdentifier(name: string, column: Column | Int32Array): boolean {
  if ("codes" in column) {
    const counts = countLevels(column);
    const known = counts.reduce((a, b) => a + b, 0);
    return known >= FEWEST_ROWS && counts.filter((count) => count === 1).length > 0.8 * known;
  }
  const seen = new Set<number>();
  let [lowest, highest] = [Infinity, -Infinity];
  for (const value of column) {
    if (!Number.isInteger(value) || seen.has(value)) return false;
    seen.add(value);
    [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
  }
  if (column.length < FEWEST_ROWS) return false;
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  // Whatever its name, a fold of numbered rows still fills much of its range.
  return ID_NAME.test(words) || (highest - lowest < 2.5 * column.length && !TIME_NAME.test(words));
}

/** Warns of each column that is to become a feature and looks like an id or a name. */
export function warnOfIdentifiers(caller: string, { names, columns, isNamed }: Table): void {
  columns.forEach((column, j) => {
    if (column instanceof Float64Array && (!isNamed || columns.length === 1)) return;
    if (!isIdentifier(names[j], column)) return;
    warn(
      `${caller}: the column "${names[j]}" differs in almost every row, like an id or a name, and is used as a feature. Drop it, as new TableEncoder({ ignore: ["${names[j]}"] }) does.`,
    );
  });
}
