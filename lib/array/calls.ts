// One rule for the arguments of np's functions and an array's methods. JavaScript drops an extra
// argument, and `a == b` gives one boolean where NumPy gives a mask, so both are refused.
import type { NDArray } from "./ndarray";

type Callable = (...given: unknown[]) => unknown;

/** After their first argument, these take true or false as a value to store or to compare with. */
const TAKE_BOOLEANS = new Set(
  "set eq ne equal notEqual full fullLike where append insert isin".split(" "),
);

/** These give views in NumPy, so a change to their result must not pass for a change to their input. */
const GIVE_VIEWS = new Set([
  ..."atleast1d atleast2d expandDims ravel reshape squeeze moveaxis swapaxes transpose".split(" "),
  ..."flip fliplr flipud rot90 arraySplit hsplit split".split(" "),
]);

const checkedFunctions = new WeakSet<object>();

/** Whether a function is one of np's, which takes no index after its value. */
export function isChecked(f: object): boolean {
  return checkedFunctions.has(f);
}

/** The most arguments that a function reads. `f.length` would stop at the first default value. */
function parameterCount(f: Callable): number {
  const source = String(f);
  let count = 0;
  for (let at = source.indexOf("(") + 1, depth = 0; depth >= 0 && at < source.length; at++) {
    if ("([{".includes(source[at])) depth++;
    else if (")]}".includes(source[at])) depth--;
    else if (depth === 0 && source.startsWith("...", at)) return Infinity;
    if (depth === 0 && source[at] === ",") count++;
    else if (depth >= 0) count ||= 1;
  }
  return count;
}

/** Whether these are the value, index and list that `list.map(f)` passes. */
function isFromListMethod([value, index, list, ...rest]: unknown[]): boolean {
  const isList = Array.isArray(list) || list instanceof Float64Array;
  return isList && rest.length === 0 && Object.is(list[index as number], value);
}

function tooMany(caller: string, most: number, given: number): Error {
  const takes =
    most === 0 ? "no arguments" : most === 1 ? "1 argument" : `at most ${most} arguments`;
  const advice =
    most === 0 ? "" : " Several arrays, lengths or indices go in one list, as in [a, b].";
  return new TypeError(`${caller} takes ${takes}, but was given ${given}.${advice}`);
}

function loneBoolean(caller: string, value: boolean): Error {
  return new TypeError(
    `${caller} was given the single value ${value}. JavaScript's == and != compare whole arrays: ` +
      "for a mask, write np.equal(a, b) or np.notEqual(a, b). To use a condition as 0 or 1, write " +
      "Number(condition). An option goes in an object, as in { keepdims: true }.",
  );
}

function checked(prefix: string, name: string, f: Callable): Callable {
  const caller = prefix + name;
  const most = parameterCount(f);
  const lastArray = TAKE_BOOLEANS.has(name) ? (prefix === "" && name !== "set" ? -1 : 0) : Infinity;
  const givesViews = prefix === "" || GIVE_VIEWS.has(name);
  function call(this: unknown, ...given: unknown[]): unknown {
    if (given.length > most) {
      if (isFromListMethod(given)) return call.call(this, given[0]);
      if (given.slice(most).some((extra) => extra !== undefined))
        throw tooMany(caller, most, given.length);
    }
    for (let i = 0; i < given.length && i <= lastArray; i++) {
      if (typeof given[i] === "boolean") throw loneBoolean(caller, given[i] as boolean);
    }
    const result = f.apply(this, given);
    // What is made from a list is a new array in NumPy too.
    if (!givesViews || (prefix !== "" && Array.isArray(given[0]))) detach(result, given);
    return result;
  }
  checkedFunctions.add(call);
  return Object.defineProperty(call, "name", { value: name });
}

/** A function may slice or reshape its own temporary arrays. Its result is still a new array. */
function detach(result: unknown, given: unknown[]): void {
  if (Array.isArray(result)) for (const part of result) detach(part, given);
  else if (!given.includes(result)) (result as Partial<NDArray> | undefined)?.detach?.();
}

/** A copy of a module whose functions follow the rule, as do those of the modules within it. */
export function checkingCalls<Module extends object>(module: Module, prefix = "np."): Module {
  const entries = Object.entries(module).map(([name, value]) => {
    if (typeof value === "function") return [name, checked(prefix, name, value)];
    return [name, value?.__esModule ? checkingCalls(value, `${prefix}${name}.`) : value];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** Makes a class's methods follow the rule. One with a rest parameter checks its own arguments. */
export function checkMethodCalls(prototype: object): void {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    // JSON.stringify passes toJSON a key.
    if (typeof value !== "function" || name === "constructor" || name === "toJSON") continue;
    const [most, call] = [parameterCount(value), checked("", name, value)];
    if (most === Infinity) continue;
    // The usual call has one plain argument. Sparing it a list makes SGD on short rows a quarter quicker.
    function method(this: unknown, first: unknown): unknown {
      const isUsual = arguments.length === 1 && most > 0 && typeof first !== "boolean";
      // eslint-disable-next-line prefer-rest-params
      return isUsual ? value.call(this, first) : Reflect.apply(call, this, arguments);
    }
    Reflect.set(prototype, name, Object.defineProperty(method, "name", { value: name }));
  }
}
