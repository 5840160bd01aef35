// Taking columns over from polars.
import type { DataType, Series } from "nodejs-polars";
import { lazyPackage } from "../../../core/lazy";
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

/** The values, unless one is too large for float64 to be sure to hold it exactly. */
export function exactNumbers(series: Series): Numbers | undefined {
  if (series.dtype.equals(polars().Int32) && series.nullCount() === 0) return series.toTypedArray();
  const values = floats(series);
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
