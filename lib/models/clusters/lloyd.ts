// @algorithm
// Lloyd's algorithm for k-means: give each row to its nearest centre, move each centre to the mean
// of its rows, and repeat. A margin for each row skips those whose nearest centre cannot have changed.
import type { Matrix } from "../../array/matrix";
import { maxAbs, range, sum } from "../../array/vector";
import { squaredDistance } from "../distances";
import { allRows } from "../moments";
import type { NearestCenters } from "./nearest-centers";

export interface Clustering {
  centers: Matrix;
  labels: Int32Array;
  inertia: number;
  converged: boolean;
  iterations: number;
}

class Clusters {
  readonly labels: Int32Array;
  /** For each cluster, the most that the centres' moves so far can have cut its rows' lead over other centres. */
  private readonly drifts: Float64Array;
  /** A row is surely in the right cluster while that cluster's drift is below this. */
  private readonly margins: Float64Array;
  /** Each cluster's sum of rows, which are measured from the first row to keep the sums accurate. */
  private readonly sums: Float64Array;
  private readonly sizes: Int32Array;
  private readonly everyRow: Int32Array;
  private readonly doubtful: Int32Array;

  constructor(
    private readonly X: Matrix,
    private readonly nearest: NearestCenters,
    public centers: Matrix,
  ) {
    this.labels = new Int32Array(X.rows).fill(-1);
    [this.drifts, this.margins] = [new Float64Array(centers.rows), new Float64Array(X.rows)];
    [this.sums, this.sizes] = [new Float64Array(centers.size), new Int32Array(centers.rows)];
    [this.everyRow, this.doubtful] = [allRows(X), new Int32Array(X.rows)];
    this.assign(this.everyRow);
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
  private assign(rows: Int32Array): number {
    const { labels, drifts, margins, nearest } = this;
    nearest.find(rows, this.centers);
    const { labels: found, leads } = nearest;
    let moved = 0;
    for (let i = 0; i < rows.length; i++) {
      const label = found[i];
      margins[rows[i]] = drifts[label] * (1 - 1e-8) + leads[i];
      if (label === labels[rows[i]]) continue;
      this.relabel(rows[i], label);
      moved++;
    }
    return moved;
  }

  get hasEmpty(): boolean {
    return this.sizes.includes(0);
  }

  squaredErrors(): Float64Array {
    const [{ cols, data }, centers] = [this.X, this.centers.data];
    return this.margins.map((_, i) =>
      squaredDistance(data, i * cols, centers, this.labels[i] * cols, cols),
    );
  }

  /** An empty cluster takes the row that is farthest from its centre, if one can be spared. */
  private fillEmpty(): void {
    const { labels, sizes } = this;
    if (!this.hasEmpty) return;
    const errors = this.squaredErrors();
    const farthest = range(labels.length)
      .filter((i) => errors[i] > 0)
      .sort((i, j) => errors[j] - errors[i]);
    for (const row of farthest) {
      if (!this.hasEmpty) return;
      if (sizes[labels[row]] < 2) continue;
      this.relabel(row, sizes.indexOf(0));
      this.margins[row] = 0;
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
    const { labels, drifts, margins, doubtful } = this;
    shifts.forEach((shift, c) => (drifts[c] += shift + maxAbs(shifts.with(c, 0))));
    let count = 0;
    for (let i = 0; i < labels.length; i++) {
      doubtful[count] = i;
      count += +(margins[i] <= drifts[labels[i]]);
    }
    // Gathering most of the rows would cost more than taking them all where they lie.
    return this.assign(count > 0.7 * labels.length ? this.everyRow : doubtful.subarray(0, count));
  }
}

/** Stops when no row moves, or when the centres' squared shifts add up to `settled` at most. */
export function lloyd(
  X: Matrix,
  nearest: NearestCenters,
  start: Matrix,
  maxIterations: number,
  settled: number,
): Clustering {
  const clusters = new Clusters(X, nearest, start);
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
