// The one file that knows danfojs, whose version is pinned. Our frames are instances of its
// classes and take its calls, but hold a Sheet, and compute in float64 with missing values skipped.
import fs from "node:fs";
import Module from "node:module";
import { getCallSites, inspect } from "node:util";
import type * as Danfo from "danfojs-node";
import "../../core/quiet-tfjs";
import { lazy } from "../../core/lazy";
import {
  FRAME_SIGNATURES,
  GROUP_SIGNATURES,
  isRecord,
  SERIES_SIGNATURES,
  TEXT_SIGNATURES,
} from "./arguments";
import { FRAME_ARITHMETIC, SERIES_ARITHMETIC } from "./arithmetic";
import { cellsOf, type Column, columnOf, counting, isMissing, numberColumn } from "./column";
import { FRAME_EDITING, SERIES_EDITING } from "./editing";
import { GROUP_METHODS, GROUP_PROPERTIES, groupby, type Groups } from "./groups";
import { append, concat, merge } from "./joining";
import {
  accessor,
  addGetters,
  addMethods,
  adopt,
  type Call,
  dates,
  define,
  defineGetter,
  frame,
  groups,
  isOurs,
  refuseAssignment,
  series,
  sheetOf,
  text,
  unwrap,
  wrap,
} from "./objects";
import { csvText, exactFloat32 } from "./output";
import { FRAME_SELECTION, SERIES_SELECTION } from "./selection";
import { mapValues, type Methods, Sheet } from "./sheet";
import { FRAME_STATISTICS, SERIES_STATISTICS } from "./statistics";
import { DATE_METHODS, TEXT_METHODS } from "./text";
import type { Frame } from "./types";

type CsvOptions = { filePath?: string; sep?: string; header?: boolean };
type Exports = Record<string, Call>;

