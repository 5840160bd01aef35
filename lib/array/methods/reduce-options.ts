// The arguments that sum, mean, std and their kin share.
import { boolean, checkOptions, nonNegative } from "../../core/options";
import type { Axes } from "../loops/reduce";

export interface ReduceOptions {
  /** Keeps each reduced axis, with length 1, so that the result broadcasts against the array. */
  keepdims?: boolean;
}

export interface SpreadOptions extends ReduceOptions {
  /** The divisor is n − ddof. It is 0 by default. */
  ddof?: number;
}

function isOptions(axis: unknown): axis is object {
  return typeof axis === "object" && axis !== null && !Array.isArray(axis);
}

function axisComesFirst(caller: string): Error {
  const pairs =
    caller === "min" || caller === "max"
      ? ` To compare two arrays, write np.${caller}imum(a, b).`
      : "";
  return new TypeError(
    `${caller}: the axis comes first, as in ${caller}(0) or ${caller}(1, { keepdims: true }).${pairs}`,
  );
}

export function keepsAxes(caller: string, axis: unknown, options?: ReduceOptions): boolean {
  if (isOptions(axis)) throw axisComesFirst(caller);
  if (options === undefined) return false;
  const usual = typeof options?.keepdims === "boolean" && Object.keys(options).length === 1;
  if (!usual) checkOptions(caller, options, { keepdims: boolean });
  return options.keepdims ?? false;
}

export function spreadArguments(
  caller: string,
  first?: Axes | null | SpreadOptions,
  second?: SpreadOptions,
): { axis?: Axes | null; ddof: number; keepdims: boolean } {
  if (isOptions(first) && "axis" in first) throw axisComesFirst(caller);
  const [axis, options] = (isOptions(first) ? [undefined, first] : [first, second]) as [
    Axes?,
    SpreadOptions?,
  ];
  if (options !== undefined)
    checkOptions(caller, options, { ddof: nonNegative, keepdims: boolean });
  return { axis, ddof: options?.ddof ?? 0, keepdims: options?.keepdims ?? false };
}
