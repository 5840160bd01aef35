// Parsing text with polars, and taking its columns over.
import type { DataType, Series } from "nodejs-polars";
import { lazyPackage } from "../../../core/lazy";
import type { Numbers, Texts } from "../sheet";

export const polars = lazyPackage<typeof import("nodejs-polars")>("nodejs-polars");

/** Whether polars repays the time that it takes to load, and to hand each column over. */
export function isLarge(text: string, columns: number): boolean {
  return text.length >= 2 ** 18 + 2 ** 13 * columns;
}

/**
 * Lines as polars needs them: as bytes, and without blank ones at the end. If the lines are the
 * unchanged end of an `ascii` file, its bytes serve without a copy.
 */
export function toBody(lines: string, ascii?: Buffer): Buffer {
  const end = lines.indexOf("\n", lines.trimEnd().length) + 1 || lines.length;
  return ascii?.subarray(-lines.length).subarray(0, end) ?? Buffer.from(lines.slice(0, end));
}

export interface ColumnType {
  type: DataType;
  /** A spelling of a missing value, besides the empty cell. */
  missing?: string;
}

/** The columns at `wanted`, or all. There are none if a cell or a row does not fit the types. */
export function parseColumns(
  body: Buffer,
  sep: string,
  types: ColumnType[],
  wanted?: number[],
): Series[] | undefined {
  const name = (j: number): string => `column${j}`;
  const gaps = types.flatMap(({ missing }, j) => (missing ? [[name(j), missing]] : []));
  try {
    const frame = polars().readCSV(body, {
      sep,
      hasHeader: false,
      ignoreErrors: false,
      truncateRaggedLines: false,
      schema: Object.fromEntries(types.map(({ type }, j) => [name(j), type])),
      nullValues: gaps.length > 0 ? Object.fromEntries(gaps) : undefined,
      columns: wanted?.map(name),
    });
    return wanted ? wanted.map((j) => frame.getColumn(name(j))) : frame.getColumns();
  } catch {
    return undefined;
  }
}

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
