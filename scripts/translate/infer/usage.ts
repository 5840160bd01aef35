// The kind that a value must have for the code's uses of it to make sense. This serves only where
// nothing shows the value itself: for an uncalled function's parameters, and for missing results.
import { arrayKind } from "../../python-names/array-kinds";
import { kind, type Kind } from "../../python-names/kinds";
import type { Expr, Node } from "../parse/tree";
import { nodesIn } from "../parse/walk";

const ATTRIBUTES: [RegExp, string][] = [
  [/^(columns|groupby|iterrows|set_index|dtypes|merge|pivot_table|select_dtypes)$/, "DataFrame"],
  [/^(iloc|loc|head|values|index|apply|dropna|fillna|value_counts|sort_values)$/, "Table"],
  [/^(fit|predict|predict_proba|score)$/, "Estimator"],
  [/^(detach|backward|to|view|numpy|cuda)$/, "never"],
  [
    /^(shape|T|ndim|reshape|ravel|flatten|dot|astype|transpose|sum|mean|std|argmax|argmin|argsort|squeeze)$/,
    "array",
  ],
  [/^(lower|upper|strip|startswith|endswith|splitlines)$/, "str"],
  [/^(set_xlabel|set_ylabel|set_title|set_xlim|set_ylim|scatter|imshow|contour|contourf)$/, "Axes"],
];

function isNumberLike(node: Expr): boolean {
  return node.type === "number" || (node.type === "binary" && ["-", "/", "**"].includes(node.op));
}

/** What one node shows of the value that is written as `text`. */
function evidenceIn(node: Node, text: string): Kind | undefined {
  const isIt = (other: Expr | undefined): boolean => other?.text === text;
  switch (node.type) {
    case "attribute": {
      const name = isIt(node.object) && ATTRIBUTES.find(([names]) => names.test(node.name))?.[1];
      return name ? kind(name) : undefined;
    }
    case "assign": {
      const [target] = node.targets;
      const isShape = node.value.text === `${text}.shape` && target.type === "tuple";
      return isShape ? arrayKind(target.items.length) : undefined;
    }
    case "subscript":
      if (
        node.indices.some(
          (index) => index.type === "slice" && (isIt(index.start) || isIt(index.stop)),
        )
      )
        return kind("int");
      if (/\.[cr]_$/.test(node.object.text) && node.indices.some(isIt)) return kind("array");
      if (!isIt(node.object)) return undefined;
      if (node.indices.some(({ type }) => type === "string")) return kind("Table");
      return node.indices.length > 1 ? kind("array") : undefined;
    case "binary":
    case "update": {
      const [left, right] =
        node.type === "binary" ? [node.left, node.right] : [node.target, node.value];
      if (!isIt(left) && !isIt(right)) return undefined;
      const other = isIt(left) ? right : left;
      if (node.op === "@") return kind("array");
      // A list or a string can also be added to, and multiplied by an integer.
      const isAmbiguous =
        node.op === "+"
          ? !isNumberLike(other)
          : node.op === "%"
            ? other.type !== "number"
            : node.op === "*" && other.type === "number" && other.isInt;
      return isAmbiguous || (node.op === "*" && (other.type === "list" || other.type === "string"))
        ? undefined
        : kind("numeric");
    }
    case "unary":
      return node.op === "-" && isIt(node.operand) ? kind("numeric") : undefined;
    case "compare":
      if (!node.operands.some(isIt)) return undefined;
      if (node.operands.some(({ type }) => type === "string"))
        return node.ops[0].includes("in") ? undefined : kind("str");
      return node.operands.some(isNumberLike) || /^[<>]/.test(node.ops[0])
        ? kind("numeric")
        : undefined;
    case "call":
      if (isIt(node.callee)) return { is: "function", origins: [] };
      if (!node.args.some(isIt)) return undefined;
      if (/\.(dot|matmul)$/.test(node.callee.text)) return kind("array");
      if (node.callee.text === "range") return kind("int");
      if (/^math\./.test(node.callee.text)) return kind("number");
      if (
        /^(np|numpy)\.(load|genfromtxt|save)/.test(node.callee.text) ||
        node.callee.text === "open"
      )
        return isIt(node.args[0]) ? kind("str") : undefined;
      if (/^(np|numpy)\.(zeros|ones|empty|eye|arange|random\.\w+)$/.test(node.callee.text))
        return kind("int");
      return /^(np|numpy)\.|^(plt|ax\w*)\.(plot|scatter|imshow|hist)$/.test(node.callee.text)
        ? kind("numeric")
        : undefined;
  }
}

const STRENGTH = [
  "DataFrame",
  "Table",
  "Estimator",
  "never",
  "array",
  "str",
  "Axes",
  "function",
  "int",
  "number",
  "numeric",
];
const answers = new WeakMap<object, Map<string, Kind | undefined>>();

function strongest(code: Node | Node[], text: string): Kind | undefined {
  const nodes = nodesIn(code);
  // What is shown of `b` after `b = a` holds for `a` too.
  const names = [
    text,
    ...nodes.flatMap((node) =>
      node.type === "assign" && node.value.text === text && node.targets[0].type === "name"
        ? node.targets[0].id
        : [],
    ),
  ];
  const found = nodes.flatMap((node) => names.flatMap((name) => evidenceIn(node, name) ?? []));
  const [best] = found.sort(
    (a, b) => STRENGTH.indexOf(a.is) - STRENGTH.indexOf(b.is) || (b.rank ?? 0) - (a.rank ?? 0),
  );
  const hasAxes = names.some((name) =>
    nodes.some(
      (node) =>
        node.text === `len(${name})` || (node.type === "subscript" && node.object.text === name),
    ),
  );
  // A list can be measured and indexed too, but these names stand for arrays by custom.
  const isArray = best
    ? best.is === "numeric"
    : names.some((name) => /^(t?[xy]|w|theta)(\d|_\w+)?$|_[xy]$/i.test(name));
  return isArray && hasAxes ? kind("array") : best;
}

/** "never" if the uses show something that has no kind here, and undefined if they show nothing. */
export function kindFromUses(
  code: Node | Node[],
  text: string,
  isStudents = false,
): Kind | undefined {
  if (!answers.has(code)) answers.set(code, new Map());
  const known = answers.get(code)!;
  if (!known.has(text)) known.set(text, strongest(code, text));
  const found = known.get(text);
  if (found?.is !== "Table" && found?.is !== "Estimator") return found;
  // These may be several things. Only a value that the student will write in TypeScript is guessed.
  return isStudents
    ? { is: found.is === "Table" ? "DataFrame" : found.is, isGuess: true }
    : kind("never");
}
