// Functions that work entry by entry. Given plain numbers, they give a plain number.
import {
  boolean,
  checkOptions,
  checkValue,
  finite,
  integer,
  nonNegative,
} from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { allocateToFill, block, resultSize, sameShape } from "../loops/block";
import { broadcastTo, resultShape } from "../loops/broadcast";
import { Binary, Unary } from "../loops/elementwise";
import * as exponentials from "../loops/exponentials";
import * as operations from "../loops/operations";
import { asArray, NDArray, type NumberOrArray } from "../ndarray";
import { chosenLabels, inCommonCodes, isText, type Label, type Labels } from "./labels";
import { nonzero } from "./search";

/** `Plain` for numbers, and otherwise an array. Where the type allows both, as `any` does, so does the result's. */
type Like<Input, Plain = number> = [Input] extends [number]
  ? [Input] extends [NDArray]
    ? NumberOrArray
    : Plain
  : NDArray;

type OfOne<Plain = number> = <A extends ArrayInput>(a: A) => Like<A, Plain>;
type OfTwo = <A extends ArrayInput, B extends ArrayInput>(a: A, b: B) => LikeBoth<A, B>;
type LikeBoth<A, B, Plain = number> = [A] extends [number]
  ? [B] extends [number]
    ? Like<A, Plain> | Like<B, Plain>
    : NDArray
  : NDArray;

function ofOne(operation: Unary): OfOne {
  return ((a: ArrayInput) =>
    typeof a === "number" ? operation.f(a) : new NDArray(operation.of(read(a)))) as OfOne;
}

function test(holds: (x: number) => number): OfOne<boolean> {
  const mask = ofOne(new Unary(holds, true));
  return ((a: ArrayInput) => (typeof a === "number" ? holds(a) === 1 : mask(a))) as OfOne<boolean>;
}

function ofTwo(operation: Binary): OfTwo {
  return ((a: ArrayInput, b: ArrayInput) => {
    if (typeof a === "number" && typeof b === "number") return operation.f(a, b);
    return new NDArray(operation.of(read(a), read(b)));
  }) as OfTwo;
}

/** The ratio of a circle's circumference to its diameter. */
export const pi = Math.PI;
/** The base of the natural logarithm. */
export const e = Math.E;
/** Infinity. */
export const inf = Infinity;
/** Not a number: a missing value. */
export const nan = NaN;

/** e to the power of each entry. */
export const exp = ofOne(new Unary(exponentials.exp));
/** eˣ − 1, accurate near 0. */
export const expm1 = ofOne(new Unary((x) => Math.expm1(x)));
/** The natural logarithm of each entry. */
export const log = ofOne(new Unary((x) => Math.log(x)));
/** log(1 + x), accurate near 0. */
export const log1p = ofOne(new Unary((x) => Math.log1p(x)));
/** The logarithm to base 2. */
export const log2 = ofOne(new Unary((x) => Math.log2(x)));
/** The logarithm to base 10. */
export const log10 = ofOne(new Unary((x) => Math.log10(x)));
/** The square root of each entry. */
export const sqrt = ofOne(operations.sqrt);
/** The square of each entry. */
export const square = ofOne(operations.square);
/** −x for each entry. */
export const negative = ofOne(new Unary((x) => -x));
/** The absolute value of each entry. */
export const abs = ofOne(operations.abs);
/** −1, 0 or 1, by each entry's sign. */
export const sign = ofOne(new Unary((x) => Math.sign(x)));
/** The sine, of radians. */
export const sin = ofOne(new Unary((x) => Math.sin(x)));
/** The cosine, of radians. */
export const cos = ofOne(new Unary((x) => Math.cos(x)));
/** The tangent, of radians. */
export const tan = ofOne(new Unary((x) => Math.tan(x)));
/** The inverse sine. */
export const arcsin = ofOne(new Unary((x) => Math.asin(x)));
/** The inverse cosine. */
export const arccos = ofOne(new Unary((x) => Math.acos(x)));
/** The inverse tangent. */
export const arctan = ofOne(new Unary((x) => Math.atan(x)));
/** The hyperbolic sine. */
export const sinh = ofOne(new Unary((x) => Math.sinh(x)));
/** The hyperbolic cosine. */
export const cosh = ofOne(new Unary((x) => Math.cosh(x)));
/** The hyperbolic tangent. */
export const tanh = ofOne(new Unary(exponentials.tanh));
/** The sigmoid, 1 / (1 + e⁻ˣ). */
export const expit = ofOne(new Unary((x) => 1 / (1 + exponentials.exp(-x))));
/** Each entry rounded down. */
export const floor = ofOne(new Unary((x) => Math.floor(x)));
/** Each entry rounded up. */
export const ceil = ofOne(new Unary((x) => Math.ceil(x)));

