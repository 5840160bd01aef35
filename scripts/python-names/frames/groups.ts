// pandas's groupby. The groups of a frame keep the kinds of its columns.
import type { Arguments, Entry } from "../entry";
import { kind, type Kind } from "../kinds";
import { cellOf, columnOf, columnsOf, frame, namesIn, selected, series, UNKNOWN } from "./kinds";
import { REDUCTIONS } from "./shared";

const OPERATION = '"count"|"sum"|"mean"|"median"|"min"|"max"|"std"|"var"|"nunique"|"first"|"last"';
const frameGroups = ({ fields }: Kind): Kind => ({ is: "FrameGroups", fields });
const column = ({ self, key }: Arguments): Kind => ({
  is: "SeriesGroups",
  of: [columnOf(self.kind, key)],
});
const rows = ({ self }: Arguments): Kind =>
  self.kind.is === "FrameGroups" ? frame(self.kind.fields) : series(cellOf(self.kind));

function reduction(python: string, ours: string, cellAfter: (cell: Kind) => Kind): Entry {
  return [
    `Groups.${python}(*, numeric_only?: bool)`,
    `$self.${ours}({ numericOnly: $numeric_only })`,
    ({ self }) => (self.kind.is === "FrameGroups" ? frame() : series(cellAfter(cellOf(self.kind)))),
  ];
}

/** With a list of operations for a column, pandas has two levels of names, and we have one. */
const isFlat = ({ func }: Arguments): boolean =>
  func.entries?.every(([, operation]) => operation.kind.is === "str") ?? func.kind.is === "str";

export const GROUPS: Entry[] = [
  [
    "DataFrame.groupby(by: str|list<str>|Series, *, ~observed?: True)",
    "$self.groupby($by, { asIndex: true })",
    ({ self }) => frameGroups(self.kind),
  ],
  [
    "Series.groupby(by: Series)",
    "$self.groupby($by)",
    ({ self }) => ({ is: "SeriesGroups", of: [cellOf(self.kind)] }),
  ],
  ["FrameGroups.__getitem__(key: str)", "$self.column($key)", column],
  [
    "FrameGroups.__getattr__(key: str)",
    (args) =>
      Object.hasOwn(columnsOf(args.self.kind), `${args.key.kind.literal}`)
        ? "$self.column($key)"
        : undefined,
    column,
  ],
  [
    "FrameGroups.__getitem__(key: list<str>)",
    "$self.col($key)",
    ({ self, key }) => frameGroups(selected(self.kind, namesIn(key))),
  ],
  ...REDUCTIONS.map(([python, ours, cellAfter]) => reduction(python, ours, cellAfter)),
  reduction("std", "std", () => kind("float")),
  reduction("first", "first", (cell) => cell),
  ["Groups.size()", "$self.size()", "Series<int>"],
  ["Groups.head(n: int = 5)", "$self.head($n)", rows],
  [
    "Groups.sample(n?: int, frac?: number, *, random_state?: int)",
    ({ n }) =>
      n
        ? "$self.sample($n, { seed: $random_state })"
        : "$self.sample({ frac: $frac, seed: $random_state })",
    rows,
    { random: true },
  ],
  ["Groups.get_group(name: str|number)", "$self.getGroup($name)", rows],
  [
    "Groups.__iter__()",
    "[...$self]",
    (args) => ({ is: "list", of: [{ is: "tuple", of: [UNKNOWN, rows(args)] }] }),
  ],
  [
    `FrameGroups.agg(func: ${OPERATION}|record<str>)`,
    (args) => (isFlat(args) ? "$self.agg($func)" : undefined),
    () => frame(),
  ],
  [`SeriesGroups.agg(func: ${OPERATION})`, "$self.agg($func)", "Series<number>"],
  ["SeriesGroups.agg(func: list<str>)", "$self.agg($func)", () => frame()],
  [`SeriesGroups.transform(func: ${OPERATION})`, "$self.transform($func)", "Series<number>"],
  [
    "SeriesGroups.value_counts(normalize?: bool)",
    "$self.valueCounts({ normalize: $normalize })",
    "Series<number>",
  ],
  ["SeriesGroups.describe()", "$self.describe({ percentiles: [0.25, 0.5, 0.75] })", () => frame()],
  ["FrameGroups.filter(func: function<DataFrame, bool>)", "$self.filter($func)", rows],
  ["FrameGroups.agg(**results: tuple<str, str>)", "$self.aggNamed($results)", () => frame()],
];
