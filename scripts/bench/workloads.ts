// The benchmark's rows, and their data.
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
} from "../../lib";
import { lazy } from "../../lib/core/lazy";
import type { DataFiles, Work } from "./job";

export interface Workload {
  name: string;
  title: string;
  peers: string[];
  repeats: number;
  prepare(): Work;
}

export function workloads(scratch: string): Workload[] {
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
  function continuous(rows: number): Work {
    const random = new Random(1);
    const X = random.gaussianMatrix(rows, 32);
    const y = range(rows).map((i) => {
      const [a, b, c, d, e, f] = X.row(i);
      return Number(a + b * c + Math.sin(2 * d) + (e - f) / 2 + random.normal(0, 0.5) > 0);
    });
    return { kind: "forest", data: store(`continuous-${rows}`, X, y), trees: 50, features: 5 };
  }

  const sensing = lazy(() => {
    const { data: image } = loadSparseImage().image;
    const X = normalizeColumns(new Random(1).gaussianMatrix(6500, image.length));
    const y = X.times(image);
    return { data: store("sensing", X, y), largest: maxAbs(X.transposeTimes(y)) };
  });
  const lasso = (lambdas: number[]): Work => ({
    kind: "lasso",
    data: sensing().data,
    lambdas,
    tolerance: 1e-6,
  });

  const sizes = [
    ...range(100, 2000, 50).map((n): [number, number, number] => [n, 100, 5]),
    ...range(10, 1000, 50).map((d): [number, number, number] => [1000, d, 5]),
    ...range(5, 55, 5).map((s): [number, number, number] => [1000, 100, s]),
  ];

  const forests = ["ranger", "scikit-learn"];
  return [
    {
      name: "forest",
      title: "Forest, spam, 200 full trees, 5 features",
      peers: forests,
      repeats: 9,
      prepare: () => ({ kind: "forest", data: spam(), trees: 200, features: 5 }),
    },
    {
      name: "bagging",
      title: "Bagging, spam, 200 full trees",
      peers: forests,
      repeats: 7,
      prepare: () => ({ kind: "forest", data: spam(), trees: 200, features: 32 }),
    },
    {
      name: "boosting",
      title: "Boosting, spam, 200 rounds, depth 5, 5 features",
      peers: ["scikit-learn"],
      repeats: 9,
      prepare: () => ({ kind: "boosting", data: spam(), trees: 200, features: 5, depth: 5 }),
    },
    {
      name: "continuous",
      title: "Forest, 50,000 × 32 continuous, 50 trees",
      peers: forests,
      repeats: 3,
      prepare: () => continuous(50_000),
    },
    {
      name: "tenfold",
      title: "The same with 500,000 rows",
      peers: [],
      repeats: 1,
      prepare: () => continuous(500_000),
    },
    {
      name: "path",
      title: "LASSO path, 6,500 × 10,920, 20 λ over three decades",
      peers: ["glmnet", "scikit-learn"],
      repeats: 5,
      prepare: () => lasso(geomspace(sensing().largest, sensing().largest / 1000, 20)),
    },
    {
      name: "lasso",
      title: "One LASSO there, λ = 6.5e-4",
      peers: ["glmnet", "scikit-learn"],
      repeats: 3,
      prepare: () => lasso([6.5e-4]),
    },
    {
      name: "sweeps",
      title: "The n, d and s sweeps, forming each X",
      peers: ["NumPy SVD", "NumPy QR"],
      repeats: 3,
      prepare: () => ({ kind: "sweeps", sizes, trials: 10 }),
    },
  ];
}
