// Brackets, attributes, `loc` and `iloc` on frames and series.
import type { Arguments, Entry, Value } from "../entry";
import { isNumber, kind, type Kind } from "../kinds";
import {
  CELL,
  cellOf,
  COLUMN,
  columnOf,
  commonCell,
  commonKind,
  isFullyKnown,
  withColumn,
  NAME,
  named,
  NAMES,
  namesIn,
  selected,
  series,
  UNKNOWN,
  without,
} from "./kinds";

const MASK = "Series<bool>|bool vector|list<bool>";
const SELECTOR = `${NAME}|unknown|slice|${COLUMN}`;
const VALUE = `${CELL}|${COLUMN}|array|DataFrame`;
/** pandas's attributes that have no translation, and so must not be taken for columns. */
const ATTRIBUTES = /^(_.*|attrs|axes|flags|style|sparse|cat|array|nbytes|hasnans|is_\w+|ix|dtype)$/;
/** Our frames' members whose names are likely names of columns too. */
const MEMBERS =
  /^(index|size|shape|length|count|values|columns|dtypes|rank|mean|median|min|max|sum|std|var|prod|diff|abs|all|any|T|at|set|info|round|shift|sample|skew|corr|cov|head|tail|query|select|empty|column|has|pop|drop|add|sub|mul|div|mod|pow|quantile|where|copy|loc)$/;

const isOne = ({ kind: { is } }: Value): boolean => is === "str" || is === "int";
const isAll = ({ bounds }: Value): boolean =>
  !!bounds && !bounds.start && !bounds.stop && !bounds.step;
const tableOf = ({ self }: Arguments): Kind => self.kind.of![0];

/** A slice of labels includes its end, and is written in a list. */
function byLabel(args: Arguments, parameter: string, isColumns = false): string | undefined {
  const value = args[parameter];
  // A series of numbers may be a column of `get_dummies`, which is a mask in pandas.
  if (value.kind.is === "Series" && isNumber(cellOf(value.kind))) return undefined;
  if (value.kind.is !== "slice") return isColumns ? named(args, parameter) : `$${parameter}`;
  if (isAll(value)) return '":"';
  const { start, stop, step } = value.bounds ?? {};
  const ends = [start, stop].map((end) => (end ? end.kind.literal : ""));
  if (step || ends.some((end) => end === undefined || !/^[\w .-]*$/.test(`${end}`)))
    return undefined;
  return `["${ends.join(":")}"]`;
}

/** The names of the columns at these positions, if the frame's columns are known. */
function namesAt(table: Kind, positions: Value): string[] | undefined {
  const names = isFullyKnown(table) && Object.keys(table.fields!);
  // An object lists keys that look like numbers first, whatever the order of the columns.
  if (
    !names ||
    (names.some((name) => /^\d+$/.test(name)) && names.some((name, k) => name !== `${k}`))
  )
    return undefined;
  if (!positions.bounds)
    return namesIn(positions)?.map((position) => names.at(Number(position)) ?? "");
  const { start, stop, step } = positions.bounds;
  const ends = [start, stop].map((end) => end?.kind.literal as number | undefined);
  return step || (start && ends[0] === undefined) || (stop && ends[1] === undefined)
    ? undefined
    : names.slice(...ends);
}

function picked(args: Arguments, names: string[] | undefined): Kind {
  const { rows, columns } = args;
  const table = !columns || isAll(columns) ? tableOf(args) : selected(tableOf(args), names);
  const cell = commonCell(table);
  if (rows.kind.is === "unknown" || columns?.kind.is === "unknown") return UNKNOWN;
  if (columns && isOne(columns)) return isOne(rows) ? cell : series(cell);
  return isOne(rows) ? series(cell) : table;
}

function pickedByLabel(args: Arguments): Kind {
  const isNames = !args.columns?.items?.some((item) => item.kind.is === "bool");
  return picked(args, isNames ? namesIn(args.columns) : undefined);
}

function loc(args: Arguments): string | undefined {
  const parts = [byLabel(args, "rows"), ...(args.columns ? [byLabel(args, "columns", true)] : [])];
  return parts.includes(undefined) ? undefined : `$self.loc(${parts.join(", ")})`;
}

