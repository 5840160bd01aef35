// The named values in a MAT, NPZ or HDF5 file, from what a parser gives to what a user gets.
import path from "node:path";
import { checkedSize } from "../../core/limits";
import { block } from "../../array/loops/block";
import { NDArray } from "../../array/ndarray";
import type { Parsed } from "./elements";

/** Stands for a value that is not read, and says what it is, as in "complex". */
export interface Unread {
  unread: string;
}

/** What a parser gives. `ready` needs no conversion, and a RangeError stands for a value past a limit. */
export type Value =
  Parsed | string | { ready: unknown } | Value[] | Map<string, Value> | Unread | RangeError;

export type Variable = [name: string, value: Value];

/** The arrays of a file, by name. */
export type Variables = Record<string, NDArray>;

/** Cells, structs and groups may be nested this deeply. */
export const MAX_NESTING = 100;

export function toArray({ shape, data, mask }: Parsed): NDArray {
  return new NDArray(block(shape, data, mask));
}

/** Items in row-major order, as lists nested to the shape. */
export function nested<T>(shape: readonly number[], items: T[]): T {
  if (shape.length === 0) return items[0];
  const [length, ...rest] = shape;
  const step = items.length / length;
  if (!step) return [] as T;
  return Array.from({ length }, (_, i) => nested(rest, items.slice(i * step, (i + 1) * step))) as T;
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

/** The values by name. One that is not read is not listed, and asking for it says what it is. */
export function collectVariables<T>(file: string, variables: Iterable<Variable>): T {
  let entries = 0;
  let tooLarge: string | undefined;

  function converted(value: Exclude<Value, Unread | RangeError>): unknown {
    if (typeof value === "string") return value;
    if (value instanceof Map) return filled({}, value);
    if (Array.isArray(value)) return filled([], value.entries());
    if ("ready" in value) return value.ready;
    entries = checkedSize([entries + value.data.length], "the arrays' total");
    return toArray(value);
  }

  function property(name: string | number, found: Value): PropertyDescriptor {
    let fault: string;
    if (typeof found === "object" && "unread" in found) {
      fault = `"${name}" is ${found.unread}, which psetbook does not read.`;
    } else {
      const value = found instanceof RangeError ? found : withinLimits(() => converted(found));
      if (!(value instanceof RangeError)) return { value, enumerable: true, writable: true };
      fault = `"${name}" is too large: ${value.message}`;
      tooLarge ??= fault;
    }
    return {
      get(): never {
        throw new TypeError(`${path.basename(file)}: ${fault}`);
      },
    };
  }

  function filled(target: object, pairs: Iterable<[string | number, Value]>): object {
    for (const [name, found] of pairs) {
      Object.defineProperty(target, name, { ...property(name, found), configurable: true });
    }
    return target;
  }

  const result = filled({}, variables);
  if (tooLarge && Object.keys(result).length === 0) throw new RangeError(tooLarge);
  if (Object.getOwnPropertyNames(result).length > 0) return result as T;
  throw new Error("the file holds no variable. Was it cut short?");
}

/** The array of this name, or an error that lists the names. */
export function variable(variables: Variables, name: string): NDArray {
  if (!Object.hasOwn(variables, name)) {
    throw new Error(`there is no variable "${name}", only ${Object.keys(variables).join(", ")}.`);
  }
  if (variables[name] instanceof NDArray) return variables[name];
  throw new Error(`the variable "${name}" is not an array of numbers.`);
}
