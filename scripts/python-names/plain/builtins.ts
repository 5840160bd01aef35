// Python's built-in functions.
import { asArrayKind, dtypeOf, entryKind, rankOf, withAxes } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import { isNumber, type Kind } from "../kinds";
import { entrywise, listOf, tupleOf } from "../numpy/rules";

export const KEY = "number|str|bool|None";

/** The translator joins the two. */
export const either = (...of: Kind[]): Kind => ({ is: "joined", of });

/** The kind of the items of a value that was passed as a list or an `iterable`. */
export const itemOf = ({ of }: Kind): Kind => of?.[0] ?? { is: "unknown" };

const sortable = (kind: Kind): boolean =>
  isNumber(kind) ||
  ["str", "bool", "never"].includes(kind.is) ||
  (["tuple", "list"].includes(kind.is) && kind.of!.slice(0, 1).every(sortable));

function extremes(name: "min" | "max"): Entry[] {
  const common = ({ values }: Arguments): Kind => {
    const kinds = values.items!.map(({ kind }) => kind);
    const natural =
      name === "min" ? kinds.every((kind) => kind.natural) : kinds.some((kind) => kind.natural);
    return { is: kinds.every(({ is }) => is === kinds[0].is) ? kinds[0].is : "number", natural };
  };
  return [
    [`builtins.${name}(items: vector)`, `$items.${name}()`, ({ items }) => entryKind(items.kind)],
    [`builtins.${name}(items: iterable<number>)`, `np.${name}($items)`, "item<$items>"],
    [
      `builtins.${name}(items: array)`,
      ({ items }) => (items.kind.rank === 2 ? undefined : `$items.${name}(0)`),
      ({ items }) => withAxes(items.kind, -1, items.kind.dtype, 1),
    ],
    [
      `builtins.${name}(*values: number)`,
      ({ values }) => (values.items!.length > 1 ? `Math.${name}($values)` : undefined),
      common,
    ],
    [
      `builtins.${name}(items: iterable<any>, *, key: function<item<$items>, number>)`,
      `${name}By($items, $key)`,
      "item<$items>",
    ],
    [
      `builtins.${name}(items: iterable<any>)`,
      ({ items }) =>
        sortable(itemOf(items.kind))
          ? `sorted($items${name === "max" ? ", { reverse: true }" : ""})[0]`
          : undefined,
      "item<$items>",
    ],
  ];
}

