// The kind of a value that may be either of two. Joining never changes how a value is stored.
import { between, rankRange } from "../../python-names/array-kinds";
import { isNumber, type Kind } from "../../python-names/kinds";

export const NEVER: Kind = { is: "never" };
export const UNKNOWN: Kind = { is: "unknown" };
export const NONE: Kind = { is: "None" };

const MAX_ALTERNATIVES = 12;
const MAX_NESTING = 6;

/** Where a dictionary is written out. It is an object until some use of it needs a Map. */
export interface DictionarySite {
  isMap: boolean;
  hasTuples?: boolean;
}

export function isSequence({ is }: Kind): boolean {
  return is === "list" || is === "tuple";
}

export function isDictionary({ is }: Kind): boolean {
  return is === "record" || is === "map";
}

export function alternativesOf(kind: Kind): Kind[] {
  return kind.is === "either" ? kind.of! : [kind];
}

/** The kind of a list's, tuple's or set's items, or of a dictionary's values. */
export function itemOf({ is, of = [] }: Kind): Kind {
  return is === "map" ? of[1] : joinAll(of);
}

export function listOf(item: Kind, frozen?: boolean): Kind {
  return { is: "list", of: [item], frozen };
}

function familyOf(kind: Kind): string {
  if (isNumber(kind) || kind.is === "array") return "numeric";
  return isSequence(kind) ? "list" : isDictionary(kind) ? "map" : kind.is;
}

function union<T>(a?: T[], b?: T[]): T[] | undefined {
  return a && b ? [...new Set([...a, ...b])] : (a ?? b);
}

function joinNumeric(a: Kind, b: Kind): Kind {
  if (isNumber(a) && isNumber(b)) return { is: a.is === b.is ? a.is : "number" };
  const [first, second] = [a, b].map((kind) => (isNumber(kind) ? kind.is : kind.dtype));
  const dtype = first === second && first !== "number" ? (first as Kind["dtype"]) : undefined;
  if (a.is !== "array" || b.is !== "array") return { is: "numeric", dtype };
  const [[leastA, mostA], [leastB, mostB]] = [rankRange(a), rankRange(b)];
  const most = Math.max(mostA, mostB);
  return between(Math.min(leastA, leastB), most > MAX_NESTING ? Infinity : most, dtype);
}

function joinDictionaries(a: Kind, b: Kind): Kind {
  const value = join(itemOf(a), itemOf(b));
  if (a.is === "record" && b.is === "record") return { is: "record", of: [value] };
  for (const { is, origins } of [a, b]) {
    if (is === "record" && !origins) return UNKNOWN;
    for (const site of origins ?? []) (site as DictionarySite).isMap = true;
  }
  const [first, second] = [a, b].map(({ is, of }) =>
    is === "map" ? of![0] : of![0].is === "never" ? NEVER : { is: "str" },
  );
  return { is: "map", of: [join(first, second), value] };
}

/** Tuples of different lengths join as a list, whose fields keep the kind at each position. */
function joinFields(a: Kind, b: Kind): Kind["fields"] {
  const [first, second] = [a, b].map((one) => (one.is === "tuple" ? one.of : one.fields));
  if (!first || !second) return undefined;
  const fields: Record<string, Kind> = Object.assign(Object.create(null), first);
  for (const [name, kind] of Object.entries(second))
    fields[name] = join(fields[name] ?? NEVER, kind);
  return fields;
}

function joinFamily(a: Kind, b: Kind): Kind {
  const family = familyOf(a);
  let joined: Kind;
  if (family === "numeric") joined = joinNumeric(a, b);
  else if (family === "map") joined = joinDictionaries(a, b);
  else if (a.is === b.is && a.of?.length === b.of?.length)
    joined = { is: a.is, of: a.of?.map((item, k) => join(item, b.of![k])) };
  else joined = family === "list" ? listOf(join(itemOf(a), itemOf(b))) : { is: a.is };
  if (joined === UNKNOWN || ((a.is === "path" || a.is === "module") && a.literal !== b.literal))
    return UNKNOWN;
  return {
    ...joined,
    literal: a.literal === b.literal ? a.literal : undefined,
    natural: a.natural && b.natural,
    frozen: joined.is === "list" && [a, b].every(({ is, frozen }) => is === "tuple" || frozen),
    products: Math.max(a.products ?? 0, b.products ?? 0) || undefined,
    mayBeInt:
      joined.is === "array" &&
      !joined.dtype &&
      [a, b].some(({ dtype, mayBeInt }) => dtype === "int" || mayBeInt),
    isColumn: a.isColumn || b.isColumn,
    isRow: a.isRow || b.isRow,
    isGuess: a.isGuess && b.isGuess,
    fields: joined.is === "map" || joined.is === "tuple" ? undefined : joinFields(a, b),
    selects: a.selects?.join() === b.selects?.join() ? a.selects : undefined,
    viewOf: union(a.viewOf, b.viewOf),
    origins: union(a.origins, b.origins),
  };
}

export function join(a: Kind, b: Kind): Kind {
  if (a === b || b.is === "never" || a.is === "unknown") return a;
  if (a.is === "never" || b.is === "unknown") return b;
  if (a.is === "None" || b.is === "None") {
    const other = a.is === "None" ? b : a;
    return other.is === "None" ? other : { ...other, optional: true, literal: undefined };
  }
  const of = [...alternativesOf(a)];
  for (const kind of alternativesOf(b)) {
    const at = of.findIndex((other) => familyOf(other) === familyOf(kind));
    if (at < 0) of.push(kind);
    else of[at] = joinFamily(of[at], kind);
  }
  if (of.length > MAX_ALTERNATIVES || of.includes(UNKNOWN)) return UNKNOWN;
  return {
    ...(of.length === 1 ? of[0] : { is: "either", of }),
    optional: a.optional || b.optional,
  };
}

export function joinAll(kinds: Kind[]): Kind {
  return kinds.reduce(join, NEVER);
}

/** Cuts off what is nested too deeply, so that `x = [x]` in a loop comes to rest. */
export function bounded(kind: Kind, depth = 0): Kind {
  if (!kind.of && !kind.fields) return kind;
  if (depth >= MAX_NESTING) return UNKNOWN;
  const fields =
    kind.fields &&
    Object.entries(kind.fields).map(([name, field]) => [name, bounded(field, depth + 1)]);
  return {
    ...kind,
    of: kind.of?.map((item) => bounded(item, depth + 1)),
    fields: fields && Object.fromEntries(fields),
  };
}

const MARKS = [
  "natural",
  "optional",
  "maybeScalar",
  "frozen",
  "isGuess",
  "mayBeInt",
  "isColumn",
  "isRow",
] as const;
const PROPERTIES = ["is", "literal", "rank", "maxRank", "dtype", "products"] as const;

/** Whether `wider`, which is a join with `kind`, adds nothing to it. */
export function addsNothing(kind: Kind, wider: Kind): boolean {
  if (kind === wider) return true;
  const parts = ({ of = [], fields = {} }: Kind): Kind[] => [...of, ...Object.values(fields)];
  const [before, after] = [parts(kind), parts(wider)];
  return (
    PROPERTIES.every((name) => kind[name] === wider[name]) &&
    MARKS.every((name) => !kind[name] === !wider[name]) &&
    kind.selects?.length === wider.selects?.length &&
    kind.viewOf?.length === wider.viewOf?.length &&
    kind.origins?.length === wider.origins?.length &&
    before.length === after.length &&
    before.every((part, k) => addsNothing(part, after[k]))
  );
}
