// Gives a family SciPy's interface: a location and a scale, arrays as inputs, and fixed parameters.
import { type ArrayInput, read } from "../array/convert";
import { allocateToFill, resultSize, type Shape } from "../array/loops/block";
import { broadcastTo, resultShape } from "../array/loops/broadcast";
import { asArray, NDArray } from "../array/ndarray";
import type { ShapeInput } from "../array/np/create";
import type { Distributions } from "../array/np/distributions";
import { named } from "../array/np/named";
import { random, RandomState } from "../array/np/random";
import { anything, checkOptions, checkValue, finite, positive, type Rule } from "../core/options";
import type { Family } from "./families";

/** The parameters by position, in SciPy's order, and then by name in a last object. */
type Given<Name extends string, Value> = (Value | Partial<Record<Name, Value>>)[];

interface Pointwise<Name extends string> {
  (x: number, ...parameters: Given<Name, number>): number;
  (x: ArrayInput, ...parameters: Given<Name, ArrayInput>): NDArray;
}

interface Moment<Name extends string> {
  (...parameters: Given<Name, number>): number;
  (...parameters: Given<Name, ArrayInput>): NDArray;
}

export interface DrawOptions {
  size?: ShapeInput;
  /** A seed, or a stream such as `np.random.defaultRng(0)`. The default is `np.random`. */
  seed?: number | Distributions;
}

interface Methods<Name extends string> {
  /** The cumulative distribution function, P(X ≤ x). */
  cdf: Pointwise<Name>;
  /** The survival function, P(X > x). It is more accurate than `1 - cdf` far in the tail. */
  sf: Pointwise<Name>;
  /** The quantile function, which is the inverse of `cdf`. */
  ppf: Pointwise<Name>;
  /** The inverse of `sf`. */
  isf: Pointwise<Name>;
  /** The central interval that holds the given share of the probability. */
  interval(confidence: number, ...parameters: Given<Name, number>): [number, number];
  interval(confidence: number, ...parameters: Given<Name, ArrayInput>): [NDArray, NDArray];
  /** The expected value. */
  mean: Moment<Name>;
  /** The variance. */
  var: Moment<Name>;
  /** The standard deviation. */
  std: Moment<Name>;
  /** Random numbers: one, or an array if `size` is given. A seed gives SciPy's numbers. */
  rvs(
    ...parameters: (number | (Partial<Record<Name, number>> & Pick<DrawOptions, "seed">))[]
  ): number;
  rvs(...parameters: (ArrayInput | (Partial<Record<Name, ArrayInput>> & DrawOptions))[]): NDArray;
}

interface WithDensity<Name extends string> extends Methods<Name> {
  /** The probability density. */
  pdf: Pointwise<Name>;
  /** The logarithm of the probability density. */
  logpdf: Pointwise<Name>;
}

interface WithMass<Name extends string> extends Methods<Name> {
  /** The probability of exactly this value. */
  pmf: Pointwise<Name>;
  /** The logarithm of the probability of exactly this value. */
  logpmf: Pointwise<Name>;
}

/** Calling a distribution fixes its parameters: `stats.norm(2, 0.5).pdf(x)`. */
export interface Continuous<Name extends string = never> extends WithDensity<
  Name | "loc" | "scale"
> {
  (...parameters: Given<Name | "loc" | "scale", ArrayInput>): WithDensity<never>;
}

/** Calling a distribution fixes its parameters: `stats.binom(10, 0.5).pmf(k)`. */
export interface Discrete<Name extends string> extends WithMass<Name | "loc"> {
  (...parameters: Given<Name | "loc", ArrayInput>): WithMass<never>;
}

type Parameters = Record<string, ArrayInput>;
type Formula = (x: number, loc: number, scale: number, a: number, b: number) => number;

export function streamFor(seed: DrawOptions["seed"]): Distributions {
  return typeof seed === "number" ? new RandomState(seed) : (seed ?? random);
}

/** The formula's value for each entry of the inputs, which broadcast together. */
function evaluate(formula: Formula, inputs: ArrayInput[]): number | NDArray {
  const blocks = inputs.map((input) => read(input));
  const shape = blocks.reduce<Shape>((all, each) => resultShape(all, each.shape), []);
  const [x, loc, scale, a, b] = blocks.map((each) => {
    if (each.data.length === 1) return () => each.data[0];
    const { data } = broadcastTo(each, shape);
    return (i: number) => data[i];
  });
  const out = allocateToFill(resultSize(shape));
  for (let i = 0; i < out.length; i++) out[i] = formula(x(i), loc(i), scale(i), a(i), b(i));
  return inputs.every((input) => typeof input === "number") ? out[0] : NDArray.wrap(shape, out);
}

