import path from "node:path";
import { checkedSize } from "../../core/limits";
import { block } from "../../array/loops/block";
import { NDArray } from "../../array/ndarray";
import type { Parsed } from "./elements";

/** A name with its array; or with what else it is, as "text"; or with the limit that it is past. */
export type Variable = [name: string, value: Parsed | string | RangeError];

/** The arrays of a file, by name. */
export type Variables = Record<string, NDArray>;

export function toArray({ shape, data, mask }: Parsed): NDArray {
  return new NDArray(block(shape, data, mask));
}

/** What `make` gives, or the limit that it is past, which must not block the other variables. */
export function withinLimits<T>(make: () => T): T | RangeError {
  try {
    return make();
  } catch (error) {
    if (error instanceof RangeError && error.message.includes("past the limit")) return error;
    throw error;
  }
}

/** The arrays by name. Any other variable is not listed, and asking for it says what it is. */
export function collectVariables(file: string, variables: Iterable<Variable>): Variables {
  const result: Variables = {};
  let entries = 0;
  let tooLarge: string | undefined;
  for (const [name, found] of variables) {
    const value = withinLimits(() => {
      if (typeof found === "string" || found instanceof RangeError) return found;
      entries = checkedSize([entries + found.data.length], "the arrays' total");
      return toArray(found);
    });
    if (value instanceof NDArray) {
      const open = { enumerable: true, configurable: true, writable: true };
      Object.defineProperty(result, name, { value, ...open });
      continue;
    }
    const isOther = typeof value === "string";
    const fault = `"${name}" is ${isOther ? `${value}, not an array of real numbers.` : `too large: ${value.message}`}`;
    if (!isOther) tooLarge ??= fault;
    const get = (): never => {
      throw new TypeError(`${path.basename(file)}: ${fault}`);
    };
    Object.defineProperty(result, name, { get, configurable: true });
  }
  if (tooLarge && Object.keys(result).length === 0) throw new RangeError(tooLarge);
  if (Object.getOwnPropertyNames(result).length > 0) return result;
  throw new Error("the file holds no variable. Was it cut short?");
}

/** The array of this name, or an error that lists the names. */
export function variable(variables: Variables, name: string): NDArray {
  if (Object.hasOwn(variables, name)) return variables[name];
  throw new Error(`there is no variable "${name}", only ${Object.keys(variables).join(", ")}.`);
}
