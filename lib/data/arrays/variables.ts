import path from "node:path";
import { checkedSize } from "../../core/limits";
import type { NdArray } from "../../array/matrix";

/** A name with its array or, for anything that is not real numbers, with what it is: "text". */
export type Variable = [name: string, value: NdArray | string];

export type Variables = Record<string, NdArray>;

/** The arrays by name. Any other variable is not listed, and asking for it says what it is. */
export function collectVariables(file: string, variables: Iterable<Variable>): Variables {
  const result: Variables = {};
  let [count, entries] = [0, 0];
  for (const [name, value] of variables) {
    count++;
    if (typeof value === "string") {
      const get = (): never => {
        throw new TypeError(
          `${path.basename(file)}: "${name}" is ${value}, not an array of real numbers.`,
        );
      };
      Object.defineProperty(result, name, { get, configurable: true });
    } else {
      checkedSize([(entries += value.data.length)], "the arrays' total");
      Object.defineProperty(result, name, {
        value,
        enumerable: true,
        configurable: true,
        writable: true,
      });
    }
  }
  if (count === 0) throw new Error("the file holds no variable. Was it cut short?");
  return result;
}

/** The array of this name, or an error that lists the names. */
export function variable(variables: Variables, name: string): NdArray {
  if (Object.hasOwn(variables, name)) return variables[name];
  throw new Error(`there is no variable "${name}", only ${Object.keys(variables).join(", ")}.`);
}
