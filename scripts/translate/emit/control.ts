// Branches and loops, and how the variables flow through them.
import { itemOf, join, NEVER } from "../infer/join";
import { decline } from "../infer/program";
import { merged, type Scope, Sharing, type Variables } from "../infer/scope";
import type { Expr, Of, Stmt } from "../parse/tree";
import { leavesOf, namesBoundIn, statementsIn, targetsOf } from "../parse/walk";
import { pattern } from "./assignments";
import { condition } from "./conditions";
import { toIterable } from "./convert";
import { translate } from "./expressions";
import { Block, Definition, Line, Target } from "./output";
import { statements } from "./statements";
import { narrow } from "./type-tests";
import { noteStored } from "./writes";

function nested(scope: Scope, body: Stmt[], opening?: () => void): Block {
  const { block: outer, line } = scope;
  const block = (scope.block = new Block(line));
  try {
    if (opening) {
      scope.line = new Line(block);
      opening();
    }
    statements(scope, body);
  } finally {
    Object.assign(scope, { block: outer, line });
  }
  return block;
}

export function ifParts(scope: Scope, { test, body, otherwise }: Of<"if">): Line["parts"] {
  if (/^__name__ *== *["']__main__["']$/.test(test.text)) {
    statements(scope, scope.moduleName ? otherwise : body);
    return [];
  }
  const code = condition(scope, test);
  if (code === "true" && test.text.startsWith("hasattr(")) {
    statements(scope, body);
    return [];
  }
  const before = scope.path;
  narrow(scope, test, true);
  const first = nested(scope, body);
  const after = scope.path;
  scope.path = before;
  narrow(scope, test, false);
  const second = nested(scope, otherwise);
  scope.path = merged([after, scope.path]);
  return [`if (${code}) `, first, ...(otherwise.length > 0 ? [" else ", second] : [])];
}

/** At a loop's start, a variable may also be as the last turn left it. The last round found that. */
function enterLoop(scope: Scope, loop: Of<"for" | "while">): Definition[] {
  const { facts } = scope.program;
  const assigned = namesBoundIn([loop]).filter((name) => scope.locals.has(name));
  const changed = facts.keys(loop).flatMap((key) => /^kind (.*)/.exec(key)?.[1] ?? []);
  const carried: Definition[] = [];
  for (const name of new Set([...assigned, ...changed])) {
    const {
      kind = NEVER,
      definitions = [],
      sharing = Sharing.No,
      missedWrite,
    } = scope.variables.get(name) ?? {};
    const own = assigned.includes(name) ? [new Definition(name, NEVER, scope.line)] : [];
    carried.push(...own);
    const shared =
      [Sharing.Yes, Sharing.Perhaps].find((level) => facts.has(loop, `sharing ${level} ${name}`)) ??
      Sharing.No;
    scope.variables.set(name, {
      kind: join(kind, facts.kind(loop, `kind ${name}`)),
      definitions: [...definitions, ...own],
      sharing: Math.max(sharing, shared),
      missedWrite:
        missedWrite ?? (facts.kind(loop, `missed ${name}`).origins?.[0] as Stmt | undefined),
    });
  }
  for (const definition of carried) definition.carries = [];
  scope.definitions.push(...carried);
  return carried;
}

/** `skips` tells whether the loop may end without a `break`: "never", "late" or at its "start". */
function loopBody(
  scope: Scope,
  loop: Of<"for" | "while">,
  carried: Definition[],
  ends: "never" | "late" | "start",
  opening?: () => void,
): Block {
  const { facts } = scope.program;
  const start = scope.path;
  const exits = { breaks: [] as Variables[], continues: [] as Variables[] };
  scope.loops.push(exits);
  try {
    const block = nested(scope, loop.body, opening);
    const end = merged([scope.path, ...exits.continues]);
    for (const [name, binding] of end ?? []) {
      if (binding === start?.get(name)) continue;
      facts.widen(loop, `kind ${name}`, binding.kind);
      facts.flag(loop, `sharing ${binding.sharing} ${name}`);
      if (binding.missedWrite)
        facts.widen(loop, `missed ${name}`, { is: "write", origins: [binding.missedWrite] });
    }
    for (const definition of carried)
      definition.carries = end?.get(definition.name)?.definitions ?? [];
    scope.path = merged([
      ...exits.breaks,
      ...{ never: [], late: [end], start: [start, end] }[ends],
    ]);
    return block;
  } finally {
    scope.loops.pop();
  }
}

export function whileParts(scope: Scope, loop: Of<"while">): Line["parts"] {
  const carried = enterLoop(scope, loop);
  const code = condition(scope, loop.test);
  return [`while (${code}) `, loopBody(scope, loop, carried, code === "true" ? "never" : "start")];
}

function isNotEmpty(scope: Scope, source: Expr): boolean {
  if (source.type === "list" || source.type === "tuple")
    return source.items.some(({ type }) => type !== "starred");
  if (source.type !== "call" || source.callee.text !== "range" || source.args.length > 2)
    return false;
  const bounds = source.args.map((bound) =>
    bound.type === "number"
      ? bound.value
      : bound.type === "name"
        ? scope.binding(bound.id)?.kind.literal
        : undefined,
  );
  return Number(bounds.at(-1)) > Number(bounds.length > 1 ? bounds[0] : 0);
}

/** `enumerate`, `zip` and a slice take the items at once, and would miss a change to a later one. */
function checkUnchanged({ source, target, body }: Of<"for">): void {
  const isPaired = source.type === "call" && /^(enumerate|zip|reversed)$/.test(source.callee.text);
  const taken = (isPaired ? source.args : source.type === "subscript" ? [source] : []).map(
    (one) => (one.type === "subscript" ? one.object : one).text,
  );
  const counter = leavesOf(target)[0].text;
  for (const place of statementsIn(body).flatMap(targetsOf))
    if (
      place.type === "subscript" &&
      taken.includes(place.object.text) &&
      !place.indices.some(({ text }) => text === counter)
    )
      decline(`this loop changes ${place.object.text} while it goes through it`);
}

export function forParts(scope: Scope, loop: Of<"for">): Line["parts"] {
  checkUnchanged(loop);
  const items = toIterable(scope, translate(scope, loop.source));
  const ends = isNotEmpty(scope, loop.source) ? "late" : "start";
  // The loop itself refers to the array, and sees what its body changes in place.
  noteStored(scope, loop.source, Sharing.Perhaps);
  const target = new Target("loop");
  const carried = enterLoop(scope, loop);
  const block = loopBody(scope, loop, carried, ends, () => {
    target.text = pattern(
      scope,
      loop.target,
      { ...itemOf(items.kind), literal: undefined },
      target,
    );
  });
  return ["for (", target, ` of ${items.code}) `, block];
}
