// @algorithm
// The soft-margin support vector machine. More than two classes get a machine for each pair.
import { Matrix } from "../../array/matrix";
import type { NDArray } from "../../array/ndarray";
import { dot, range, sum } from "../../array/vector";
import { finite, integerFrom, oneOf, positive, rule } from "../../core/options";
import { BaseClassifier } from "../base";
import { blocksOf, checkSquarable } from "../distances";
import { warnNotConverged } from "../estimator";
import type { AnyLabel, Label } from "../input";
import { checkEveryClassCounts, CLASS_WEIGHT_RULES, type ClassWeightOptions } from "../row-weights";
import type { Rows } from "../../table/features";
import { gramOf, type Kernel, kernelMatrix } from "./kernels";
import { type DualSolution, solveDual } from "./smo";

export interface SVCOptions extends ClassWeightOptions {
  /** The cost of a margin violation: 1 by default. A smaller C regularises more. */
  C?: number;
  /** "rbf" by default. */
  kernel?: "linear" | "poly" | "rbf" | "sigmoid";
  /** "scale", the default, is 1 / (d · the variance of X). "auto" is 1 / d. */
  gamma?: number | "scale" | "auto";
  /** Of the polynomial kernel (γ x·z + coef0)^degree: 3 by default. */
  degree?: number;
  coef0?: number;
  tolerance?: number;
  maxIterations?: number;
}

/** One machine. A positive decision is a vote for the class `high`. */
interface Machine extends DualSolution {
  low: number;
  high: number;
  rows: number[];
}

interface State {
  kernel: Kernel;
  /** What was taken from every row, to keep the kernel's sums accurate. */
  origin: NDArray;
  machines: Machine[];
  support: number[];
  supportVectors: Matrix;
  /** A row for each support vector, and a column for each machine. */
  dual: Matrix;
  converged: boolean;
  iterations: number;
}

/**
 * A support vector machine for classification, with the RBF kernel by default.
 * @example new SVC({ kernel: "linear", C: 10 }).fit([[0], [2]], [0, 1]).weights // [1]
 */
export class SVC<L extends Label = AnyLabel> extends BaseClassifier<L, SVCOptions, State> {
  /** @internal */
  override readonly takesWeights = true;

  constructor(options: SVCOptions = {}) {
    super(options, {
      C: positive,
      kernel: oneOf("linear", "poly", "rbf", "sigmoid"),
      gamma: rule(
        'a number above 0, "scale" or "auto"',
        (x) => !positive(x) || !oneOf("scale", "auto")(x),
      ),
      degree: integerFrom(1),
      coef0: finite,
      tolerance: positive,
      maxIterations: integerFrom(1),
      ...CLASS_WEIGHT_RULES,
    });
  }

  private kernelFor(X: Matrix): Kernel {
    const { kernel = "rbf", gamma = "scale", degree = 3, coef0 = 0 } = this.options;
    const spread = gamma === "scale" ? X.var() || 1 / X.cols : 1;
    return {
      kernel,
      degree,
      coef0,
      gamma: typeof gamma === "number" ? gamma : 1 / (X.cols * spread),
    };
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[], rowWeights?: Float64Array): State {
    checkEveryClassCounts(this.name, { classes, codes }, rowWeights);
    const { C = 1, tolerance = 1e-3, maxIterations = 10_000_000 } = this.options;
    const kernel = this.kernelFor(checkSquarable(this.name, X));
    const origin = X.mean(0).mul(Number(kernel.kernel === "rbf" || kernel.kernel === "linear"));
    const centred = X.sub(origin);
    const counted = range(X.rows).filter((i) => rowWeights?.[i] !== 0);
    const machines = range(classes.length).flatMap((low) =>
      range(low + 1, classes.length).map((high): Machine => {
        const rows = counted.filter((i) => codes[i] === low || codes[i] === high);
        const y = Float64Array.from(rows, (i) => (codes[i] === high ? 1 : -1));
        const costs = Float64Array.from(rows, (i) => C * (rowWeights?.[i] ?? 1));
        const gram = gramOf(kernel, centred.selectRows(rows));
        if (!gram.diagonal.every((value) => Math.abs(value) < 1e150))
          throw new RangeError(`${this.name}: the kernel overflows. Scale X, or lower gamma.`);
        return { low, high, rows, ...solveDual(gram, y, { costs, tolerance, maxIterations }) };
      }),
    );
    const converged = machines.every((machine) => machine.converged);
    if (!converged)
      warnNotConverged(this.name, "scale X with StandardScaler, lower C, or raise maxIterations.");

    const supporting = machines.flatMap(({ rows, weights }) =>
      rows.filter((_, k) => weights[k] !== 0),
    );
    const support = [...new Set(supporting)].sort((i, j) => i - j);
    const places = new Map(support.map((row, place) => [row, place]));
    const dual = Matrix.zeros(support.length, machines.length);
    machines.forEach(({ rows, weights }, m) =>
      weights.forEach((weight, k) => weight !== 0 && dual.set([places.get(rows[k])!, m], weight)),
    );
    const iterations = sum(machines.map((machine) => machine.iterations));
    return {
      kernel,
      origin,
      machines,
      support,
      supportVectors: X.selectRows(support),
      dual,
      converged,
      iterations,
    };
  }

