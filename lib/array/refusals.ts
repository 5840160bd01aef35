// JavaScript has no operators or brackets for arrays, and would quietly give NaN or undefined.

export function operatorError(): Error {
  return new TypeError(
    "Operators such as + and < do not work on arrays. Write a.add(b), a.sub(b), a.mul(b), " +
      "a.div(b), a.neg() or a.lt(b). For the number in an array of one entry, write a.item(); " +
      "for text, `${a}`.",
  );
}

/** Whether a key is what `a[0]`, `a[-1]`, `a["1:"]` or `a[mask]` would look up. */
const isIndex = (key: string | symbol): boolean =>
  typeof key === "string" && !/^[A-Za-z_$@][\w$@]*$/.test(key);

/** The last prototype of every array. Only a key that the array lacks gets this far. */
export const noBrackets: object = new Proxy(
  {},
  {
    get(target, key, array) {
      if (!isIndex(key)) return Reflect.get(target, key, array);
      throw new TypeError(
        "Brackets do not index an array. Write a.get(i, j) for a number, a.at(i) for a row, a " +
          "slice or a mask, or a.toArray() for lists.",
      );
    },
    set(target, key, value, array) {
      if (!isIndex(key)) return Reflect.set(target, key, value, array);
      throw new TypeError("Brackets do not change an array. Write a.set([i, j], value).");
    },
  },
);
