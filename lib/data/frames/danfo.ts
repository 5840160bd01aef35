// Tables as danfo's own frames and series.
import type * as Danfo from "danfojs-node";
import "../../core/quiet-tfjs";
import { lazyPackage } from "../../core/lazy";
import { cellsOf, type Column } from "../../table/column";
import type { Table } from "../../table/table";

const danfo = lazyPackage<typeof Danfo>("danfojs-node");

/** danfo would guess a type from the first rows only. Its "float32" cells keep all their digits. */
const TYPES = { int64: "int32", float64: "float32", bool: "boolean" } as Record<string, string>;
const typeOf = ({ type }: Column): string => TYPES[type] ?? "string";

/** danfo refuses labels that repeat, so those are left out. */
function indexOf(table: Table): (string | number)[] | undefined {
  const labels = cellsOf(table.labels) as (string | number)[];
  return new Set(labels).size === labels.length ? labels : undefined;
}

export function toDanfoFrame(table: Table): Danfo.DataFrame {
  const options = {
    columns: [...table.names],
    index: indexOf(table),
    dtypes: table.columns.map(typeOf),
  };
  return new (danfo().DataFrame)(table.toRows(), options);
}

export function toDanfoSeries(table: Table): Danfo.Series {
  const [[name, column]] = table.entries;
  const options = { columns: [name || "0"], index: indexOf(table), dtypes: [typeOf(column)] };
  return new (danfo().Series)(cellsOf(column), options);
}
