// The columns that polars has parsed, in their native form.
import type { DataFrame, Series } from "nodejs-polars";
import { lazy } from "../../../core/lazy";

export interface Native {
  /** A column as polars' native code holds it. */
  native: { len(): number; nullCount(): number; toTypedArray(): Float64Array | Int32Array };
  series(): Series;
}

/** Making a Series takes as long as parsing 30,000 cells, so a column becomes one only if it must. */
export function columnsOf(frame: DataFrame): Native[] {
  const inner = (frame as unknown as { inner(): { getColumns(): Native["native"][] } }).inner();
  return inner.getColumns().map((native, j) => ({ native, series: lazy(() => frame.toSeries(j)) }));
}

/** The values, unless one is too large for float64 to be sure to hold it exactly. */
export function ifExact(values: Float64Array | Int32Array): Float64Array | undefined {
  if (values instanceof Int32Array) return new Float64Array(values);
  for (let i = 0; i < values.length; i++)
    if (Math.abs(values[i]) > Number.MAX_SAFE_INTEGER) return undefined;
  return values;
}
