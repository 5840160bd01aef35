// A k-d tree: rows halved again and again along their widest column, so that a search can pass
// over the halves that are too far away.
import type { Matrix } from "../../array/matrix";
import { squaredDistances } from "../distances";
import { allRows } from "../moments";
import type { Shortlist } from "./shortlist";

const LEAF_ROWS = 24;

/** Holds the rows order[start … end). At a leaf, `column` is −1. */
interface Node {
  start: number;
  end: number;
  column: number;
  threshold: number;
  low: Node | null;
  high: Node | null;
}

export class KdTree {
  private readonly cols: number;
  private readonly order: Int32Array;
  /** The rows in the tree's order, so that those of a leaf lie together. */
  private readonly data: Float64Array;
  private readonly root: Node;
  /** During a search, how far the query is outside the present node, along each column. */
  private readonly gaps: Float64Array;
  private readonly squares = new Float64Array(LEAF_ROWS);

  constructor(X: Matrix) {
    this.cols = X.cols;
    this.order = allRows(X);
    this.gaps = new Float64Array(X.cols);
    this.root = this.build(X.data, 0, X.rows);
    this.data = X.selectRows(this.order).data;
  }

  private build(data: Float64Array, start: number, end: number): Node {
    const node: Node = { start, end, column: -1, threshold: 0, low: null, high: null };
    if (end - start <= LEAF_ROWS) return node;
    node.column = this.widestColumn(data, start, end);
    if (node.column < 0) {
      // These rows are all equal, and a search wants only the earliest.
      this.order.subarray(start, end).sort();
      return node;
    }
    const middle = (start + end) >> 1;
    node.threshold = this.partition(data, node.column, start, middle, end);
    node.low = this.build(data, start, middle);
    node.high = this.build(data, middle, end);
    return node;
  }

  private widestColumn(data: Float64Array, start: number, end: number): number {
    const { cols, order } = this;
    let [best, widest] = [-1, 0];
    for (let j = 0; j < cols; j++) {
      let least = Infinity;
      let most = -Infinity;
      for (let i = start; i < end; i++) {
        const value = data[order[i] * cols + j];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      if (most - least > widest) [best, widest] = [j, most - least];
    }
    return best;
  }

  /** Quickselect: moves the smaller values before `middle`, and gives the value there. */
  private partition(
    data: Float64Array,
    j: number,
    start: number,
    middle: number,
    end: number,
  ): number {
    const { cols, order } = this;
    for (let first = start, last = end - 1; first < last;) {
      const pivot = data[order[middle] * cols + j];
      let up = first;
      let down = last;
      while (up <= down) {
        while (data[order[up] * cols + j] < pivot) up++;
        while (data[order[down] * cols + j] > pivot) down--;
        if (up > down) break;
        const row = order[up];
        order[up++] = order[down];
        order[down--] = row;
      }
      if (down < middle) first = up;
      if (middle < up) last = down;
    }
    return data[order[middle] * cols + j];
  }

  /** Offers the shortlist every row that could be among the nearest to the query at `at`. */
  search(queries: Float64Array, at: number, list: Shortlist, node = this.root, away = 0): void {
    const { cols, data, gaps, order, squares } = this;
    const { start, column } = node;
    if (column < 0) {
      const end = Math.min(node.end, start + Math.max(LEAF_ROWS, list.k));
      for (let first = start; first < end; first += LEAF_ROWS) {
        const count = Math.min(LEAF_ROWS, end - first);
        squaredDistances(queries, at, data, first * cols, cols, count, squares);
        for (let i = 0; i < count; i++)
          if (squares[i] <= list.limit) list.offer(order[first + i], squares[i]);
      }
      return;
    }
    const gap = queries[at + column] - node.threshold;
    this.search(queries, at, list, gap < 0 ? node.low! : node.high!, away);
    const before = gaps[column];
    const farther = away + (gap * gap - before * before);
    if (farther * (1 - 1e-12) > list.limit) return;
    gaps[column] = gap;
    this.search(queries, at, list, gap < 0 ? node.high! : node.low!, farther);
    gaps[column] = before;
  }
}