function formulasOf(family: Family): Record<string, Formula> {
  const discrete = !family.inverse;

  const logDensity: Formula = (x, loc, scale, a, b) => {
    const z = (x - loc) / scale;
    const [low, high] = family.support(a);
    if (Number.isNaN(z)) return NaN;
    if (z < low || z > high || !Number.isFinite(z) || (discrete && !Number.isInteger(z)))
      return -Infinity;
    return family.logDensity(z, a, b) - Math.log(scale);
  };

  function tail(z: number, upper: boolean, a: number, b: number): number {
    const [low, high] = family.support(a);
    if (z >= high) return upper ? 0 : 1;
    if (z < low || z === -Infinity) return upper ? 1 : 0;
    return family.tail(discrete ? Math.floor(z) : z, upper, a, b);
  }

  /** The least whole number whose tail reaches p, by doubling and then bisection. */
  function search(p: number, upper: boolean, a: number, b: number): number {
    const reaches = (k: number): boolean =>
      upper ? tail(k, true, a, b) <= p : tail(k, false, a, b) >= p;
    let [low, high] = [-1, 0];
    while (!reaches(high)) [low, high] = [high, 2 * high + 1];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (reaches(middle)) high = middle;
      else low = middle;
    }
    return high;
  }

  function quantile(p: number, upper: boolean, a: number, b: number): number {
    const [low, high] = family.support(a);
    if (Number.isNaN(p)) return NaN;
    if (p < 0 || p > 1) throw new RangeError(`A probability must be between 0 and 1, not ${p}.`);
    if (p === (upper ? 0 : 1)) return high;
    if (p === (upper ? 1 : 0)) return discrete ? low - 1 : low;
    return (family.inverse ?? search)(p, upper, a, b);
  }

  return {
    [discrete ? "logpmf" : "logpdf"]: logDensity,
    [discrete ? "pmf" : "pdf"]: (x, loc, scale, a, b) => Math.exp(logDensity(x, loc, scale, a, b)),
    cdf: (x, loc, scale, a, b) => tail((x - loc) / scale, false, a, b),
    sf: (x, loc, scale, a, b) => tail((x - loc) / scale, true, a, b),
    ppf: (p, loc, scale, a, b) => loc + scale * quantile(p, false, a, b),
    isf: (p, loc, scale, a, b) => loc + scale * quantile(p, true, a, b),
  };
}

export function distribution<Interface>(name: string, family: Family): Interface {
  const shapeNames = Object.keys(family.parameters);
  const rules: Record<string, Rule> = { ...family.parameters, loc: finite };
  if (family.inverse) rules.scale = positive;
  const names = Object.keys(rules);
  const known = Object.fromEntries(names.map((each) => [each, anything]));

  /** The location, the scale and two shape parameters, checked. */
  function checked(parameters: Parameters): ArrayInput[] {
    checkOptions(`stats.${name}`, parameters, known);
    const all: Parameters = { loc: 0, scale: 1, ...parameters };
    for (const each of names) {
      const entries = all[each] === undefined ? [undefined] : read(all[each]).data;
      for (const entry of entries) checkValue(`stats.${name}: ${each}`, entry, rules[each]);
    }
    return [all.loc, all.scale, all[shapeNames[0]] ?? 0, all[shapeNames[1]] ?? 0];
  }

  function methods(fixed?: Parameters): object {
    function parametersIn(given: unknown[]): Parameters {
      if (!fixed) return named<Parameters>(`stats.${name}`, names, given);
      if (given.length === 0) return fixed;
      throw new TypeError(`This stats.${name}(…) already has its parameters.`);
    }
    const pointwise =
      (formula: Formula) =>
      (x: ArrayInput, ...given: unknown[]) =>
        evaluate(formula, [x, ...checked(parametersIn(given))]);
    const moment =
      (formula: Formula) =>
      (...given: unknown[]) =>
        pointwise(formula)(0, ...given);
    const formulas = formulasOf(family);

    function rvs(...given: unknown[]): number | NDArray {
      const { size, seed, ...rest } = named<Parameters & DrawOptions>(
        `stats.${name}.rvs`,
        fixed ? ["size"] : [...names, "size"],
        given,
      );
      const inputs = checked(parametersIn(Object.keys(rest).length > 0 ? [rest] : []));
      const [loc, scale, a, b] = inputs.map(asArray);
      const shape =
        size ?? [loc, scale, a, b].reduce<Shape>((all, each) => resultShape(all, each.shape), []);
      const drawn = family.draw(streamFor(seed), [shape].flat(), a, b).mul(scale).add(loc);
      return drawn.ndim === 0 ? drawn.item() : drawn;
    }

    return {
      ...Object.fromEntries(Object.entries(formulas).map(([key, each]) => [key, pointwise(each)])),
      mean: moment((_, loc, scale, a, b) => loc + scale * family.moments(a, b)[0]),
      var: moment((_, __, scale, a, b) => scale * scale * family.moments(a, b)[1]),
      std: moment((_, __, scale, a, b) => scale * Math.sqrt(family.moments(a, b)[1])),
      interval: (confidence: number, ...given: unknown[]) =>
        [1 - confidence, 1 + confidence].map((twice) =>
          pointwise(formulas.ppf)(twice / 2, ...given),
        ),
      rvs,
    };
  }

  function fix(...given: unknown[]): object {
    const parameters = named<Parameters>(`stats.${name}`, names, given);
    checked(parameters);
    return methods(parameters);
  }
  return Object.assign(fix, methods()) as Interface;
}
