// @algorithm
// Sequential minimal optimisation of the SVM's dual, in the signed weights βᵢ = yᵢαᵢ:
//
//     maximise y·β − ½ βᵀKβ,  with Σβ = 0 and each βᵢ between 0 and yᵢC.
//
// A step moves weight from one row to another, and the pair is chosen by its second-order gain
// (Fan, Chen and Lin, 2005). The slope of row i is yᵢ − (Kβ)ᵢ.
import type { Gram } from "./kernels";

export interface DualSolution {
  weights: Float64Array;
  intercept: number;
  converged: boolean;
  iterations: number;
}

export interface DualOptions {
  /** C for each row: the cost of its margin violation. */
  costs: Float64Array;
  tolerance: number;
  maxIterations: number;
}

const CACHED_ENTRIES = 2 ** 25;
const STEPS_BETWEEN_SHRINKS = 300;
/** Stands in for the curvature between two equal rows. */
const FLAT = 1e-12;

class Solver {
  readonly weights: Float64Array;
  private readonly least: Float64Array;
  private readonly most: Float64Array;
  /** Steps look at these rows alone, and only their slopes are up to date. */
  active: Int32Array;
  private readonly slopes: Float64Array;
  /** Every row's slope at the weights `settled`. Each weight that has moved since is in `cache`. */
  private readonly settledSlopes: Float64Array;
  private readonly settled: Float64Array;
  /** Rows of K, the least recently used first. */
  private readonly cache = new Map<number, Float64Array>();
  /** The highest slope of a weight that can rise, and the lowest of one that can fall. */
  highest = 1;
  lowest = -1;
  private rising = -1;

  constructor(
    private readonly gram: Gram,
    y: Float64Array,
    costs: Float64Array,
  ) {
    [this.weights, this.settled] = [new Float64Array(y.length), new Float64Array(y.length)];
    [this.slopes, this.settledSlopes] = [y.slice(), y.slice()];
    this.least = y.map((sign, i) => Math.min(0, sign * costs[i]));
    this.most = y.map((sign, i) => Math.max(0, sign * costs[i]));
    this.active = new Int32Array(0);
    this.restore();
  }

  private row(i: number): Float64Array {
    const row = this.cache.get(i) ?? this.gram.row(i);
    this.cache.delete(i);
    this.cache.set(i, row);
    if (this.cache.size > Math.max(2, CACHED_ENTRIES / row.length)) {
      const [[oldest, values]] = this.cache;
      this.settle(oldest, values);
      this.cache.delete(oldest);
    }
    return row;
  }

  private settle(i: number, row: Float64Array): void {
    const { settledSlopes } = this;
    const change = this.weights[i] - this.settled[i];
    if (change !== 0) for (let t = 0; t < row.length; t++) settledSlopes[t] -= change * row[t];
    this.settled[i] = this.weights[i];
  }

  /** Makes every row active again. */
  restore(): void {
    for (const [i, row] of this.cache) this.settle(i, row);
    this.slopes.set(this.settledSlopes);
    this.active = new Int32Array(this.slopes.length).map((_, i) => i);
    this.update(0, this.weights, this.weights);
  }

  /** Sets aside the rows that are at a bound and pressed against it. */
  shrink(): void {
    const { weights, slopes, least, most, lowest, highest } = this;
    this.active = this.active.filter(
      (t) =>
        (weights[t] < most[t] && slopes[t] >= lowest) ||
        (weights[t] > least[t] && slopes[t] <= highest),
    );
  }

  /** Follows a move of `amount` between two rows, and finds the extreme slopes. */
  private update(amount: number, to: Float64Array, from: Float64Array): void {
    const { active, slopes, weights, least, most } = this;
    let highest = -Infinity;
    let lowest = Infinity;
    for (let k = 0; k < active.length; k++) {
      const t = active[k];
      const slope = (slopes[t] -= amount * (to[t] - from[t]));
      if (slope > highest && weights[t] < most[t]) {
        highest = slope;
        this.rising = t;
      }
      if (slope < lowest && weights[t] > least[t]) lowest = slope;
    }
    this.highest = highest;
    this.lowest = lowest;
  }

  step(): void {
    const { active, slopes, weights, least, most, highest, rising: i } = this;
    const { diagonal } = this.gram;
    const to = this.row(i);
    let j = -1;
    let bestGain = -1;
    let wanted = 0;
    for (let k = 0; k < active.length; k++) {
      const t = active[k];
      const lead = highest - slopes[t];
      const curvature = diagonal[i] + diagonal[t] - 2 * to[t];
      if (lead * Math.abs(lead) <= bestGain * curvature || lead <= 0 || weights[t] <= least[t])
        continue;
      j = t;
      wanted = lead / Math.max(curvature, FLAT);
      bestGain = lead * wanted;
    }
    const from = this.row(j);
    const roomAbove = most[i] - weights[i];
    const roomBelow = weights[j] - least[j];
    const amount = Math.min(wanted, roomAbove, roomBelow);
    // A weight that reaches its bound must equal it exactly.
    weights[i] = amount === roomAbove ? most[i] : weights[i] + amount;
    weights[j] = amount === roomBelow ? least[j] : weights[j] - amount;
    this.update(amount, to, from);
  }

  /** The slope that the rows on the margin share, or with none, the middle of what is allowed. */
  get intercept(): number {
    const { weights, least, most } = this;
    const free = this.slopes.filter((_, t) => weights[t] > least[t] && weights[t] < most[t]);
    return free.length > 0
      ? free.reduce((a, b) => a + b) / free.length
      : (this.highest + this.lowest) / 2;
  }
}

/** y holds 1 and −1. */
export function solveDual(gram: Gram, y: Float64Array, options: DualOptions): DualSolution {
  const solver = new Solver(gram, y, options.costs);
  const isOptimal = (): boolean => solver.highest - solver.lowest < options.tolerance;
  let iterations = 0;
  while (!isOptimal() && iterations < options.maxIterations) {
    do {
      solver.step();
      if (++iterations % STEPS_BETWEEN_SHRINKS === 0 && !isOptimal()) solver.shrink();
    } while (!isOptimal() && iterations < options.maxIterations);
    solver.restore();
  }
  return {
    weights: solver.weights,
    intercept: solver.intercept,
    converged: isOptimal(),
    iterations,
  };
}
