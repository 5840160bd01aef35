// Trees as diagrams. Leaves are shaded and bold, so colour carries no meaning.
import { lazy } from "../core/lazy";
import { checkSameLength, sum } from "../array/vector";
import { checkOptions, integerFrom, listOf, text } from "../core/options";
import { DecisionTree } from "../models/trees/decision-tree";
import { countsAt, type FlatTree, majorityAt } from "../models/trees/flat-tree";
import { type CategoricalNode, ID3 } from "../models/trees/id3";
import { DecisionTreeRegressor } from "../models/trees/regression";
import { classNames } from "./class-names";
import { Place } from "./figure";
import { FONT, FONT_STACK } from "./font";
import { escapeXml, formatNumber } from "./format";
import { type Text, textRule } from "./text";

export interface TreeDiagramOptions {
  title?: string;
  /** Markdown beneath the figure. The PDF numbers it. */
  caption?: Text;
  /** A name for each column of X. */
  features?: string[];
  /** Other names for the labels, in their ascending order. */
  classes?: string[];
  /** Deeper nodes are drawn as "…". Default: 4. */
  maxDepth?: number;
}

/** A node as it is drawn. Its branches are made on demand, since most of a deep tree is not. */
interface Box {
  heading: string;
  /** What the training rows that reach it are like. */
  tally?: string;
  branches: () => [label: string, child: Box][];
}

const MAX_BOXES = 2000;

const graphviz = lazy(async () => (await import("@viz-js/viz")).instance());

const MAX_TALLIED = 5;

function tallyOf(counts: ArrayLike<number>): string {
  const total = sum(counts);
  if (counts.length > 1 && counts.length <= MAX_TALLIED) return Array.from(counts).join(" / ");
  return `${total} ${total === 1 ? "row" : "rows"}`;
}

function numericBox(tree: FlatTree, features: string[], classes: string[], node = 0): Box {
  const rows = tallyOf(countsAt(tree, node));
  const mean = tree.means && formatNumber(tree.means[node]);
  if (tree.feature[node] < 0)
    return { heading: mean ?? classes[majorityAt(tree, node)], tally: rows, branches: () => [] };
  return {
    heading: `${features[tree.feature[node]]} ≤ ${formatNumber(tree.threshold[node], Math.abs(tree.threshold[node]) < 1000 ? 7 : 14)}`,
    tally: mean ? `${rows}, mean ${mean}` : rows,
    branches: () =>
      ["yes", "no"].map((label, k) => [
        label,
        numericBox(tree, features, classes, tree.left[node] + k),
      ]),
  };
}

function categoricalBox(node: CategoricalNode, name: (label: unknown) => string): Box {
  const { attribute, gains, counts, branches = {} } = node;
  const gain = attribute && gains ? ` (gain ${gains[attribute].toFixed(3)})` : "";
  return {
    heading: attribute === undefined ? name(node.label) : attribute + gain,
    tally: counts && tallyOf(counts),
    branches: () =>
      Object.entries(branches).map(([value, child]) => [value, categoricalBox(child, name)]),
  };
}

/** Text for Graphviz's HTML-like labels, where a backslash begins an escape too. */
function escapeLabel(content: string): string {
  return escapeXml(content.replaceAll("\\", "\\\\")) || " ";
}

/** A label of one line with a smaller one beneath it. Either may be absent. */
function stacked(main?: string, small?: string): string {
  const rows = [main, small && `<font point-size="9">${small}</font>`].filter(Boolean);
  const cells = rows.map((row) => `<tr><td>${row}</td></tr>`).join("");
  return cells ? `<<table border="0" cellspacing="0" cellpadding="1">${cells}</table>>` : '""';
}

function toDot(root: Box, classes: string[], { title, maxDepth = 4 }: TreeDiagramOptions): string {
  const lines: string[] = [];
  let boxes = 0;
  function draw({ heading, tally, branches }: Box, depth: number): number {
    const id = boxes++;
    if (boxes > MAX_BOXES)
      throw new RangeError(`showTree: over ${MAX_BOXES} nodes cannot be read. Lower maxDepth.`);
    const children = branches();
    const isCut = children.length > 0 && depth >= maxDepth;
    const head = isCut
      ? "…"
      : children.length > 0
        ? escapeLabel(heading)
        : `<b>${escapeLabel(heading)}</b>`;
    const style = children.length > 0 ? "" : ', style="filled,rounded", fillcolor="#e6e6e6"';
    lines.push(`${id} [label=${stacked(head, tally)}${style}]`);
    for (const [label, child] of isCut ? [] : children) {
      lines.push(`${id} -> ${draw(child, depth + 1)} [label=< ${escapeLabel(label)} >]`);
    }
    return id;
  }
  draw(root, 0);
  const key =
    root.tally &&
    classes.length > 1 &&
    classes.length <= MAX_TALLIED &&
    `Training rows: ${classes.join(" / ")}`;
  const caption = stacked(title && `<b>${escapeLabel(title)}</b>`, key ? escapeLabel(key) : "");
  return `digraph {
    graph [fontname="${FONT}", fontsize=11, labelloc=t, label=${caption}]
    graph [ordering=out, nodesep=0.12, ranksep=0.25]
    node [shape=box, fontname="${FONT}", fontsize=10, margin="0.06,0.03", width=0.5, height=0.3]
    edge [fontname="${FONT}", fontsize=9, arrowsize=0.6]
    ${lines.join("\n")}
  }`;
}

/** Draws a fitted `DecisionTree`, `DecisionTreeRegressor` or `ID3`, or a categorical tree written by hand. */
export function showTree(
  tree: DecisionTree | DecisionTreeRegressor | ID3 | CategoricalNode,
  options: TreeDiagramOptions = {},
): Promise<void> {
  checkOptions("showTree", options, {
    title: text,
    caption: textRule,
    features: listOf(text),
    classes: listOf(text),
    maxDepth: integerFrom(1),
  });
  const labels: unknown[] = tree instanceof DecisionTree || tree instanceof ID3 ? tree.classes : [];
  const classes = classNames("showTree", labels, options.classes);
  let root: Box;
  if (tree instanceof DecisionTree || tree instanceof DecisionTreeRegressor) {
    const numbered = Array.from({ length: tree.featureCount }, (_, j) => `x[${j}]`);
    const { features = numbered } = options;
    checkSameLength("showTree, features and their names", numbered, features);
    root = numericBox(tree.nodes, features, classes);
  } else {
    const node = tree instanceof ID3 ? tree.root : tree;
    if (node?.attribute === undefined && node?.label === undefined) {
      throw new TypeError(
        "showTree draws one tree: a DecisionTree, a DecisionTreeRegressor, an ID3 or a categorical node.",
      );
    }
    root = categoricalBox(node, (label) => classes[labels.indexOf(label)] ?? String(label));
  }
  const dot = toDot(root, classes, options);
  const svg = graphviz().then((viz) =>
    viz
      .renderString(dot, { format: "svg" })
      .replace(/^[^]*?(?=<svg)/, "")
      .replaceAll(`font-family="${FONT}"`, `font-family="${FONT_STACK}"`),
  );
  const description = `Tree: ${options.title ?? "untitled"}`;
  return new Place(options.caption).fill(async () => ({ description, svg: await svg }));
}
