// The rows of the bundled problem sets' heavy work, and their data.
import fs from "node:fs";
import path from "node:path";
import {
  geomspace,
  loadSpam,
  loadSparseImage,
  type Matrix,
  maxAbs,
  normalizeColumns,
  Random,
  range,
} from "../../../lib";
import { lazy } from "../../../lib/core/lazy";
import type { Row } from "../job";
import type { DataFiles, Ensemble, Path } from "../jobs/courses";
import { functionRow } from "../measure";

export function courseRows(scratch: string): Row[] {
  function store(name: string, X: Matrix, y: number[]): DataFiles {
    const files = { X: path.join(scratch, `${name}-X`), y: path.join(scratch, `${name}-y`) };
    fs.writeFileSync(files.X, X.data);
    fs.writeFileSync(files.y, Float64Array.from(y));
    return { ...files, rows: X.rows, cols: X.cols };
  }

  const spam = lazy(() => {
    const { training, labels } = loadSpam();
    return store("spam", training, labels);
  });

  /** Gaussian features, and a noisy label that depends on six of them. */
  function continuous(rows: number): Ensemble {
    const random = new Random(1);
    const X = random.gaussianMatrix(rows, 32);
    const y = range(rows).map((i) => {
      const [a, b, c, d, e, f] = X.row(i);
      return Number(a + b * c + Math.sin(2 * d) + (e - f) / 2 + random.normal(0, 0.5) > 0);
    });
    return { data: store(`continuous-${rows}`, X, y), trees: 50, features: 5 };
  }

  const sensing = lazy(() => {
    const { data: image } = loadSparseImage().image;
    const X = normalizeColumns(new Random(1).gaussianMatrix(6500, image.length));
    const y = X.times(image);
    return { data: store("sensing", X, y), largest: maxAbs(X.transposeTimes(y)) };
  });
  const lasso = (lambdas: number[]): Path => ({
    data: sensing().data,
    lambdas,
    tolerance: 1e-6,
  });

  const sizes = [
    ...range(100, 2000, 50).map((n): [number, number, number] => [n, 100, 5]),
    ...range(10, 1000, 50).map((d): [number, number, number] => [1000, d, 5]),
    ...range(5, 55, 5).map((s): [number, number, number] => [1000, 100, s]),
  ];

  const row = (
    name: string,
    title: string,
    job: string,
    peers: string[],
    repeats: number,
    input: () => unknown,
  ): Row =>
    functionRow({ name, title, peers, repeats }, () => ({
      module: "courses",
      name: job,
      input: input(),
    }));
  const forests = ["ranger", "scikit-learn"];
  const onSpam = (features: number, depth?: number) => (): Ensemble => ({
    data: spam(),
    trees: 200,
    features,
    depth,
  });
  const path20 = (): Path => lasso(geomspace(sensing().largest, sensing().largest / 1000, 20));
  return [
    row("forest", "Forest, spam, 200 full trees", "trees", forests, 2, onSpam(5)),
    row("bagging", "Bagging, spam, 200 full trees", "trees", forests, 3, onSpam(32)),
    row(
      "boosting",
      "Boosting, spam, 200 rounds of depth 5",
      "trees",
      ["scikit-learn"],
      5,
      onSpam(5, 5),
    ),
    row(
      "continuous",
      "Forest, 50,000 × 32 continuous, 50 trees",
      "trees",
      ["scikit-learn"],
      1,
      () => continuous(50_000),
    ),
    row("path", "LASSO path, 6,500 × 10,920, 20 λ", "lasso", ["glmnet"], 2, path20),
    row("sweeps", "680 thresholded estimates, forming 68 X", "sweeps", ["NumPy"], 2, () => ({
      sizes,
      trials: 10,
    })),
  ];
}
