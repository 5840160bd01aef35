// A parsed formula as Typst: pictures that fit the page, over unseen text to search by.
import type { MmlNode } from "mathjax-full/js/core/MmlTree/MmlNode";
import type { Drawing, Extent, Typesetter } from "../../lib/display/mathjax";
import { continued, LineBreaker } from "./line-breaks";
import type { Formula } from "./maths";
import { childrenOf, create, formulaOf, nodesOf, reading } from "./maths-tree";
import type { Pictures } from "./pictures";
import { excerpt, type Place } from "./problems";
import type { Scope } from "./scope";
import { call, PAGE } from "./typst";

// All lengths here are in em.

/** Ink may lie outside a formula's box, as that of \mathclap does, so each picture has a margin. */
const MARGIN = 20;
/** A formula is made this much smaller sooner than broken into lines. */
const SLIGHTLY = 0.87;
/** An inline formula that is wider may run on into the next line. */
const SHORT = 9;
/** A page may end between the rows of a display that is taller. */
const TALL = 9;

const span = ({ height, depth }: Extent): number => height + depth;

/** Takes the equation numbers out of the rows, since Typst puts them at the margin. */
function takeNumbers(root: MmlNode): Map<MmlNode, MmlNode> {
  const numbers = new Map<MmlNode, MmlNode>();
  const unseen = new Set(
    nodesOf(root)
      .filter(({ kind }) => kind === "mphantom")
      .flatMap(nodesOf),
  );
  for (const row of nodesOf(root).filter(({ kind }) => kind === "mlabeledtr")) {
    const [number, ...cells] = childrenOf(row);
    const plain = create(row, "mtr", cells);
    plain.attributes = row.attributes;
    row.parent.replaceChild(plain, row);
    if (!unseen.has(row)) numbers.set(plain, formulaOf(childrenOf(number), root));
  }
  return numbers;
}

/** The table that is all of a formula, if one is. */
function soleTable(node: MmlNode): MmlNode | undefined {
  if (node.kind === "mtable") return node;
  const children = childrenOf(node);
  return children.length === 1 && node.kind !== "menclose" ? soleTable(children[0]) : undefined;
}

/** The rows between which a page may end: those of the outermost tables, and a broken line's. */
function rowsIn(node: MmlNode): MmlNode[] {
  if (node.kind === "mphantom") return [];
  return node.kind === "mtable" ? childrenOf(node) : childrenOf(node).flatMap(rowsIn);
}

export class FormulaSetter {
  constructor(
    private readonly typesetter: Typesetter,
    private readonly pictures: Pictures,
    private readonly formula: Formula,
    private readonly scope: Scope,
    private readonly place: Place,
  ) {}

  inline(): string {
    const { root } = this.formula;
    const room = this.scope.room / this.scope.size;
    const whole = this.typesetter.draw(root);
    if (whole.width <= Math.min(room, SHORT)) return this.inlinePiece(root, whole);
    const breaker = new LineBreaker(this.typesetter.measure(root));
    return breaker
      .pieces(childrenOf(childrenOf(root)[0]), room)
      .map((piece, k) => formulaOf(k > 0 ? continued(piece) : piece, root))
      .map((piece) => this.inlinePiece(piece, this.fit(piece, room)))
      .join("#sym.zws;");
  }

