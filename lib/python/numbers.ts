// Python's functions on numbers, where JavaScript's give other results.
import type { ArrayInput } from "../array/convert";
import { asArray, type NDArray } from "../array/ndarray";
import { mod, round as roundEntries } from "../array/np/math";
import { format } from "./format";

const DECIMAL = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)$/i;

/**
 * The number that a string spells, or that an array with one entry holds. Anything else is an
 * error, where `Number` would give NaN or 0.
 * @example float(" 2.5e3 ") // 2500
 * @example float(np.array([[7]])) // 7
 */
export function float(value: string | ArrayInput): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (typeof value !== "string") return asArray(value).item();
  if (!DECIMAL.test(value.trim()))
    throw new RangeError(`float: ${JSON.stringify(value)} is not a number.`);
  return Number(value.replace(/inf(inity)?/i, "Infinity"));
}

/**
 * Rounds as Python does: an exact half goes to the even neighbour.
 * @example round(2.5) // 2
 * @example round(3.14159, 2) // 3.14
 */
export function round(x: number, decimals = 0): number {
  if (decimals <= 0 || !Number.isFinite(x)) return roundEntries(x, decimals) + 0;
  return Number(format(x, `.${decimals}f`));
}

/**
 * Python's `a // b`, for numbers or arrays. It agrees with `np.mod`, also for fractions.
 * @example floorDivide(-7, 2) // -4
 * @example floorDivide(1, 0.1) // 9
 */
export function floorDivide(a: number, b: number): number;
export function floorDivide(a: ArrayInput, b: ArrayInput): NDArray;
export function floorDivide(a: ArrayInput, b: ArrayInput): number | NDArray {
  if (typeof a === "number" && typeof b === "number") return Math.round((a - mod(a, b)) / b);
  return roundEntries(asArray(a).sub(mod(a, b)).div(b));
}
