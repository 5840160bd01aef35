// @algorithm for PoissonRegressor
// Poisson regression: y is a count whose mean is exp(x·w + b).
import { exp } from "../../array/loops/exponentials";
import type { Matrix } from "../../array/matrix";
import { sum } from "../../array/vector";
import { BaseRegressor } from "../base";
import { warnNotConverged } from "../estimator";
import { targetVector, type Values } from "../input";
import type { Rows } from "../../table/features";
import {
  deviances,
  type EvidenceOrReason,
  likelihoodEvidence,
  NOT_CONVERGED,
  PENALISED,
  weightedMean,
} from "./inference";
import { linearScores } from "./linear-fit";
import { LOGISTIC_RULES } from "./logistic";
import { lambdaOf, PENALTY_RULES, type PenaltyOptions } from "./penalty";
import { summarize, type Summary, type SummaryOptions } from "./summary";
import { descendWhitened } from "./whitened-descent";

export interface PoissonOptions extends PenaltyOptions {
  /** Default: true. */
  intercept?: boolean;
  /** Default: 1,000. */
  maxIterations?: number;
}

interface State {
  weights: number[];
  intercept: number;
  converged: boolean;
  iterations: number;
  evidence: EvidenceOrReason;
}

/** A fit without a penalty is taken further, because its summary prints more digits. */
const TOLERANCE = { penalised: 1e-5, plain: 1e-8 };

function checkCounts(caller: string, y: Float64Array): Float64Array {
  const row = y.findIndex((count) => count < 0);
  if (row < 0) return y;
  throw new RangeError(`${caller}: y is ${y[row]} at row ${row}, but a count cannot be negative.`);
}

/** The negative log-likelihood but for a constant. Each score is overwritten with its slope. */
function poissonLoss(
  scores: Float64Array,
  intercept: number,
  y: Float64Array,
  rowWeights?: Float64Array,
): number {
  let loss = 0;
  for (let i = 0; i < y.length; i++) {
    const score = scores[i] + intercept;
    const rate = exp(score);
    const weight = rowWeights ? rowWeights[i] : 1;
    loss += weight * (rate - y[i] * score);
    scores[i] = weight * (rate - y[i]);
  }
  return loss;
}

/**
 * Poisson regression with the log link. It minimises the negative log-likelihood plus λ‖w‖².
 * As in scikit-learn it is penalised by default: pass `{ lambda: 0 }` for statsmodels' and R's fit.
 * @example new PoissonRegressor({ lambda: 0 }).fit([[0], [1], [2]], [1, 2, 4]).predict([[3]]) // [8.000]
 */
export class PoissonRegressor extends BaseRegressor<PoissonOptions, State> {
  /** @internal */
  override readonly takesWeights = true;

  constructor(options: PoissonOptions = {}) {
    super(options, { ...LOGISTIC_RULES, ...PENALTY_RULES });
  }

  protected learn(X: Matrix, y: Float64Array, rowWeights?: Float64Array): State {
    const mass = rowWeights ? sum(rowWeights) : X.rows;
    const lambda = lambdaOf(this.name, this.options, mass / 2);
    const { intercept = true, maxIterations = 1000 } = this.options;
    const meanCount = weightedMean(checkCounts(this.name, y), rowWeights);
    if (meanCount === 0) throw new RangeError(`${this.name}: every count in y is 0.`);
    const { W, intercepts, converged, iterations } = descendWhitened(this.name, X, {
      outputs: 1,
      loss: (scores, [offset]) => poissonLoss(scores, offset, y, rowWeights),
      curvature: (meanCount * mass) / X.rows,
      lambda,
      intercept,
      firstIntercept: intercept ? Math.log(meanCount) : 0,
      tolerance: lambda > 0 ? TOLERANCE.penalised : TOLERANCE.plain,
      maxIterations,
    });
    const fit = { weights: W.row(0), intercept: intercepts[0], converged, iterations };
    if (!converged) warnNotConverged(this.name, "raise maxIterations or lambda.");
    if (lambda > 0) return { ...fit, evidence: PENALISED };
    if (!converged) return { ...fit, evidence: NOT_CONVERGED };
    const scores = linearScores(X, fit);
    return { ...fit, evidence: likelihoodEvidence("poisson", X, y, scores, intercept, rowWeights) };
  }

  protected estimate(X: Matrix): number[] {
    return linearScores(X, this.state).map(Math.exp);
  }

  /** Returns D², the share of the Poisson deviance that is explained, as scikit-learn does. */
  override score(X: Rows, y: Values<number>): number {
    const caller = `${this.name}.score`;
    const predicted = this.predict(X);
    const counts = checkCounts(caller, targetVector(caller, y, predicted.length));
    const { deviance, nullDeviance } = deviances("poisson", counts, predicted);
    if (nullDeviance > 0) return 1 - deviance / nullDeviance;
    throw new RangeError(`${caller}: D² needs counts that differ. Use meanSquaredError.`);
  }

  /** The change in the logarithm of the mean count for one unit of each feature. */
  get weights(): number[] {
    return [...this.state.weights];
  }

  get intercept(): number {
    return this.state.intercept;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  /**
   * Returns each coefficient's standard error, p-value and confidence interval, with measures of the
   * fit. The result prints as a table. It needs `{ lambda: 0 }`.
   * @example new PoissonRegressor({ lambda: 0 }).fit([[0], [0], [1], [1]], [1, 3, 5, 7]).summary().coefficients[0].standardError // 0.500
   */
  summary(options: SummaryOptions = {}): Summary {
    return summarize(this.name, this.state, options);
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept };
  }
}