  /** Each machine's decision for each row. */
  private decisions(X: Matrix): Matrix {
    const { kernel, origin, machines, supportVectors, dual } = this.state;
    const [rows, support] = [checkSquarable(this.name, X).sub(origin), supportVectors.sub(origin)];
    const intercepts = [machines.map(({ intercept }) => intercept)];
    if (kernel.kernel === "linear") return rows.matmul(support.T.matmul(dual)).add(intercepts);
    const sums = Matrix.zeros(X.rows, machines.length);
    for (const { block, first } of blocksOf(rows, support.rows))
      sums.data.set(
        kernelMatrix(kernel, block, support).matmul(dual).data,
        first * machines.length,
      );
    return sums.add(intercepts);
  }

  /** Each class's number of wins. */
  protected scores(X: Matrix): Matrix {
    const { machines, classes } = this.state;
    const votes = Matrix.zeros(X.rows, classes.length);
    const { cols, data } = votes;
    this.decisions(X).data.forEach((decision, at) => {
      if (Number.isNaN(decision)) throw new RangeError(`${this.name}: the kernel overflows on X.`);
      const { low, high } = machines[at % machines.length];
      data[Math.floor(at / machines.length) * cols + (decision > 0 ? high : low)]++;
    });
    return votes;
  }

  private twoClasses(what: string): State {
    const { length } = this.state.classes;
    if (length === 2) return this.state;
    throw new RangeError(
      `${this.name}: ${what} is for two classes, not ${length}. Fit on two of them.`,
    );
  }

  /** For two classes: each row's signed score, which is positive for the second and ±1 on the margin. */
  decisionFunction(X: Rows): number[] {
    this.twoClasses("decisionFunction");
    return this.decisions(this.checked(X)).column(0);
  }

  /** The indices of the support vectors among the training rows, in ascending order. */
  get support(): number[] {
    return [...this.state.support];
  }

  get supportVectors(): Matrix {
    return this.state.supportVectors.copy();
  }

  /** For two classes: yᵢαᵢ for each support vector, with y = 1 for the second class. */
  get dualWeights(): number[] {
    return this.twoClasses("dualWeights").dual.column(0);
  }

  /** For two classes and the linear kernel: the w of w·x + b. */
  get weights(): number[] {
    const { kernel, supportVectors, origin } = this.twoClasses("weights");
    if (kernel.kernel === "linear")
      return supportVectors.sub(origin).transposeTimes(this.dualWeights);
    throw new RangeError(`${this.name}: only the linear kernel has weights. See dualWeights.`);
  }

  /** For two classes: the b of Σ yᵢαᵢ K(xᵢ, x) + b. */
  get intercept(): number {
    const { kernel, machines, origin } = this.twoClasses("intercept");
    return machines[0].intercept - (kernel.kernel === "linear" ? dot(this.weights, origin) : 0);
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  protected override facts(): Record<string, unknown> {
    const { kernel, support } = this.state;
    const gamma = kernel.kernel === "linear" ? undefined : kernel.gamma;
    return { kernel: kernel.kernel, gamma, "support vectors": support.length };
  }
}
