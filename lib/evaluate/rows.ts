// Picking rows of any X, which stays what it was: a list, an array or a frame.
import type { ArrayInput } from "../array/convert";
import { asArray } from "../array/ndarray";
import { heldBy, isFrame, isSeries } from "../table/convert";
import { polars, type PolarsSeries } from "../table/polars";
import { Table } from "../table/table";

/** What is needed of frames and series: `iloc` of ours and danfo's, and the rest of polars'. */
interface Pickable {
  shape?: number[] & { height?: number };
  length: number;
  iloc?(rows: { rows: number[] } | number[]): unknown;
  gather(rows: number[]): unknown;
  getColumns(): PolarsSeries[];
}

export function countRows(caller: string, X: unknown): number {
  if (X instanceof Table || heldBy(X)) return (heldBy(X) ?? (X as Table)).rows;
  const { shape, length } = (X ?? {}) as Pickable;
  const isList = Array.isArray(X) || ArrayBuffer.isView(X) || isSeries(X);
  const count = shape?.height ?? shape?.[0] ?? (isList ? length : undefined);
  if (count !== undefined) return count;
  throw new TypeError(
    `${caller}: the data must be a list, an array or a frame, with a row for each example.`,
  );
}

export function pickRows<X>(X: X, rows: number[]): X;
export function pickRows(X: unknown, rows: number[]): unknown {
  if (X instanceof Table) return X.selectRows(new Int32Array(rows));
  if (Array.isArray(X) || ArrayBuffer.isView(X)) return rows.map((row) => (X as unknown[])[row]);
  const given = X as Pickable;
  if (isSeries(X)) return given.iloc ? given.iloc(rows) : given.gather(rows);
  if (!isFrame(X)) return asArray(X as ArrayInput).at(rows);
  return (
    given.iloc?.({ rows }) ?? polars().DataFrame(given.getColumns().map((own) => own.gather(rows)))
  );
}
