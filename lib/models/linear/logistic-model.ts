import { Matrix } from "../../array/matrix";
import { ones } from "../../array/np/create";
import { hstack } from "../../array/np/joining";
import { boolean } from "../../core/options";
import { ProbabilisticClassifier } from "../base";
import type { AnyLabel, Label } from "../input";
import { checkEveryClassCounts, CLASS_WEIGHT_RULES, type ClassWeightOptions } from "../row-weights";
import { type PerOutput, perOutput, perRow } from "../several-targets";
import type { Rows } from "../../table/features";
import { type EvidenceOrReason, likelihoodEvidence, NOT_CONVERGED, PENALISED } from "./inference";
import { linearScores } from "./linear-fit";
import { classScores, decisions } from "./linear-solution";
import { LOGISTIC_RULES, type LogisticOptions, solveLogistic } from "./logistic";
import { DEFAULT_LAMBDA } from "./regressors";
import { solveSoftmax } from "./softmax";
import { summarize, type Summary, type SummaryOptions } from "./summary";
import type { LinearSolution } from "./whitened-descent";

interface InterceptOptions {
  /** Penalises the intercept like a weight, as scikit-learn's liblinear solver does. For two classes. */
  penalizeIntercept?: boolean;
}

type Options = LogisticOptions & ClassWeightOptions & InterceptOptions;
type State = LinearSolution & { evidence: EvidenceOrReason };

/**
 * Logistic regression, or softmax regression for more than two classes. It minimises the negative
 * log-likelihood plus λ‖w‖². λ is 0.5 by default, and scikit-learn's C is 1/(2λ).
 * @example new LogisticRegression().fit([[1], [2], [8], [9]], [0, 0, 1, 1]).predict([[7]]) // [1]
 */
export class LogisticRegression<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  Options,
  State
> {
  /** @internal */
  override readonly takesWeights = true;

  constructor(options: Options = {}) {
    super(options, { ...LOGISTIC_RULES, ...CLASS_WEIGHT_RULES, penalizeIntercept: boolean });
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[], rowWeights?: Float64Array): State {
    checkEveryClassCounts(this.name, { classes, codes }, rowWeights);
    const options = { ...this.options, lambda: this.options.lambda ?? DEFAULT_LAMBDA };
    if (options.penalizeIntercept && options.intercept !== false && options.lambda > 0) {
      if (classes.length > 2)
        throw new RangeError(
          `${this.name}: penalizeIntercept is for two classes, but y has ${classes.length}. Leave it out to fit a softmax regression.`,
        );
      // The intercept is then the weight of a column of ones.
      const design = hstack([X, ones([X.rows, 1])]);
      const fit = solveSoftmax(
        this.name,
        design,
        codes,
        2,
        { ...options, intercept: false },
        rowWeights,
      );
      const [weights] = fit.W.toArray();
      return {
        ...fit,
        W: Matrix.from([weights.slice(0, -1)]),
        intercepts: weights.slice(-1),
        evidence: PENALISED,
      };
    }
    // Without a penalty, only Newton's method tells a minimum from weights that grow for ever.
    if (classes.length > 2 || options.lambda > 0) {
      const fit = solveSoftmax(this.name, X, codes, classes.length, options, rowWeights);
      return { ...fit, evidence: classes.length > 2 ? "it is for two classes." : PENALISED };
    }
    const fit = solveLogistic(this.name, X, codes, options, rowWeights);
    let evidence: EvidenceOrReason;
    if (options.classWeight) evidence = "class weights make the standard errors invalid.";
    else if (!fit.converged) evidence = NOT_CONVERGED;
    else {
      const [y, scores] = [Float64Array.from(codes), linearScores(X, fit)];
      evidence = likelihoodEvidence(
        "binomial",
        X,
        y,
        scores,
        options.intercept ?? true,
        rowWeights,
      );
    }
    return { ...fit, W: Matrix.from([fit.weights]), intercepts: [fit.intercept], evidence };
  }

  protected scores(X: Matrix): Matrix {
    return classScores(X, this.state);
  }

  /** For two classes, one list, which favours the second class. For more, a list for each class. */
  get weights(): PerOutput[] {
    return perOutput(this.state.W.toArray());
  }

  /** For two classes, one number. For more, a number for each class. */
  get intercept(): PerOutput {
    return perOutput([...this.state.intercepts]);
  }

  /** Returns Xw + b for each row: one number for two classes, and otherwise one for each class. */
  decisionFunction(X: Rows): PerOutput[] {
    return perRow(decisions(this.checked(X), this.state));
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  /** The negative log-likelihood of the training rows, without the penalty. */
  get loss(): number {
    return this.state.loss;
  }

  /**
   * Returns each coefficient's standard error, p-value and confidence interval, with measures of the
   * fit. The result prints as a table. It needs two classes and `{ lambda: 0 }`.
   * @example new LogisticRegression({ lambda: 0 }).fit([[0], [0], [1], [1]], [0, 1, 0, 1]).summary().coefficients[1].standardError // 2
   */
  summary(options: SummaryOptions = {}): Summary {
    const { weights, intercept } = this;
    return summarize(this.name, { ...this.state, weights, intercept }, options);
  }

  protected override facts(): Record<string, unknown> {
    return { weights: this.weights, intercept: this.intercept, loss: this.loss };
  }
}
