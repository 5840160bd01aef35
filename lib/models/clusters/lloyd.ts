// @algorithm
// Lloyd's algorithm for k-means: give each row to its nearest centre, move each centre to the mean
// of its rows, and repeat. Hamerly's bounds skip the rows whose nearest centre cannot have changed.
import type { Matrix } from "../../array/matrix";
import { maxAbs, range, sum } from "../../array/vector";
import { squaredDistance } from "../distances";
import { searchIn } from "../neighbors/search";

export interface Clustering {
  centers: Matrix;
  labels: Int32Array;
  inertia: number;
  converged: boolean;
  iterations: number;
}

class Clusters {
  readonly labels: Int32Array;
  /** At most this far from a row to its own centre, and at least this far to any other. */
  private readonly upper: Float64Array;
  private readonly lower: Float64Array;
  /** Each cluster's sum of rows, which are measured from the first row to keep the sums accurate. */
  private readonly sums: Float64Array;
  private readonly sizes: Int32Array;

  constructor(
    private readonly X: Matrix,
    public centers: Matrix,
  ) {
    this.labels = new Int32Array(X.rows).fill(-1);
    [this.upper, this.lower] = [new Float64Array(X.rows), new Float64Array(X.rows)];
    [this.sums, this.sizes] = [new Float64Array(centers.size), new Int32Array(centers.rows)];
    this.assign(X, range(X.rows));
  }

  private relabel(row: number, label: number): void {
    const { labels, sums, sizes } = this;
    const { cols, data } = this.X;
    const old = labels[row];
    for (let j = 0; j < cols; j++) {
      const value = data[row * cols + j] - data[j];
      if (old >= 0) sums[old * cols + j] -= value;
      sums[label * cols + j] += value;
    }
    if (old >= 0) sizes[old]--;
    sizes[label]++;
    labels[row] = label;
  }

  /** Gives these rows to their nearest centres, and counts those that move. */
  private assign(values: Matrix, rows: number[]): number {
    const k = Math.min(2, this.sizes.length);
    const { indices, squaredDistances } = searchIn(this.centers)(values, k);
    let moved = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      this.upper[row] = Math.sqrt(squaredDistances[at * k]);
      this.lower[row] = k > 1 ? Math.sqrt(squaredDistances[at * k + 1]) : Infinity;
      if (indices[at * k] === this.labels[row]) continue;
      this.relabel(row, indices[at * k]);
      moved++;
    }
    return moved;
  }

  get hasEmpty(): boolean {
    return this.sizes.includes(0);
  }

  squaredErrors(): Float64Array {
    const [{ cols, data }, centers] = [this.X, this.centers.data];
    return this.upper.map((_, i) =>
      squaredDistance(data, i * cols, centers, this.labels[i] * cols, cols),
    );
  }

  /** An empty cluster takes the row that is farthest from its centre, if one can be spared. */
  private fillEmpty(): void {
    const { labels, sizes, upper } = this;
    if (!this.hasEmpty) return;
    const errors = this.squaredErrors();
    const farthest = range(labels.length)
      .filter((i) => errors[i] > 0)
      .sort((i, j) => errors[j] - errors[i]);
    for (const row of farthest) {
      if (!this.hasEmpty) return;
      if (sizes[labels[row]] < 2) continue;
      this.relabel(row, sizes.indexOf(0));
      upper[row] = Infinity;
      this.lower[row] = 0;
    }
  }

  /** Moves the centres to their means, and gives how far each went. */
  moveCenters(): number[] {
    this.fillEmpty();
    const { sums, sizes, centers: old } = this;
    const { cols, data } = this.X;
    this.centers = old.map((kept, c, j) =>
      sizes[c] > 0 ? data[j] + sums[c * cols + j] / sizes[c] : kept,
    );
    return range(old.rows).map((c) =>
      Math.sqrt(squaredDistance(old.data, c * cols, this.centers.data, c * cols, cols)),
    );
  }

  /** Assigns anew the rows that these shifts leave in doubt, and counts those that move. */
  reassign(shifts: number[]): number {
    const { labels, upper, lower } = this;
    const [{ cols, data }, centers] = [this.X, this.centers.data];
    const others = Float64Array.from(shifts, (_, c) => maxAbs(shifts.with(c, 0)));
    const doubtful: number[] = [];
    for (let i = 0; i < labels.length; i++) {
      const clear = (lower[i] -= others[labels[i]]) * (1 - 1e-10);
      if ((upper[i] += shifts[labels[i]]) < clear) continue;
      upper[i] = Math.sqrt(squaredDistance(data, i * cols, centers, labels[i] * cols, cols));
      if (upper[i] >= clear) doubtful.push(i);
    }
    return doubtful.length > 0 ? this.assign(this.X.selectRows(doubtful), doubtful) : 0;
  }
}

/** Stops when no row moves, or when the centres' squared shifts add up to `settled` at most. */
export function lloyd(
  X: Matrix,
  start: Matrix,
  maxIterations: number,
  settled: number,
): Clustering {
  const clusters = new Clusters(X, start);
  let [iterations, converged] = [0, false];
  while (!converged && iterations < maxIterations) {
    const shifts = clusters.moveCenters();
    const moved = clusters.reassign(shifts);
    converged =
      (moved === 0 && !clusters.hasEmpty) || sum(shifts.map((shift) => shift * shift)) <= settled;
    iterations++;
  }
  const { centers, labels } = clusters;
  return { centers, labels, inertia: sum(clusters.squaredErrors()), converged, iterations };
}
