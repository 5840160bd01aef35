// The methods of pandas's DataFrame.
import type { Arguments, Entry } from "../entry";
import type { Kind } from "../kinds";
import {
  arrayOf,
  CELL,
  cellOf,
  COLUMN,
  columnOf,
  commonCell,
  editing,
  frame,
  frameOf,
  columnsOf,
  isFullyKnown,
  isText,
  NAME,
  named,
  namedList,
  NAMES,
  namesIn,
  series,
  UNKNOWN,
  without,
} from "./kinds";
import { axisOf } from "./shared";

const SOME = `${NAME}|${NAMES}`;
const anyFrame = (): Kind => frame();
const transposed = ({ self }: Arguments): Kind => frameOf(commonCell(self.kind));
const ofFloats = (): Kind => frameOf({ is: "float" });
const hasText = ({ fields = {} }: Kind): boolean => Object.values(fields).some(isText);
/** An array holds only numbers. */
const numbers = ({ self }: Arguments): string | undefined =>
  hasText(self.kind) ? undefined : "$self.toNumpy()";
const matrix = ({ self }: Arguments): Kind => arrayOf(commonCell(self.kind), 2);

function drop(args: Arguments): string | undefined {
  const { labels, index, columns } = args;
  if (labels) {
    if (index || columns) return undefined;
    return `$self.drop({ ${axisOf(args) ? `columns: ${namedList(args, "labels")}` : "index: $labels"} })`;
  }
  return `$self.drop({ index: $index, columns: ${namedList(args, "columns")} })`;
}

function afterDrop(args: Arguments): Kind {
  const dropped = args.columns ?? (axisOf(args) ? args.labels : undefined);
  return dropped ? without(args.self.kind, namesIn(dropped)) : args.self.kind;
}

function renamedTo(table: Kind, nameFor: (name: string, k: number) => string | undefined): Kind {
  const entries = Object.entries(columnsOf(table)).map(([name, cell], k) => [
    nameFor(name, k),
    cell,
  ]);
  const isKnown = isFullyKnown(table) && entries.every(([name]) => name !== undefined);
  return isKnown ? frame(Object.fromEntries(entries)) : frameOf(commonCell(table));
}

function afterRename({ self, columns }: Arguments): Kind {
  if (!columns) return self.kind;
  const pairs = columns.entries?.map((pair) => pair.map((side) => side.kind.literal));
  if (!pairs || pairs.flat().includes(undefined)) return frameOf(commonCell(self.kind));
  return renamedTo(self.kind, (name) =>
    String(pairs.find(([from]) => `${from}` === name)?.[1] ?? name),
  );
}

const PIVOT = `index: ${SOME}, columns?: ${NAME}`;