  /** Nothing, for a formula that only defines macros. */
  display(): string | undefined {
    const { root } = this.formula;
    const numbers = [...takeNumbers(root)].map(([row, number]) => ({
      row,
      node: number,
      drawing: this.typesetter.draw(number),
    }));
    const aside = Math.max(0, ...numbers.map(({ drawing }) => drawing.width + 1));
    const room = this.scope.room / this.scope.size - aside;
    // multline and flalign ask for a share of the line.
    for (const { attributes } of nodesOf(root).filter(({ kind }) => kind === "mtable")) {
      const [, share] = /^(.*)%$/.exec(String(attributes.get("width"))) ?? [];
      if (!share) continue;
      attributes.set("width", "auto");
      const wanted = ((room - aside) * Number(share)) / 100;
      if (this.typesetter.draw(root).width < wanted) attributes.set("width", `${wanted}em`);
    }
    const drawing = this.fit(root, room);
    if (span(drawing) === 0 && numbers.length === 0) return undefined;

    const rows = rowsIn(root).map((row) => ({ row, ...drawing.placeOf(row) }));
    const isSole = !!soleTable(root);
    const cuts = span(drawing) > (isSole ? TALL : PAGE.height / this.scope.size) ? gaps(rows) : [];
    const edges = [-drawing.height, ...cuts, drawing.depth];
    const tallest = Math.max(...edges.slice(1).map((edge, k) => edge - edges[k]));
    const scale = this.scale(drawing.width, room, tallest);
    const slices = edges.slice(1).map((bottom, k) => {
      const top = edges[k];
      const isHere = (drop: number): boolean => cuts.length === 0 || (drop > top && drop <= bottom);
      const away = rows.filter(({ drop }) => !isHere(drop)).map(({ row }) => row);
      const margins = [k === 0 ? MARGIN : 0, k === cuts.length ? MARGIN : 0];
      const lines = isSole
        ? rows.filter(({ drop }) => isHere(drop)).map(({ row, drop }) => ({ node: row, drop }))
        : [{ node: root, drop: 0 }].filter(({ drop }) => isHere(drop));
      const own = numbers.flatMap(({ row, node, drawing: number }) => {
        const { drop } = drawing.placeOf(row);
        const art = this.art(number, [{ node, drop: 0 }], 1);
        return isHere(drop) ? [{ top: (drop - top) * scale - number.height, art }] : [];
      });
      const part = {
        width: drawing.width,
        height: -top,
        depth: bottom,
        paths: () => drawing.paths(away),
      };
      return { art: this.art(part, lines, scale, margins), numbers: own };
    });
    return call("display", [slices, aside]);
  }

  private inlinePiece(root: MmlNode, drawing: Drawing): string {
    if (drawing.width === 0 && span(drawing) === 0) return "";
    const scale = this.scale(drawing.width, this.scope.room / this.scope.size, span(drawing));
    return call("formula", [this.art(drawing, [{ node: root, drop: 0 }], scale)]);
  }

  private fit(root: MmlNode, room: number): Drawing {
    const drawing = this.typesetter.draw(root);
    if (drawing.width * Math.max(SLIGHTLY, this.smallest()) <= room) return drawing;
    new LineBreaker(this.typesetter.measure(root)).narrow(root, room);
    return this.typesetter.draw(root);
  }

  private smallest(): number {
    return Math.min(1, PAGE.smallest / this.scope.size);
  }

  private scale(width: number, room: number, height: number): number {
    const across = width > room ? room / width : 1;
    const scale = Math.min(across, PAGE.height / this.scope.size / height);
    if (scale < this.smallest()) {
      this.place.error(
        `${excerpt(this.formula.source)} is too ${scale === across ? "wide" : "tall"} for the page, ` +
          `even at ${PAGE.smallest} pt. Split it, or give its parts names.`,
        { kind: "formula", source: this.formula.source },
      );
    }
    return scale;
  }

  /** A picture as style.typ takes it. */
  private art(
    { width, height, depth, paths }: Extent & Pick<Drawing, "paths">,
    lines: { node: MmlNode; drop: number }[],
    scale: number,
    [above, below]: number[] = [MARGIN, MARGIN],
  ): object {
    const box = [-MARGIN, -height - above, width + 2 * MARGIN, height + depth + above + below];
    const svg =
      `<svg xmlns="http://www.w3.org/2000/svg" color="${this.scope.colour}" ` +
      `viewBox="${box.map((em) => (1000 * em).toFixed(1)).join(" ")}">${paths()}</svg>`;
    return {
      file: this.pictures.add(Buffer.from(svg), this.place),
      lines: lines.map(({ node, drop }) => [reading(node), drop * scale]),
      width: width * scale,
      height: height * scale,
      depth: depth * scale,
      frame: box.map((em) => em * scale),
    };
  }
}

/** The heights, below the baseline, of the gaps that run between rows across the whole formula. */
function gaps(rows: (Extent & { drop: number })[]): number[] {
  const bands = rows.map(({ drop, height, depth }) => [drop - height, drop + depth]);
  bands.sort(([a], [b]) => a - b);
  let reached = Infinity;
  return bands.flatMap(([top, bottom], k) => {
    const gap = top >= reached ? [(top + reached) / 2] : [];
    reached = k === 0 ? bottom : Math.max(reached, bottom);
    return gap;
  });
}
