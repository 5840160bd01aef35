// Taking columns over from polars.
import type { DataFrame, DataType, Series } from "nodejs-polars";
import { lazy, lazyPackage } from "../../../core/lazy";
import type { Numbers, Texts } from "../sheet";

export const polars = lazyPackage<typeof import("nodejs-polars")>("nodejs-polars");

function filled(series: Series, type: DataType, fill: number): Series {
  const cast = series.dtype.equals(type) ? series : series.cast(type);
  if (cast.nullCount() === 0) return cast;
  const { col, lit } = polars();
  return cast
    .toFrame()
    .select(col(cast.name).fillNull(lit(fill)).cast(type))
    .getColumn(cast.name);
}

/** A column as polars' native code holds it. */
interface Native {
  len(): number;
  nullCount(): number;
  toTypedArray(): Numbers;
}

export interface Column {
  native: Native;
  series(): Series;
}

/** Making a Series takes as long as parsing 30,000 cells, so a column becomes one only if it must. */
export function columnsOf(frame: DataFrame): Column[] {
  const inner = (frame as unknown as { inner(): { getColumns(): Native[] } }).inner();
  return inner.getColumns().map((native, j) => ({ native, series: lazy(() => frame.toSeries(j)) }));
}

/** The values, unless one is too large for float64 to be sure to hold it exactly. */
export function ifExact(values: Numbers): Numbers | undefined {
  if (values instanceof Int32Array) return values;
  for (let i = 0; i < values.length; i++)
    if (Math.abs(values[i]) > Number.MAX_SAFE_INTEGER) return undefined;
  return values;
}

export function floats(series: Series): Float64Array {
  return filled(series, polars().Float64, NaN).toTypedArray();
}

/** Only the distinct cells become JavaScript strings. */
export function texts(series: Series): Texts {
  const { Categorical, Int32, String, UInt32 } = polars();
  const named = series.alias("cells");
  const coded = named.dtype.equals(Categorical) ? named : named.cast(String).cast(Categorical);
  // polars numbers the categories of all its columns together, so they are numbered again.
  const codes: Int32Array = filled(coded.cast(UInt32), Int32, -1).toTypedArray();
  const own = new Map([[-1, -1]]);
  const firstRows: number[] = [];
  for (let i = 0; i < codes.length; i++) {
    let code = own.get(codes[i]);
    if (code === undefined) own.set(codes[i], (code = firstRows.push(i) - 1));
    codes[i] = code;
  }
  return { levels: coded.gather(firstRows).cast(String).toArray() as string[], codes };
}
