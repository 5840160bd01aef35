// JupyterLab scrolls a formula that is too wide. On paper its tree is rearranged into lines.
import { type MmlNode, TEXCLASS } from "mathjax-full/js/core/MmlTree/MmlNode";
import type { Extent } from "../../lib/display/mathjax";
import { childrenOf, create, inherit, tokenText } from "./maths-tree";

/** How far a line that carries on is set in, in em. */
const INDENT = 1;

const SCRIPTED = ["msub", "msup", "msubsup"];

type Run = MmlNode[];

const isOperator = (node?: MmlNode): boolean =>
  node?.texClass === TEXCLASS.BIN || node?.texClass === TEXCLASS.REL;
const isRow = (node: MmlNode): boolean => node.kind === "inferredMrow" || node.kind === "mrow";

/** Cuts a run before each node for which `breaks` says so, given the depth of brackets there. */
function cut(run: Run, breaks: (node: MmlNode, before: MmlNode, depth: number) => boolean): Run[] {
  const runs: Run[] = [];
  let depth = 0;
  run.forEach((node, k) => {
    if (k === 0 || breaks(node, run[k - 1], depth)) runs.push([]);
    runs.at(-1)!.push(node);
    if (node.isEmbellished)
      depth += Number(node.texClass === TEXCLASS.OPEN) - Number(node.texClass === TEXCLASS.CLOSE);
  });
  return runs;
}

const atOperator = (node: MmlNode, before: MmlNode): boolean =>
  (isOperator(node) && !isOperator(before)) ||
  (node.kind !== "mspace" && (before.texClass === TEXCLASS.PUNCT || before.kind === "mspace"));

/** The places to break at, from the best to the worst. */
const BREAKS: Parameters<typeof cut>[1][] = [
  (node, before, depth) => depth <= 0 && atOperator(node, before),
  atOperator,
  (node, before) =>
    !isOperator(before) && before.texClass !== TEXCLASS.OPEN && node.texClass !== TEXCLASS.CLOSE,
];

/** An operator at the start of a line keeps its spacing only behind something, if only nothing. */
export function continued(run: Run): Run {
  return isOperator(run[0]) ? [create(run[0], "mi"), ...run] : run;
}

export class LineBreaker {
  private readonly widths = new Map<MmlNode, number>();

  /** `extent` knows the nodes of the formula as it is now. */
  constructor(private readonly extent: (node: MmlNode) => Extent) {}

  /** Rearranges what is under a node so that it is no wider than `room`, as far as that can be. */
  narrow(node: MmlNode, room: number): void {
    const children = childrenOf(node);
    if (this.width([node]) <= room || children.length === 0) return;
    if (node.kind === "mtable") return this.narrowColumns(node, room);
    if (!isRow(node)) {
      const around = this.width([node]) - Math.max(...children.map((one) => this.width([one])));
      return children.forEach((child, k) => {
        // The parts of a fraction need not be rows, but only a row can take lines.
        const words = child.kind === "mtext" && this.width([child]) > room - around;
        this.narrow(words ? this.asRow(node, k) : child, room - around);
      });
    }
    const lines = this.fill(this.pieces(children, room - INDENT), room - INDENT);
    for (const line of lines) this.narrowWidest(line, lines.length > 1 ? room - INDENT : room);
    node.setChildren(lines.length > 1 ? [this.stack(lines, node)] : lines[0]);
  }

  /** A run as the pieces between which a line may break, each within `room` if it can be. */
  pieces(run: Run, room: number, level = 0): Run[] {
    const opened = level === 0 ? run.flatMap((node) => this.open(node, room)) : run;
    return cut(opened, BREAKS[level]).flatMap((piece) => {
      const hasBreaks = piece.every((node) => this.width([node]) <= room);
      const goesOn = this.width(piece) > room && level + 1 < BREAKS.length - Number(!hasBreaks);
      return goesOn ? this.pieces(piece, room, level + 1) : [piece];
    });
  }

  private width(run: Run): number {
    return run.reduce((sum, node) => sum + (this.widths.get(node) ?? this.extent(node).width), 0);
  }

  private withWidth(node: MmlNode, width: number): MmlNode {
    this.widths.set(node, width);
    return node;
  }

