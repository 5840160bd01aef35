// Functions of values that follow each other along an axis.
import { anything, checkOptions, finite, integer, oneOf } from "../../core/options";
import type { ArrayInput } from "../convert";
import { axisOf, shapeText } from "../loops/block";
import { asArray, type NDArray } from "../ndarray";
import { tabulate } from "./create";
import { concatenate, stack } from "./joining";
import { named } from "./named";
import { along, moveaxis } from "./shaping";
import { diff } from "./statistics";

/**
 * Calls a function on each vector along an axis. Its results take that axis's place.
 * @example np.applyAlongAxis((row) => row.max() - row.min(), 1, [[1, 5], [2, 3]]) // [4, 1]
 */
export function applyAlongAxis(
  f: (vector: NDArray) => ArrayInput,
  axis: number,
  input: ArrayInput,
): NDArray {
  const a = asArray(input);
  const own = axisOf(axis, a.ndim);
  const vectors = moveaxis(a, own, -1).reshape(-1, a.shape[own]);
  const results = stack(Array.from({ length: vectors.length }, (_, i) => f(vectors.at(i).copy())));
  const whole = results.reshape([...a.shape.toSpliced(own, 1), ...results.shape.slice(1)]);
  const axes = [...whole.shape.keys()];
  return whole
    .transpose(axes.slice(0, a.ndim - 1).toSpliced(own, 0, ...axes.slice(a.ndim - 1)))
    .copy();
}

function vectorOf(caller: string, input: ArrayInput, least: number): NDArray {
  const v = asArray(input);
  if (v.ndim === 1 && v.size >= least) return v;
  throw new RangeError(
    `${caller} needs a vector of length ${least} or more, not ${shapeText(v.shape)}.`,
  );
}

type Mode = "full" | "same" | "valid";

/** The convolution of two vectors: all of it, its middle ("same"), or where they overlap wholly ("valid"). */
export function convolve(
  a: ArrayInput,
  v: ArrayInput,
  mode: Mode | { mode: Mode } = "full",
): NDArray {
  const options = named<{ mode: Mode }>("convolve", ["mode"], [mode]);
  checkOptions("convolve", options, { mode: oneOf("full", "same", "valid") });
  const [long, short] = [a, v]
    .map((each) => vectorOf("convolve", each, 1).block.data)
    .sort((p, q) => q.length - p.length);
  const cut = { full: 0, same: short.length - 1, valid: 2 * short.length - 2 }[options.mode];
  return tabulate(long.length + short.length - 1 - cut, (place) => {
    const i = place + Math.floor(cut / 2);
    let total = 0;
    for (let j = Math.max(0, i - long.length + 1); j <= i && j < short.length; j++)
      total += short[j] * long[i - j];
    return total;
  });
}

/** The slope at each entry of a vector, by central differences. `x` is the spacing, or each entry's position. */
export function gradient(values: ArrayInput, x: ArrayInput = 1): NDArray {
  const y = vectorOf("gradient", values, 2);
  const steps =
    typeof x === "number" ? tabulate(y.size - 1, () => x) : diff(vectorOf("gradient", x, 2));
  const slopes = diff(y).div(steps);
  const [before, after] = [steps.at(":-1"), steps.at("1:")];
  const inner = slopes.at(":-1").mul(after).add(slopes.at("1:").mul(before)).div(before.add(after));
  return concatenate([slopes.at(":1"), inner, slopes.at("-1:")]);
}

interface TrapezoidOptions {
  /** The position of each entry. */
  x?: ArrayInput;
  /** The spacing, if there is no `x`. It is 1 by default. */
  dx?: number;
}

/** The area under a curve through the values of a vector, by the trapezoidal rule. */
export function trapezoid(y: ArrayInput, x?: ArrayInput | TrapezoidOptions): number {
  const options = named<TrapezoidOptions>("trapezoid", ["x"], [x]);
  checkOptions("trapezoid", options, { x: anything, dx: finite });
  const v = vectorOf("trapezoid", y, 1);
  const widths =
    options.x === undefined ? (options.dx ?? 1) : diff(vectorOf("trapezoid", options.x, 1));
  return v.at(":-1").add(v.at("1:")).mul(widths).sum() / 2;
}

/** The entries at the given indices of an axis, or of the flattened array. */
export function take(
  input: ArrayInput,
  places: ArrayInput,
  axis?: number | { axis: number },
): NDArray {
  const options = named<{ axis?: number }>("take", ["axis"], [axis]);
  checkOptions("take", options, { axis: integer });
  const a = asArray(input);
  const indices = asArray(places).astype("float");
  return options.axis === undefined ? a.ravel().at(indices) : along(a, options.axis, indices);
}
