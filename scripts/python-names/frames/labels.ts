// An Index, or a NumPy array of text. Here both are plain lists.
import type { Arguments, Entry } from "../entry";
import { kind, type Kind } from "../kinds";
import { arrayOf, CELL, cellOf, isText, labels } from "./kinds";

const cell = ({ self }: Arguments): Kind => cellOf(self.kind);
const list = (args: Arguments): Kind => ({ is: "list", of: [cell(args)] });

function sliced({ key }: Arguments): string | undefined {
  const { start, stop, step } = key.bounds ?? {};
  const bounds = [start, stop].map((bound) => bound?.kind.literal);
  const isWritten = [start, stop].every((bound, k) => !bound || typeof bounds[k] === "number");
  if (step || !isWritten) return "new Series($self).iloc($key).toList()";
  return `$self.slice(${bounds[0] ?? 0}${stop ? `, ${bounds[1]}` : ""})`;
}

export const LABELS: Entry[] = [
  ["Labels.__len__()", "$self.length", "natural"],
  ["Labels.size", "$self.length", "natural"],
  ["Labels.shape", "[$self.length]", "tuple<natural>"],
  ["Labels.__iter__()", "$self", list],
  ["Labels.tolist()", "[...$self]", list],
  ["Labels.to_list()", "[...$self]", list],
  ["Labels.values", "$self", "$self"],
  ["Labels.ravel()", "$self", "$self"],
  [
    "Labels.__array__()",
    (args) => (isText(cell(args)) ? undefined : "np.array($self)"),
    (args) => arrayOf(cell(args), 1),
  ],
  [`Labels.__contains__(item: ${CELL})`, "$self.includes($item)", "bool"],
  [
    "Labels.__getitem__(key: int)",
    ({ key }) => (key.kind.natural ? "$self[$key]" : "$self.at($key)"),
    cell,
  ],
  ["Labels.__getitem__(key: slice)", sliced, "$self"],
  ["Labels.__getitem__(key: vector|list<int>)", "new Series($self).iloc($key).toList()", "$self"],
  ["Labels.__getitem__(key: Series)", "new Series($self).iloc($key.toList()).toList()", "$self"],
  [`Labels.__eq__(other: ${CELL}|Labels|vector)`, "np.equal($self, $other)", "bool vector"],
  [`Labels.__ne__(other: ${CELL}|Labels|vector)`, "np.notEqual($self, $other)", "bool vector"],
  ["Labels.isin(values: list<any>)", "new Series($self).isIn($values).toNumpy()", "bool vector"],
  [
    "Labels.drop(labels: str|list<str>)",
    "new Series($self, { index: $self }).drop({ index: $labels }).toList()",
    "$self",
  ],
  ["Labels.str", "new Series($self).str", ({ self }) => ({ is: "LabelText", of: self.kind.of })],
  ["LabelText.lower()", "$self.toLowerCase().toList()", "Labels<str>"],
  ["LabelText.strip()", "$self.trim().toList()", "Labels<str>"],
  ["numpy.unique(ar: Labels<str>)", "[...new Set($ar)].sort()", "Labels<str>"],
  [
    "numpy.unique(ar: Series)",
    ({ ar }) => (isText(cellOf(ar.kind)) ? "[...new Set($ar)].sort()" : undefined),
    () => labels(kind("str")),
  ],
  [
    "numpy.array(object: list<str>)",
    ({ object }) => (isText(cellOf(object.kind)) ? "[...$object]" : undefined),
    "Labels<str>",
  ],
  ["numpy.where(condition: vector, x: str, y: str)", "np.where($condition, $x, $y)", "Labels<str>"],
];
