// psetbook's side of one job, in a process of its own.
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
} from "../../lib";
import { manifest } from "../setup/sources";
import type { DataFiles, Job, Result } from "./job";

/** One call of the timed work. It gives the way to judge its result, which is not timed. */
type Contestant = () => () => number;

function load({ rows, cols, ...files }: DataFiles): { X: Matrix; y: number[] } {
  const [X, y] = [Matrix.zeros(rows, cols), new Float64Array(rows)];
  fs.readSync(fs.openSync(files.X, "r"), X.data);
  fs.readSync(fs.openSync(files.y, "r"), y);
  return { X, y: Array.from(y) };
}

function trees(job: Extract<Job, { trees: number }>): Contestant {
  const { X, y } = load(job.data);
  const options = { trees: job.trees, maxFeatures: job.features, maxDepth: job.depth };
  const make = (): RandomForest | BoostedRandomForest =>
    job.kind === "forest"
      ? new RandomForest({ ...options, threads: job.threads })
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

function lasso({ data, lambdas, tolerance }: Extract<Job, { kind: "lasso" }>): Contestant {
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

function sweeps({ sizes, trials }: Extract<Job, { kind: "sweeps" }>): Contestant {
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

const job: Job = JSON.parse(process.argv[2]);
const contestant =
  job.kind === "lasso" ? lasso(job) : job.kind === "sweeps" ? sweeps(job) : trees(job);
const calls = range(job.repeats + 1).map(() => {
  const start = performance.now();
  const judge = contestant();
  return {
    judge,
    seconds: (performance.now() - start) / 1000,
    peakBytes: 1024 * process.resourceUsage().maxRSS,
  };
});
const [{ peakBytes, judge }] = calls;
const result: Result = {
  seconds: calls.map(({ seconds }) => seconds),
  peakBytes,
  quality: judge(),
  version: manifest().version,
};
console.log(JSON.stringify(result));