/** Each entry rounded towards zero. */
export const trunc = ofOne(operations.trunc);
/** Degrees as radians. */
export const deg2rad = ofOne(new Unary((x) => x * (Math.PI / 180)));
/** Radians as degrees. */
export const rad2deg = ofOne(new Unary((x) => x * (180 / Math.PI)));

/** The mask of the entries that are NaN. */
export const isnan = test((x) => +(x !== x));
/** The mask of the infinite entries. */
export const isinf = test((x) => +(Math.abs(x) === Infinity));
/** The mask of the entries that are neither NaN nor infinite. */
export const isfinite = test((x) => +Number.isFinite(x));

/** a + b. */
export const add = ofTwo(operations.add);
/** a − b. With a number first: `np.subtract(1, p)`. */
export const subtract = ofTwo(operations.sub);
/** a × b, entry by entry. */
export const multiply = ofTwo(operations.mul);
/** a / b. With a number first: `np.divide(1, a)`. */
export const divide = ofTwo(operations.div);
/** a to the power b, entry by entry. */
export const power = ofTwo(operations.pow);
/** The remainder of a / b, with the sign of b, as in Python. */
export const mod = ofTwo(operations.mod);
/** The larger of each pair: `np.maximum(0, z)` is ReLU. NaN spreads. */
export const maximum = ofTwo(operations.maximum);
/** The smaller of each pair. NaN spreads. */
export const minimum = ofTwo(operations.minimum);
/** The angle of each point, given y and then x. */
export const arctan2 = ofTwo(new Binary((y, x) => Math.atan2(y, x)));
/** The length √(a² + b²), without overflow. */
export const hypot = ofTwo(new Binary((x, y) => Math.hypot(x, y)));
/** log(eᵃ + eᵇ), without overflow. */
export const logaddexp = ofTwo(
  Binary.long((x, y) =>
    x === y
      ? x + Math.LN2
      : operations.either(x > y, x, y) + exponentials.softplus(-Math.abs(x - y)),
  ),
);

type Comparable = ArrayInput | string | Labels | readonly Label[];

/**
 * The mask of a = b, for arrays, lists, or text labels.
 * @example np.equal(["cat", "dog"], ["cat", "cat"]).mean() // 0.5
 */
export function equal(a: Comparable, b: Comparable): NDArray {
  const [left, right] = inCommonCodes<ArrayInput>("np.equal", a, b);
  return asArray(left).eq(right);
}

/** The mask of a ≠ b, for arrays, lists, or text labels. */
export function notEqual(a: Comparable, b: Comparable): NDArray {
  return equal(a, b).not();
}

/** The mask of where both hold. */
export const logicalAnd = (a: ArrayInput, b: ArrayInput): NDArray => asArray(a).and(b);
/** The mask of where either holds. */
export const logicalOr = (a: ArrayInput, b: ArrayInput): NDArray => asArray(a).or(b);
/** The mask of where exactly one holds. */
export const logicalXor = (a: ArrayInput, b: ArrayInput): NDArray =>
  logicalNot(a).ne(logicalNot(b));
/** The mask of where it does not hold. */
export const logicalNot = (a: ArrayInput): NDArray => asArray(a).not();

function halfToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

const roundPlaces = ofTwo(
  new Binary((x, unit) => (Number.isFinite(x * unit) ? halfToEven(x * unit) / unit : x)),
);
const roundTens = ofTwo(new Binary((x, unit) => halfToEven(x / unit) * unit));

/** Each entry rounded to `decimals` places. A half goes to the even neighbour. */
export function round<A extends ArrayInput>(a: A, decimals?: number): Like<A>;
export function round(a: ArrayInput, decimals = 0): number | NDArray {
  checkValue("round: the number of decimals", decimals, integer);
  return (decimals < 0 ? roundTens : roundPlaces)(a, Number(`1e${Math.abs(decimals)}`));
}

