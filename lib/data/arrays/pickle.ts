// Python's pickles, read as data.
import { lazy } from "../../core/lazy";
import { checkedSize } from "../../core/limits";
import { CUT_SHORT, inFile, readContents } from "../file";
import { PickledArray, resolve, Unsupported } from "./pickle-classes";
import { nested, toArray } from "./variables";

const parser = lazy((): typeof import("./pickle-parser") => module.require("./pickle-parser"));

/** Turns what the parser made into JavaScript's values. What the file shares stays shared. */
class Converter {
  private readonly done = new Map<unknown, unknown>();
  private entries = 0;

  convert(value: unknown): unknown {
    if (value === undefined) throw new Error(CUT_SHORT);
    if (typeof value === "function") throw new Unsupported("it holds a Python class, not data.");
    if (typeof value !== "object" || value === null) return value;
    if (!this.done.has(value)) this.done.set(value, this.first(value));
    return this.done.get(value);
  }

  private first(value: object): unknown {
    if (value instanceof PickledArray) return this.array(value);
    if (Buffer.isBuffer(value)) return Buffer.from(value);
    if (value instanceof Map) return this.dict(value);
    if (!Array.isArray(value)) throw new Unsupported("it holds a NumPy type, not data.");
    this.done.set(value, value);
    value.forEach((item, i) => (value[i] = this.convert(item)));
    return value;
  }

  private dict(pairs: Map<unknown, unknown>): object {
    const result = {};
    this.done.set(pairs, result);
    for (const [key, item] of pairs) {
      const name = this.keyText(this.convert(key));
      if (Object.hasOwn(result, name))
        throw new Unsupported(`two keys of a dict both read "${name}".`);
      const open = { enumerable: true, writable: true, configurable: true };
      Object.defineProperty(result, name, { value: this.convert(item), ...open });
    }
    return result;
  }

  /** Tuples that share their parts could spell a key far longer than the file. */
  private keyText(key: unknown, room = { parts: 1000 }): string {
    if (--room.parts < 0) throw new Unsupported("a dict has a key of over 1,000 parts.");
    return Array.isArray(key) ? key.map((part) => this.keyText(part, room)).join() : String(key);
  }

  private array(pickled: PickledArray): unknown {
    this.entries = checkedSize([this.entries + pickled.size], "the arrays' total");
    const contents = pickled.contents();
    if ("items" in contents)
      return nested(
        contents.shape,
        contents.items.map((item) => this.convert(item)),
      );
    if (pickled.isScalar) return contents.mask ? contents.data[0] === 1 : contents.data[0];
    return pickled.axes ? toArray(contents).transpose(pickled.axes).detach() : toArray(contents);
  }
}

/** The value that these bytes hold, and nothing after it. */
export function unpickled(bytes: Buffer): unknown {
  const { unpickle } = parser();
  try {
    const { value, length } = unpickle(bytes, resolve);
    if (bytes.subarray(length).some((byte) => byte > 32)) {
      throw new Unsupported(
        "more follows its first value. In Python, pickle all of it as one list.",
      );
    }
    return new Converter().convert(value);
  } catch (cause) {
    if (cause instanceof Unsupported || String(cause).includes("past the limit")) throw cause;
    throw new Error("it is cut short, damaged or no pickle.", { cause });
  }
}

/**
 * The value in a Python pickle, with no code run: arrays, lists (tuples too), dicts, text and
 * numbers. State its type to have it checked: `readPickle<{ data: NDArray }>(file)`.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the file knows, as with JSON.parse
export function readPickle<T = any>(file: string): T {
  return inFile(file, () => unpickled(readContents(file, "pickle")) as T);
}
