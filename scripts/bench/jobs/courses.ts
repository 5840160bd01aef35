// The heavy work of the bundled problem sets. courses.py and ../peers.R have the peers' side.
import fs from "node:fs";
import {
  accuracy,
  add,
  BoostedRandomForest,
  hardThreshold,
  lassoPath,
  Matrix,
  mean,
  norm,
  Random,
  RandomForest,
  range,
  subtract,
  sum,
  topK,
} from "../../../lib";
import type { Prepare } from "../job";

/** Raw little-endian float64 files, which R can read too: X row-major, and y. */
export interface DataFiles {
  X: string;
  y: string;
  rows: number;
  cols: number;
}

export interface Ensemble {
  data: DataFiles;
  trees: number;
  features: number;
  /** Boosting has one, and a forest none. */
  depth?: number;
}

export interface Path {
  data: DataFiles;
  lambdas: number[];
  tolerance: number;
}

export interface Sweeps {
  sizes: [n: number, d: number, s: number][];
  trials: number;
}

type Contestant = ReturnType<Prepare<unknown>>;

function load({ rows, cols, ...files }: DataFiles): { X: Matrix; y: number[] } {
  const [X, y] = [Matrix.zeros(rows, cols), new Float64Array(rows)];
  fs.readSync(fs.openSync(files.X, "r"), X.data);
  fs.readSync(fs.openSync(files.y, "r"), y);
  return { X, y: Array.from(y) };
}

/** Summed up by the accuracy on every third row, of a further fit on the others. */
export function trees(job: Ensemble): Contestant {
  const { X, y } = load(job.data);
  const options = { trees: job.trees, maxFeatures: job.features, maxDepth: job.depth };
  const make = (): RandomForest | BoostedRandomForest =>
    job.depth === undefined
      ? new RandomForest({ ...options, threads: 2 })
      : new BoostedRandomForest(options);
  function heldOutAccuracy(): number {
    const [train, test] = [true, false].map((wanted) =>
      range(X.rows).filter((i) => i % 3 > 0 === wanted),
    );
    const model = make().fit(
      X.selectRows(train),
      train.map((i) => y[i]),
    );
    return accuracy(
      test.map((i) => y[i]),
      model.predict(X.selectRows(test)),
    );
  }
  return () => (make().fit(X, y), heldOutAccuracy);
}

/** Summed up by the objective, added over the λ. */
export function lasso({ data, lambdas, tolerance }: Path): Contestant {
  const { X, y } = load(data);
  return () => {
    const fits = lassoPath(X, y, { lambdas, tolerance, intercept: false });
    return () =>
      sum(
        fits.map(
          ({ weights, lambda }) =>
            norm(subtract(y, X.times(weights))) ** 2 / 2 + lambda * sum(weights.map(Math.abs)),
        ),
      );
  };
}

/** Summed up by the least-squares error over its expectation. */
export function sweeps({ sizes, trials }: Sweeps): Contestant {
  return () => {
    const random = new Random(1);
    const ratios = sizes.flatMap(([n, d, s]) => {
      const X = random.orthonormalMatrix(n, d);
      const w = random.shuffle(range(d).map((j) => (j < s ? random.normal(0, 10) : 0)));
      return range(trials).map(() => {
        const fitted = X.transposeTimes(add(X.times(w), random.normals(n)));
        const estimates = [
          fitted,
          topK(fitted, s),
          hardThreshold(fitted, 2 * Math.sqrt(Math.log(d))),
        ];
        return estimates.map((estimate) => norm(subtract(estimate, w)) ** 2 / d)[0];
      });
    });
    return () => mean(ratios);
  };
}
