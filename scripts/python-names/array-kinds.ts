// NumPy's rules for the rank and the type of entry of a result.
import { type Dtype, isNumber, type Kind } from "./kinds";

const SCALARS: Record<string, Dtype | undefined> = { int: "int", float: "float", bool: "bool" };

/** An NDArray. With no axes it stands for a Python number. */
export function arrayKind(rank: number | undefined, dtype?: Dtype): Kind {
  return rank === 0
    ? { is: "array", dtype, maxRank: 0, maybeScalar: true }
    : { is: "array", rank, dtype };
}

/** The kind of one entry. A mask's entries are read as 0 and 1. */
export function entryKind({ dtype }: Kind): Kind {
  if (dtype === "bool" || dtype === "uint8") return { is: "int", natural: true };
  return { is: dtype ?? "number" };
}

export function commonDtype(dtypes: (Dtype | undefined)[]): Dtype | undefined {
  if (dtypes.includes("float")) return "float";
  if (dtypes.includes(undefined)) return undefined;
  return dtypes.every((dtype) => dtype === dtypes[0]) ? dtypes[0] : "int";
}

/** What `np.asarray` makes of a value of this kind, or undefined if it is not numbers. */
export function asArrayKind(kind: Kind): Kind | undefined {
  const { is, of = [] } = kind;
  if (is === "array") return kind;
  if (isNumber(kind) || is === "bool") return arrayKind(0, SCALARS[is]);
  if (is === "numeric") return { is: "array", maybeScalar: true, dtype: kind.dtype };
  if (is !== "list" && is !== "tuple" && is !== "either") return undefined;
  const known = of.filter((item) => item.is !== "never").map(asArrayKind);
  if (known.length === 0) return arrayKind(1, "float");
  if (!known.every((item) => item !== undefined)) return undefined;
  const ranks = new Set(known.map(rankOf));
  const rank = ranks.size === 1 ? [...ranks][0] : undefined;
  const dtypes = known.map(({ dtype }) => dtype);
  if (is !== "either")
    return {
      ...arrayKind(rank === undefined ? undefined : rank + 1, commonDtype(dtypes)),
      isRow: kind.isRow,
      isColumn: of[0].isRow,
    };
  const maybeScalar = known.some((item) => item.maybeScalar);
  return { maybeScalar, ...arrayKind(rank, new Set(dtypes).size === 1 ? dtypes[0] : undefined) };
}

/** The number of axes, which is 0 for a number. */
export function rankOf(kind: Kind): number | undefined {
  const array = asArrayKind(kind);
  return array?.maxRank === 0 ? 0 : array?.rank;
}

export function dtypeOf(kind: Kind): Dtype | undefined {
  return asArrayKind(kind)?.dtype;
}

/** The result of one of `np`'s functions of each entry, which gives a number for numbers. */
export function broadcast(kinds: Kind[], dtype: Dtype | undefined): Kind {
  if (kinds.every((kind) => isNumber(kind) || kind.is === "bool")) return { is: dtype ?? "number" };
  const arrays = kinds.map((kind) => asArrayKind(kind) ?? arrayKind(undefined));
  const mayBeNumber = (kind: Kind, k: number): boolean =>
    kind.is !== "array" && arrays[k].maybeScalar === true;
  if (kinds.every(mayBeNumber)) return { is: "numeric", dtype };
  const least = Math.max(...arrays.map(({ rank, maybeScalar }) => rank ?? (maybeScalar ? 0 : 1)));
  const most = Math.max(...arrays.map(({ rank, maxRank }) => rank ?? maxRank ?? Infinity));
  const others = arrays.filter(({ maxRank }) => maxRank !== 0);
  const [isColumn, isRow] = [others.every((one) => one.isColumn), others.every((one) => one.isRow)];
  return { ...between(least, most, dtype), ...(others.length > 0 && { isColumn, isRow }) };
}

/** An NDArray whose rank lies in this range. */
export function between(least: number, most: number, dtype?: Dtype): Kind {
  if (least >= most) return arrayKind(Math.max(most, 0), dtype);
  return {
    is: "array",
    dtype,
    maybeScalar: least <= 0,
    maxRank: most < Infinity ? most : undefined,
  };
}

export function rankRange(kind: Kind): [least: number, most: number] {
  const { rank, maxRank, maybeScalar } = asArrayKind(kind) ?? {};
  return [rank ?? (maybeScalar ? 0 : 1), rank ?? maxRank ?? Infinity];
}

/** An array with `change` more axes than this one, which must have at least `needed`. */
export function withAxes(kind: Kind, change: number, dtype: Dtype | undefined, needed = 0): Kind {
  const [least, most] = rankRange(kind);
  return between(Math.max(least, needed) + change, Math.max(most, needed) + change, dtype);
}

/** The result of `a.matmul(b)`. */
export function productKind(a: Kind, b: Kind): Kind {
  const dtype = commonDtype([dtypeOf(a), dtypeOf(b)]);
  const rank = (left: number, right: number): number =>
    Math.min(left, right) <= 1 ? Math.max(left, right, 1) - 1 : Math.max(left, right);
  const [[leastA, mostA], [leastB, mostB]] = [rankRange(a), rankRange(b)];
  return between(rank(leastA, leastB), rank(mostA, mostB), dtype);
}
