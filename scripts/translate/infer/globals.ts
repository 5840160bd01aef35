// A notebook reuses its names, so a function sees a global as it is whenever the function is used.
import type { Kind } from "../../python-names/kinds";
import type { Node } from "../parse/tree";
import { namesIn } from "../parse/walk";
import type { Class, Func } from "./program";
import type { Scope } from "./scope";

function codeIn(kind: Kind): Node[] {
  const hasCode = ["function", "class", "instance"].includes(kind.is);
  const own = hasCode ? ((kind.origins ?? []) as (Func | Class)[]).map(({ node }) => node) : [];
  return [...own, ...(kind.of ?? []).flatMap(codeIn)];
}

const mentioned = new WeakMap<Node, Set<string>>();

/** Records the kinds of the globals that the functions named in these expressions can read. */
export function noteGlobals(scope: Scope, expressions: Node[]): void {
  const codeOf = (name: string): Node[] => {
    const binding = scope.variables.get(name);
    return binding ? codeIn(binding.kind) : [];
  };
  const lambdas = expressions.filter(({ text }) => text.includes("lambda"));
  const reached = new Set([
    ...lambdas,
    ...expressions.flatMap((node) => namesIn(node)).flatMap(codeOf),
  ]);
  for (const node of reached) {
    if (!mentioned.has(node)) mentioned.set(node, new Set(namesIn(node)));
    for (const name of mentioned.get(node)!) {
      const binding = scope.variables.get(name);
      if (!binding || ("params" in node && node.params.some((param) => param.name === name)))
        continue;
      scope.program.facts.widen(scope.body, `seen ${name}`, binding.kind);
      for (const inner of codeOf(name)) reached.add(inner);
    }
  }
}
