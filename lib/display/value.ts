// The value of a cell's last expression.
import type { Rows } from "./rows";
import { showTable } from "./table";

/** Shows a value in the form that suits its kind, and nothing for `undefined` and `null`. */
export function showValue(value: unknown): void {
  if (value === undefined || value === null) return;
  const isDanfoFrame = typeof value === "object" && "$isSeries" in value && !value.$isSeries;
  if (isDanfoFrame) showTable(value as unknown as Rows, { maxRows: 10 });
  else console.log(value);
}
