// A function such as a sigmoid is written once for numbers and arrays. If it works entry by entry,
// each call's result has the shape of that call's own arguments.
import { broadcast } from "../../python-names/array-kinds";
import { isNumber, type Kind } from "../../python-names/kinds";
import type { Expr, Stmt } from "../parse/tree";
import type { Func } from "./program";

const OF_EACH_ENTRY =
  /^(np|numpy)\.(exp|expm1|log|log1p|log2|sqrt|square|abs|sign|sin|cos|tanh|power|maximum|minimum|clip|logaddexp|multiply|divide|(as)?array)$/;
/** Stands among the inputs for `np.array(z)`, which makes an array even of a number. */
const BOX = "np.array";

type Inputs = Map<string, string[]>;

/** The parameters that an expression combines entry by entry, or undefined if it does anything else. */
function inputsOf(node: Expr, known: Inputs): string[] | undefined {
  function all(parts: Expr[]): string[] | undefined {
    const inputs = parts.map((part) => inputsOf(part, known));
    return inputs.includes(undefined) ? undefined : [...new Set((inputs as string[][]).flat())];
  }
  if (node.type === "number" || /^(np|numpy|math)\.(pi|e)$/.test(node.text)) return [];
  if (node.type === "name") return known.get(node.id);
  if (node.type === "unary" && node.op === "-") return all([node.operand]);
  if (node.type === "binary" && ["+", "-", "*", "/", "**"].includes(node.op))
    return all([node.left, node.right]);
  if (node.type !== "call" || !OF_EACH_ENTRY.test(node.callee.text) || node.keywords.length > 0)
    return undefined;
  const inputs = all(node.args);
  return inputs && node.callee.text.endsWith("array") ? [...inputs, BOX] : inputs;
}

function resultInputs({ node, params }: Func): string[] | undefined {
  const known: Inputs = new Map(
    params.filter(({ star }) => !star).map(({ name }) => [name, [name]]),
  );
  if (node.type === "lambda") return inputsOf(node.result, known);
  for (const statement of node.body.filter(({ type }: Stmt) => type !== "comment")) {
    if (statement.type === "return") return statement.value && inputsOf(statement.value, known);
    if (
      statement.type !== "assign" ||
      statement.targets.length > 1 ||
      statement.targets[0].type !== "name"
    )
      return undefined;
    const inputs = inputsOf(statement.value, known);
    if (inputs) known.set(statement.targets[0].id, inputs);
    else known.delete(statement.targets[0].id);
  }
}

/** The kind of one call's result, where that is more exact than `general`. */
export function entrywiseResult(func: Func, given: (Kind | undefined)[], general: Kind): Kind {
  const inputs =
    general.is === "numeric" || general.is === "array" ? resultInputs(func) : undefined;
  if (!inputs) return general;
  const kinds = inputs
    .filter((name) => name !== BOX)
    .map((name) => {
      const at = func.params.findIndex((param) => param.name === name);
      return (
        given[at] ??
        (func.params[at].default?.type === "number" ? { is: "number" } : { is: "unknown" })
      );
    });
  if (kinds.some(({ is }) => is === "never")) return { is: "never" };
  if (!kinds.every((kind) => isNumber(kind) || kind.is === "array")) return general;
  const result = broadcast(kinds, general.dtype);
  const isBoxed = inputs.includes(BOX) || general.is === "array";
  return isNumber(result) && isBoxed ? general : { ...result, viewOf: general.viewOf };
}