  private asRow(parent: MmlNode, k: number): MmlNode {
    const child = childrenOf(parent)[k];
    const row = this.withWidth(inherit(create(child, "mrow", [child]), child), this.width([child]));
    parent.replaceChild(row, child);
    return row;
  }

  /** A group that is too wide gives way to its members, and a text to its words. */
  private open(node: MmlNode, room: number): Run {
    if (this.width([node]) <= room) return [node];
    if (node.kind === "mtext") {
      const [text, style] = [tokenText(node), node.attributes.getAllAttributes()];
      return text.split(/(?<=\s)/).map((word) => {
        const piece = inherit(create(node, "mtext", word, style as Record<string, string>), node);
        return this.withWidth(piece, (1.05 * this.width([node]) * word.length) / text.length);
      });
    }
    const children = childrenOf(node);
    if (node.kind === "mstyle") {
      const style = node.attributes.getAllAttributes() as Record<string, string>;
      return this.pieces(childrenOf(children[0]), room).map((piece) =>
        this.withWidth(
          inherit(create(node, "mstyle", continued(piece), style), node),
          this.width(piece),
        ),
      );
    }
    if (SCRIPTED.includes(node.kind)) {
      // The scripts go with the closing bracket.
      const base = this.open(children[0], room);
      if (base.length === 1) return [node];
      const last = base.pop()!;
      node.replaceChild(
        inherit(create(node, "mrow", [create(node, "mi"), last]), node),
        children[0],
      );
      return [...base, this.withWidth(node, this.width([node, last]) - this.width([children[0]]))];
    }
    const isGroup = isRow(node) || node.kind === "TeXAtom";
    if (!isGroup || children.some(({ kind }) => kind === "mtable")) return [node];
    // The brackets of \left and \right keep the size that they had around the whole.
    for (const fence of children.filter(
      (child) => child.kind === "mo" && child.attributes.get("stretchy"),
    )) {
      const { height, depth } = this.extent(fence);
      for (const limit of ["minsize", "maxsize"])
        fence.attributes.set(limit, `${height + depth}em`);
    }
    return children.flatMap((child) => this.open(child, room));
  }

  private fill(pieces: Run[], room: number): Run[] {
    const lines: Run[] = [];
    for (const piece of pieces) {
      const line = lines.at(-1);
      // What has to be narrowed anyway stays beside a short start, such as "x =".
      const staysBeside = line && this.width(piece) > room && this.width(line) < room / 3;
      if (line && (staysBeside || this.width(line) + this.width(piece) <= room))
        line.push(...piece);
      else lines.push([...piece]);
    }
    return lines;
  }

  private narrowWidest(line: Run, room: number): void {
    const widest = line.reduce((a, b) => (this.width([b]) > this.width([a]) ? b : a));
    if (!this.widths.has(widest))
      this.narrow(widest, room - this.width(line) + this.width([widest]));
  }

  private stack(lines: Run[], like: MmlNode): MmlNode {
    const rows = lines.map((line, k) => {
      const indent = create(like, "mspace", [], { width: `${k > 0 ? INDENT : 0}em` });
      return create(like, "mtr", [create(like, "mtd", [indent, ...continued(line)])]);
    });
    const attributes = {
      columnalign: "left",
      rowspacing: "3pt",
      displaystyle: Boolean(like.attributes.get("displaystyle")),
      align: ["mtd", "math"].includes(like.parent.kind) ? "baseline 1" : "axis",
    };
    return inherit(create(like, "mtable", rows, attributes), like);
  }

  /** The widest columns give way, down to one limit for all. */
  private narrowColumns(table: MmlNode, room: number): void {
    const rows = childrenOf(table).map(childrenOf);
    const columns: number[] = [];
    for (const row of rows)
      row.forEach((cell, j) => (columns[j] = Math.max(columns[j] ?? 0, this.width([cell]))));
    let left = room - this.width([table]) + columns.reduce((sum, width) => sum + width);
    let limit = Infinity;
    columns
      .sort((a, b) => a - b)
      .forEach((width, j) => {
        limit = Math.min(
          limit,
          width > left / (columns.length - j) ? left / (columns.length - j) : Infinity,
        );
        left -= Math.min(width, limit);
      });
    // A matrix of many short entries would only become unreadable.
    if (limit >= 8 * INDENT) for (const cell of rows.flat()) this.narrow(cell, limit);
  }
}
