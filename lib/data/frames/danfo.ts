// danfojs, with one repair. The version is pinned.
import type { DataFrame } from "danfojs-node";
import { lazy } from "../../core/lazy";
import { range } from "../../array/vector";
import type { Column } from "../tables/columns";

type Danfo = typeof import("danfojs-node");

interface Internals {
  columns: string[];
  $setInternalColumnDataProperty(column?: string): void;
}

const danfo = lazy((): Danfo => {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  const loaded: Danfo = module.require("danfojs-node");
  // A frame gets a property for each column, so a column named "index" or "values" would replace
  // the frame's own. Such a column gets none, and is reached by frame.column(name).
  const prototype = loaded.DataFrame.prototype as unknown as Internals;
  const expose = prototype.$setInternalColumnDataProperty;
  prototype.$setInternalColumnDataProperty = function (this: Internals, column) {
    for (const name of column ? [column] : this.columns)
      if (name && !(name in this)) expose.call(this, String(name));
  };
  return loaded;
});

/** The types are stated, because danfo would guess them from the first rows. */
export function toFrame(columns: Column[]): DataFrame {
  const rows = range(columns[0].values.length).map((i) => columns.map(({ values }) => values[i]));
  const dtypes = columns.map((column) => {
    if (column.kind !== "number") return "string";
    return column.values.every((value) => value === (value | 0)) ? "int32" : "float32";
  });
  return new (danfo().DataFrame)(rows, { columns: columns.map(({ name }) => name), dtypes });
}
