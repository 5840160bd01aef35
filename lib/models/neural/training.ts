// @algorithm for Network
// Training a network: by mini-batches in float32, or by L-BFGS on all the rows in float64.
import { Matrix } from "../../array/matrix";
import { type RandomState, streamFor } from "../../array/np/random";
import { range } from "../../array/vector";
import { evaluate, lbfgs } from "../../optimize/lbfgs";
import { warnNotConverged } from "../estimator";
import type { Loss } from "./activations";
import { Network } from "./network";
import { adam, sgd } from "./optimizers";
import { type MLPOptions, type MLPSettings, settingsOf } from "./options";

/** What the network is to learn. */
export interface Task {
  outputs: number;
  loss: Loss;
  /** The accuracy or R² of the outputs for some held-out rows. */
  score(outputs: Matrix, rows: number[]): number;
}

export interface Trained {
  network: Network;
  lossCurve: number[];
  converged: boolean;
}

/** Rows are predicted this many at a time, which bounds the memory that the layers take. */
const PREDICTED_ROWS = 4096;

/** The network's outputs for each row of X. */
export function outputsOf(caller: string, trained: Network, X: Matrix): Matrix {
  const network = trained.withRoomFor(Math.min(PREDICTED_ROWS, X.rows));
  const outputs = Matrix.zeros(X.rows, network.sizes.at(-1)!);
  const [from, to] = [X.block.data, outputs.data];
  for (let first = 0; first < X.rows; first += PREDICTED_ROWS) {
    const rows = from.subarray(first * X.cols, (first + PREDICTED_ROWS) * X.cols);
    to.set(network.forward(new network.Entries(rows)), first * outputs.cols);
  }
  if (to.every(Number.isFinite)) return outputs;
  throw new RangeError(`${caller}: the outputs overflow. Scale X with StandardScaler.`);
}

function diverged(caller: string): Error {
  return new RangeError(
    `${caller}: training diverged. Scale X with StandardScaler, scale a large y, or lower learningRate.`,
  );
}

/** Rows this long repay the making of a view, through which they are copied whole. */
const LONG_ROW = 100;

function copyRows(data: Float32Array, cols: number, rows: Int32Array, to: Float32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] * cols;
    const at = i * cols;
    if (cols >= LONG_ROW) to.set(data.subarray(from, from + cols), at);
    else for (let j = 0; j < cols; j++) to[at + j] = data[from + j];
  }
}

/** Returns a function that trains for one epoch on rows in the given order, and gives their mean loss. */
function epochRunner(network: Network, X: Matrix, task: Task, settings: MLPSettings) {
  const { solver, learningRate, momentum, alpha } = settings;
  const { parameters, gradient } = network;
  const { cols } = X;
  const step =
    solver === "adam"
      ? adam(parameters.length, learningRate)
      : sgd(parameters.length, learningRate, momentum);
  const data = new Float32Array(X.block.data);
  const batchSize = Math.min(settings.batchSize, X.rows);
  const room = new Float32Array(batchSize * cols);
  return (order: Int32Array): number => {
    let total = 0;
    for (let first = 0; first < order.length; first += batchSize) {
      const rows = order.subarray(first, first + batchSize);
      copyRows(data, cols, rows, room);
      const batch = room.subarray(0, rows.length * cols);
      total += rows.length * network.backpropagate(batch, rows, task.loss, alpha);
      step(parameters, gradient);
    }
    return total / order.length;
  };
}

function trainInBatches(
  caller: string,
  network: Network,
  X: Matrix,
  task: Task,
  settings: MLPSettings,
  random: RandomState,
): Omit<Trained, "network"> {
  const { earlyStopping, validationFraction, tolerance, patience, maxIterations } = settings;
  function shuffled(rows: Int32Array): Int32Array {
    const { data: places } = random.permutation(rows.length);
    return rows.map((_, i) => rows[places[i]]);
  }
  let order: Int32Array = Int32Array.from(range(X.rows));
  const heldOutCount = earlyStopping ? Math.ceil(validationFraction * X.rows) : 0;
  if (earlyStopping && (heldOutCount < 2 || heldOutCount === X.rows)) {
    throw new RangeError(
      `${caller}: ${X.rows} rows are too few to hold some out for earlyStopping.`,
    );
  }
  if (earlyStopping) order = shuffled(order);
  const heldOut = Array.from(order.subarray(0, heldOutCount));
  const validation = X.selectRows(heldOut);
  order = order.subarray(heldOutCount);

  const runEpoch = epochRunner(network, X, task, settings);
  const lossCurve: number[] = [];
  const bestParameters = network.parameters.slice();
  let [best, idleEpochs] = [-Infinity, 0];
  while (idleEpochs <= patience && lossCurve.length < maxIterations) {
    if (settings.shuffle) order = shuffled(order);
    const loss = runEpoch(order);
    if (!Number.isFinite(loss)) throw diverged(caller);
    lossCurve.push(loss);
    const score = earlyStopping
      ? task.score(outputsOf(caller, network, validation), heldOut)
      : -loss;
    idleEpochs = score < best + tolerance ? idleEpochs + 1 : 0;
    if (earlyStopping && score > best) bestParameters.set(network.parameters);
    best = Math.max(best, score);
  }
  if (earlyStopping) network.parameters.set(bestParameters);
  return { lossCurve, converged: idleEpochs > patience };
}

function trainByLbfgs(
  caller: string,
  network: Network,
  X: Matrix,
  task: Task,
  { alpha, tolerance, maxIterations }: MLPSettings,
): Omit<Trained, "network"> {
  const rows = Int32Array.from(range(X.rows));
  function objective(x: Float64Array, gradient: Float64Array): number {
    network.parameters.set(x);
    const loss = network.backpropagate(X.block.data, rows, task.loss, alpha);
    gradient.set(network.gradient);
    return loss;
  }
  const start = evaluate(objective, new Float64Array(network.parameters));
  if (!Number.isFinite(start.value)) throw diverged(caller);
  const { x, history, outcome } = lbfgs(objective, start, { tolerance, maxIterations });
  network.parameters.set(x);
  // ReLU has corners, at which a descent can end with a slope that is not 0.
  const lossCurve = history.length > 1 ? history.slice(1) : history;
  return { lossCurve, converged: outcome !== "out of iterations" };
}

export function train(caller: string, X: Matrix, task: Task, options: MLPOptions): Trained {
  const settings = settingsOf(options);
  const { hiddenLayers, activation, solver, batchSize, maxIterations } = settings;
  const sizes = [X.cols, hiddenLayers, task.outputs].flat();
  const network =
    solver === "lbfgs"
      ? new Network(sizes, activation, Float64Array, X.rows)
      : new Network(sizes, activation, Float32Array, Math.min(batchSize, X.rows));
  const random = streamFor(settings.seed);
  network.initialize(random);
  const result =
    solver === "lbfgs"
      ? trainByLbfgs(caller, network, X, task, settings)
      : trainInBatches(caller, network, X, task, settings, random);
  if (!result.converged) {
    warnNotConverged(
      caller,
      `it was still improving after ${maxIterations} iterations. Raise maxIterations, or scale X with StandardScaler.`,
    );
  }
  return { ...result, network: network.withRoomFor(0) };
}
