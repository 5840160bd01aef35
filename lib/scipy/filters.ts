// Blurring and other linear filters of pictures, as in scipy.ndimage.
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import { asArray, type NDArray } from "../array/ndarray";
import { arange, full, zeros } from "../array/np/create";
import { exp } from "../array/np/math";
import { named } from "../array/np/named";
import { unravelIndex } from "../array/np/search";
import { broadcastTo, flip, pad } from "../array/np/shaping";
import {
  anything,
  checkOptions,
  checkValue,
  finite,
  integerFrom,
  nonNegative,
  oneOf,
  positive,
} from "../core/options";

/** SciPy's names for the ways to extend a picture, with `np.pad`'s names for them. */
const PADDING = {
  reflect: "symmetric",
  mirror: "reflect",
  nearest: "edge",
  wrap: "wrap",
  constant: "constant",
} as const;
const BORDER_RULES = { mode: oneOf(...Object.keys(PADDING)), cval: finite };

export interface BorderOptions {
  /** What lies beyond the edges. The default, "reflect", repeats the picture backwards. */
  mode?: keyof typeof PADDING;
  /** The value beyond the edges in the mode "constant", 0 by default. */
  cval?: number;
}

/** The weighted sum around each entry. `before` entries of the weights lie before it, on each axis. */
function weightedSums(
  a: NDArray,
  weights: NDArray,
  before: number[],
  { mode = "reflect", cval }: BorderOptions,
): NDArray {
  if (weights.ndim !== a.ndim) {
    throw new RangeError(
      `Weights of ${shapeText(weights.shape)} need as many axes as the picture of ${shapeText(a.shape)}.`,
    );
  }
  const widths = weights.shape.map((length, axis) => [before[axis], length - 1 - before[axis]]);
  const padded = pad(a.astype("float"), widths, { mode: PADDING[mode], constantValues: cval });
  let total = zeros(a.shape);
  weights.block.data.forEach((weight, place) => {
    if (weight === 0) return;
    const window = unravelIndex(place, weights.shape).map(
      (start, axis) => `${start}:${start + a.shape[axis]}`,
    );
    total = total.add(padded.at(...window).mul(weight));
  });
  return total;
}

const middle = (weights: NDArray): number[] =>
  weights.shape.map((length) => Math.floor(length / 2));

/** Filters one axis after another, each with the weights for its own parameter. */
function alongEachAxis(
  input: ArrayInput,
  parameter: ArrayInput,
  weightsFor: (own: number) => NDArray,
  border: BorderOptions,
): NDArray {
  let a = asArray(input);
  broadcastTo(parameter, a.ndim).block.data.forEach((own, axis) => {
    const weights = weightsFor(own).reshape(a.shape.map((_, i) => (i === axis ? -1 : 1)));
    a = weightedSums(a, weights, middle(weights), border);
  });
  return a;
}

/** The weighted sum of each entry's neighbours. The weights have as many axes as the picture. */
export function correlate(
  image: ArrayInput,
  weights: ArrayInput,
  options: BorderOptions = {},
): NDArray {
  checkOptions("ndimage.correlate", options, BORDER_RULES);
  return weightedSums(asArray(image), asArray(weights), middle(asArray(weights)), options);
}

/** The convolution of a picture with the weights, which is `correlate` with the weights reversed. */
export function convolve(
  image: ArrayInput,
  weights: ArrayInput,
  options: BorderOptions = {},
): NDArray {
  checkOptions("ndimage.convolve", options, BORDER_RULES);
  const before = asArray(weights).shape.map((length) => Math.floor((length - 1) / 2));
  return weightedSums(asArray(image), flip(weights), before, options);
}

interface GaussianOptions extends BorderOptions {
  sigma?: ArrayInput;
  /** How many standard deviations the filter reaches, 4 by default. */
  truncate?: number;
}

/**
 * Blurs a picture with a Gaussian.
 * @param sigma the standard deviation in pixels, or one for each axis. [2, 2, 0] leaves colours apart.
 * @example ndimage.gaussianFilter([[0, 0, 0], [0, 9, 0], [0, 0, 0]], 1).sum() // 9
 */
export function gaussianFilter(
  image: ArrayInput,
  sigma: ArrayInput | GaussianOptions,
  options?: GaussianOptions,
): NDArray;
export function gaussianFilter(image: ArrayInput, ...given: unknown[]): NDArray {
  const options = named<GaussianOptions>("ndimage.gaussianFilter", ["sigma"], given);
  checkOptions("ndimage.gaussianFilter", options, {
    ...BORDER_RULES,
    sigma: anything,
    truncate: positive,
  });
  function weightsFor(sigma: number): NDArray {
    checkValue("ndimage.gaussianFilter: sigma", sigma, nonNegative);
    const radius = Math.floor((options.truncate ?? 4) * sigma + 0.5);
    const bell = exp(
      arange(-radius, radius + 1)
        .div(sigma || 1)
        .pow(2)
        .mul(-0.5),
    );
    return bell.div(bell.sum());
  }
  return alongEachAxis(image, options.sigma ?? NaN, weightsFor, options);
}

/** Blurs a picture by the mean over a box, whose `size` is one length or one for each axis. */
export function uniformFilter(
  image: ArrayInput,
  size?: ArrayInput | (BorderOptions & { size?: ArrayInput }),
  options?: BorderOptions,
): NDArray;
export function uniformFilter(image: ArrayInput, ...given: unknown[]): NDArray {
  const options = named<BorderOptions & { size?: ArrayInput }>(
    "ndimage.uniformFilter",
    ["size"],
    given,
  );
  checkOptions("ndimage.uniformFilter", options, { ...BORDER_RULES, size: anything });
  function weightsFor(size: number): NDArray {
    checkValue("ndimage.uniformFilter: size", size, integerFrom(1));
    return full(size, 1 / size);
  }
  return alongEachAxis(image, options.size ?? 3, weightsFor, options);
}
