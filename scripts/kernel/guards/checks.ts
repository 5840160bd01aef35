// The run-time half of the guards. Compiled code calls `guard` only when an operand is an object or a
// look-up finds nothing, so arithmetic on numbers never gets here.
import * as advice from "./advice";
import { isMask, type Kind, kindOf } from "./kinds";
import type { Rule, Site } from "./uses";

type List = ArrayLike<unknown>;

/** Says what is wrong with these values at this place, if anything is. */
type Check = (site: Site, a: unknown, b: unknown) => string | undefined;

const isKeyed = (value: unknown): value is Map<unknown, unknown> | Set<unknown> =>
  value instanceof Map || value instanceof Set;

const isOneNumber = (value: unknown, kind?: Kind): boolean =>
  (kind === "array" || kind === "tensor") && (value as { shape: number[] }).shape.length === 0;

/** NumPy would have given a plain number here, so the message says how to get one. */
function withOneNumber(message: string, site: Site, a: unknown, b?: unknown): string {
  if (kindOf(a) === "array" && isOneNumber(a, "array")) return advice.oneNumberAdvice(site.a);
  if (kindOf(b) === "array" && isOneNumber(b, "array")) return advice.oneNumberAdvice(site.b);
  return message;
}

/** In pandas, adding text to a column adds it to each value. Other collections are printed. */
const isPrintable = (kind?: Kind): boolean =>
  !kind || kind === "list" || kind === "array" || kind === "tensor";

/** Whether Python could compare a collection's entries with this value, and find one equal. */
function couldHold(collection: unknown, kind: Kind, value: unknown): boolean {
  const isNumeric = (x: unknown): boolean => typeof x === "number" || typeof x === "boolean";
  if (typeof value !== "string" && !isNumeric(value)) return false;
  if (kind === "array" || kind === "tensor") return isNumeric(value);
  if (kind !== "list") return true;
  const first = Array.prototype.find.call(collection as List, (entry) => entry != null);
  const inner = kindOf(first);
  if (inner) return couldHold(first, inner, value);
  return isNumeric(value) ? isNumeric(first) : typeof first === "string";
}

const hasNoTruth = (value: unknown, kind?: Kind): kind is Kind =>
  !!kind && (isMask(value, kind) || isOneNumber(value, kind));

const PROPERTY_NAME = /^[A-Za-z_$][\w$]*$/;
const isName = (key: unknown): boolean =>
  typeof key === "symbol" || (typeof key === "string" && PROPERTY_NAME.test(key));
const isPosition = (key: unknown): boolean =>
  typeof key === "number" ? Number.isInteger(key) && key >= 0 : /^\d+$/.test(key as string);

function checkIndex(site: Site, target: unknown, key: unknown): string | undefined {
  const kind = typeof target === "string" ? "list" : kindOf(target);
  const keyKind = kindOf(key);
  if (!kind) {
    if (keyKind && keyKind !== "list")
      return `The key ${site.b} must be one value. For an array of one entry, write ${site.b}.item().`;
    if (typeof target === "function" && typeof key === "number" && site.a.includes("."))
      return `${site.a} is a function. Write ${site.a}(${site.b}) to pass it this value, or ${site.a}()[${site.b}] to index its result.`;
    if (!(target instanceof Map) || typeof key === "symbol") return undefined;
    return `Square brackets do not reach a Map's entries. Write ${site.a}.get(${site.b}) or ${site.a}.set(${site.b}, value).`;
  }
  if (kind === "list") {
    // `row[j - 1] ?? 0` and `row[best]` before there is a best are ordinary JavaScript.
    if (key == null || (Number.isInteger(key) && site.isIntended && !/^-\d/.test(site.b)))
      return undefined;
    return keyKind || !(isName(key) || isPosition(key))
      ? advice.listIndexAdvice(site, key)
      : undefined;
  }
  const isText = typeof key === "string";
  if (typeof key === "symbol" || (isText && site.isIntended)) return undefined;
  // Our own frames take a column by assignment, and danfo's take one that exists.
  const takesColumn =
    kind === "frame" || (kind === "danfo frame" && isText && key in Object(target));
  if (site.rule === "write" && isText && takesColumn) return undefined;
  if (site.rule === "write" && kind === "polars series") return undefined;
  return advice.indexAdvice(site, kind, isText);
}

