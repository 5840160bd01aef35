// The kinds of parameters, and the rules for results, that NumPy's entries share.
import {
  arrayKind,
  asArrayKind,
  between,
  broadcast,
  commonDtype,
  dtypeOf,
  rankOf,
  rankRange,
  withAxes,
} from "../array-kinds";
import type { Arguments, Details, Value } from "../entry";
import { type Dtype, isNumber, type Kind } from "../kinds";

export const SHAPE = "int|list<int>";
export const ARRAYS = "list<arraylike>|array";

/** Each of Python's names for a type of entry, with ours. Every number is stored as float64. */
export const DTYPES: Record<string, Dtype> = Object.fromEntries([
  ...["int", "int32", "int64", "intp", "int_", "i"].map((name) => [name, "int"]),
  ...["float", "float32", "float64", "double", "float_", "longdouble", "f", "d"].map((name) => [
    name,
    "float",
  ]),
  ...["bool", "bool_"].map((name) => [name, "bool"]),
]);

export const WITH_DTYPE: Details = {
  values: {
    dtype: Object.fromEntries(Object.entries(DTYPES).map(([name, dtype]) => [name, `"${dtype}"`])),
  },
};

export function chosenDtype({ dtype }: Arguments, otherwise: Dtype | undefined): Dtype | undefined {
  return dtype ? DTYPES[dtype.kind.literal as string] : otherwise;
}

/** The number of axes that a shape has. */
export function axesIn({ kind, items }: Value): number | undefined {
  if (isNumber(kind)) return 1;
  return items?.length ?? (kind.is === "tuple" ? kind.of!.length : undefined);
}

export function shaped(shape: Value, dtype: Dtype | undefined): Kind {
  const rank = axesIn(shape);
  const [isRow, isColumn] = [0, 1].map(
    (axis) => rank === 2 && (shape.items?.[axis].kind ?? shape.kind.of?.[axis])?.literal === 1,
  );
  return rank === undefined && shape.kind.maybeScalar
    ? between(0, Infinity, dtype)
    : { ...arrayKind(rank, dtype), isRow, isColumn };
}

export type DtypeRule = Dtype | "same" | "counted";

export function dtypeBy(rule: DtypeRule, kinds: Kind[]): Dtype | undefined {
  if (rule !== "same" && rule !== "counted") return rule;
  const dtype = commonDtype(kinds.map(dtypeOf));
  return rule === "counted" && (dtype === "bool" || dtype === "uint8") ? "int" : dtype;
}

/** The result of a function of each entry of the named arguments. */
export const entrywise =
  (rule: DtypeRule, ...names: string[]) =>
  (args: Arguments): Kind => {
    const kinds = names.flatMap((name) =>
      args[name] && args[name].kind.is !== "None" ? args[name].kind : [],
    );
    return broadcast(kinds, dtypeBy(rule, kinds));
  };

/** An array of the argument's shape, with `change` more axes. */
export const like =
  (name: string, change = 0, rule: DtypeRule = "same") =>
  (args: Arguments): Kind => {
    const { kind } = args[name];
    const { isRow, isColumn } =
      change === 0
        ? (asArrayKind(kind) ?? kind)
        : { isRow: args.axis?.kind.literal === 0, isColumn: args.axis?.kind.literal !== 0 };
    return {
      ...withAxes(kind, change, chosenDtype(args, dtypeBy(rule, [kind]))),
      isRow,
      isColumn,
      mayBeInt: rule === "same" && !args.dtype && kind.mayBeInt,
    };
  };

export const transposed = (kind: Kind): Kind => ({
  ...kind,
  isRow: kind.isColumn,
  isColumn: kind.isRow,
});

export const withRank =
  (rank: number | undefined, ...names: string[]) =>
  (args: Arguments): Kind =>
    arrayKind(
      rank,
      dtypeBy(
        "same",
        names.map((name) => args[name].kind),
      ),
    );

export const whole =
  (name: string, rule: DtypeRule) =>
  (args: Arguments): Kind => {
    const dtype = dtypeBy(rule, [args[name].kind]);
    return { is: dtype === "uint8" ? "int" : (dtype ?? "number"), natural: rule === "int" };
  };

export const along =
  (name: string, rule: DtypeRule) =>
  (args: Arguments): Kind => {
    const {
      [name]: { kind },
      axis,
      keepdims,
    } = args;
    const dtype = dtypeBy(rule, [kind]);
    const count = axesIn(axis);
    if (keepdims?.kind.literal === true)
      return { ...withAxes(kind, 0, dtype), isColumn: axis.kind.literal !== 0 };
    if (
      count === undefined ||
      axis.kind.optional ||
      (keepdims && keepdims.kind.literal === undefined)
    )
      return between(0, rankRange(kind)[1], dtype);
    return withAxes(kind, -count, dtype, count);
  };

/** The kinds of the arrays in a list of them. */
export function partsOf({ kind, items }: Value): Kind[] {
  if (kind.is === "array") return [withAxes(kind, -1, kind.dtype, 1)];
  return (items?.map((item) => item.kind) ?? kind.of ?? [])
    .filter(({ is }) => is !== "never")
    .map((one) => asArrayKind(one) ?? arrayKind(undefined));
}

/** Arrays that are joined have one rank, so any of them tells it. */
export const joined =
  (name: string, rank: (part: number) => number) =>
  (args: Arguments): Kind => {
    const parts = partsOf(args[name]);
    const dtype = commonDtype(parts.map((part) => part.dtype));
    const ranges = parts.map(rankRange);
    const known = parts.map(rankOf).filter((one) => one !== undefined);
    if (known.length > 0) return arrayKind(rank(Math.max(...known)), dtype);
    return parts.length === 0
      ? arrayKind(undefined)
      : between(
          rank(Math.max(...ranges.map(([least]) => least))),
          rank(Math.max(...ranges.map(([, most]) => most))),
          dtype,
        );
  };

export const tupleOf = (...of: Kind[]): Kind => ({ is: "tuple", of });

/** One vector of indices for each axis. */
export function indicesOf(kind: Kind): Kind {
  const [rank, vector] = [rankOf(kind), arrayKind(1, "int")];
  return rank ? tupleOf(...Array(rank).fill(vector)) : { is: "list", of: [vector], frozen: true };
}

export function shapeOf(kind: Kind): Kind {
  const [rank, size] = [rankOf(kind), { is: "int", natural: true }];
  return rank === undefined
    ? { is: "list", of: [size], frozen: true, maybeScalar: asArrayKind(kind)?.maybeScalar }
    : tupleOf(...Array(rank).fill(size));
}

export const camel = (name: string): string =>
  name.replace(/_([a-z\d])/g, (_, letter) => letter.toUpperCase());

/** Without an axis, these work on the flattened array. */
export const flatUnlessAxis =
  (name: string) =>
  (args: Arguments): Kind =>
    (args.axis ? like(name) : withRank(1, name))(args);

export const listOf = (item: Kind): Kind => ({ is: "list", of: [item] });
