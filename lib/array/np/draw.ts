// What np.random's distributions share: their arguments, and filling an array with draws.
import { anything, checkOptions, checkValue, type Rule } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { allocateToFill, block, resultSize, type Shape } from "../loops/block";
import { broadcastShapes, broadcastTo } from "../loops/broadcast";
import { NDArray } from "../ndarray";
import { type ShapeInput, toShape } from "./create";
import { named } from "./named";

/** A parameter's name, its rule and its default. */
type Parameter = readonly [name: string, rule: Rule, otherwise?: number];

export function unfilled(caller: string, size: ShapeInput): NDArray {
  const shape = toShape(caller, size);
  return new NDArray(block(shape, allocateToFill(resultSize(shape))));
}

/** The checked parameters, each a number or an array of the result's shape, and that result, unless it is one number. */
export function plan(
  caller: string,
  parameters: readonly Parameter[],
  given: unknown[],
): { values: (number | NDArray)[]; result?: NDArray } {
  const names = [...parameters.map(([name]) => name), "size"];
  const options = named<Record<string, ArrayInput>>(caller, names, given);
  if (Object.keys(options).some((name) => !names.includes(name))) {
    checkOptions(caller, options, Object.fromEntries(names.map((name) => [name, anything])));
  }
  const values = parameters.map(([name, valueRule, otherwise]) => {
    const value = options[name] ?? otherwise;
    const entries = typeof value === "object" ? read(value).data : [value];
    for (const entry of entries)
      if (valueRule(entry)) checkValue(`${caller}: ${name}`, entry, valueRule);
    return value;
  });
  if (options.size === undefined && values.every((value) => typeof value === "number"))
    return { values };
  const size =
    options.size ??
    values.reduce<Shape>((all, value) => broadcastShapes(all, read(value).shape), []);
  const result = unfilled(caller, size as ShapeInput);
  const stretch = (value: ArrayInput): NDArray =>
    new NDArray(broadcastTo(read(value), result.lengths));
  return {
    values: values.map((value) => (typeof value === "number" ? value : stretch(value))),
    result,
  };
}

/** Draws one number, or an array if a size is given or a parameter is an array. */
export function draw(
  caller: string,
  parameters: readonly Parameter[],
  given: unknown[],
  one: (first: number, second: number) => number,
): number | NDArray {
  const { values, result } = plan(caller, parameters, given);
  if (!result) return one(values[0] as number, values[1] as number);
  const [first, second] = [0, 1].map((k) => read(values[k] ?? 0).data);
  const [i1, i2] = [first, second].map(({ length }) => (length === 1 ? 0 : 1));
  for (let i = 0, { data } = result; i < data.length; i++)
    data[i] = one(first[i * i1], second[i * i2]);
  return result;
}
