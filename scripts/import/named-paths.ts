// The paths that Python code names, also those that it puts together. What is unknown becomes `*`.
import { childOf, itemsOf, nodesUnder, type PythonNode, stringValue } from "./python";

export interface NamedPath {
  pattern: string;
  /** Whether it is handed to a function, and is not just the start of longer paths. */
  isArgument: boolean;
  /** The index of the tree that names it, and the expression there. */
  tree: number;
  node: PythonNode;
  /** Whether the expression has this value whenever it runs. */
  isConstant: boolean;
}

const JOINS = /(^|\.)(Path|PurePath|joinpath)$|^(os\.path\.|osp\.|path\.)?join$/;
const KEEPS = /(^|\.)(str|abspath|realpath|normpath|expanduser|resolve|absolute)$/;
const HERE = /(^|\.)(getcwd|cwd)$/;
const WRITES =
  /(^|\.)(to_\w+|save\w*|dump|write\w*|imsave|imwrite|print|makedirs|mkdir|title|[xy]label)$/;
const PLACEHOLDER = /\{[^{}]*\}|%[-\d.]*[sdif]/g;

/** The names that are given a value more than once, or by a loop or a call. */
function changingNames(trees: PythonNode[]): Set<string> {
  const [assigned, changing] = [new Set<string>(), new Set<string>()];
  for (const { type, children } of trees.flatMap(nodesUnder)) {
    const binds =
      /^(ParamList|ForStatement|UpdateStatement|WithStatement|\w*Comprehension\w*)$/.test(type);
    const last = children.findLastIndex((child) => child.type === "AssignOp");
    const targets = binds ? children : type === "AssignStatement" ? children.slice(0, last) : [];
    for (const { text } of targets.flatMap((target) =>
      /Expression$/.test(target.type) && !binds ? target.children : target,
    )) {
      if (binds || assigned.has(text)) changing.add(text);
      assigned.add(text);
    }
  }
  return changing;
}

export function namedPaths(trees: PythonNode[]): NamedPath[] {
  const changing = changingNames(trees);
  let tree = 0;
  const isConstant = (node: PythonNode): boolean =>
    nodesUnder(node).every(({ type, text }) => type !== "VariableName" || !changing.has(text));
  const variables = new Map<string, string>();
  const found: NamedPath[] = [];

  function callValue({ children: [callee, list] }: PythonNode): string | undefined {
    const parts = itemsOf(list).map((item) => valueOf(item.at(-1)!) ?? "*");
    const owner = callee.type === "MemberExpression" ? valueOf(callee.children[0]) : undefined;
    if (HERE.test(callee.text)) return ".";
    if (KEEPS.test(callee.text)) return parts[0] ?? owner;
    if (JOINS.test(callee.text)) return [owner ?? [], parts].flat().join("/") || ".";
    if (!callee.text.endsWith(".format")) return undefined;
    return owner?.replace(PLACEHOLDER, (field) => (field === "{}" && parts.shift()) || "*");
  }

  function valueOf(node: PythonNode): string | undefined {
    const { type, children } = node;
    if (type === "String") return stringValue(node);
    if (type === "FormatString")
      return stringValue(node).replace(/\{([^{}]*)\}/g, (_, name) => variables.get(name) ?? "*");
    if (type === "ContinuedString") return children.map(valueOf).join("");
    if (type === "VariableName") return variables.get(node.text);
    if (type === "ParenthesizedExpression") return valueOf(children[1]);
    if (type === "CallExpression") return callValue(node);
    if (type !== "BinaryExpression" || children.length !== 3) return undefined;
    const [left, right] = [valueOf(children[0]), valueOf(children[2])];
    const operator = children[1].text;
    if (operator === "%") return left?.replace(PLACEHOLDER, () => right ?? "*");
    if ((left ?? right) === undefined || !["+", "/"].includes(operator)) return undefined;
    return [left ?? "*", right ?? "*"].join(operator === "/" ? "/" : "");
  }

  function isWrite({ type, children: [callee, list] }: PythonNode): boolean {
    if (type !== "CallExpression") return false;
    const [, mode] = itemsOf(list).map((item) => valueOf(item.at(-1)!));
    return callee.text === "open" ? /^[wx]/.test(mode ?? "") : WRITES.test(callee.text);
  }

  function visit(node: PythonNode, parent?: PythonNode): void {
    const { type, children } = node;
    const pattern = valueOf(node);
    if (type === "MemberExpression" && /\.(format|joinpath)$/.test(node.text)) return;
    const isDocstring = parent?.type === "ExpressionStatement" && type === "String";
    if (pattern !== undefined && !isDocstring) {
      const isArgument = parent?.type === "ArgList";
      found.push({
        pattern,
        isArgument,
        tree,
        node,
        isConstant: isConstant(node) && !pattern.includes("*"),
      });
    }
    // A path's pieces are no paths, and a file that is written is no data.
    const whole = type === "ArgList" ? parent! : node;
    const skipsTexts = valueOf(whole) !== undefined || isWrite(whole);
    for (const child of children)
      if (!skipsTexts || valueOf(child) === undefined) visit(child, node);
    if (type !== "AssignStatement" || children[0].type !== "VariableName" || childOf(node, ","))
      return;
    const value = valueOf(children.at(-1)!);
    if (!isConstant(children.at(-1)!)) changing.add(children[0].text);
    if (value === undefined) variables.delete(children[0].text);
    else variables.set(children[0].text, value);
  }

  for (; tree < trees.length; tree++) visit(trees[tree]);
  return found.filter(({ pattern }) => pattern.length < 500 && !/[\n\0]|^\w+:\/\//.test(pattern));
}