/** Made once for each key, so that `frame.values[i]` in a loop is quick. */
function kept<Key extends object>(make: (key: Key) => unknown): (key: Key) => unknown {
  const made = new WeakMap<Key, unknown>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

function refusal(message: string): () => never {
  return () => {
    throw new TypeError(message);
  };
}

/** The series that each list of `values` came from. */
const origins = new WeakMap<object, Sheet>();

function valuesOf(sheet: Sheet): object {
  const cells = cellsOf(sheet.only);
  origins.set(cells, sheet);
  return cells;
}

const configOf = kept(() => new (danfo().Config)({}));

/** danfo's own getters, and its `toString`, `print` and `toJSON`, read these fields. */
const FIELDS: Methods = {
  $isSeries: ({ isSeries }) => isSeries,
  $config: (_, owner: object) => configOf(owner),
  $data: kept<Sheet>((sheet) => (sheet.isSeries ? valuesOf(sheet) : sheet.rows())),
  $index: kept<Sheet>(({ index }) => cellsOf(index)),
  $columns: ({ names }) => [...names],
  $dtypes: ({ columns }) => columns.map(({ dtype }) => dtype),
  shape: ({ length, names }) => [length, names.length],
  getColumnData: (sheet) => (sheet.isSeries ? cellsOf(sheet.only) : sheet.columns.map(cellsOf)),
  tensor: (sheet) =>
    danfo().tensorflow.tensor(
      exactFloat32(sheet),
      sheet.isSeries ? [sheet.length] : [sheet.length, sheet.names.length],
    ),
};

for (const prototype of [frame, series]) {
  addGetters(prototype, FIELDS);
  define(prototype, "plot", refusal("Draw it with lineChart, scatterChart, barChart or chart."));
  for (const name of [
    "$setValues",
    "$setIndex",
    "$resetIndex",
    "$setColumnNames",
    "$setDtypes",
    "$setConfig",
  ]) {
    define(prototype, name, refusal("Use addColumn, setIndex, resetIndex, rename or asType."));
  }
  define(prototype, Symbol.toPrimitive, function (this: object, hint: string) {
    if (hint !== "number") return this.toString();
    throw new TypeError(
      "Operators do not work on a frame or a series. Use gt, sub, mul and so on.",
    );
  });
  define(prototype, inspect.custom, function (this: object) {
    return isOurs(this) ? String(this) : "{}";
  });
}
for (const methods of [FRAME_SELECTION, FRAME_EDITING, FRAME_ARITHMETIC, FRAME_STATISTICS]) {
  addMethods(frame, methods, FRAME_SIGNATURES);
}
for (const methods of [SERIES_SELECTION, SERIES_EDITING, SERIES_ARITHMETIC, SERIES_STATISTICS]) {
  addMethods(series, methods, SERIES_SIGNATURES);
}
addMethods(frame, { append, groupby }, FRAME_SIGNATURES);
addMethods(series, { append }, SERIES_SIGNATURES);
define(series, "toString", function (this: Danfo.Series) {
  return this.size > 0 ? danfo().Series.prototype.toString.call(this) : "An empty series";
});
addMethods(text, TEXT_METHODS, TEXT_SIGNATURES);
addMethods(dates, DATE_METHODS);
addMethods<Groups>(
  groups,
  {
    ...GROUP_METHODS,
    apply: (held, change: Call) =>
      (GROUP_METHODS.apply as Call)(held, (group: Sheet) => unwrap(change(wrap(group)))),
  },
  GROUP_SIGNATURES,
);
addGetters(groups, GROUP_PROPERTIES);
define(
  groups,
  inspect.custom,
  () => "Groups of rows. Summarise them with size(), mean() or agg(…).",
);
addGetters(series, { str: accessor(text), dt: accessor(dates) });
addGetters(frame, {
  T: FRAME_EDITING.transpose,
  ctypes: ({ columns, header }: Sheet) =>
    Sheet.series(columnOf(columns.map(({ dtype }) => dtype)), header),
});

/** `frame.age` and `frame.age = …`, for any name that is not one of the frame's own. */
const COLUMN_PROPERTIES: ProxyHandler<object> = {
  get(target, name, owner: Danfo.DataFrame) {
    const isColumn =
      !(name in target) && isOurs(owner) && sheetOf(owner).names.includes(name as string);
    return isColumn ? owner.column(name as string) : Reflect.get(target, name, owner);
  },
  set(target, name, value, owner: Danfo.DataFrame) {
    if (typeof name !== "string") return Reflect.set(target, name, value, owner);
    if (name in target) refuseAssignment(name);
    owner.addColumn(name, value, { inplace: true });
    return true;
  },
};

/** danfo requires these at once, which takes over a second, although few of its calls use them. */
const HEAVY = /^(@tensorflow\/tfjs-node|mathjs|plotly\.js-dist-min|xlsx|request|node-fetch)$/;

function requireDeferringHeavy(): typeof Danfo {
  const { require } = Module.prototype;
  Module.prototype.require = function (this: Module, id: string) {
    if (!HEAVY.test(id) || !this.filename?.includes("danfojs-node")) return require.call(this, id);
    const real = lazy(() => require.call(this, id));
    return new Proxy(() => {}, {
      get: (_, name) => (name === "__esModule" ? undefined : real()[name]),
      apply: (_, self, args) => real().apply(self, args),
    });
  };
  try {
    return module.require("danfojs-node");
  } finally {
    Module.prototype.require = require;
  }
}

const inner = (file: string): Exports => module.require(`danfojs-node/dist/danfojs-base/${file}`);

/** Has `ours` answer the calls of one of danfo's functions that are given a frame of ours. */
function divert(owner: object, name: string, ours: (...args: never[]) => unknown): void {
  const theirs = (owner as Exports)[name];
  (owner as Exports)[name] = function (this: unknown, ...args: unknown[]) {
    const given = isRecord(args[0]) ? Object.values(args[0]).flat() : args;
    return given.some(isOurs) ? wrap((ours as Call)(...args)) : theirs.apply(this, args);
  };
}

function divertFunctions(loaded: typeof Danfo): void {
  const base = inner("index");
  divert(base, "merge", (options: Record<string, unknown>) =>
    merge(mapValues(options, unwrap) as never),
  );
  divert(base, "concat", (options: { dfList: unknown[] }) =>
    concat({ ...options, dfList: options.dfList.map(unwrap) as Sheet[] }),
  );
  divert(base, "getDummies", (data: Danfo.DataFrame, options: object = {}) =>
    data.getDummies(options),
  );
  // toDateTime may have been taken already, so the object that it is making is turned into ours.
  const timeSeries = loaded.Dt.prototype as unknown as Exports;
  const { processData } = timeSeries;
  timeSeries.processData = function (this: object, cells: unknown) {
    const sheet = origins.get(cells as object);
    return sheet ? adopt(this, (wrap(sheet) as Danfo.Series).dt) : processData(cells);
  };
  divert(
    inner("io/node/io.csv"),
    "$toCSV",
    (data: object, { filePath, sep, header }: CsvOptions = {}) => {
      const csv = csvText(sheetOf(data), sep, header);
      return filePath ? fs.writeFileSync(filePath.replace(/(\.csv)?$/, ".csv"), csv) : csv;
    },
  );
  divert(inner("io/node/io.excel"), "$toExcel", (data: object, options: object) => {
    const sheet = sheetOf(data);
    const values = sheet.rows().map((row) => row.map((cell) => (isMissing(cell) ? null : cell)));
    return loaded.toExcel({ columns: sheet.names, values } as never, options);
  });
  for (const { prototype } of [loaded.MinMaxScaler, loaded.StandardScaler]) {
    const advice = "Use psetbook's StandardScaler, or the frame's own sub and div.";
    divert(prototype, "$getTensor", refusal(`danfo's scalers round, and fail on a gap. ${advice}`));
  }
  for (const { prototype } of [loaded.LabelEncoder, loaded.OneHotEncoder]) {
    const advice = "Use the series' own getDummies or map.";
    divert(prototype, "$getData", refusal(`danfo's encoders make a category of a gap. ${advice}`));
  }
}

/**
 * A script that loaded danfo first may hold its functions from before they were diverted. Each of
 * them reads `columns`, which is the last chance to stop it.
 */
function refuseUndivertedFunctions(loaded: typeof Danfo): void {
  function columns(this: Danfo.DataFrame): string[] {
    if (!/danfojs-base.(transformers|io.node.io\.csv)/.test(getCallSites(2)[1]?.scriptName)) {
      return Reflect.get(loaded.NDframe.prototype, "columns", this);
    }
    throw new TypeError(
      'Call this function on its module, as in require("danfojs-node").concat(…), or take it from there after reading a frame.',
    );
  }
  for (const prototype of [frame, series]) defineGetter(prototype, "columns", columns);
}

/** danfo, ready for our frames. The kernel calls this before a cell imports from danfo. */
export const danfo = lazy((): typeof Danfo => {
  const wasLoaded = require.resolve("danfojs-node") in require.cache;
  const loaded = requireDeferringHeavy();
  const withColumns = new Proxy(Object.create(loaded.DataFrame.prototype), COLUMN_PROPERTIES);
  Object.setPrototypeOf(frame, withColumns);
  Object.setPrototypeOf(series, loaded.Series.prototype);
  Object.setPrototypeOf(groups, inner("aggregators/groupby").default.prototype);
  Object.setPrototypeOf(text, loaded.Str.prototype);
  Object.setPrototypeOf(dates, loaded.Dt.prototype);
  divertFunctions(loaded);
  if (wasLoaded) refuseUndivertedFunctions(loaded);
  return loaded;
});

/** A frame of these columns, which must not change afterwards. NaN and null are missing. */
export function toFrame(
  columns: { name: string; values: Float64Array | (string | null)[] }[],
): Frame {
  const entries = columns.map(({ name, values }): [string, Column] => [
    name,
    values instanceof Float64Array ? numberColumn(values) : { dtype: "string", values },
  ]);
  danfo();
  return wrap(Sheet.frame(counting(columns[0].values.length), entries)) as Frame;
}
