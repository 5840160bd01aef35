// Polynomials and interpolation. Coefficients start with the highest power.
import { boolean, checkOptions, checkValue, integerFrom } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { shapeText } from "../loops/block";
import { placeAmong } from "../loops/order";
import { asArray, type NDArray } from "../ndarray";
import { arange } from "./create";
import { lstsq, norm } from "./linalg";
import { ascending } from "./search";

/** The powers of a vector as columns, the highest first unless `increasing` is true. */
export function vander(
  x: ArrayInput,
  columns?: number,
  options: { increasing?: boolean } = {},
): NDArray {
  checkOptions("vander", options, { increasing: boolean });
  const v = asArray(x);
  if (v.ndim !== 1)
    throw new RangeError(`x must be a vector, not ${shapeText(v.shape)}. Write x.ravel().`);
  const count = columns ?? v.size;
  checkValue("vander: the number of columns", count, integerFrom(0));
  const powers = options.increasing ? arange(count) : arange(count - 1, -1, -1);
  return v.reshape(v.size, 1).pow(powers.reshape(1, count));
}

/** The coefficients of the least-squares polynomial, the highest power first. */
export function polyfit(x: ArrayInput, y: ArrayInput, degree: number): NDArray {
  checkValue("polyfit: the degree", degree, integerFrom(0));
  const powers = vander(x, degree + 1);
  const lengths = norm(powers, { axis: 0 }).map((length) => length || 1);
  const fit = lstsq(powers.div(lengths), y, { rcond: powers.rows * Number.EPSILON });
  if (fit.rank <= degree) {
    console.warn(
      `polyfit: these points do not determine a polynomial of degree ${degree}. This is one of many that fit.`,
    );
  }
  return fit.x.T.div(lengths).T;
}

function atEach(x: ArrayInput, f: (x: number) => number): number | NDArray {
  return typeof x === "number" ? f(x) : asArray(x).map(f);
}

/** A polynomial's values, given its coefficients with the highest power first. */
export function polyval(coefficients: ArrayInput, x: number): number;
export function polyval(coefficients: ArrayInput, x: ArrayInput): NDArray;
export function polyval(coefficients: ArrayInput, x: ArrayInput): number | NDArray {
  const { shape, data } = read(coefficients);
  if (shape.length !== 1)
    throw new RangeError(`polyval: the coefficients must be a vector, not ${shapeText(shape)}.`);
  return atEach(x, (at) => data.reduce((value, coefficient) => value * at + coefficient, 0));
}

/** The values at x of the broken line through the points (xs, ys), which is level beyond its ends. */
export function interp(x: number, xs: ArrayInput, ys: ArrayInput): number;
export function interp(x: ArrayInput, xs: ArrayInput, ys: ArrayInput): NDArray;
export function interp(x: ArrayInput, xs: ArrayInput, ys: ArrayInput): number | NDArray {
  const [knots, values] = [ascending("interp: xs", xs), read(ys).data];
  if (knots.length !== values.length || knots.length === 0) {
    throw new RangeError(`interp: there are ${knots.length} xs and ${values.length} ys.`);
  }
  return atEach(x, (at) => {
    if (Number.isNaN(at)) return NaN;
    const i = placeAmong(knots, at, "right") - 1;
    if (i < 0 || i === knots.length - 1 || at === knots[i]) return values[Math.max(i, 0)];
    return values[i] + ((values[i + 1] - values[i]) / (knots[i + 1] - knots[i])) * (at - knots[i]);
  });
}
