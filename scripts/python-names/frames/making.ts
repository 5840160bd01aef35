// pandas's functions that make a frame or a series: reading, constructing, joining and encoding.
import type { Arguments, CourseData, Entry, Value } from "../entry";
import { kind, type Kind } from "../kinds";
import {
  CELL,
  cellOf,
  commonKind,
  frame,
  frameOf,
  columnNamed,
  columnsOf,
  isText,
  OTHERS,
  sideBySide,
  withMissing,
  without,
  NAME,
  named,
  NAMES,
  namesIn,
  series,
  UNKNOWN,
} from "./kinds";
import { axisOf } from "./shared";

const INDEX = "index?: list<any>|Labels|vector|Series";
/** Our constructors take an index only as a list. */
const indexOf = ({ index }: Arguments): string =>
  index && !/^(list|Labels)$/.test(index.kind.is) ? "[...$index]" : "$index";

const CSV = `filepath_or_buffer: str, sep?: str, *, delimiter?: str, delim_whitespace?: True, header?: int|None, names?: list<str>, index_col?: ${NAME}|None|False, usecols?: list<str>|list<int>, skiprows?: int, nrows?: int, na_values?: str|list<str>, comment?: str, skipinitialspace?: bool, encoding?: str, ~low_memory?: bool, ~engine?: str`;

/** Each option of `readCsvAsIs`, with the parameter of `read_csv` that gives it. */
const CSV_OPTIONS = {
  header: "header",
  names: "names",
  indexCol: "index_col",
  usecols: "usecols",
  skipRows: "skiprows",
  nrows: "nrows",
  missing: "na_values",
  comment: "comment",
  skipInitialSpace: "skipinitialspace",
  encoding: "encoding",
};

/** The value of an argument that is written out, or undefined. */
function written({ kind: { is, literal }, items }: Value): unknown {
  if (!items) return is === "None" ? null : literal;
  return items.some((item) => written(item) === undefined) ? undefined : items.map(written);
}

/** A longer separator is a regular expression, and only that for white space is translated. */
function delimiterOf(
  { sep, delimiter, delim_whitespace }: Arguments,
  usual: string,
): string | undefined {
  const given = sep ?? delimiter;
  const text = delim_whitespace ? "\\s+" : given ? given.kind.literal : usual;
  return typeof text === "string" && (text.length === 1 || text === "\\s+") ? text : undefined;
}

