// Rotating and shifting pictures, by spline interpolation as in scipy.ndimage.
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import { asArray, type NDArray } from "../array/ndarray";
import { zeros } from "../array/np/create";
import { named } from "../array/np/named";
import { broadcastTo } from "../array/np/shaping";
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  finite,
  oneOf,
  required,
} from "../core/options";

export interface ResamplingOptions {
  /** 0 takes the nearest pixel, 1 interpolates linearly, and 3, the default, by cubic splines. */
  order?: 0 | 1 | 3;
  /** The value of pixels that come from beyond the edges, 0 by default. */
  cval?: number;
  mode?: "constant";
}

const RULES = { order: oneOf(0, 1, 3), cval: finite, mode: oneOf("constant") };
const POLE = Math.sqrt(3) - 2;

/** The index within an axis that stands for i, when the axis is mirrored about its end pixels. */
function mirrored(i: number, length: number): number {
  const period = Math.max(2 * length - 2, 1);
  const place = Math.abs(i) % period;
  return place < length ? place : period - place;
}

/** Replaces the values along an axis by the coefficients of their cubic spline (Unser, 1999). */
function fitSplines(a: NDArray, axis: 0 | 1): void {
  const { data, shape } = a;
  const length = shape[axis];
  const step = shape.slice(axis + 1).reduce((size, n) => size * n, 1);
  if (length < 2) return;
  for (let lane = 0; lane < data.length / length; lane++) {
    const first = Math.floor(lane / step) * step * length + (lane % step);
    const last = first + (length - 1) * step;
    let total = 0;
    for (let i = 0, power = 1; i < 40; i++, power *= POLE)
      total += power * data[first + mirrored(i, length) * step];
    data[first] = 6 * total;
    for (let at = first + step; at <= last; at += step)
      data[at] = 6 * data[at] + POLE * data[at - step];
    data[last] = (POLE * (POLE * data[last - step] + data[last])) / (POLE * POLE - 1);
    for (let at = last - step; at >= first; at -= step)
      data[at] = POLE * (data[at + step] - data[at]);
  }
}

/** The B-spline of this order, at a distance from its centre. */
function spline(order: number, distance: number): number {
  if (order < 3) return 1 - order * distance;
  return distance < 1 ? 2 / 3 - distance * distance * (1 - distance / 2) : (2 - distance) ** 3 / 6;
}

/** A picture of rows × columns, in which each pixel is read at the position that `source` gives. */
function resampled(
  image: NDArray,
  [rows, columns]: number[],
  source: (row: number, column: number) => [y: number, x: number],
  { order = 3, cval = 0 }: ResamplingOptions,
): NDArray {
  const [height, width, channels = 1] = image.shape;
  const coefficients = image.astype("float");
  if (order === 3) for (const axis of [0, 1] as const) fitSplines(coefficients, axis);
  const result = zeros([rows, columns, ...image.shape.slice(2)]);
  const [values, out] = [coefficients.data, result.data];
  for (let pixel = 0; pixel < rows * columns; pixel++) {
    const [y, x] = source(Math.floor(pixel / columns), pixel % columns);
    const at = pixel * channels;
    if (y < 0 || y > height - 1 || x < 0 || x > width - 1) {
      out.fill(cval, at, at + channels);
      continue;
    }
    const top = Math.floor(y - (order - 1) / 2);
    const left = Math.floor(x - (order - 1) / 2);
    for (let i = top; i <= top + order; i++) {
      const [rowWeight, rowStart] = [spline(order, Math.abs(y - i)), mirrored(i, height) * width];
      for (let j = left; j <= left + order; j++) {
        const weight = rowWeight * spline(order, Math.abs(x - j));
        const from = (rowStart + mirrored(j, width)) * channels;
        for (let k = 0; k < channels; k++) out[at + k] += weight * values[from + k];
      }
    }
  }
  return result;
}

function pictureOf(caller: string, input: ArrayInput): NDArray {
  const image = asArray(input);
  if (image.ndim === 2 || image.ndim === 3) return image;
  throw new RangeError(
    `${caller} needs a picture of height × width, or of height × width × channels, not ${shapeText(image.shape)}.`,
  );
}

interface RotateOptions extends ResamplingOptions {
  angle?: number;
  /** Whether the result grows to hold the whole picture, as it does by default. */
  reshape?: boolean;
}

/**
 * Turns a picture anticlockwise about its centre.
 * @param image shape (height, width) or (height, width, channels)
 * @param angle in degrees
 * @example ndimage.rotate([[1, 2], [3, 4]], 90, { order: 1 }) // [[2, 4], [1, 3]]
 */
export function rotate(
  image: ArrayInput,
  angle: number | RotateOptions,
  options?: RotateOptions,
): NDArray;
export function rotate(input: ArrayInput, ...given: unknown[]): NDArray {
  const options = named<RotateOptions>("ndimage.rotate", ["angle"], given);
  checkOptions("ndimage.rotate", options, { ...RULES, angle: required(finite), reshape: boolean });
  const image = pictureOf("ndimage.rotate", input);
  const [height, width] = image.shape;
  const angle = options.angle!;
  // A rounding error at a quarter turn would push the border pixels outside the picture.
  const [cos, sin] = [Math.cos, Math.sin]
    .map((f) => f((angle * Math.PI) / 180))
    .map((value) => (angle % 90 === 0 ? Math.round(value) : value));
  const extent = (along: number, across: number): number =>
    options.reshape === false ? along : Math.round(Math.abs(cos) * along + Math.abs(sin) * across);
  const [rows, columns] = [extent(height, width), extent(width, height)];
  function source(row: number, column: number): [number, number] {
    const [y, x] = [row - (rows - 1) / 2, column - (columns - 1) / 2];
    return [cos * y + sin * x + (height - 1) / 2, cos * x - sin * y + (width - 1) / 2];
  }
  return resampled(image, [rows, columns], source, options);
}

/** Moves a picture down and to the right, by one distance or by a distance for each axis. */
export function shift(
  image: ArrayInput,
  shift: ArrayInput | (ResamplingOptions & { shift: ArrayInput }),
  options?: ResamplingOptions,
): NDArray;
export function shift(input: ArrayInput, ...given: unknown[]): NDArray {
  const options = named<ResamplingOptions & { shift?: ArrayInput }>(
    "ndimage.shift",
    ["shift"],
    given,
  );
  checkOptions("ndimage.shift", options, { ...RULES, shift: anything });
  const image = pictureOf("ndimage.shift", input);
  const [down, right, acrossChannels = 0] = broadcastTo(options.shift ?? NaN, image.ndim).block
    .data;
  for (const distance of [down, right])
    checkValue("ndimage.shift: each distance", distance, finite);
  checkValue("ndimage.shift: the distance across the channels", acrossChannels, oneOf(0));
  return resampled(image, image.shape, (row, column) => [row - down, column - right], options);
}
