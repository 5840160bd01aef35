// Columns from polars.
import type { DataType, Series } from "nodejs-polars";
import { lazyPackage } from "../core/lazy";
import { type Categorical, type Column, columnOf, numberColumn } from "./column";

export type PolarsSeries = Series;

export const polars = lazyPackage<typeof import("nodejs-polars")>("nodejs-polars");

function filled(series: Series, type: DataType, fill: number): Series {
  const cast = series.dtype.equals(type) ? series : series.cast(type);
  if (cast.nullCount() === 0) return cast;
  const { col, lit } = polars();
  return cast
    .alias("x")
    .toFrame()
    .select(col("x").fillNull(lit(fill)).cast(type))
    .getColumn("x");
}

export function floats(series: Series): Float64Array {
  return filled(series, polars().Float64, NaN).toTypedArray();
}

/** Only the distinct cells become JavaScript strings. */
export function texts(series: Series): Categorical<string> {
  const { Categorical, Int32, String, UInt32 } = polars();
  const coded = series.dtype.equals(Categorical) ? series : series.cast(String).cast(Categorical);
  // polars numbers the categories of all its columns together, so they are numbered again.
  const codes: Int32Array = filled(coded.cast(UInt32), Int32, -1).toTypedArray();
  const own = new Map([[-1, -1]]);
  const firstRows: number[] = [];
  for (let i = 0; i < codes.length; i++) {
    let code = own.get(codes[i]);
    if (code === undefined) own.set(codes[i], (code = firstRows.push(i) - 1));
    codes[i] = code;
  }
  const levels = coded.gather(firstRows).cast(String).toArray() as string[];
  return { type: "string", levels, codes };
}

export function columnFromPolars(series: Series): Column {
  const { variant } = series.dtype;
  if (series.length === 0) return columnOf([], /String|Utf8/.test(variant) ? "string" : "float64");
  if (/Float/.test(variant)) return { type: "float64", values: floats(series) };
  if (/Int|Decimal/.test(variant)) return numberColumn(floats(series));
  if (variant === "Bool") return { type: "bool", values: floats(series) };
  if (/^Date/.test(variant)) {
    const micros = floats(series.cast(polars().Datetime("us")).cast(polars().Int64));
    return { type: "datetime", values: micros.map((time) => time / 1000) };
  }
  return /List|Array|Struct|Binary|Duration/.test(variant)
    ? columnOf(series.toArray())
    : texts(series);
}