export const FRAME: Entry[] = [
  ["DataFrame.shape", "$self.shape", "tuple<natural, natural>"],
  ["DataFrame.columns", "$self.columns", "Labels<str>"],
  ["DataFrame.keys()", "$self.columns", "Labels<str>"],
  ["DataFrame.__iter__()", "$self.columns", "list<str>"],
  [
    'DataFrame.__setattr__(~name: "columns", value: list<str>|Labels)',
    "$self.columns = $value",
    "None",
    {
      changes: "self",
      becomes: ({ self, value }) => renamedTo(self.kind, (_, k) => namesIn(value)?.[k]),
    },
  ],
  // Our types have other names, so these can be shown but not compared.
  ["DataFrame.dtypes", "$self.ctypes", "Dtypes"],
  ["Dtypes.__len__()", "$self.length", "natural"],
  ["DataFrame.info()", "$self.info()"],
  [
    'DataFrame.describe(*, include: "all")',
    "$self.describe({ percentiles: [0.25, 0.5, 0.75], include: $include })",
    anyFrame,
  ],
  ["DataFrame.T", "$self.T", transposed],
  ["DataFrame.transpose()", "$self.T", transposed],
  ["DataFrame.values", numbers, matrix],
  ["DataFrame.to_numpy()", numbers, matrix],
  ["DataFrame.__array__()", numbers, matrix],
  [
    "DataFrame.iterrows()",
    "$self.iterRows()",
    ({ self }) => ({
      is: "list",
      of: [{ is: "tuple", of: [UNKNOWN, { is: "FrameRow", of: [self.kind] }] }],
    }),
  ],
  [
    "FrameRow.__getitem__(key: str)",
    "$self[$key]",
    ({ self, key }) => columnOf(self.kind.of![0], key),
  ],
  [
    "FrameRow.__getattr__(key: str)",
    ({ self, key }) =>
      Object.hasOwn(columnsOf(self.kind.of![0]), `${key.kind.literal}`) ? "$self[$key]" : undefined,
    ({ self, key }) => columnOf(self.kind.of![0], key),
  ],
  [
    'DataFrame.apply(func: function<FrameRow<$self>, any>, ~axis: 1|"columns")',
    "$self.mapRows($func)",
    "Series<result<$func>>",
  ],
  [
    "DataFrame.apply(func: function<Series, number>, ~axis?: 0)",
    "$self.mapColumns($func)",
    "Series<number>",
  ],
  [
    `DataFrame.assign(**columns: ${CELL}|${COLUMN})`,
    "$self.assign($columns)",
    ({ self, columns }) => {
      const added = columns.entries!.map(([name, value]) => [
        name.kind.literal,
        cellOf(value.kind),
      ]);
      return frame({ ...columnsOf(self.kind), ...Object.fromEntries(added) });
    },
  ],

  ...editing(
    `DataFrame.drop(labels?: ${SOME}|vector, axis?: 0|1|"index"|"columns", *, index?: ${SOME}, columns?: ${SOME})`,
    drop,
    afterDrop,
  ),
  ...editing(
    "DataFrame.rename(*, columns?: record<str>, index?: record<str>)",
    "$self.rename({ columns: $columns, index: $index })",
    afterRename,
  ),
  ...editing(
    `DataFrame.set_index(keys: str|list<str>)`,
    "$self.setIndex($keys, {})",
    ({ self, keys }) => without(self.kind, namesIn(keys)),
  ),
  ...editing(
    `DataFrame.dropna(*, axis?: 0|1|"index"|"columns", how?: "any"|"all", thresh?: int, subset?: ${SOME})`,
    (args) =>
      `$self.dropNa({ ${axisOf(args) ? 'axis: "columns", ' : ""}how: $how, thresh: $thresh, columns: ${namedList(args, "subset")} })`,
    (args) => (axisOf(args) ? frame() : args.self.kind),
  ),
  ...editing(
    `DataFrame.drop_duplicates(subset?: ${SOME}, *, keep?: "first"|"last"|False)`,
    (args) => `$self.dropDuplicates({ columns: ${namedList(args, "subset")}, keep: $keep })`,
  ),
  ...editing(
    `DataFrame.sort_values(by: ${SOME}, *, ascending?: bool|list<bool>)`,
    (args) => `$self.sortValues(${named(args, "by")}, { ascending: $ascending })`,
  ),
  [
    `DataFrame.insert(loc: natural, column: str, value: ${CELL}|${COLUMN})`,
    "$self.addColumn($column, $value, { atIndex: $loc, inplace: true })",
    "None",
    {
      changes: "self",
      becomes({ self, loc, column, value }) {
        const entries = Object.entries(columnsOf(self.kind));
        const [at, name] = [loc.kind.literal, column.kind.literal];
        if (at === undefined || name === undefined) return frame();
        return frame(
          Object.fromEntries(entries.toSpliced(Number(at), 0, [`${name}`, cellOf(value.kind)])),
        );
      },
    },
  ],
  [
    "DataFrame.pop(item: str)",
    "$self.pop($item)",
    ({ self, item }) => series(columnOf(self.kind, item)),
    { changes: "self", becomes: ({ self, item }) => without(self.kind, namesIn(item)) },
  ],
  ["DataFrame.nlargest(n: int, columns: str|list<str>)", "$self.nLargest($n, $columns)", "$self"],
  ["DataFrame.nsmallest(n: int, columns: str|list<str>)", "$self.nSmallest($n, $columns)", "$self"],
  [
    "DataFrame.select_dtypes(include?: str|list<str>, exclude?: str|list<str>)",
    (args) =>
      `$self.selectDtypes({ include: ${namedList(args, "include")}, exclude: ${namedList(args, "exclude")} })`,
    anyFrame,
  ],
  ["DataFrame.value_counts(subset?: str|list<str>)", "$self.valueCounts($subset)", "Series<int>"],
  ["DataFrame.quantile(q: number = 0.5)", "$self.quantile($q, { axis: 0 })", "Series<float>"],
  [
    'DataFrame.corr(method?: "pearson"|"spearman", *, numeric_only?: bool)',
    "$self.corr({ method: $method, numericOnly: $numeric_only })",
    anyFrame,
  ],
  ["DataFrame.cov(*, numeric_only?: bool)", "$self.cov({ numericOnly: $numeric_only })", ofFloats],
  [
    `DataFrame.pivot_table(values: str, ${PIVOT}, aggfunc?: "mean"|"sum"|"count"|"min"|"max"|"median", fill_value?: number)`,
    "$self.pivotTable({ index: $index, columns: $columns, values: $values, aggfunc: $aggfunc, fillValue: $fill_value })",
    anyFrame,
  ],
  [
    "DataFrame.pivot(*, index: str, columns: str, values: str)",
    "$self.pivot({ index: $index, columns: $columns, values: $values })",
    anyFrame,
  ],
  [
    "DataFrame.melt(id_vars?: str|list<str>, value_vars?: list<str>, var_name?: str, value_name?: str)",
    (args) =>
      `$self.melt({ idVars: ${namedList(args, "id_vars")}, valueVars: $value_vars, varName: $var_name, valueName: $value_name })`,
    anyFrame,
  ],
  [
    'DataFrame.join(other: DataFrame|Series, *, how?: "left"|"inner"|"outer")',
    "$self.join($other, { how: $how })",
    anyFrame,
  ],
  [
    "DataFrame.dot(other: vector)",
    "new Series($self.toNumpy().matmul($other), { index: $self.index })",
    "Series<number>",
  ],
];
