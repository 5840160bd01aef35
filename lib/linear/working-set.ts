// The columns of X that the LASSO has had reason to look at, with their Gram matrix.
import { Matrix } from "../numeric/matrix";
import { multiply } from "../numeric/tensorflow";
import { dot, mean } from "../numeric/vector";

/** Rows of X read together, so that each line of the transposed copy is written whole. */
const ROWS_AT_ONCE = 8;

/** The chosen columns of X as the rows of a new matrix. */
function gather({ rows, cols, data }: Matrix, columns: number[]): Matrix {
  const block = Matrix.zeros(columns.length, rows);
  const out = block.data;
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const end = Math.min(rows, first + ROWS_AT_ONCE);
    for (let k = 0; k < columns.length; k++) {
      const j = columns[k];
      for (let i = first; i < end; i++) out[k * rows + i] = data[i * cols + j];
    }
  }
  return block;
}

export class WorkingSet {
  /** The index in X of each member. All else here is in the members' order. */
  readonly columns: number[] = [];
  /** What was taken from each member to centre it; 0 without an intercept. */
  readonly means: number[] = [];
  /** Each member's product with y. */
  readonly correlations: number[] = [];
  gram = Matrix.zeros(0, 0);
  readonly isMember: Uint8Array;
  /** The members as rows, one matrix for each call of `add`. */
  private readonly blocks: Matrix[] = [];

  constructor(
    private readonly X: Matrix,
    private readonly y: Float64Array,
    private readonly centre: boolean,
  ) {
    this.isMember = new Uint8Array(X.cols);
  }

  /** Takes in more columns. Only the new rows of the Gram matrix are computed. */
  add(unordered: number[]): void {
    if (unordered.length === 0) return;
    const columns = [...unordered].sort((a, b) => a - b);
    const block = gather(this.X, columns);
    columns.forEach((j, k) => {
      const column = block.rowView(k);
      const offset = this.centre ? mean(column) : 0;
      if (offset !== 0) for (let i = 0; i < column.length; i++) column[i] -= offset;
      this.isMember[j] = 1;
      this.columns.push(j);
      this.means.push(offset);
      this.correlations.push(dot(column, this.y));
    });
    this.blocks.push(block);

    const [old, size] = [this.gram.rows, this.columns.length];
    const gram = Matrix.zeros(size, size);
    for (let i = 0; i < old; i++) gram.data.set(this.gram.rowView(i), i * size);
    let start = 0;
    for (const other of this.blocks) {
      const { data } = multiply(block, other, "b");
      for (let i = old, at = 0; i < size; i++) {
        for (let j = start; j < start + other.rows; j++) {
          gram.data[i * size + j] = gram.data[j * size + i] = data[at++];
        }
      }
      start += other.rows;
    }
    this.gram = gram;
  }

  /** Xᵀ(y − Xw) over all of X's columns, one row for each w, in a single pass over X. */
  correlationsWithResiduals(solutions: Float64Array[]): Matrix {
    const residuals = Matrix.from(solutions.map(() => this.y));
    let start = 0;
    for (const block of this.blocks) {
      const weights = Matrix.from(solutions.map((w) => w.subarray(start, start + block.rows)));
      const { data } = multiply(weights, block);
      for (let at = 0; at < data.length; at++) residuals.data[at] -= data[at];
      start += block.rows;
    }
    // With an intercept the residuals add up to zero, so X itself need not be centred.
    return Matrix.adopt(multiply(residuals, this.X));
  }
}
