// The columns of X that the LASSO has had reason to look at, with their Gram matrix.
import { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { Design } from "./design";

/** Columns are kept in blocks of at most this many, so that little of the symmetric Gram matrix is computed twice. */
const BLOCK_COLUMNS = 512;

export class WorkingSet {
  /** The index in X of each member. All else here is in the members' order. */
  readonly columns: number[] = [];
  /** What was taken from each member to centre it; 0 without an intercept. */
  readonly means: number[] = [];
  /** Each member's product with y. */
  readonly correlations: number[] = [];
  gram = Matrix.zeros(0, 0);
  readonly isMember: Uint8Array;
  private readonly blocks: { first: number; values: Matrix }[] = [];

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
    const old = this.gram;
    const size = old.rows + columns.length;
    this.gram = Matrix.zeros(size, size);
    for (let i = 0; i < old.rows; i++) this.gram.data.set(old.rowView(i), i * size);
    for (const start of range(0, columns.length, BLOCK_COLUMNS))
      this.addBlock(columns.slice(start, start + BLOCK_COLUMNS));
  }

  private addBlock(columns: number[]): void {
    const first = this.columns.length;
    const isAll = columns.length === this.X.cols;
    const design = new Design(isAll ? this.X : this.X.selectColumns(columns), this.centre);
    const values = isAll ? undefined : design.toMatrix();
    for (const j of columns) this.isMember[j] = 1;
    this.columns.push(...columns);
    this.means.push(...design.means);
    this.correlations.push(...design.transposeTimes(this.y));
    if (!values) return mirrorInto(this.gram, design.gram(), 0, 0);
    this.blocks.push({ first, values });
    for (const other of this.blocks)
      mirrorInto(this.gram, values.transposeTimes(other.values), first, other.first);
  }

  /** Xᵀ(y − Xw) for the columns outside the set, one row for each w, in a single pass over X. */
  correlationsWithResiduals(solutions: Float64Array[]): Matrix {
    if (this.columns.length === this.X.cols) return Matrix.zeros(solutions.length, this.X.cols);
    const residuals = Matrix.from(solutions.map(() => this.y));
    const entries = residuals.data;
    for (const { first, values } of this.blocks) {
      const weights = Matrix.from(solutions.map((w) => w.subarray(first, first + values.cols)));
      const { data } = weights.matmul(values.T);
      for (let at = 0; at < data.length; at++) entries[at] -= data[at];
    }
    // With an intercept the residuals add up to zero, so X itself need not be centred.
    return residuals.times(this.X);
  }
}

/** Writes a block into a symmetric matrix, and its transpose across the diagonal. */
function mirrorInto({ data, cols: size }: Matrix, block: Matrix, top: number, left: number): void {
  for (let i = 0; i < block.rows; i++) data.set(block.rowView(i), (top + i) * size + left);
  const { rows, cols, data: entries } = block;
  for (let j = 0; j < cols && top !== left; j++) {
    for (let i = 0; i < rows; i++) data[(left + j) * size + top + i] = entries[i * cols + j];
  }
}
