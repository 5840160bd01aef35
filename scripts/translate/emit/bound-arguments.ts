// Calls that fix some of a function's arguments, which become arrow functions.
import type { Value } from "../../python-names/entry";
import { decline, type Func } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { namesIn, nodesIn } from "../parse/walk";
import { known } from "./convert";
import { translate } from "./expressions";
import { lambda } from "./functions";
import { isFixed } from "./parameters";

export const OPTIMISERS = /^scipy\.optimize\.(minimize|fmin)/;
const withoutExtras = new WeakMap<Expr, Of<"call">>();

/** SciPy's `minimize(f, x0, args=(X, y))` means `minimize(lambda x: f(x, X, y), x0)`. */
export function passingExtras(node: Of<"call">, path: string): Of<"call"> {
  const at = path.endsWith("minimize") ? 2 : 3;
  const extras = node.args[at] ?? node.keywords.find(({ name }) => name === "args")?.value;
  if (!extras || node.args.length > at + 1 || (extras.type !== "tuple" && extras.type !== "name"))
    return node;
  if (!withoutExtras.has(node)) {
    let id = "x";
    while (namesIn(node).includes(id)) id += "_";
    const others: Expr[] =
      extras.type === "tuple"
        ? extras.items
        : [{ type: "starred", operand: extras, text: extras.text }];
    const passing = (callee: Expr): Expr => {
      const result: Expr = {
        type: "call",
        callee,
        args: [{ type: "name", id, text: id }, ...others],
        keywords: [],
        text: callee.text,
      };
      return callee.type === "constant"
        ? callee
        : { type: "lambda", params: [{ name: id }], result, text: callee.text };
    };
    const args = node.args
      .slice(0, at)
      .map((argument, k) => (k === 1 ? argument : passing(argument)));
    const keywords = node.keywords
      .filter(({ name }) => name !== "args")
      .map(({ name, value }) => ({
        name,
        value: /^(f|fun|fprime|jac)$/.test(name ?? "") ? passing(value) : value,
      }));
    withoutExtras.set(node, { ...node, args, keywords });
  }
  return withoutExtras.get(node)!;
}

const partials = new WeakMap<Expr, Of<"lambda">>();

/** `partial(f, a, k=b)` takes the values now, so they must stay as they are until it is called. */
export function partial(scope: Scope, node: Of<"call">): Value {
  const [callee, ...args] = node.args;
  const { is, origins = [] } = known(translate(scope, callee)).kind;
  const statement = scope.line.statement!;
  const isPassedOn = nodesIn(statement).some(
    (one) =>
      one.type === "call" &&
      /^[a-z]/.test(one.callee.text) &&
      !/append$/.test(one.callee.text) &&
      [...one.args, ...one.keywords.map(({ value }) => value)].includes(node),
  );
  const given = [...args, ...node.keywords.map(({ value }) => value)];
  const isSteady = given.every(
    (one) =>
      nodesIn(one).every(({ type }) => type !== "call" && type !== "starred") &&
      (isPassedOn || isFixed(scope, one)),
  );
  if (is !== "function" || origins.length !== 1 || !isSteady)
    decline("functools.partial has no translation with these arguments");
  if (!partials.has(node)) {
    const open = (origins[0] as Func).params
      .slice(args.length)
      .filter(
        (param) =>
          !param.default && !param.star && !node.keywords.some(({ name }) => name === param.name),
      );
    if (open.some(({ name }) => namesIn(node).includes(name)))
      decline("functools.partial has no translation with these arguments");
    const keywords = open.map(({ name }) => ({
      name,
      value: { type: "name" as const, id: name, text: name },
    }));
    const result: Expr = {
      type: "call",
      callee,
      args,
      keywords: [...keywords, ...node.keywords],
      text: node.text,
    };
    partials.set(node, {
      type: "lambda",
      params: open.map(({ name }) => ({ name })),
      result,
      text: node.text,
    });
  }
  return lambda(scope, partials.get(node)!, false);
}
