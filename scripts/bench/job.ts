// What every contestant is given and gives back. peers.py and peers.R follow the same contract.

/** Raw little-endian float64 files: X row-major, and y. */
export interface DataFiles {
  X: string;
  y: string;
  rows: number;
  cols: number;
}

export type Work =
  | {
      kind: "forest" | "boosting";
      data: DataFiles;
      trees: number;
      features: number;
      depth?: number;
    }
  | { kind: "lasso"; data: DataFiles; lambdas: number[]; tolerance: number }
  | { kind: "sweeps"; sizes: [n: number, d: number, s: number][]; trials: number };

export type Job = Work & { tool: string; threads: number; repeats: number };

export interface Result {
  /** The first call, and then each repeat. */
  seconds: number[];
  /** The whole process's, with its data, up to the end of the first call. */
  peakBytes: number;
  /**
   * Trees: the accuracy on every third row, of a further fit on the others. LASSO: the objective,
   * summed over the λ. Sweeps: the least-squares error over its expectation, d/n.
   */
  quality: number;
  version: string;
}
