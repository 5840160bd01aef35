// What the linear classifiers read from their solution.
import type { Matrix } from "../../array/matrix";
import type { LinearSolution } from "./whitened-descent";

export type Planes = Pick<LinearSolution, "W" | "intercepts">;

/** XWᵀ + b, which has one column for two classes. */
export function decisions(X: Matrix, { W, intercepts }: Planes): Matrix {
  return X.matmul(W.T).add([intercepts]);
}

/** A score for each class. Of two classes, the first has the score 0. */
export function classScores(X: Matrix, solution: Planes): Matrix {
  const scores = decisions(X, solution);
  return scores.cols === 1 ? scores.mul([[0, 1]]) : scores;
}
