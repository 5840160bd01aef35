// What every method of a frame or a series does besides its own work.
import { isRecord } from "../../table/convert";
import { type Table, TABLE } from "../../table/table";
import { isUser, replaceTable } from "./brackets";

type Holder = { [TABLE]: Table };
type Method = (this: Holder, ...given: unknown[]) => unknown;

/** These would ignore an option that pandas has. `df["age"]` has no type, so no compiler objects. */
const WITHOUT_OPTIONS =
  /^(abs|arg(Max|Min)|between|[bf]fill|clip|head|isIn|n(Largest|Smallest)|query|reindex|round|shift|tail|unique|where)$/;

function notIndexable(name: string): Error {
  return new TypeError(
    `${name} is a method, so it takes parentheses, as in ${name}(…). For a column of that name, write frame.column("${name}"). To change cells, use set(…).`,
  );
}

/** The prototype of the methods, so that `df.iloc[0]` and `df["count"].sum()` are errors. */
const NOT_INDEXABLE = new Proxy(Function.prototype, {
  get(target, key, method: Method) {
    if (typeof key === "symbol" || key in target || !isUser())
      return Reflect.get(target, key, method);
    throw notIndexable(method.name);
  },
  set(_target, _key, _value, method: Method) {
    throw notIndexable(method.name);
  },
});

function withInPlace(name: string, method: Method): Method {
  return function (...given) {
    const last = given.at(-1);
    if (!isRecord(last)) return method.apply(this, given);
    const { inplace, ...options } = last;
    const [option] = Object.keys(options);
    if (option && WITHOUT_OPTIONS.test(name))
      throw new TypeError(`${name}: there is no option "${option}".`);
    if (typeof inplace !== "boolean") return method.apply(this, given);
    const result = method.call(this, ...given.slice(0, -1), ...(option ? [options] : []));
    if (!inplace) return result;
    if (result instanceof this.constructor) return replaceTable(this, (result as Holder)[TABLE]);
    throw new TypeError(`${name} cannot work in place. Use what it returns.`);
  };
}

/** Gives each method of these classes the option `inplace`, with which its result replaces the original. */
export function finishMethods(...classes: { prototype: object }[]): void {
  for (const { prototype } of classes) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== "function" || name === "constructor") continue;
      const method = Object.defineProperty(withInPlace(name, value), "name", { value: name });
      Reflect.set(prototype, name, Object.setPrototypeOf(method, NOT_INDEXABLE));
    }
  }
}
