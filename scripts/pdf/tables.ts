// HTML tables. Cells take the places that a browser gives them, and columns share the page's width.
import { textWidth } from "../../lib/display/font";
import {
  attribute,
  type Element,
  elementsIn,
  isElement,
  isUnseen,
  textOf,
} from "../notebook/markdown";
import { type Block } from "./blocks";
import { blocksOf, captionOf, type Page } from "./flow";
import { MATHS_TAG } from "./maths";
import { nodesOf } from "./maths-tree";
import { backgroundOf, lengthOf, type Scope, scopeInside, stylesOf } from "./scope";
import { call, content, PAGE, points, Source } from "./typst";

/** A word of this many characters may be broken anywhere. */
export const LONG_WORD = 40;
/** Both of a cell's margins, in points: the least, and what a table gets if it has the room. */
const PADDING = 10;
const ROOMY_PADDING = 18;
/** A column is made wide enough to keep a formula of this many em on one line. */
const WHOLE_FORMULA = 16;
/** Our text's face is at most this wide, beside the one that `textWidth` measures. */
const NARROWING = 0.93;

interface Cell {
  element: Element;
  scope: Scope;
  x: number;
  y: number;
  colspan: number;
  rowspan: number;
  fill?: string;
  isHead: boolean;
}

/** The least width that something can be set in, and its width with no line broken. */
type Widths = [least: number, most: number];

const total = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);
const childrenOf = (element: Element, ...tags: string[]): Element[] =>
  element.childNodes
    .filter(isElement)
    .filter((one) => tags.includes(one.tagName) && !isUnseen(one));

function cellsOf(table: Element, outer: Scope): Cell[] {
  const cells: Cell[] = [];
  const taken: boolean[][] = [];
  let y = 0;
  for (const group of ["thead", "tbody", "tfoot"].flatMap((tag) => childrenOf(table, tag))) {
    const rows = childrenOf(group, "tr");
    const end = y + rows.length;
    for (const row of rows) {
      const rowScope = scopeInside(row, scopeInside(group, outer, true), true);
      let x = 0;
      for (const element of childrenOf(row, "td", "th")) {
        while (taken[y]?.[x]) x++;
        const [across, down] = ["colspan", "rowspan"].map((name) =>
          parseInt(attribute(element, name) ?? "1"),
        );
        const colspan = Math.min(across > 0 ? across : 1, 1000);
        const rowspan = Math.min(down > 0 ? down : down === 0 ? Infinity : 1, end - y);
        // Where two spans would overlap, the later one gives way.
        const free = [...Array(colspan).keys()].findIndex((j) => taken[y]?.[x + j]);
        const span = free < 0 ? colspan : free;
        for (let i = y; i < y + rowspan; i++)
          for (let j = x; j < x + span; j++) (taken[i] ??= [])[j] = true;
        const fill = [element, row, group].map((one) => backgroundOf(stylesOf(one))).find(Boolean);
        const scope = scopeInside(element, rowScope, true);
        const isHead = group.tagName === "thead";
        cells.push({ element, scope, x, y, colspan: span, rowspan, fill, isHead });
      }
      y++;
    }
  }
  return cells;
}

function widthsOf({ element, scope }: Cell, { maths }: Page): Widths {
  const inner = elementsIn(element);
  const isBold = scope.bold || inner.some(({ tagName }) => tagName === "b" || tagName === "strong");
  const hasCode = inner.some(({ tagName }) => tagName === "code");
  const measure = (text: string): number =>
    Math.max(
      NARROWING * textWidth(text, scope.size, isBold),
      hasCode ? 0.5 * scope.size * text.length : 0,
    );
  const text = textOf(element, ({ tagName }) => tagName === MATHS_TAG).trim();
  const words = text.split(/[ \t\n]+/).map((word) => measure(word.slice(0, LONG_WORD)));
  const things = inner.flatMap((one): Widths[] => {
    const formula = maths.formulas.get(one);
    if (one.tagName === "img") {
      const width = lengthOf(stylesOf(one).width, scope);
      return [[Math.min(width ?? 60, 60), width ?? scope.room]];
    }
    if (!formula) return [];
    const { width } = maths.typesetter.measure(formula.root)(formula.root);
    const isRigid = nodesOf(formula.root).some(({ kind }) => kind === "mtable");
    return [[(isRigid ? width : Math.min(width, WHOLE_FORMULA)) * scope.size, width * scope.size]];
  });
  const least = Math.max(...words, ...things.map(([least]) => least));
  const lines = [""];
  for (const node of element.childNodes) {
    if (node.nodeName === "br") lines.push("");
    else lines[lines.length - 1] += textOf(node, ({ tagName }) => tagName === MATHS_TAG);
  }
  const longest = Math.max(...lines.map((line) => measure(line.trim().replace(/\s+/g, " "))));
  const most = longest + total(things.map(([, most]) => most));
  return [least + PADDING + 1, Math.max(least, most) + PADDING + 1];
}

