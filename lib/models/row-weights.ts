// How much each training row counts: its sample weight times the weight of its class.
import { sum } from "../array/vector";
import { anything, checkOptions, nonNegative, rule } from "../core/options";
import { type EncodedLabels, type Label, targetVector, type Values } from "./input";

export interface FitOptions {
  /** A weight for each row, 0 or more. A row of weight 2 counts as two such rows. */
  sampleWeight?: Values<number>;
}

export interface ClassWeightOptions {
  /** "balanced" gives each class the same total weight. `{ 1: 10 }` counts the class 1 ten times. */
  classWeight?: "balanced" | Record<string, number>;
}

export const CLASS_WEIGHT_RULES = {
  classWeight: rule(
    '"balanced", or a weight for each label, such as { 0: 1, 1: 10 }',
    (given) =>
      given === "balanced" ||
      (Object.prototype.toString.call(given) === "[object Object]" &&
        !Object.values(given as object).some(nonNegative)),
  ),
};

function checkWeights(caller: string, weights: Float64Array): Float64Array {
  const row = weights.findIndex((weight) => weight < 0);
  if (row >= 0) {
    throw new RangeError(
      `${caller}: sampleWeight is ${weights[row]} at row ${row}. A weight cannot be negative.`,
    );
  }
  if (sum(weights) === 0) throw new RangeError(`${caller}: every row has the weight 0.`);
  return weights;
}

/** A checked copy of the weights in the third argument of `fit`, if it has any. */
export function sampleWeightsOf(
  caller: string,
  options: FitOptions | undefined,
  rows: number,
): Float64Array | undefined {
  if (options === undefined) return undefined;
  if (Object.prototype.toString.call(options) !== "[object Object]" || "shape" in options) {
    throw new TypeError(`${caller}: pass the rows' weights as fit(X, y, { sampleWeight }).`);
  }
  checkOptions(`${caller}.fit`, options, { sampleWeight: anything });
  if (options.sampleWeight === undefined) return undefined;
  return checkWeights(caller, targetVector(caller, options.sampleWeight, rows, "sampleWeight"));
}

/** The sample weights times the class weights. There are none if neither is given. */
export function withClassWeights(
  caller: string,
  { classWeight }: ClassWeightOptions,
  { classes, codes }: EncodedLabels<Label>,
  sampleWeights?: Float64Array,
): Float64Array | undefined {
  if (!classWeight) return sampleWeights;
  const weights = sampleWeights ?? new Float64Array(codes.length).fill(1);
  let factors: number[];
  if (classWeight === "balanced") {
    const totals = classes.map(() => 0);
    codes.forEach((code, row) => (totals[code] += weights[row]));
    const share = sum(totals) / classes.length;
    factors = totals.map((total) => (total > 0 ? share / total : 0));
  } else {
    const names = classes.map(String);
    const unknown = Object.keys(classWeight).find((name) => !names.includes(name));
    // A fold may lack a rare class. That is no misspelling if every class here has its weight.
    if (unknown !== undefined && !names.every((name) => Object.hasOwn(classWeight, name))) {
      throw new RangeError(
        `${caller}: classWeight names the class ${unknown}, but the classes are ${names.join(", ")}.`,
      );
    }
    factors = names.map((name) => (Object.hasOwn(classWeight, name) ? classWeight[name] : 1));
  }
  return checkWeights(
    caller,
    weights.map((weight, row) => weight * factors[codes[row]]),
  );
}

/** Throws if a class has no weight, for a model that must tell every class from the others. */
export function checkEveryClassCounts(
  caller: string,
  { classes, codes }: EncodedLabels<Label>,
  weights?: Float64Array,
): void {
  if (classes.length < 2) throw new RangeError(`${caller}: y needs 2 classes or more, not 1.`);
  if (!weights) return;
  const counted = new Set(codes.filter((_, row) => weights[row] > 0));
  const missing = classes.find((_, code) => !counted.has(code));
  if (missing === undefined) return;
  throw new RangeError(
    `${caller}: every row of the class ${JSON.stringify(missing)} has the weight 0. Leave those rows out.`,
  );
}
