// The arguments that sum, mean, std and their kin share.
import { boolean, checkOptions, nonNegative } from "../core/options";
import type { Axes } from "./loops/reduce";

export interface ReduceOptions {
  /** Keeps each reduced axis, with length 1, so that the result broadcasts against the array. */
  keepdims?: boolean;
}

export interface SpreadOptions extends ReduceOptions {
  /** The divisor is n − ddof. It is 0 by default. */
  ddof?: number;
}

/** An axis by position, or by name beside the options: `a.sum(0)` or `a.sum({ axis: 0 })`. */
export type Along<Options = ReduceOptions, Axis = Axes> =
  Axis | null | (Options & { axis: Axis | null });

function isOptions(axis: unknown): axis is object {
  return typeof axis === "object" && axis !== null && !Array.isArray(axis);
}

/** The axis and the other options, whichever way they came. */
export function axisAndOptions<Options extends object>(
  caller: string,
  first?: Along<Options> | Options,
  second?: Options,
): [axis?: Axes | null, options?: Options] {
  if (!isOptions(first)) return [first as Axes, second];
  if (second !== undefined || "shape" in first) {
    const pairs = /^(min|max)$/.test(caller)
      ? ` To compare two arrays, write np.${caller}imum(a, b).`
      : "";
    throw new TypeError(
      `${caller}: the axis comes first, as in ${caller}(0) or ${caller}(1, { keepdims: true }).${pairs}`,
    );
  }
  const { axis, ...options } = first as { axis?: Axes };
  return [axis, options as Options];
}

export function keepsAxes(caller: string, options?: ReduceOptions): boolean {
  if (options === undefined) return false;
  const usual = typeof options?.keepdims === "boolean" && Object.keys(options).length === 1;
  if (!usual) checkOptions(caller, options, { keepdims: boolean });
  return options.keepdims ?? false;
}

export function spreadArguments(
  caller: string,
  first?: Along<SpreadOptions> | SpreadOptions,
  second?: SpreadOptions,
): { axis?: Axes | null; ddof: number; keepdims: boolean } {
  const [axis, options] = axisAndOptions<SpreadOptions>(caller, first, second);
  if (options !== undefined)
    checkOptions(caller, options, { ddof: nonNegative, keepdims: boolean });
  return { axis, ddof: options?.ddof ?? 0, keepdims: options?.keepdims ?? false };
}
