// What to write instead. The compiler and the run-time guards give the same messages.
import type { Kind } from "./kinds";
import type { Site } from "./uses";

const METHODS: Record<string, string> = {
  ...{ "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "**": "pow" },
  ...{ ">": "gt", ">=": "ge", "<": "lt", "<=": "le" },
  ...{ "==": "eq", "===": "eq", "!=": "ne", "!==": "ne", "^": "ne" },
  ...{ "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "~": "not" },
};
const TENSOR_METHODS: Record<string, string> = {
  ...{ gt: "greater", ge: "greaterEqual", lt: "less", le: "lessEqual" },
  ...{ eq: "equal", ne: "notEqual", and: "logicalAnd", or: "logicalOr", not: "logicalNot" },
};
const POLARS_METHODS: Record<string, string> = { mod: "rem", ge: "gtEq", le: "ltEq", ne: "neq" };
const POLARS_SERIES_METHODS: Record<string, string> = { and: "bitand", or: "bitor" };

function methodFor(operator: string, kind: Kind): string | undefined {
  const method = METHODS[operator];
  if (kind === "tensor") return TENSOR_METHODS[method] ?? method;
  if (kind === "polars series" && method in POLARS_SERIES_METHODS)
    return POLARS_SERIES_METHODS[method];
  return (kind.startsWith("polars") && POLARS_METHODS[method]) || method;
}

const one = (kind: Kind): string => (kind === "array" ? "an array" : `a ${kind}`);
const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** The call that stands for `a op b`, where at least one side is a collection. */
function callFor({ a, b }: Site, operator: string, left?: Kind, right?: Kind): string {
  const kind = left && left !== "list" ? left : (right ?? "list");
  const method = methodFor(operator, kind);
  if (!method) return `a loop over the entries`;
  if (kind === "list" && /^(eq|ne)$/.test(method))
    return `np.${method === "eq" ? "equal" : "notEqual"}(${a}, ${b})`;
  if (left && left !== "list") return `${a}.${method}(${b})`;
  if (kind === "list" || kind === "array") return `np.array(${a}).${method}(${b})`;
  // Only an array can be made of the left side, so the others start from the right side.
  const mirrored = operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
  if (operator === "-") return `${b}.mul(-1).add(${a})`;
  if (operator === "/") return `${b}.pow(-1).mul(${a})`;
  if (operator === "**" || operator === "%") return `np.array(${a}).${METHODS[operator]}(${b})`;
  return `${b}.${methodFor(mirrored, kind)}(${a})`;
}

function alternativeFor({ rule, a, b }: Site, operator: string, left?: Kind, right?: Kind): string {
  if (rule === "equality" && left && right)
    return `, or np.arrayEqual(${a}, ${b}) for one answer. Object.is(${a}, ${b}) tests whether they are the same object`;
  if (operator === "*" && left === "array" && right === "array")
    return `, or ${a}.matmul(${b}) for the matrix product`;
  if (operator === "+" && left === "list" && right === "list")
    return `, or [...${a}, ...${b}] to join two lists`;
  if (operator === "*" && left === "list" && !right)
    return `, or Array(${b}).fill(${a}).flat() to repeat a list`;
  return "";
}

export function operatorAdvice(site: Site, left?: Kind, right?: Kind): string {
  const assigns = site.rule === "arithmetic" && /[^<>]=$/.test(site.operator);
  const operator = assigns ? site.operator.slice(0, -1) : site.operator;
  const call = `${assigns ? `${site.a} = ` : ""}${callFor(site, operator, left, right)}`;
  return `The operator ${site.operator} does not work on ${one((left ?? right)!)}. Write ${call}${alternativeFor(site, operator, left, right)}.`;
}

export function textAdvice({ a, b }: Site, left?: Kind, right?: Kind): string {
  const name = left ? a : b;
  return `The operator + does not join text to ${one((left ?? right)!)}. Write ${name}.map((text) => …) to change each value, or \`\${${name}}\` to print it.`;
}

/** For an array that holds one number, as `a.at(i)` gives for a vector. */
export function oneNumberAdvice(name: string): string {
  return `${name} is an array of one entry, not a number or a boolean. Write ${name}.item(), or use get(i) in place of at(i).`;
}

/** For a sign, a `switch` or a function such as `Math.exp`. */
export function numberAdvice({ operator, a }: Site, kind: Kind): string {
  const array = kind === "list" ? `np.array(${a})` : a;
  if (operator === "switch") return `A switch needs one value, and ${a} is ${one(kind)}.`;
  if (operator === "-" || operator === "~") {
    const call = operator === "-" ? "mul(-1)" : `${methodFor("~", kind)}()`;
    return `The operator ${operator} does not work on ${one(kind)}. Write ${array}.${call}.`;
  }
  if (operator === "+" || operator === "Number")
    return `${capitalised(one(kind))} is not a number. If it has one entry, write np.array(${a}).item().`;
  const name = operator.replace(/^\w+\./, "").toLowerCase();
  const module = kind === "tensor" ? "tf" : "np";
  const ours =
    name === "pow" && module === "np" ? "power" : name.replace(/^a(sin|cos|tan)/, "arc$1");
  const pairwise = /^(min|max)$/.test(name)
    ? `, or ${module}.${name}imum(a, b) entry by entry`
    : "";
  return `${operator} does not work on ${one(kind)}. Write ${module}.${ours}(…)${pairwise}.`;
}

export function conditionAdvice({ operator, a, b }: Site, kind: Kind): string {
  const logical = operator.replace(/=$/, "");
  const combine = METHODS[logical]
    ? `${a}.${methodFor(logical, kind)}(${logical === "!" ? "" : b}) for a new mask, or `
    : "";
  if (kind === "polars expression")
    return `A polars expression is neither true nor false. Write ${combine}pass it to filter.`;
  const mask = kind === "array" || kind === "series" ? a : `np.array(${a})`;
  return `${capitalised(one(kind))} is neither true nor false. Write ${combine}${mask}.any() or ${mask}.all() for one answer. To test whether a value was given, compare it with undefined.`;
}

export function predicateAdvice({ operator }: Site, kind: Kind): string {
  return `The function given to ${operator} returned ${one(kind)}, which is neither true nor false. Compare numbers, as in v.get(i) > 0, or end with .any() or .all().`;
}

export function indexAdvice({ rule, a, b }: Site, kind: Kind, isText = false): string {
  const writes = rule === "write";
  const start = `Square brackets do not ${writes ? "change" : "index"} ${one(kind)}${isText ? " by this name" : ""}.`;
  if (kind === "array" && writes) return `${start} Write ${a}.set([${b}], value).`;
  if (kind === "array")
    return `${start} Write ${a}.get(${b}) for a number, or ${a}.at(${b}) for a row, a slice or a mask.`;
  if (kind === "tensor")
    return `${start} Write ${writes ? `${a}.bufferSync().set(value, ${b})` : `${a}.arraySync()[${b}] for a value, or ${a}.gather(${b}) for a tensor`}.`;
  if (kind === "danfo frame" && writes)
    return `${start} Write ${a} = ${a}.addColumn(${b}, values).`;
  if (kind.endsWith("frame"))
    return kind === "polars frame"
      ? `${start} Write ${a}.getColumn(name), ${a}.select(names), ${a}.filter(mask) or ${a}.withColumns(column).`
      : `${start} Write ${a}["name"] for one of ${a}.columns, ${a}.loc({ columns: names }) for several, ${a}.query(mask) for the rows where a mask such as ${a}["age"].gt(30) holds, or ${a}.iloc({ rows }).`;
  if (kind === "polars series") return `${start} Write ${a}.get(i) or ${a}.filter(mask).`;
  return `${start} Write ${a}.iat(${b}) for the value at a position, ${a}.at(${b}) for that of a label, or ${a}.loc(mask).`;
}

const ofText = (list: string): string =>
  `For a list of text, write new Series(${list}).iloc(indices).values.`;

export function namedEntryAdvice(list: string, name: string): string {
  return `${list} is a plain list, whose entries have no names. If it is a row of a frame, write ${list}[frame.columns.indexOf("${name}")].`;
}

export function listAtAdvice({ a }: Site): string {
  return `${a} is a plain list, whose at takes one whole number. Write ${a}.slice(start, end), or np.array(${a}).at(…) for other indices. ${ofText(a)}`;
}

/** For a list or a string, and a key that is no position in it. */
export function listIndexAdvice({ rule, a, b }: Site, key: unknown): string {
  if (typeof key !== "number" && rule === "write")
    return `A list takes one whole number as its index. To change the entries where a mask holds, make a new list with np.where(${b}, value, ${a}).`;
  if (typeof key !== "number")
    return `A list takes one whole number as its index. Write ${a}.slice(start, end), or np.array(${a}).at(${b}) for a mask or several indices. ${ofText(a)}`;
  if (!Number.isInteger(key))
    return `The index ${key} is not a whole number. Write Math.floor(${b}) for Python's //.`;
  const call = rule === "write" ? `${a}[${a}.length + ${b}]`.replace("+ -", "- ") : `${a}.at(${b})`;
  return `The index ${key} does not count from the end in square brackets. Write ${call}.`;
}

export function lengthAdvice({ operator, a }: Site, kind?: Kind): string {
  if (!kind) return `A Map or a Set has no ${operator}. Write ${a}.size.`;
  if (kind === "list" && operator === "shape")
    return `A list has no shape. Write ${a}.length, or np.array(${a}).shape for lists of numbers.`;
  const count = { list: "length", "polars series": "length", "polars frame": "height" };
  return `${capitalised(one(kind))} has no ${operator}. Write ${a}.${count[kind as "list"] ?? "shape[0]"}.`;
}

export function forInAdvice({ a }: Site, kind?: Kind): string {
  const values = kind?.endsWith("frame")
    ? `${a}.columns`
    : ({ tensor: `${a}.arraySync()`, "danfo series": `${a}.values` }[kind as "tensor"] ?? a);
  return `for … in gives property names, not values. Write for (const x of ${values}).`;
}

export function inAdvice({ a, b }: Site, kind?: Kind): string {
  const start = "The operator in looks for a property, not for a value.";
  if (!kind) return `${start} Write ${b}.has(${a}).`;
  if (kind === "array" || kind === "tensor") return `${start} Write np.equal(${b}, ${a}).any().`;
  const list = kind === "list" ? b : kind.endsWith("frame") ? `${b}.columns` : `${b}.values`;
  return `${start} Write ${list}.includes(${a}).`;
}

export function placeAdvice({ operator, a, b }: Site): string {
  return `The list ${b} could mean several rows or one entry. Write ${a}.${operator}([${b}], value) for those rows, or ${a}.${operator}([...${b}], value) for one entry.`;
}
