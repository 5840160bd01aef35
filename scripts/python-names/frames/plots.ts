// pandas's own plots.
import type { Entry } from "../entry";

const KINDS = ["line", "scatter", "bar", "barh", "hist", "box"];
/** These change only the look, and psetbook chooses that itself. */
const LOOK = ["rot", "grid", "legend", "fontsize", "edgecolor", "linewidth", "width", "s"].map(
  (name) => `~${name}?: number|bool|str`,
);
const STYLE = `ax?: Axes, figsize?: list<number>, stacked?: bool, title?: str, xlabel?: str, ylabel?: str, label?: str, bins?: int|list<number>, color?: str, alpha?: number, ${LOOK.join(", ")}`;
const COLUMNS = "x?: str, y?: str|list<str>";

export const PLOTS: Entry[] = [
  [
    `Table.plot(${COLUMNS}, kind?: ${KINDS.map((kind) => `"${kind}"`).join("|")}, *, ${STYLE})`,
    "plotFrame($self, { kind: $kind, x: $x, y: $y, ...$keywords })",
    "Axes",
  ],
  ["Table.plot", "$self", "TablePlots"],
  ...KINDS.map((kind): Entry => [
    `TablePlots.${kind}(${COLUMNS}, *, ${STYLE})`,
    `plotFrame($self, { kind: "${kind}", x: $x, y: $y, ...$keywords })`,
    "Axes",
  ]),
  [
    `DataFrame.hist(column: str, *, ax: Axes, bins?: int|list<number>, color?: str)`,
    'plotFrame($self.column($column), { kind: "hist", ...$keywords })',
    "unknown",
  ],
  [`Series.hist(*, ${STYLE})`, 'plotFrame($self, { kind: "hist", ...$keywords })', "Axes"],
  [
    `DataFrame.hist(column?: str|list<str>, *, figsize?: list<number>, bins?: int|list<number>, color?: str, alpha?: number, ${LOOK.join(", ")})`,
    'plotFrame($self, { kind: "histograms", y: $column, ...$keywords })',
    "unknown",
  ],
];
