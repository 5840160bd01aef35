// Picking rows of any X, which stays what it was: a list, an array or a frame.
import type { ArrayInput } from "../array/convert";
import { asArray } from "../array/ndarray";
import { lazyPackage } from "../core/lazy";
import { Table } from "../models/table";

export interface RowPicker<X> {
  count: number;
  pick(rows: number[]): X;
}

/** What is needed of danfo's frames and series, and of polars'. */
interface Foreign {
  shape: number[];
  length: number;
  height: number;
  iloc(rows: { rows: number[] } | number[]): unknown;
  gather(rows: number[]): unknown;
  getColumns(): Foreign[];
}

const polars = lazyPackage<{ DataFrame(columns: unknown[]): unknown }>("nodejs-polars");

function pickerOf(caller: string, X: unknown): RowPicker<unknown> {
  if (X instanceof Table) return { count: X.rows, pick: (rows) => X.selectRows(rows) };
  if (Array.isArray(X) || ArrayBuffer.isView(X)) {
    const list = X as unknown[];
    return { count: list.length, pick: (rows) => rows.map((row) => list[row]) };
  }
  const foreign = (X ?? {}) as Partial<Foreign>;
  if (foreign.iloc) {
    const isSeries = foreign.constructor.name === "Series";
    return { count: foreign.shape![0], pick: (rows) => foreign.iloc!(isSeries ? rows : { rows }) };
  }
  if (foreign.getColumns) {
    const columns = foreign.getColumns();
    const pick = (rows: number[]) => polars().DataFrame(columns.map((own) => own.gather(rows)));
    return { count: foreign.height!, pick };
  }
  if (foreign.gather) return { count: foreign.length!, pick: (rows) => foreign.gather!(rows) };
  if (!foreign.shape?.length) {
    throw new TypeError(
      `${caller}: the data must be a list, an array or a frame, with a row for each example.`,
    );
  }
  const array = asArray(X as ArrayInput);
  return { count: array.length, pick: (rows) => array.at(rows) };
}

export function rowsOf<X>(caller: string, X: X): RowPicker<X> {
  return pickerOf(caller, X) as RowPicker<X>;
}
