// What each method takes. `frame["age"]` has no type in a cell, so only this catches a slip such as
// `mean(0)` or `valueCounts({ dropna: false })`.
import { anything, boolean, checkOptions, integer, oneOf, type Rule } from "../../core/options";
import type { Options } from "./sheet";

/** Methods, the number of their arguments before the options, and those options besides `inplace`. */
export type Signatures = [methods: string, count: number, ...options: (keyof Options)[]][];

const SHARED: Signatures = [
  ["count sum mean median var std min max any all cumSum cumProd cumMin cumMax", 0, "axis"],
  ["add sub mul div pow mod lt le gt ge eq ne diff pctChange quantile", 1, "axis"],
  ["head tail round", 1],
  ["append", 2],
  ["sample", 1, "seed"],
  ["sortIndex", 0, "ascending"],
  ["dropNa", 0, "axis", "columns"],
  ["dropDuplicates", 0, "keep", "columns"],
  ["getDummies", 0, "columns", "prefix", "prefixSeparator"],
  ["fillNa", 1, "columns"],
  ["replace", 2, "columns"],
];

export const FRAME_SIGNATURES: Signatures = [
  ...SHARED,
  ["column query selectDtypes applyMap groupby", 1],
  ["at iat asType", 2],
  ["divNoNan apply rename nUnique", 1, "axis"],
  ["mode", 0, "axis", "keep"],
  ["loc iloc", 0, "rows", "columns"],
  ["drop", 0, "columns", "index"],
  ["setIndex", 0, "index", "column", "drop"],
  ["sortValues", 1, "ascending"],
  ["addColumn", 2, "atIndex"],
];

export const SERIES_SIGNATURES: Signatures = [
  ...SHARED,
  ["loc iloc at iat setIndex asType map apply maximum minimum and or isIn", 1],
  ["sortValues argSort", 0, "ascending"],
  ["valueCounts", 0, "ascending", "normalize"],
];

export const GROUP_SIGNATURES: Signatures = [["col agg apply getGroup", 1]];

export const TEXT_SIGNATURES: Signatures = [
  ["charAt startsWith endsWith includes indexOf lastIndexOf search repeat split", 1],
  ["concat join replace slice substr substring", 2],
];

const RULES: Partial<Record<keyof Options, Rule>> = {
  axis: oneOf(0, 1),
  inplace: boolean,
  ascending: boolean,
  normalize: boolean,
  drop: boolean,
  seed: integer,
};

/** The methods whose first argument can be an object that is not their options. */
const TAKE_A_MAPPING = ["map", "rename", "agg", "fillNa"];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object(value) === value && Object.getPrototypeOf(value)?.constructor?.name === "Object";
}

/** Parts a call's arguments from its options, and checks both. A method not listed takes none. */
export function argumentReader(
  name: string,
  signatures: Signatures,
): (given: unknown[]) => [args: unknown[], options: Record<string, unknown>] {
  const [, count = 0, ...names] = signatures.find(([all]) => all.split(" ").includes(name)) ?? [];
  const allowed = [...names, "inplace"] as (keyof Options)[];
  const rules = Object.fromEntries(allowed.map((option) => [option, RULES[option] ?? anything]));
  return (given) => {
    const hasOptions =
      isRecord(given.at(-1)) && !(given.length === 1 && TAKE_A_MAPPING.includes(name));
    const options = (hasOptions ? given.at(-1) : {}) as Record<string, unknown>;
    const args = hasOptions ? given.slice(0, -1) : [...given];
    checkOptions(name, options, rules);
    if (args.slice(count).some((extra) => extra !== undefined)) {
      const before = count ? `${count} argument${count > 1 ? "s" : ""}, then ` : "";
      throw new TypeError(
        `${name} takes ${before}options in an object: { ${allowed.join(", ")} }.`,
      );
    }
    args.length = count;
    return [args, options];
  };
}
