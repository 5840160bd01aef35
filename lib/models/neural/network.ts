// @algorithm for Network
// A fully connected network: the forward pass, and backpropagation. All the parameters are in one
// array, each layer's weights and then its biases, so that an optimiser treats them alike.
import { blasProduct } from "../../array/loops/product";
import type { RandomState } from "../../array/np/random";
import { openblas } from "../../array/openblas";
import { multiply, type Product } from "../../array/tensorflow";
import { range, sum } from "../../array/vector";
import { checkedSize } from "../../core/limits";
import { type ActivationName, ACTIVATIONS, type Entries, type Loss } from "./activations";

interface Layer {
  inputs: number;
  units: number;
  /** The parts of the network's `parameters` and `gradient` that are this layer's. */
  weights: Entries;
  biases: Entries;
  weightSlopes: Entries;
  biasSlopes: Entries;
  /** Room for a batch's outputs and deltas. */
  outputs: Entries;
  deltas: Entries;
}

/** TensorFlow does a layer's products. Below this many multiplications, calling it takes longer than BLAS's whole product. */
const TENSORFLOW_WORK = 2 ** 20;

/** Writes a product into the start of `room`, and returns that part. */
function multiplyInto(room: Entries, product: Product<Entries>): Entries {
  const { m, k, n } = product;
  const part = room.subarray(0, m * n);
  if (m * k * n < TENSORFLOW_WORK) return blasProduct(product, part);
  part.set(multiply(product));
  return part;
}

/** Adds the slope of ½·strength·‖W‖², and returns that penalty. */
function addPenalty({ weights, weightSlopes }: Layer, strength: number): number {
  const blas = openblas();
  const [dot, addScaled] =
    weights instanceof Float32Array ? [blas.sdot, blas.saxpy] : [blas.ddot, blas.daxpy];
  addScaled(weights.length, strength, weights, 1, weightSlopes, 1);
  return (strength * dot(weights.length, weights, 1, weights, 1)) / 2;
}

export class Network {
  readonly parameters: Entries;
  readonly gradient: Entries;
  readonly layers: Layer[];
  private readonly ones: Entries;

  /** `sizes` runs from the number of inputs to the number of outputs. A batch has up to `rows` rows. */
  constructor(
    readonly sizes: number[],
    readonly activation: ActivationName,
    readonly Entries: Float32ArrayConstructor | Float64ArrayConstructor,
    rows: number,
  ) {
    const count = sum(sizes.slice(1).map((units, l) => (sizes[l] + 1) * units));
    this.parameters = new Entries(checkedSize([count], "A network's parameters"));
    this.gradient = new Entries(count);
    this.ones = new Entries(rows).fill(1);
    let end = 0;
    this.layers = sizes.slice(1).map((units, l) => {
      const start = end;
      const middle = start + sizes[l] * units;
      end = middle + units;
      return {
        inputs: sizes[l],
        units,
        weights: this.parameters.subarray(start, middle),
        biases: this.parameters.subarray(middle, end),
        weightSlopes: this.gradient.subarray(start, middle),
        biasSlopes: this.gradient.subarray(middle, end),
        outputs: new Entries(checkedSize([rows, units], "A layer's output")),
        deltas: new Entries(rows * units),
      };
    });
  }

  /** A network with the same parameters, and room for batches of this many rows. */
  withRoomFor(rows: number): Network {
    const copy = new Network(this.sizes, this.activation, this.Entries, rows);
    copy.parameters.set(this.parameters);
    return copy;
  }

  /** Glorot's uniform initialisation, drawn in the order that scikit-learn draws it. */
  initialize(random: RandomState): void {
    for (const { inputs, units, weights, biases } of this.layers) {
      const bound = Math.sqrt((this.activation === "logistic" ? 2 : 6) / (inputs + units));
      for (const part of [weights, biases]) {
        part.set(
          random
            .rand(part.length)
            .mul(2 * bound)
            .sub(bound).data,
        );
      }
    }
  }

  /** Returns the last layer's outputs for a batch, before any softmax. The next pass overwrites them. */
  forward(batch: Entries): Entries {
    const m = batch.length / this.sizes[0];
    let a = batch;
    for (const layer of this.layers) {
      const { inputs: k, units: n, weights: b } = layer;
      a = multiplyInto(layer.outputs, { a, b, flipA: false, flipB: false, m, k, n });
      const activation = layer === this.layers.at(-1) ? "identity" : this.activation;
      ACTIVATIONS[activation].forward(a, layer.biases);
    }
    return a;
  }

  /** Returns the mean loss of a batch plus alpha·‖W‖²/2 over its rows, and fills in `gradient`. */
  backpropagate(batch: Entries, rows: Int32Array, lossOf: Loss, alpha: number): number {
    const { layers } = this;
    const count = rows.length;
    let deltas = this.forward(batch);
    let loss = lossOf(deltas, rows);
    for (const l of range(layers.length).reverse()) {
      const layer = layers[l];
      const { inputs, units } = layer;
      const a = l === 0 ? batch : layers[l - 1].outputs.subarray(0, count * inputs);
      const toWeights = { a, b: deltas, flipA: true, flipB: false, m: inputs, k: count, n: units };
      multiplyInto(layer.weightSlopes, toWeights);
      // A bias is the weight of an input that is always 1.
      multiplyInto(layer.biasSlopes, { ...toWeights, a: this.ones.subarray(0, count), m: 1 });
      loss += addPenalty(layer, alpha / count);
      if (l === 0) break;
      const toInputs = {
        a: deltas,
        b: layer.weights,
        flipA: false,
        flipB: true,
        m: count,
        k: units,
        n: inputs,
      };
      deltas = multiplyInto(layers[l - 1].deltas, toInputs);
      ACTIVATIONS[this.activation].backward(deltas, a);
    }
    return loss;
  }
}