export const BUILTINS: Entry[] = [
  // As values, these name a type of entry.
  ...["int", "float", "bool", "str", "object", "list"].map((name): Entry => [
    `builtins.${name}`,
    `"${name}"`,
    `"${name}"`,
  ]),
  ["builtins.__name__", '"__main__"', "str"],

  ["builtins.int(x: int)", ({ x }) => (x.kind.is === "int" ? "$x" : undefined), "$x"],
  [
    "builtins.int(x: number)",
    ({ x }) => (/^Math\.(floor|ceil)\(/.test(x.code) ? "$x" : "Math.trunc($x)"),
    ({ x }) => ({ is: "int", natural: x.kind.natural }),
  ],
  ["builtins.int(x: bool)", "Number($x)", "natural"],
  ["builtins.int(x: str|numeric|Data)", "Math.trunc(float($x))", "int"],
  ["builtins.float(x: number)", "$x", "float"],
  ['builtins.float(~x: "inf")', "Infinity", "float"],
  ['builtins.float(~x: "-inf")', "-Infinity", "float"],
  ["builtins.float(x: array)", "$x.item()", "float"],
  ["builtins.float(x: str|numeric|bool|Data)", "float($x)", "float"],
  ["builtins.len(x: list<any>|str|array)", "$x.length", "natural"],

  ["builtins.str(x: any)", "str($x)", "str"],
  ["builtins.format(value: number|str, format_spec: str)", "format($value, $format_spec)", "str"],
  ["builtins.chr(i: int)", "String.fromCodePoint($i)", "str"],
  ["builtins.ord(c: str)", "$c.codePointAt(0)", "natural"],
  ["builtins.abs(x: number)", "Math.abs($x)", ({ x }) => ({ is: x.kind.is, natural: true })],
  ["builtins.abs(x: numeric)", "np.abs($x)", entrywise("same", "x")],
  [
    "builtins.round(number: number, ndigits?: int)",
    "round($number, $ndigits)",
    ({ number, ndigits }) => ({
      is: ndigits ? number.kind.is : "int",
      natural: number.kind.natural,
    }),
  ],
  ["builtins.pow(base: number, exp: number)", "$base ** $exp", "number"],
  [
    "builtins.pow(base: numeric, exp: numeric)",
    "np.power($base, $exp)",
    entrywise("same", "base", "exp"),
  ],
  [
    "builtins.divmod(a: number, b: number)",
    "[floorDivide($a, $b), np.mod($a, $b)]",
    ({ a, b }) =>
      a.kind.is === "int" && b.kind.is === "int" ? "tuple<int, int>" : "tuple<number, number>",
  ],
  ...extremes("min"),
  ...extremes("max"),
  [
    "builtins.sum(items: array)",
    ({ items }) =>
      items.kind.dtype === "uint8"
        ? null
        : items.kind.rank === 1
          ? "$items.sum()"
          : "$items.sum(0)",
    ({ items: { kind } }) =>
      kind.rank === 1
        ? entryKind(kind)
        : withAxes(kind, -1, kind.dtype === "bool" ? "int" : kind.dtype, 1),
  ],
  [
    "builtins.sum(items: iterable<number|bool>)",
    "np.sum($items)",
    ({ items }) => entryKind(asArrayKind(items.kind) ?? items.kind),
  ],
  [
    "builtins.sum(items: iterable<numeric>)",
    "np.sum($items, 0)",
    ({ items }) =>
      withAxes(
        items.kind,
        -1,
        dtypeOf(items.kind) === "bool" ? "int" : dtypeOf(items.kind),
        rankOf(items.kind) ?? 1,
      ),
  ],
  ...Object.entries({ any: "some", all: "every" }).flatMap(([name, method]): Entry[] => [
    [`builtins.${name}(items: array)`, `$items.${name}()`, "bool"],
    [`builtins.${name}(items: iterable<bool>)`, `$items.${method}(Boolean)`, "bool"],
    [`builtins.${name}(items: iterable<numeric>)`, `np.${name}($items)`, "bool"],
  ]),

  ["builtins.range(stop: int)", "range($stop)", "list<natural>"],
  [
    "builtins.range(start: int, stop: int, step?: int)",
    "range($start, $stop, $step)",
    ({ start, stop, step }) =>
      listOf({
        is: "int",
        natural:
          !step || step.kind.natural
            ? start.kind.natural
            : stop.kind.natural || stop.kind.literal === -1,
      }),
  ],
  ["builtins.list()", "[]", "list<never>"],
  [
    "builtins.list(items: iterable<any>)",
    ({ items }) =>
      /^(\[\.\.\.|range\(|zip\(|sorted\(|Object\.)/.test(items.code) ? "$items" : "[...$items]",
    "list<item<$items>>",
  ],
  [
    "builtins.tuple(items: items<any>)",
    "[...$items]",
    ({ items }) => ({ ...listOf(itemOf(items.kind)), frozen: true }),
  ],
  ["builtins.set()", "new Set()", "set<never>"],
  [`builtins.set(items: items<${KEY}>)`, "new Set($items)", "set<item<$items>>"],
  ["builtins.dict()", "new Map()", "map<never, never>"],
  [
    `builtins.dict(pairs: iterable<tuple<${KEY}, any>>)`,
    ({ pairs }) =>
      itemOf(pairs.kind).is === "tuple" ? "new Map($pairs)" : "new Map($pairs as any[])",
    ({ pairs }) => ({
      is: "map",
      of:
        itemOf(pairs.kind).is === "tuple"
          ? itemOf(pairs.kind).of
          : Array(2).fill(itemOf(itemOf(pairs.kind))),
    }),
  ],
  [
    "builtins.dict(other: map<any, any>)",
    ({ other }) => (other.kind.of![0].is === "tuple" ? null : "new Map($other)"),
    "$other",
  ],
  ["builtins.dict(**entries: any)", "$entries", "$entries"],
  [
    "builtins.enumerate(items: iterable<any>)",
    "$items.entries()",
    "iterator<tuple<natural, item<$items>>>",
  ],
  [
    "builtins.enumerate(items: iterable<any>, start: int)",
    "$items.map((item, k) => [k + $start, item] as const)",
    "list<tuple<int, item<$items>>>",
  ],
  [
    "builtins.zip(*lists: items<any>)",
    "zip($lists)",
    ({ lists: { items, code } }) => {
      const kinds = items!.map(({ kind }) => itemOf(kind));
      return listOf(
        code.startsWith("...") ? { ...listOf(kinds[0]), frozen: true } : tupleOf(...kinds),
      );
    },
  ],
  ["builtins.reversed(items: iterable<any>)", "$items.toReversed()", "list<item<$items>>"],
  [
    "builtins.sorted(items: set<any>, *, reverse?: bool)",
    "sorted($items, $keywords)",
    "list<item<$items>>",
  ],
  [
    "builtins.sorted(items: items<any>, *, reverse?: bool)",
    ({ items }) => (sortable(itemOf(items.kind)) ? "sorted($items, $keywords)" : undefined),
    "list<item<$items>>",
  ],
  [
    "builtins.sorted(items: items<number>, *, reverse?: bool)",
    "sorted($items, $keywords)",
    "list<item<$items>>",
  ],
  [
    "builtins.sorted(items: items<any>, *, key: function<item<$items>, number|str|list<number|str>>, reverse?: bool)",
    "sorted($items, $keywords)",
    "list<item<$items>>",
  ],
  [
    "builtins.map(function: function<item<$items>, any>, items: iterable<any>)",
    "$items.map($function)",
    "list<result<$function>>",
  ],
  [
    "builtins.filter(function: function<item<$items>, bool>, items: iterable<any>)",
    "$items.filter($function)",
    "list<item<$items>>",
  ],
  ["builtins.display(value: any)", "print($value)"],
  ["builtins.type(object: any)", "$object?.constructor.name", "type"],
  ["function.__name__", "$self.name", "str"],
];
