// Errors for Python habits that would otherwise give a wrong answer without a word.

export function readOnly(): Error {
  return new TypeError(
    "This array is a slice, a row or a transpose of another, which would not see the change. " +
      "Change the original, as in X.set([i, j], value), or take a separate array first, as in " +
      "X.at(i).copy().",
  );
}

export function missedWrite(): Error {
  return new TypeError(
    "This array was reshaped, and the result was then changed. In NumPy both would change, but " +
      "this one still holds its old values. Change this array itself, or take a separate array, " +
      "as in a.reshape(2, 3).copy() or a.flatten().",
  );
}

export function noValue(): Error {
  return new TypeError(
    'An index and a value are needed, as in a.addTo([":", j], x). For the whole array, the index is "...".',
  );
}

export function numberInMask(): Error {
  return new TypeError(
    'A mask holds only true and false. To store numbers, convert it first: mask.astype("float").',
  );
}

/** JavaScript has no operators for arrays, and would give NaN. */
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