const CHECKS: Record<Exclude<Rule, "predicate">, Check> = {
  arithmetic(site, a, b) {
    const [left, right] = [kindOf(a), kindOf(b)];
    if (!left && !right) return undefined;
    if (site.operator[0] === "+" && (typeof a === "string" || typeof b === "string"))
      return isPrintable(left ?? right) ? undefined : advice.textAdvice(site, left, right);
    return withOneNumber(advice.operatorAdvice(site, left, right), site, a, b);
  },
  equality(site, a, b) {
    if (a === b || a == null || b == null) return undefined;
    const left = kindOf(a);
    if (!left && typeof a === "object") return undefined;
    const right = kindOf(b);
    // pandas refuses `if a == b` for frames, so `if (a === b)` can only ask if they are the same one.
    if (site.isIntended && left?.endsWith("frame") && right?.endsWith("frame")) return undefined;
    const compares = left ? right || couldHold(a, left, b) : right && couldHold(b, right, a);
    if (!compares) return undefined;
    return withOneNumber(advice.operatorAdvice(site, left, right), site, a, b);
  },
  number(site, a) {
    const kind = kindOf(a);
    return kind && withOneNumber(advice.numberAdvice(site, kind), site, a);
  },
  condition(site, a) {
    const kind = kindOf(a);
    if (!hasNoTruth(a, kind)) return undefined;
    return withOneNumber(advice.conditionAdvice(site, kind), site, a);
  },
  read: checkIndex,
  write: checkIndex,
  length(site, a) {
    const kind = kindOf(a);
    return kind || isKeyed(a) ? advice.lengthAdvice(site, kind) : undefined;
  },
  in(site, key, target) {
    const kind = kindOf(target);
    if (!kind) return isKeyed(target) && target.has(key) ? advice.inAdvice(site) : undefined;
    if (typeof key === "symbol") return undefined;
    const { columns } = target as { columns: unknown[] };
    const isMissed = (values: unknown): boolean =>
      Array.prototype.includes.call(values, key) && !((key as string) in (target as object));
    // `"shape" in x` is a fair way to ask what x is.
    const asksForValue = kind.endsWith("frame")
      ? isMissed(columns)
      : !isName(key) || (kind === "list" && isMissed(target));
    return asksForValue ? advice.inAdvice(site, kind) : undefined;
  },
  forIn(site, a) {
    const kind = typeof a === "string" ? "list" : kindOf(a);
    if (kind === "list" && site.isIntended) return undefined;
    return kind || isKeyed(a) ? advice.forInAdvice(site, kind) : undefined;
  },
  sort(site, a) {
    if (!Array.isArray(a) || !a.every((x) => typeof x === "number")) return undefined;
    const texts = a.toSorted((x, y) => x - y).map(String);
    if (texts.every((text, i) => i === 0 || texts[i - 1] <= text)) return undefined;
    return `${site.operator}() orders numbers as text, so 10 comes before 9. Write ${site.a}.${site.operator}((a, b) => a - b).`;
  },
  at(site, a) {
    return kindOf(a) === "list" ? advice.listAtAdvice(site) : undefined;
  },
  set(site, a, place) {
    const isAmbiguous = Array.isArray(place) && place.every((index) => typeof index === "number");
    return isAmbiguous && kindOf(a) === "array" ? advice.placeAdvice(site) : undefined;
  },
};

const sites: (Site & { check?: Check })[] = [];

/** Gives the number by which compiled code names a place. */
export function registerSite({ rule, operator, a, b, isIntended }: Site): number {
  const check = rule === "predicate" ? undefined : CHECKS[rule];
  return sites.push({ rule, operator, a, b, isIntended, check }) - 1;
}

function guard(id: number, a: unknown, b?: unknown): void {
  const site = sites[id];
  const message = site.check!(site, a, b);
  if (message) throw new TypeError(message);
}

/** `a + b` where one side is an object. An array refuses `+` by itself, even beside text. */
function guardedSum(id: number, a: unknown, b: unknown): unknown {
  guard(id, a, b);
  const printed = (value: unknown): string =>
    (kindOf(value) === "array" ? String(value) : value) as string;
  return printed(a) + printed(b);
}

/** The callback of a list's `filter`, `some` and the like, whose result is a condition. */
function guardedPredicate(id: number, list: unknown, test: unknown): unknown {
  if (typeof test !== "function" || kindOf(list) !== "list") return test;
  return function (this: unknown, value: unknown, index: number, all: unknown): unknown {
    const result = test.call(this, value, index, all);
    const kind = kindOf(result);
    if (hasNoTruth(result, kind)) throw new TypeError(advice.predicateAdvice(sites[id], kind));
    return result;
  };
}

/** The names that compiled code must be given. */
export const GUARD_NAMES = {
  __psetbookGuard: guard,
  __psetbookSum: guardedSum,
  __psetbookPredicate: guardedPredicate,
};
