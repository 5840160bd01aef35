// The methods of lists, sets, dictionaries and strings.
import type { Arguments, Entry } from "../entry";
import type { Kind } from "../kinds";
import { listOf } from "../numpy/rules";
import { either, KEY } from "./builtins";

const CHANGES = { changes: "self" };
const holding = (item: (args: Arguments) => Kind) => ({
  changes: "self",
  becomes: (args: Arguments): Kind => ({
    ...args.self.kind,
    of: [either(args.self.kind.of![0], item(args))],
  }),
});
const valueOf = ({ self: { kind } }: Arguments): Kind => kind.of!.at(-1)!;
const keyOf = ({ self: { kind } }: Arguments): Kind =>
  kind.is === "map" ? kind.of![0] : { is: "str" };
const orDefault = (args: Arguments): Kind =>
  either(valueOf(args), args.default?.kind ?? { is: "None" });

function popped(args: Arguments): Kind {
  const { fields } = args.self.kind;
  const name = String(args.key.kind.literal);
  const held =
    !fields || args.key.kind.literal === undefined
      ? valueOf(args)
      : Object.hasOwn(fields, name)
        ? fields[name]
        : { is: "never" };
  return either({ ...held, literal: undefined }, args.default?.kind ?? { is: "never" });
}

const LISTS: Entry[] = [
  ["list.append(item: any)", "$self.push($item)", "None", holding(({ item }) => item.kind)],
  [
    "list.extend(items: iterable<any>)",
    "$self.push(...$items)",
    "None",
    holding(({ items }) => items.kind.of![0]),
  ],
  [
    "list.insert(index: int, item: any)",
    "$self.splice($index, 0, $item)",
    "None",
    holding(({ item }) => item.kind),
  ],
  ["list.pop()", "$self.pop()", "item<$self>", CHANGES],
  ["list.pop(index: int)", "$self.splice($index, 1)[0]", "item<$self>", CHANGES],
  ["list.__delitem__(index: int)", "$self.splice($index, 1)", "None", CHANGES],
  [
    `list.remove(self: list<${KEY}>, item: ${KEY})`,
    "$self.splice($self.indexOf($item), 1)",
    "None",
    CHANGES,
  ],
  [
    `list.index(self: list<${KEY}>, item: ${KEY})`,
    ({ self }) => (self.code.includes(".map((item)") ? null : "$self.indexOf($item)"),
    "natural",
  ],
  [
    `list.count(self: list<${KEY}>, item: ${KEY})`,
    "$self.filter((one) => one === $item).length",
    "natural",
  ],
  ["list.copy()", "[...$self]", "$self"],
  ["list.clear()", "$self.splice(0)", "None", CHANGES],
  ["list.reverse()", "$self.reverse()", "None", CHANGES],
  [
    "list.sort(*, key?: function<item<$self>, number|str|list<number|str>>, reverse?: bool)",
    "$self.splice(0, Infinity, ...sorted($self, $keywords))",
    "None",
    CHANGES,
  ],

  ["set.__len__()", "$self.size", "natural"],
  [`set.add(item: ${KEY})`, "$self.add($item)", "None", holding(({ item }) => item.kind)],
  ...["remove", "discard"].map((name): Entry => [
    `set.${name}(item: ${KEY})`,
    "$self.delete($item)",
    "None",
    CHANGES,
  ]),
  ...["__or__", "union"].map((name): Entry => [
    `set.${name}(other: iterable<${KEY}>)`,
    "new Set([...$self, ...$other])",
    ({ self, other }) => ({ is: "set", of: [either(self.kind.of![0], other.kind.of![0])] }),
  ]),
  ...["__and__", "intersection"].map((name): Entry => [
    `set.${name}(other: set<any>)`,
    "new Set([...$self].filter((item) => $other.has(item)))",
    "$self",
  ]),
  ...["__sub__", "difference"].map((name): Entry => [
    `set.${name}(other: set<any>)`,
    "new Set([...$self].filter((item) => !$other.has(item)))",
    "$self",
  ]),
];

