// How often each value, or each row, occurs.
import { boolean, checkOptions } from "../../core/options";
import { countLevels, numberColumn } from "../../table/column";
import { positionsUpTo, Table } from "../../table/table";
import { counted } from "./summaries";
import { Series } from "./series";

export interface CountOptions {
  /** Gives shares in place of counts. */
  normalize?: boolean;
  /** Starts with the rarest value. */
  ascending?: boolean;
  /** False counts the missing values too. */
  dropna?: boolean;
  /** False keeps the order in which the values first appear. */
  sort?: boolean;
}

export function valueCounts(table: Table, options: CountOptions): Series {
  checkOptions("valueCounts", options, {
    normalize: boolean,
    ascending: boolean,
    dropna: boolean,
    sort: boolean,
  });
  const { normalize, ascending = false, dropna, sort = true } = options;
  let counts = new Series(counted(table, dropna));
  const [first] = table.columns;
  if (table.names.length === 1 && first.type === "category" && dropna !== false) {
    const levels = { ...first, codes: positionsUpTo(first.levels.length) };
    const sizes = numberColumn(new Float64Array(countLevels(first)));
    counts = new Series(Table.ofColumn(sizes, "count").withLabels(levels, table.names[0]));
  }
  if (sort) counts = counts.sortValues({ ascending });
  return normalize ? counts.div(counts.sum()).rename("proportion") : counts;
}
