// Between long and wide tables: dummies, pivot tables, cross-tabulations and melting.
import { checkedSize } from "../../core/limits";
import { anything, boolean, checkOptions, oneOf, required, text } from "../../core/options";
import { type Cell, cellsOf, columnOf, stacked, tabulate, take } from "../../table/column";
import { heldBy } from "../../table/convert";
import { checkLength, type Entry, positionsUpTo, Table } from "../../table/table";
import { overwritten, truePositions } from "./cells";
import { DataFrame } from "./frame";
import { Grouping } from "./grouping";
import type { Operation } from "./groups";
import type { Names } from "./labelled";
import { columnFor, type List } from "./selection";
import { Series } from "./series";

export interface DummyOptions {
  /** The columns to encode. Default: those of text or categories. */
  columns?: Names;
  /** What each new name starts with. Default: the name of the column. */
  prefix?: Names;
  /** Default: "_". */
  prefixSeparator?: string;
  /** Leaves out the first value of each column. */
  dropFirst?: boolean;
}

export function dummies(table: Table, options: DummyOptions): Table {
  checkOptions("getDummies", options, {
    columns: anything,
    prefix: anything,
    prefixSeparator: text,
    dropFirst: boolean,
  });
  const chosen = options.columns
    ? table.pick(options.columns)
    : table.filter((own) => "codes" in own);
  const { prefix = chosen.names, prefixSeparator = "_", dropFirst } = options;
  if (typeof prefix !== "string")
    checkLength("getDummies: the list of prefixes", prefix.length, chosen.names.length);
  const coded = chosen.entries.map(([name, column]) => {
    if (column.type === "category") return column;
    const { codes, heads } = new Grouping(Table.ofColumn(column, name));
    return { codes, levels: cellsOf(heads.columns[0]) };
  });
  checkedSize(
    [table.rows, coded.reduce((total, { levels }) => total + levels.length, 0)],
    "getDummies: a frame",
  );
  const entries = coded.flatMap(({ codes, levels }, k) => {
    const start = typeof prefix === "string" ? prefix : prefix[k];
    const flags = levels.map(() => new Float64Array(table.rows));
    codes.forEach((code, row) => code in flags && (flags[code][row] = 1));
    const all = levels.map((level, code): Entry => [
      start ? `${start}${prefixSeparator}${level}` : `${level}`,
      { type: "int64", values: flags[code] },
    ]);
    return all.slice(dropFirst ? 1 : 0);
  });
  return table.withEntries([...table.without(chosen.names).entries, ...entries]);
}

/** A series with several keys as a frame, whose columns are the values of the last key. */
export function unstacked({ keys, columns: [values] }: Table, fillValue?: Cell): Table {
  if (keys.names.length < 2)
    throw new RangeError('unstack needs several keys, as groupby(["a", "b"]) gives.');
  const [down, across] = [keys.names.slice(0, -1), keys.names.slice(-1)].map(
    (names) => new Grouping(keys.pick(names)),
  );
  checkedSize([down.count, across.count], "unstack: a frame");
  const titles = cellsOf(across.heads.columns[0]);
  const entries = across.members.map((rows, k): Entry => {
    const sources = new Int32Array(down.count).fill(-1);
    for (const row of rows) {
      if (sources[down.codes[row]] >= 0)
        throw new RangeError("Two rows have the same keys. Use pivotTable to summarise them.");
      sources[down.codes[row]] = row;
    }
    const column = take(values, sources);
    if (fillValue === undefined) return [`${titles[k]}`, column];
    const filled = overwritten(
      column,
      truePositions(Float64Array.from(sources, (row) => +(row < 0))),
      columnOf([fillValue]),
    );
    return [`${titles[k]}`, columnOf(cellsOf(filled), values.type)];
  });
  return down.heads.withEntries(entries).withIndex(down.heads);
}

export interface PivotOptions {
  /** The columns whose values label the rows. */
  index: Names;
  /** The column whose values name the columns. */
  columns?: string;
  /** The column to summarise. Without `columns`, it may be a list. */
  values: Names;
  /** Default: "mean". */
  aggfunc?: Operation;
  /** What stands where there is no value. */
  fillValue?: Cell;
}

export function pivoted(frame: DataFrame, options: PivotOptions): DataFrame {
  const { index, columns, values, aggfunc = "mean", fillValue } = options;
  const valueRule = required(columns === undefined ? anything : text);
  checkOptions("pivotTable", options, {
    index: required(anything),
    columns: text,
    values: valueRule,
    aggfunc: anything,
    fillValue: anything,
  });
  const groups = frame.groupby([index, columns ?? []].flat(), { asIndex: true });
  const summaries = groups.col([values].flat().sort()).agg(aggfunc).dropNa({ how: "all" });
  if (columns !== undefined) return summaries.column(values as string).unstack({ fillValue });
  return fillValue === undefined ? summaries : summaries.fillNa(fillValue);
}

/**
 * Counts each pair of values. `normalize` gives shares of the whole, of each row ("index") or of
 * each column.
 * @example crosstab(["a", "a", "b"], ["x", "y", "y"]).values // [[1, 1], [0, 1]]
 */
export function crosstab(
  rows: List,
  columns: List,
  options: { normalize?: boolean | "all" | "index" | "columns" } = {},
): DataFrame {
  checkOptions("crosstab", options, { normalize: oneOf(true, false, "all", "index", "columns") });
  // A plain list has no labels, so it is paired with a series by position.
  const index = columns instanceof Series && !(rows instanceof Series) ? columns.index : undefined;
  const first = heldBy(index ? new Series(rows, { index }) : new Series(rows))!;
  const pairs = Table.of([
    [first.names[0] || "row_0", first.columns[0]],
    ["\0columns", columnFor(first, columns)],
  ]);
  const counts: DataFrame = new DataFrame(pairs)
    .groupby(pairs.names, { asIndex: true })
    .size()
    .unstack({ fillValue: 0 });
  const { normalize } = options;
  if (normalize === "index") return counts.div(counts.sum({ axis: 1 }), { axis: 0 });
  if (normalize === "columns") return counts.div(counts.sum({ axis: 0 }));
  return normalize ? counts.div(counts.sum({ axis: 0 }).sum()) : counts;
}

export interface MeltOptions {
  /** The columns that stay, and are repeated. */
  idVars?: Names;
  /** The columns that become rows. Default: all the others. */
  valueVars?: Names;
  /** Default: "variable". */
  varName?: string;
  /** Default: "value". */
  valueName?: string;
}

export function melted(table: Table, options: MeltOptions): Table {
  checkOptions("melt", options, {
    idVars: anything,
    valueVars: anything,
    varName: text,
    valueName: text,
  });
  const { idVars = [], valueVars, varName = "variable", valueName = "value" } = options;
  const parts = valueVars ? table.pick(valueVars) : table.without(idVars);
  const rows = positionsUpTo(table.rows * parts.names.length).map((k) => k % table.rows);
  const names = columnOf(tabulate(rows.length, (k) => parts.names[Math.floor(k / table.rows)]));
  return Table.of([
    ...table.pick(idVars).selectRows(rows).entries,
    [varName, names],
    [valueName, stacked(parts.columns)],
  ]);
}