/** Each entry brought within the bounds. A bound of null is none. */
export function clip<A extends ArrayInput>(a: A, low: number | null, high: number | null): Like<A>;
export function clip(a: ArrayInput, low: ArrayInput | null, high: ArrayInput | null): NDArray;
export function clip(
  a: ArrayInput,
  low: ArrayInput | null,
  high: ArrayInput | null,
): number | NDArray {
  return minimum(maximum(a, low ?? -Infinity), high ?? Infinity);
}

/** `a` where the mask holds, and `b` elsewhere. Given only a mask, it is `np.nonzero`. */
export function where(mask: ArrayInput, a: ArrayInput, b: ArrayInput): NDArray;
export function where(mask: ArrayInput): NDArray[];
export function where(mask: ArrayInput, a: string | Labels, b: string | Labels): string[];
export function where(mask: ArrayInput, a?: unknown, b?: unknown): NDArray | NDArray[] | string[] {
  if (a === undefined && b === undefined) return nonzero(mask);
  if (isText(a) || isText(b)) return chosenLabels(asArray(mask), a, b);
  const [test, yes, no] = [read(mask), read(a as ArrayInput), read(b as ArrayInput)];
  const shape = resultShape(resultShape(test.shape, yes.shape), no.shape);
  const [holds, first, second] = [test, yes, no].map((part) =>
    part.data.length === 1 ? part.data : broadcastTo(part, shape).data,
  );
  const out = allocateToFill(resultSize(shape));
  choose(holds, first, second, out);
  return new NDArray(block(shape, out, yes.mask && no.mask));
}

/** Each input has one entry, or as many as `out`. */
function choose(holds: Float64Array, yes: Float64Array, no: Float64Array, out: Float64Array): void {
  const [h, y, n] = [holds, yes, no].map(({ length }) => (length === 1 ? 0 : -1));
  for (let i = 0; i < out.length; i++) {
    out[i] = operations.either(holds[i & h] !== 0, yes[i & y], no[i & n]);
  }
}

/** NaN replaced by 0, and ±Infinity by the largest finite numbers, or each by the value given. */
export function nanToNum(
  a: ArrayInput,
  options: { nan?: number; posinf?: number; neginf?: number } = {},
): NDArray {
  checkOptions("nanToNum", options, { nan: finite, posinf: finite, neginf: finite });
  const { nan = 0, posinf = Number.MAX_VALUE, neginf = -Number.MAX_VALUE } = options;
  return asArray(a).map((x) => (Number.isFinite(x) ? x : x > 0 ? posinf : x < 0 ? neginf : nan));
}

interface Tolerances {
  rtol?: number;
  atol?: number;
  equalNan?: boolean;
}

/** The mask of |a − b| ≤ atol + rtol·|b|, which are 1e-8 and 1e-5 by default. */
export function isclose<A extends ArrayInput, B extends ArrayInput>(
  a: A,
  b: B,
  options?: Tolerances,
): LikeBoth<A, B, boolean>;
export function isclose(a: ArrayInput, b: ArrayInput, options: Tolerances = {}): boolean | NDArray {
  checkOptions("isclose", options, { rtol: nonNegative, atol: nonNegative, equalNan: boolean });
  const { rtol = 1e-5, atol = 1e-8, equalNan = false } = options;
  const [left, right] = [asArray(a), asArray(b)];
  const near = abs(left.sub(right)).le(abs(right).mul(rtol).add(atol));
  let close = near.and(isfinite(right)).or(left.eq(right));
  if (equalNan) close = close.or(isnan(left).and(isnan(right)));
  return typeof a === "number" && typeof b === "number" ? close.all() : close;
}

/** Whether |a − b| ≤ atol + rtol·|b| everywhere. They are 1e-8 and 1e-5 by default. */
export function allclose(a: ArrayInput, b: ArrayInput, options?: Tolerances): boolean {
  return isclose(asArray(a), b, options).all();
}

/** Whether two arrays have the same shape and the same entries. */
export function arrayEqual(a: Comparable, b: Comparable): boolean {
  const [left, right] = inCommonCodes<ArrayInput>("np.arrayEqual", a, b).map(asArray);
  return sameShape(left.lengths, right.lengths) && left.eq(right).all();
}