const DICTIONARIES: Entry[] = [
  ["record.__len__()", "Object.keys($self).length", "natural"],
  ["record.keys()", "Object.keys($self)", "list<str>"],
  ["record.values()", "Object.values($self)", (args) => listOf(valueOf(args))],
  [
    "record.items()",
    "Object.entries($self)",
    (args) => listOf({ is: "tuple", of: [keyOf(args), valueOf(args)] }),
  ],
  [
    "record.get(key: str, default: any = null)",
    "Object.hasOwn($self, $key) ? $self[$key] : $default",
    orDefault,
  ],
  [
    "record.setdefault(key: str, default: any)",
    ({ key, default: given }) =>
      /^"[a-z]/i.test(key.code) && !given.hasEffects ? "$self[$key] ??= $default" : null,
    orDefault,
    {
      changes: "self",
      becomes: (args) => ({ ...args.self.kind, of: [orDefault(args)], fields: undefined }),
    },
  ],
  ["record.copy()", "{ ...$self }", "$self"],
  ["record.__delitem__(key: str)", "delete $self[$key]", "None", CHANGES],
  [
    "record.update(other: record<any>)",
    ({ other }) => (other.kind.fields ? "Object.assign($self, $other)" : null),
    "None",
    {
      changes: "self",
      becomes: (args) => ({
        ...args.self.kind,
        of: [either(valueOf(args), args.other.kind.of![0])],
        fields: undefined,
      }),
    },
  ],
  ["map.__len__()", "$self.size", "natural"],
  ["map.keys()", "[...$self.keys()]", (args) => listOf(keyOf(args))],
  ["map.values()", "[...$self.values()]", (args) => listOf(valueOf(args))],
  [
    "map.items()",
    "[...$self]",
    (args) => listOf({ is: "tuple", of: [keyOf(args), valueOf(args)] }),
  ],
  [
    `map.get(key: ${KEY}, default: any = null)`,
    "$self.has($key) ? $self.get($key) : $default",
    orDefault,
  ],
  [
    "map.copy()",
    ({ self }) => (self.kind.of![0].is === "tuple" ? null : "new Map($self)"),
    "$self",
  ],
  ["record.pop(key: str, default?: any)", "popEntry($self, $key, $default)", popped, CHANGES],
  [`map.pop(key: ${KEY}, default?: any)`, "popEntry($self, $key, $default)", popped, CHANGES],
  [
    `map.setdefault(key: ${KEY}, default: any)`,
    "($self.has($key) ? $self : $self.set($key, $default)).get($key)",
    orDefault,
    {
      changes: "self",
      becomes: (args) => ({
        ...args.self.kind,
        of: [either(keyOf(args), args.key.kind), orDefault(args)],
      }),
    },
  ],
  [`map.__delitem__(key: ${KEY})`, "$self.delete($key)", "None", CHANGES],
  [
    "map.most_common(n?: int)",
    "mostCommon($self, $n)",
    (args) => listOf({ is: "tuple", of: [keyOf(args), valueOf(args)] }),
  ],
];

/** A pattern for any of the characters, which must be written out. */
function anyOf(characters: unknown): string | undefined {
  return typeof characters === "string" && /^[ -~\n\t\r]+$/.test(characters)
    ? `[${JSON.stringify(characters)
        .slice(1, -1)
        .replace(/[\]^/[-]/g, "\\$&")}]+`
    : undefined;
}

const STRIPS = { strip: ["trim", "^%|%$"], lstrip: ["trimStart", "^%"], rstrip: ["trimEnd", "%$"] };

const STRINGS: Entry[] = [
  ["str.lower()", "$self.toLowerCase()", "str"],
  ["str.upper()", "$self.toUpperCase()", "str"],
  ["str.capitalize()", "$self.slice(0, 1).toUpperCase() + $self.slice(1).toLowerCase()", "str"],
  ...Object.entries(STRIPS).map(([name, [method, ends]]): Entry => [
    `str.${name}(chars?: str)`,
    ({ chars }) =>
      chars
        ? anyOf(chars.kind.literal) &&
          `$self.replace(/${ends.replaceAll("%", () => anyOf(chars.kind.literal)!)}/g, "")`
        : `$self.${method}()`,
    "str",
  ]),
  ["str.split()", "$self.split(/\\s+/).filter(Boolean)", "list<str>"],
  ["str.split(sep: str)", "$self.split($sep)", "list<str>"],
  [
    "str.splitlines()",
    '$self.match(/.*(\\r\\n?|\\n)|.+/g)?.map((line) => line.replace(/[\\r\\n]+$/, "")) ?? []',
    "list<str>",
  ],
  ["str.join(items: iterable<str>)", "$items.join($self)", "str"],
  [
    "str.replace(old: str, new: str)",
    ({ old, new: { kind } }) =>
      old.kind.literal === ""
        ? null
        : /^[^$]*$/.test(`${kind.literal ?? "$"}`)
          ? "$self.replaceAll($old, $new)"
          : "$self.split($old).join($new)",
    "str",
  ],
  ["str.startswith(prefix: str)", "$self.startsWith($prefix)", "bool"],
  ["str.endswith(suffix: str)", "$self.endsWith($suffix)", "bool"],
  ["str.find(sub: str)", "$self.indexOf($sub)", "int"],
  ["str.count(sub: str)", "$self.split($sub).length - 1", "natural"],
  ["str.isdigit()", "/^\\d+$/.test($self)", "bool"],
  ["str.isalpha()", "/^\\p{L}+$/u.test($self)", "bool"],
  [
    "str.zfill(width: int)",
    '$self.replace(/^([+-]?)(.*)/s, (_, sign, rest) => sign + rest.padStart($width - sign.length, "0"))',
    "str",
  ],
  [
    "str.title()",
    "$self.replace(/\\p{L}+/gu, (word) => word[0].toUpperCase() + word.slice(1).toLowerCase())",
    "str",
  ],
  ["str.ljust(width: int, fillchar?: str)", "$self.padEnd($width, $fillchar)", "str"],
  ["str.rjust(width: int, fillchar?: str)", "$self.padStart($width, $fillchar)", "str"],
];

export const CONTAINERS: Entry[] = [...LISTS, ...DICTIONARIES, ...STRINGS];
