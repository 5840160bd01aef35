// Multilayer perceptrons. For a seed, they start from scikit-learn's weights and see its batches.
import { Matrix } from "../../array/matrix";
import { argmax, mean } from "../../array/vector";
import { ProbabilisticClassifier } from "../base";
import type { AnyLabel, Label } from "../input";
import { checkEveryClassCounts } from "../row-weights";
import { explainedShare } from "../scores";
import { MultiRegressor } from "../several-targets";
import { logisticLoss, softmaxLoss, squaredLoss } from "./activations";
import { MLP_RULES, type MLPOptions } from "./options";
import { outputsOf, type Task, train, type Trained } from "./training";

function weightsOf({ network }: Trained): Matrix[] {
  return network.layers.map(({ inputs, units, weights }) =>
    Matrix.adopt({ rows: inputs, cols: units, data: new Float64Array(weights) }),
  );
}

/** Two classes have one output, the log-odds of the second. */
function classScores(outputs: Matrix): Matrix {
  return outputs.cols === 1 ? outputs.mul([[0, 1]]) : outputs;
}

/**
 * A fully connected neural network for classification, trained on the cross-entropy. Scale X first.
 * @example
 * const xor = new MLPClassifier({ hiddenLayers: [8], solver: "lbfgs", seed: 1 });
 * xor.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).predict([[0, 1], [1, 1]]) // [1, 0]
 */
export class MLPClassifier<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  MLPOptions,
  Trained
> {
  constructor(options: MLPOptions = {}) {
    super(options, MLP_RULES);
  }

  protected learn(X: Matrix, codes: Int32Array, classes: L[]): Trained {
    checkEveryClassCounts(this.name, { classes, codes });
    const isBinary = classes.length === 2;
    const task: Task = {
      outputs: isBinary ? 1 : classes.length,
      loss: isBinary ? logisticLoss(codes) : softmaxLoss(codes, classes.length),
      score(outputs, rows) {
        const scores = classScores(outputs);
        return mean(rows.map((row, i) => Number(argmax(scores.rowView(i)) === codes[row])));
      },
    };
    return train(this.name, X, task, this.options);
  }

  protected scores(X: Matrix): Matrix {
    return classScores(outputsOf(this.name, this.state.network, X));
  }

  /** A matrix of shape (inputs, units) for each layer. */
  get weights(): Matrix[] {
    return weightsOf(this.state);
  }

  /** A list of biases for each layer. */
  get intercepts(): number[][] {
    return this.state.network.layers.map(({ biases }) => Array.from(biases));
  }

  /** The mean training loss of each epoch, with the penalty. */
  get lossCurve(): number[] {
    return [...this.state.lossCurve];
  }

  /** The last entry of `lossCurve`. */
  get loss(): number {
    return this.state.lossCurve.at(-1)!;
  }

  get iterations(): number {
    return this.state.lossCurve.length;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  protected override facts(): Record<string, unknown> {
    return { layers: this.state.network.sizes, loss: this.loss };
  }
}

/**
 * A fully connected neural network for regression, trained on half the squared error. Scale X first.
 * @example
 * const square = new MLPRegressor({ hiddenLayers: [8], activation: "tanh", solver: "lbfgs" });
 * square.fit([[-1], [0], [1]], [1, 0, 1]).predict([[1]]) // [1.0]
 */
export class MLPRegressor extends MultiRegressor<MLPOptions, Trained> {
  constructor(options: MLPOptions = {}) {
    super(options, MLP_RULES);
  }

  protected learn(X: Matrix, targets: Float64Array[]): Trained {
    const task: Task = {
      outputs: targets.length,
      loss: squaredLoss(targets),
      score(outputs, rows) {
        const actual = rows.map((row) => targets.map((y) => y[row]));
        return explainedShare("earlyStopping", actual, outputs);
      },
    };
    return train(this.name, X, task, this.options);
  }

  protected estimate(X: Matrix): Matrix {
    return outputsOf(this.name, this.state.network, X);
  }

  /** A matrix of shape (inputs, units) for each layer. */
  get weights(): Matrix[] {
    return weightsOf(this.state);
  }

  /** A list of biases for each layer. */
  get intercepts(): number[][] {
    return this.state.network.layers.map(({ biases }) => Array.from(biases));
  }

  /** The mean training loss of each epoch, with the penalty. */
  get lossCurve(): number[] {
    return [...this.state.lossCurve];
  }

  /** The last entry of `lossCurve`. */
  get loss(): number {
    return this.state.lossCurve.at(-1)!;
  }

  get iterations(): number {
    return this.state.lossCurve.length;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  protected override facts(): Record<string, unknown> {
    return { layers: this.state.network.sizes, loss: this.loss };
  }
}
