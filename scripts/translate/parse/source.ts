// Python's text as the parser's tree, within the limits on size and nesting.
import type { SyntaxNode, Tree } from "@lezer/common";
import { parser } from "@lezer/python";

const MAX_DEPTH = 150;

/** The cell or module is left as Python. */
export class Unreadable extends Error {}

export class Source {
  readonly text: string;
  readonly tree: Tree;
  readonly comments: { from: number; to: number }[] = [];
  private readonly lineStarts = [0];

  /** The text that `hidden` matches is read as one name, which is then declined. */
  constructor(text: string, hidden?: RegExp) {
    this.text = text;
    for (const { index } of text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
    const shown = hidden ? text.replace(hidden, (match) => "_".repeat(match.length)) : text;
    // The parser does not know the number `1.`, so it is shown `10`. Values are read from `text`.
    this.tree = parser.parse(
      shown.replace(/(?<![\w.])(\d[\d_]*)\.(?!\d)/g, (_, digits) => `${digits}0`) + "\n",
    );
    let depth = 0;
    this.tree.iterate({
      enter: ({ name, type, from, to, node }) => {
        // Each `elif` becomes a branch inside the one before it.
        if (++depth + (name === "IfStatement" ? node.getChildren("elif").length : 0) > MAX_DEPTH)
          throw new Unreadable(`the code is nested more than ${MAX_DEPTH} deep`);
        if (name === "Comment") this.comments.push({ from, to });
        // A body of nothing but comments is a place for the student's code.
        const isEmptyBody =
          from === to && node.parent?.name === "Body" && node.prevSibling?.name === "Comment";
        if ((type.isError && !isEmptyBody) || name === "PrintStatement") this.refuse(from);
      },
      leave: () => void depth--,
    });
  }

  refuse(position: number): never {
    throw new Unreadable(`line ${this.lineAt(position)} could not be read as Python 3`);
  }

  textOf({ from, to }: { from: number; to: number }): string {
    return this.text.slice(from, to);
  }

  lineAt(position: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= position) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** What stands on a position's line before it. */
  before(position: number): string {
    return this.text.slice(this.lineStarts[this.lineAt(position) - 1], position);
  }

  followsBlank(position: number): boolean {
    const line = this.lineAt(position);
    if (line < 2 || this.before(position).trim()) return false;
    return !this.text.slice(this.lineStarts[line - 2], position).trim();
  }
}

export function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== "Comment" && !child.type.isError) parts.push(child);
  return parts;
}

/** The runs of nodes between those with this name. Empty runs are left out. */
export function splitAt(nodes: SyntaxNode[], name: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === name) runs.push([]);
    else runs.at(-1)!.push(node);
  }
  return runs.filter((run) => run.length > 0);
}
