// Questions about a tree that need no types.
import type { Expr, Node, Stmt } from "./tree";

function collect(value: unknown, found: Node[]): Node[] {
  if (typeof value !== "object" || value === null) return found;
  if ("type" in value) found.push(value as Node);
  else for (const inner of Object.values(value)) collect(inner, found);
  return found;
}

export function childrenOf(node: Node): Node[] {
  return collect(Object.values(node), []);
}

const everything = new WeakMap<object, Node[]>();

/** The nodes and all that they hold, in the order of the source. */
export function nodesIn(roots: Node | Node[]): Node[] {
  let nodes = everything.get(roots);
  if (!nodes) {
    nodes = [roots].flat().flatMap((root) => [root, ...childrenOf(root).flatMap(nodesIn)]);
    everything.set(roots, nodes);
  }
  return nodes;
}

export function namesIn(roots: Node | Node[]): string[] {
  return nodesIn(roots).flatMap((node) => (node.type === "name" ? node.id : []));
}

/** The statements of a body and of its branches and loops, but not of its functions and classes. */
export function statementsIn(body: Stmt[]): Stmt[] {
  return body.flatMap((statement) => {
    const { type } = statement;
    if (type === "if")
      return [statement, ...statementsIn([...statement.body, ...statement.otherwise])];
    const isNested = type === "for" || type === "while" || type === "with";
    return isNested ? [statement, ...statementsIn(statement.body)] : [statement];
  });
}

/** The single targets in a pattern such as `a, (b.c, *d)`. */
export function leavesOf(target: Expr): Expr[] {
  if (target.type === "tuple" || target.type === "list") return target.items.flatMap(leavesOf);
  return target.type === "starred" ? leavesOf(target.operand) : [target];
}

export function targetsOf(statement: Stmt): Expr[] {
  if ("targets" in statement) return statement.targets.flatMap(leavesOf);
  return "target" in statement && statement.target ? leavesOf(statement.target) : [];
}

function boundBy(statement: Stmt): string[] {
  if (statement.type === "def" || statement.type === "class") return [statement.name];
  if (statement.type === "declined") return statement.binds;
  if (statement.type === "import")
    return statement.names.map(({ name, alias }) => alias ?? name.split(".")[0]);
  return targetsOf(statement).flatMap((target) => (target.type === "name" ? target.id : []));
}

/** The names to which a body assigns. */
export function namesBoundIn(body: Stmt[]): string[] {
  return [...new Set(statementsIn(body).flatMap(boundBy))];
}

/** The variable at the start of `a.b[0].c()`. */
export function rootOf(node: Expr): string | undefined {
  if (node.type === "attribute" || node.type === "subscript") return rootOf(node.object);
  if (node.type === "call") return rootOf(node.callee);
  return node.type === "name" ? node.id : undefined;
}
