// @algorithm for Network
// The activations of hidden layers, and the losses of the output layer.
import { exp, tanh } from "../../array/loops/exponentials";

export type Entries = Float32Array | Float64Array;

interface Activation {
  /** Adds the biases to each row, and applies the function, in place. */
  forward(values: Entries, biases: Entries): void;
  /** Multiplies each delta by the function's slope, which it finds from the function's output. */
  backward(deltas: Entries, outputs: Entries): void;
}

function addBiases(values: Entries, biases: Entries): void {
  for (let at = 0; at < values.length;) {
    for (let j = 0; j < biases.length; j++, at++) values[at] += biases[j];
  }
}

const bitsOf = ({ buffer, byteOffset, length }: Entries): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** A positive float32 has the bits of a positive integer, and integers need no conversion to double. */
function keepWherePositive(deltas: Int32Array, outputs: Int32Array): void {
  for (let at = 0; at < deltas.length; at++) deltas[at] &= (0 - outputs[at]) >> 31;
}

export const ACTIVATIONS = {
  relu: {
    forward(values, biases) {
      for (let at = 0; at < values.length;) {
        for (let j = 0; j < biases.length; j++, at++) {
          const value = values[at] + biases[j];
          // This is max(value, 0), without a branch to mispredict.
          values[at] = (value + Math.abs(value)) * 0.5;
        }
      }
    },
    backward(deltas, outputs) {
      if (deltas instanceof Float32Array) return keepWherePositive(bitsOf(deltas), bitsOf(outputs));
      for (let at = 0; at < deltas.length; at++) deltas[at] *= +(outputs[at] > 0);
    },
  },
  tanh: {
    forward(values, biases) {
      addBiases(values, biases);
      for (let at = 0; at < values.length; at++) values[at] = tanh(values[at]);
    },
    backward(deltas, outputs) {
      for (let at = 0; at < deltas.length; at++) deltas[at] *= 1 - outputs[at] * outputs[at];
    },
  },
  logistic: {
    forward(values, biases) {
      addBiases(values, biases);
      for (let at = 0; at < values.length; at++) values[at] = 1 / (1 + exp(-values[at]));
    },
    backward(deltas, outputs) {
      for (let at = 0; at < deltas.length; at++) deltas[at] *= outputs[at] * (1 - outputs[at]);
    },
  },
  identity: { forward: addBiases, backward() {} },
} satisfies Record<string, Activation>;

export type ActivationName = keyof typeof ACTIVATIONS;

/** Returns the mean loss of some rows, and overwrites each output with that mean's slope in it. */
export type Loss = (outputs: Entries, rows: Int32Array) => number;

/** A smaller error changes nothing, and could give subnormal numbers, with which products are slow. */
const flushed = (error: number): number => (Math.abs(error) < 1e-15 ? 0 : error);

/** Half the squared error. It is summed over the targets. */
export function squaredLoss(targets: Float64Array[]): Loss {
  return (outputs, rows) => {
    let total = 0;
    for (let i = 0, at = 0; i < rows.length; i++) {
      for (let k = 0; k < targets.length; k++, at++) {
        const error = outputs[at] - targets[k][rows[i]];
        total += error * error;
        outputs[at] = error / rows.length;
      }
    }
    return total / 2 / rows.length;
  };
}

/** The cross-entropy of one logistic output, for two classes. */
export function logisticLoss(codes: Int32Array): Loss {
  return (outputs, rows) => {
    let total = 0;
    for (let i = 0; i < rows.length; i++) {
      const sign = 2 * codes[rows[i]] - 1;
      const margin = sign * outputs[i];
      total += Math.max(-margin, 0) + Math.log(1 + exp(-Math.abs(margin)));
      outputs[i] = flushed(-sign / (1 + exp(margin))) / rows.length;
    }
    return total / rows.length;
  };
}

/** The cross-entropy of the softmax of an output for each class. */
export function softmaxLoss(codes: Int32Array, classes: number): Loss {
  const shares = new Float64Array(classes);
  return (outputs, rows) => {
    let total = 0;
    for (let i = 0, at = 0; i < rows.length; i++, at += classes) {
      const code = codes[rows[i]];
      let top = -Infinity;
      for (let k = 0; k < classes; k++) top = Math.max(top, outputs[at + k]);
      let sum = 0;
      for (let k = 0; k < classes; k++) sum += shares[k] = exp(outputs[at + k] - top);
      total += top - outputs[at + code] + Math.log(sum);
      shares[code] -= sum;
      for (let k = 0; k < classes; k++) outputs[at + k] = flushed(shares[k] / sum) / rows.length;
    }
    return total / rows.length;
  };
}