function setByLabel(args: Arguments): string | undefined {
  const rows = byLabel(args, "rows");
  return rows && !/[([]/.test(args.self.code)
    ? `$self.set(${rows}, ${named(args, "columns")}, $value)`
    : undefined;
}

const afterSetting = ({ self, key, value }: Arguments): Kind =>
  withColumn(self.kind, key.kind.literal, cellOf(value.kind));

function setColumn(args: Arguments): string | undefined {
  const { self, key } = args;
  if (/[([]/.test(self.code)) return undefined;
  const isPlain = typeof key.kind.literal === "string" && !MEMBERS.test(key.kind.literal);
  return isPlain ? "$self[$key] = $value" : `$self.set(":", ${named(args, "key")}, $value)`;
}

const indexer = (python: string, is: string): Entry => [
  python,
  "$self",
  ({ self }) => ({ is, of: [self.kind] }),
  { viewOf: "self" },
];
const seriesPart = (table: Kind, key: Value): Kind =>
  isOne(key) ? cellOf(table) : key.kind.is === "unknown" ? UNKNOWN : table;
/** An unknown cell of a series is taken for a number, as most are. */
const orNumber = (cell: Kind, key: Value): Kind =>
  cell.is === "unknown" && isOne(key) ? kind("number") : cell;
const changes = { changes: "self" };

export const INDEXING: Entry[] = [
  [
    `DataFrame.__getitem__(key: ${NAME})`,
    (args) => `$self.column(${named(args, "key")})`,
    ({ self, key }) => series(columnOf(self.kind, key)),
  ],
  [`DataFrame.__getitem__(key: ${MASK})`, "$self.query($key)", "$self"],
  [
    `DataFrame.__getitem__(key: ${NAMES})`,
    (args) => `$self.select(${named(args, "key")})`,
    ({ self, key }) => selected(self.kind, namesIn(key)),
  ],
  ["DataFrame.__getitem__(key: slice)", "$self.iloc($key)", "$self"],
  [
    "DataFrame.__getattr__(name: str)",
    ({ name }) => (ATTRIBUTES.test(String(name.kind.literal)) ? undefined : "$self.column($name)"),
    ({ self, name }) => series(columnOf(self.kind, name)),
  ],
  [
    `DataFrame.__setitem__(key: ${NAME}, value: ${VALUE})`,
    setColumn,
    "None",
    { ...changes, becomes: afterSetting },
  ],
  [
    "DataFrame.__setitem__(key: list<str>, value: matrix|DataFrame)",
    '$self.set(":", $key, $value)',
    "None",
    {
      ...changes,
      becomes: ({ self, key, value }) =>
        (namesIn(key) ?? [undefined]).reduce(
          (table, name) =>
            withColumn(
              table,
              name,
              value.kind.is === "array" ? cellOf(value.kind) : commonCell(value.kind),
            ),
          self.kind,
        ),
    },
  ],
  [
    `DataFrame.__setattr__(name: str, value: ${COLUMN})`,
    // For a name that is not a column's, pandas sets an attribute instead.
    ({ self, name }) =>
      !isFullyKnown(self.kind) || Object.hasOwn(self.kind.fields!, String(name.kind.literal))
        ? setColumn({ self, key: name })?.replace("$key", "$name")
        : undefined,
    "None",
    { ...changes, becomes: ({ self, name, value }) => afterSetting({ self, key: name, value }) },
  ],
  [
    "DataFrame.__delitem__(key: str)",
    "$self.pop($key)",
    "None",
    { ...changes, becomes: ({ self, key }) => without(self.kind, namesIn(key)) },
  ],
  ["DataFrame.__contains__(key: str)", "$self.has($key)", "bool"],

  indexer("DataFrame.loc", "FrameByLabel"),
  indexer("DataFrame.at", "FrameByLabel"),
  indexer("DataFrame.iloc", "FrameByPosition"),
  [`FrameByLabel.__getitem__(rows: ${SELECTOR}, columns?: ${SELECTOR})`, loc, pickedByLabel],
  [
    `FrameByLabel.__setitem__(rows: ${SELECTOR}, columns: ${NAME}|${NAMES}, value: ${VALUE})`,
    setByLabel,
    "None",
    changes,
  ],
  [
    `FrameByPosition.__getitem__(rows: int|slice|vector|list<any>, columns?: int|slice|vector|list<any>)`,
    "$self.iloc($rows, $columns)",
    (args) => picked(args, args.columns && namesAt(tableOf(args), args.columns)),
  ],

  [
    `Series.__getitem__(key: ${NAME})`,
    "$self.at($key)",
    ({ self, key }) => orNumber(cellOf(self.kind), key),
  ],
  ["Series.__getitem__(key: slice)", "$self.iloc($key)", "$self"],
  [
    `Series.__getitem__(key: ${COLUMN})`,
    (args) => byLabel(args, "key") && "$self.loc($key)",
    "$self",
  ],
  [
    `Series.__setitem__(key: ${NAME}|":"|${MASK}, value: ${CELL})`,
    ({ self }) => (/[([]/.test(self.code) ? undefined : "$self.set($key, $value)"),
    "None",
    {
      ...changes,
      becomes: ({ self, value }) => series(commonKind([cellOf(self.kind), cellOf(value.kind)])),
    },
  ],
  indexer("Series.loc", "SeriesByLabel"),
  indexer("Series.iloc", "SeriesByPosition"),
  [
    `SeriesByLabel.__getitem__(key: ${SELECTOR})`,
    (args) => byLabel(args, "key") && `$self.loc(${byLabel(args, "key")})`,
    (args) => orNumber(seriesPart(tableOf(args), args.key), args.key),
  ],
  [
    "SeriesByPosition.__getitem__(key: int|slice|vector|list<any>)",
    "$self.iloc($key)",
    (args) => orNumber(seriesPart(tableOf(args), args.key), args.key),
  ],
  [
    `SeriesByLabel.__setitem__(key: ${NAME}|${MASK}, value: ${CELL})`,
    ({ self }) => (/[([]/.test(self.code) ? undefined : "$self.set($key, $value)"),
    "None",
    changes,
  ],
];
