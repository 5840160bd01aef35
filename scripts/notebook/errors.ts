// A cell's error, as the commands read and print it.
import { type Cell, type CellOutput, hasTag, type Notebook } from "./notebook";

/** The tag `raises-exception` allows a cell to throw, but excuses none of these. */
export const NEVER_EXPECTED = [
  "CheckFailed",
  "CompileError",
  "Unanswered",
  "Interrupted",
  "OutputLimit",
];

/** The kernel knows a cell by its execution count. */
const CELL_FRAME = /(?<=^ +at cell )\[(\d+)\]/;

export function errorOf(cell: Cell): CellOutput | undefined {
  return cell.outputs?.find(({ output_type }) => output_type === "error");
}

export function isExpected(cell: Cell, { ename = "" }: CellOutput): boolean {
  return hasTag(cell, "raises-exception") && !NEVER_EXPECTED.includes(ename);
}

export function hasMetStub({ cells }: Notebook): boolean {
  return cells.some((cell) => errorOf(cell)?.ename === "Unanswered");
}

function indexOf({ cells }: Notebook, count: string): number {
  return cells.findIndex((cell) => cell.execution_count === Number(count));
}

/** The message, and then the user's frames with their cells counted as in every other message. */
export function describeError(notebook: Notebook, error: CellOutput): string {
  const lines = error.traceback?.length ? error.traceback : [`${error.ename}: ${error.evalue}`];
  return lines.join("\n").replace(/(?<=\bcell )\[(\d+)\]/g, (label, count) => {
    const index = indexOf(notebook, count);
    return index < 0 ? label : `${index + 1}`;
  });
}

/** The cell whose code threw, counted from 0. It may be one that ran earlier. */
export function throwingCell(notebook: Notebook, error: CellOutput): number | undefined {
  const counts = error.traceback?.slice(1).flatMap((frame) => CELL_FRAME.exec(frame)?.[1] ?? []);
  return counts?.length ? indexOf(notebook, counts[0]) : undefined;
}
