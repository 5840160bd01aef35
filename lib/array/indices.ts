// The indices that `at`, `set` and `addTo` accept.
import { type ArrayInput, isListOfTruthValues, read } from "./convert";
import type { Selector } from "./loops/select";

/** An integer, a slice as text ("1:", "::-1", "..."), a list of indices, a mask, or `np.newaxis`. */
export type Index = string | null | ArrayInput;

/** One index, or a list with an index for each axis. */
export type Where = Index | readonly Index[];

export function indicesIn(where: Where): Index[] {
  return Array.isArray(where) && !isListOfTruthValues(where) ? where : [where as Index];
}

export function toSelector(index: Index): Selector {
  if (typeof index === "number" || typeof index === "string" || index === null) return index;
  if (typeof index !== "boolean") return read(index);
  throw new TypeError(`${index} is not an index. For a mask, write a.eq(b) rather than a === b.`);
}

/** Whether NumPy would give a view for this selector, rather than a copy. */
export function isBasic(selector: Selector): boolean {
  return selector === null || typeof selector !== "object";
}