function reader(name: string, usual: string): Entry {
  function ours(args: Arguments): string | undefined {
    const delimiter = delimiterOf(args, usual);
    if (!delimiter || /^\w+:\/\//.test(String(args.filepath_or_buffer.kind.literal)))
      return undefined;
    const options = Object.entries(CSV_OPTIONS).map(([option, python]) => `${option}: $${python}`);
    if (delimiter !== ",") options.unshift(`delimiter: ${JSON.stringify(delimiter)}`);
    return `readCsvAsIs($filepath_or_buffer, { ${options.join(", ")} })`;
  }
  function result(args: Arguments, course: CourseData): Kind {
    const given = Object.entries(CSV_OPTIONS).filter(([, python]) => args[python]);
    const options = Object.fromEntries(
      given.map(([option, python]) => [option, written(args[python])]),
    );
    const file = args.filepath_or_buffer.kind.literal;
    if (typeof file !== "string" || Object.values(options).includes(undefined)) return frame();
    return frame(course.columnsOf?.(file, { ...options, delimiter: delimiterOf(args, usual) }));
  }
  return [`pandas.${name}(${CSV})`, ours, result];
}

function constructed({ data, columns }: Arguments): Kind {
  const names = namesIn(columns);
  const { fields } = data?.kind ?? UNKNOWN;
  if (data?.kind.is === "record" && fields && !columns)
    return frame(
      Object.fromEntries(Object.entries(fields).map(([name, values]) => [name, cellOf(values)])),
    );
  if (data?.kind.is !== "array") return frame();
  if (!names) return frameOf(cellOf(data.kind));
  return frame(Object.fromEntries(names.map((name) => [name, cellOf(data.kind)])));
}

function construct(args: Arguments): string | undefined {
  const { data } = args;
  const options = `{ columns: ${named(args, "columns")}, index: ${indexOf(args)} }`;
  const isColumn = data && /^(list|Labels)$/.test(data.kind.is) && cellOf(data.kind) !== UNKNOWN;
  if (data?.kind.is === "array" && data.kind.rank !== 2)
    return `new DataFrame(np.columnStack([$data]), ${options})`;
  if (isColumn) return `new DataFrame($data.map((cell) => [cell]), ${options})`;
  return `new DataFrame(${data ? "$data" : "{}"}, ${options})`;
}

function concatenated(args: Arguments): Kind {
  const kinds = args.objs.items?.map((item) => item.kind) ?? args.objs.kind.of!;
  if (axisOf(args) === 0 && kinds.every(({ is }) => is === "Series"))
    return series(commonKind(kinds.map(cellOf)));
  const all = sideBySide(kinds);
  if (axisOf(args) === 1 && args.objs.items) return all;
  // A column may be absent from some of the frames, or hold text in one and numbers in another.
  const cellFor = (name: string): Kind =>
    withMissing(commonKind(kinds.map((one) => columnNamed(one, name))));
  return frame({
    ...Object.fromEntries(Object.keys(all.fields!).map((name) => [name, cellFor(name)])),
    [OTHERS]: UNKNOWN,
  });
}

const MERGE =
  'how?: "left"|"right"|"inner"|"outer", on?: str|list<str>, left_on?: str|list<str>, right_on?: str|list<str>, *, suffixes?: tuple<str, str>';
const MERGE_OPTIONS =
  "{ how: $how, on: $on, leftOn: $left_on, rightOn: $right_on, suffixes: $suffixes }";
const anyFrame = (): Kind => frame();

/** The new columns hold True and False in pandas 2, and 0 and 1 here and in older versions. */
function encoded({ data, columns }: Arguments): Kind {
  const kept =
    data.kind.is === "Series" ? {} : columnsOf(without(data.kind, columns ? namesIn(columns) : []));
  const entries = Object.entries(kept).filter(([, cell]) => columns || !isText(cell));
  const number = kind("number");
  return frame({
    ...Object.fromEntries(entries),
    [OTHERS]: columns ? commonKind([kept[OTHERS] ?? number, number]) : number,
  });
}

const binned = ({ labels }: Arguments): Kind =>
  series(
    labels?.kind.literal === false ? kind("number") : labels ? cellOf(labels.kind) : kind("str"),
  );

export const MAKING: Entry[] = [
  reader("read_csv", ","),
  reader("read_table", "\t"),
  [
    `pandas.DataFrame(data?: record<any>|array|list<any>|Labels|Data, ${INDEX}, columns?: ${NAMES}|Data)`,
    construct,
    constructed,
  ],
  ["pandas.DataFrame(data: Series)", "$data.toFrame()", anyFrame],
  ["pandas.DataFrame(data: DataFrame)", "$data.copy()", "$data"],
  [
    `pandas.Series(data: array|list<${CELL}>|Labels|record<${CELL}>|Data, ${INDEX}, *, name?: str)`,
    (args) => `new Series($data, { index: ${indexOf(args)}, name: $name })`,
    ({ data }) => series(cellOf(data.kind.is === "record" ? data.kind.of![0] : data.kind)),
  ],
  [
    'pandas.concat(objs: list<Table>, *, axis?: 0|1|"index"|"columns", ignore_index?: bool, ~sort?: False)',
    (args) => `concat($objs, { ${axisOf(args) ? "axis: 1, " : ""}ignoreIndex: $ignore_index })`,
    concatenated,
  ],
  [
    `pandas.merge(left: DataFrame, right: DataFrame, ${MERGE})`,
    `merge($left, $right, ${MERGE_OPTIONS})`,
    anyFrame,
  ],
  [
    `DataFrame.merge(right: DataFrame, ${MERGE})`,
    `$self.merge($right, ${MERGE_OPTIONS})`,
    anyFrame,
  ],
  [
    "pandas.get_dummies(data: Table, prefix?: str, *, columns?: list<str>, drop_first?: bool, ~dtype?: str)",
    "$data.getDummies({ columns: $columns, prefix: $prefix, dropFirst: $drop_first })",
    encoded,
  ],
  [
    'pandas.crosstab(index: Series, columns: Series, *, normalize?: bool|"index"|"columns")',
    "crosstab($index, $columns, { normalize: $normalize })",
    anyFrame,
  ],
  [
    "pandas.cut(x: Series, bins: int|list<number>, right?: bool, labels?: list<any>|False, *, include_lowest?: bool)",
    "cut($x, $bins, { right: $right, labels: $labels, includeLowest: $include_lowest })",
    binned,
  ],
  [
    "pandas.qcut(x: Series, q: int|list<number>, labels?: list<any>|False)",
    "qcut($x, $q, { labels: $labels })",
    binned,
  ],
  [
    'pandas.to_numeric(arg: Series, errors?: "coerce")',
    "toNumeric($arg, { errors: $errors })",
    "Series<number>",
  ],
  ["pandas.to_datetime(arg: Series)", "toDatetime($arg, { dayFirst: false })", () => series()],
  ["pandas.isnull(obj: Series)", "$obj.isNa()", "Series<bool>"],
  ["pandas.isna(obj: Series)", "$obj.isNa()", "Series<bool>"],
];
