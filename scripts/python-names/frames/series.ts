// pandas's Series, with its text and date methods.
import type { Arguments, Entry } from "../entry";
import { kind, type Kind } from "../kinds";
import {
  arrayOf,
  CELL,
  cellOf,
  commonKind,
  editing,
  frame,
  isText,
  isTrue,
  labels,
  series,
  UNKNOWN,
  withMissing,
} from "./kinds";

const cell = ({ self }: Arguments): Kind => cellOf(self.kind);
const list = (args: Arguments): Kind => ({ is: "list", of: [cell(args)] });
const values = (args: Arguments): string =>
  isText(cell(args)) ? "$self.toList()" : "$self.toNumpy()";
const valuesKind = (args: Arguments): Kind =>
  isText(cell(args)) ? labels(cell(args)) : arrayOf(cell(args), 1);

function mapped({ arg }: Arguments): Kind {
  const cells = arg.entries?.map(([, to]) => cellOf(to.kind)) ?? [
    cellOf(arg.kind.of?.at(-1) ?? UNKNOWN),
  ];
  return series(withMissing(commonKind(cells)));
}

/** pandas reads a pattern as a regular expression, unless it is told not to. Only plain text is translated. */
function contains({ pat, regex }: Arguments): string | undefined {
  const isPlain =
    regex?.kind.literal === false || /^[\w ,:;'@&/-]+$/.test(String(pat.kind.literal ?? ""));
  if (isPlain) return "$self.includes($pat)";
  return /^[A-Za-z0-9 |^$]+$/.test(String(pat.kind.literal ?? ""))
    ? "$self.includes(new RegExp($pat))"
    : undefined;
}

const DATE_PARTS = {
  year: "year",
  month: "month",
  day: "day",
  hour: "hours",
  quarter: "quarter",
  dayofweek: "dayOfWeek",
};

export const SERIES: Entry[] = [
  ["Series.shape", "[$self.length]", "tuple<natural>"],
  ["Series.name", "$self.name", "str"],
  ["Series.dtype", "$self.dtype", "Dtype"],
  ["Series.values", values, valuesKind],
  ["Series.to_numpy()", values, valuesKind],
  [
    "Series.__array__()",
    (args) => (isText(cell(args)) ? undefined : "$self.toNumpy()"),
    valuesKind,
  ],
  ["numpy.array(object: Series<str>)", "$object.toList()", "Labels<str>"],
  ["Series.__iter__()", "$self.toList()", list],
  ["Series.tolist()", "$self.toList()", list],
  ["Series.to_list()", "$self.toList()", list],
  ["Series.to_frame(name?: str)", "$self.toFrame($name)", () => frame()],
  [
    "Series.items()",
    "$self.items()",
    (args) => ({ is: "list", of: [{ is: "tuple", of: [UNKNOWN, cell(args)] }] }),
  ],
  ["Series.rename(index: str)", "$self.rename($index)", "$self"],
  [
    "Series.unique()",
    (args) => `$self.unique().${/^(str|unknown)$/.test(cell(args).is) ? "toList" : "toNumpy"}()`,
    (args) => (cell(args).is === "unknown" ? labels() : valuesKind(args)),
  ],
  [
    "Series.value_counts(normalize?: True|False, sort?: bool, ascending?: bool, *, dropna?: bool)",
    "$self.valueCounts({ normalize: $normalize, sort: $sort, ascending: $ascending, dropna: $dropna })",
    ({ normalize }) => series(kind(isTrue(normalize) ? "float" : "int")),
  ],
  ["Series.mode()", "new Series($self.mode())", "$self"],
  ["Series.argmax()", "$self.argMax()", "natural"],
  ["Series.argmin()", "$self.argMin()", "natural"],
  ["Series.between(left: number, right: number)", "$self.between($left, $right)", "Series<bool>"],
  ["Series.dropna()", "$self.dropNa()", "$self"],
  ["Series.drop_duplicates()", "$self.dropDuplicates()", "$self"],
  [`Series.drop(labels: ${CELL}|list<any>|Labels)`, "$self.drop({ index: $labels })", "$self"],
  ...editing(
    "Series.sort_values(*, ascending?: bool)",
    "$self.sortValues({ ascending: $ascending })",
  ),
  ["Series.nlargest(n: int = 5)", "$self.nLargest($n)", "$self"],
  ["Series.nsmallest(n: int = 5)", "$self.nSmallest($n)", "$self"],
  ["Series.quantile(q: number = 0.5)", "$self.quantile($q)", "float"],
  ["Series.quantile(q: list<number>)", "$self.quantile($q)", "Series<float>"],
  ["Series.corr(other: Series)", "$self.corr($other)", "float"],
  ["Series.cov(other: Series)", "$self.cov($other)", "float"],
  [
    "Series.unstack(*, fill_value?: number)",
    "$self.unstack({ fillValue: $fill_value })",
    () => frame(),
  ],
  [`Series.map(arg: record<${CELL}>|map<${CELL}, ${CELL}>|Series)`, "$self.map($arg)", mapped],
  ["Series.map(arg: function<item<$self>, any>)", "$self.map($arg)", "Series<result<$arg>>"],
  ["Series.apply(func: function<item<$self>, any>)", "$self.map($func)", "Series<result<$func>>"],

  ["Series.str", "$self.str", "SeriesText"],
  ["SeriesText.lower()", "$self.toLowerCase()", "Series<str>"],
  ["SeriesText.upper()", "$self.toUpperCase()", "Series<str>"],
  ["SeriesText.title()", "$self.title()", "Series<str>"],
  ["SeriesText.strip(to_strip?: str)", "$self.trim($to_strip)", "Series<str>"],
  ["SeriesText.len()", "$self.len()", "Series<number>"],
  ["SeriesText.startswith(pat: str)", "$self.startsWith($pat)", "Series<bool>"],
  ["SeriesText.endswith(pat: str)", "$self.endsWith($pat)", "Series<bool>"],
  [
    "SeriesText.contains(pat: str, *, regex?: True|False, ~na?: False)",
    contains,
    "Series<bool>",
    { hint: "$self.includes($pat)" },
  ],
  [
    "SeriesText.replace(pat: str, repl: str, *, ~regex?: False)",
    "$self.replace($pat, $repl)",
    "Series<str>",
  ],
  [
    "SeriesText.split(pat?: str)",
    // A longer separator is a regular expression.
    ({ pat }) =>
      !pat || /^(.|[\w ,]+)$/.test(String(pat.kind.literal ?? ""))
        ? "$self.split($pat)"
        : undefined,
    () => series(),
  ],
  ["SeriesText.__getitem__(key: int)", "$self.get($key)", "Series<str>"],

  ["Series.dt", "$self.dt", "SeriesDates"],
  ...Object.entries(DATE_PARTS).map(([python, ours]): Entry => [
    `SeriesDates.${python}`,
    `$self.${ours}()`,
    "Series<number>",
  ]),
  [`Series.__contains__(label: ${CELL})`, "$self.index.includes($label)", "bool"],
  [
    "Series.to_dict()",
    "new Map($self.items())",
    (args) => ({ is: "map", of: [UNKNOWN, cell(args)] }),
  ],
];