function columnsOf(cells: Cell[], page: Page): Widths[] {
  const count = cells.reduce((most, { x, colspan }) => Math.max(most, x + colspan), 0);
  const columns = Array.from({ length: count }, (): Widths => [PADDING, PADDING]);
  for (const cell of cells.toSorted((a, b) => a.colspan - b.colspan)) {
    const spanned = columns.slice(cell.x, cell.x + cell.colspan);
    widthsOf(cell, page).forEach((width, k) => {
      const lacking = Math.max(0, width - total(spanned.map((column) => column[k])));
      for (const column of spanned) column[k] += lacking / spanned.length;
    });
  }
  return columns.map(([least, most]) => [least, Math.max(least, most)]);
}

/** A table that is too wide is cut into pieces. Each repeats the first column, if there is room. */
function cutColumns(columns: Widths[], room: number): number[][] {
  const pieces = [[0]];
  const fits = (piece: number[]): boolean => total(piece.map((j) => columns[j][0])) <= room;
  for (let j = 1; j < columns.length; j++) {
    if (fits([...pieces.at(-1)!, j])) pieces.at(-1)!.push(j);
    else pieces.push(fits([0, j]) ? [0, j] : [j]);
  }
  return pieces;
}

/** As a browser does: each column gets its least, and a share of the rest by what more it wants. */
function share(columns: Widths[], room: number): number[] {
  const [least, most] = [0, 1].map((k) => total(columns.map((column) => column[k])));
  if (most <= room) return columns.map(([, wanted]) => wanted);
  if (least >= room) return columns.map(([needed]) => (needed * room) / least);
  return columns.map(
    ([needed, wanted]) => needed + ((wanted - needed) * (room - least)) / (most - least),
  );
}

export function tableOf(table: Element, outer: Scope, page: Page): Block[] {
  const size = Math.max(PAGE.smallest, (outer.size * PAGE.tableSize) / PAGE.textSize);
  const scope = {
    ...outer,
    size: outer.isBoxed ? Math.min(outer.size, PAGE.tableSize) : size,
    align: undefined,
    isBoxed: true,
  };
  const cells = cellsOf(table, scope);
  const columns = columnsOf(cells, page);
  const captions = childrenOf(table, "caption").map((caption) =>
    captionOf("table-title", caption, scopeInside(caption, scope, true), page),
  );
  if (cells.length === 0) return captions;
  const pieces = cutColumns(columns, outer.room).map((piece): Block => {
    const wanted = piece.map((j) => columns[j]);
    const widths = share(wanted, outer.room);
    const [head, body]: Source[][] = [[], []];
    for (const cell of cells) {
      const spanned = piece.flatMap((j, at) =>
        j >= cell.x && j < cell.x + cell.colspan ? [at] : [],
      );
      if (spanned.length === 0) continue;
      const room = total(spanned.map((at) => widths[at])) - PADDING;
      const blocks = blocksOf(cell.element, { ...cell.scope, room }, page);
      const { y, rowspan, fill } = cell;
      const place = { x: spanned[0], y, colspan: spanned.length, rowspan, fill };
      const typst = call("cell", [content(blocks.map(({ typst }) => typst).join(""))], place);
      (cell.isHead ? head : body).push(new Source(typst.slice(1, -1)));
    }
    const spare = outer.room - total(wanted.map(([, most]) => most));
    const isRoomy = spare >= 0;
    const padding = Math.min(ROOMY_PADDING, PADDING + Math.max(0, spare) / piece.length);
    const tracks = widths.map((width) => (isRoomy ? new Source("auto") : points(width)));
    return { kind: "table", typst: call("grid-of", [tracks, points(padding / 2), head, body]) };
  });
  return [...captions, ...pieces];
}
