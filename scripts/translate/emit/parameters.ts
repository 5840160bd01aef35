// The parameters of the course's functions, and how a call's arguments are matched to them.
import { isNumber, type Kind } from "../../python-names/kinds";
import { annotatedKind, documentedKind, GUESS } from "../infer/docstrings";
import { isDictionary, joinAll, listOf, NEVER } from "../infer/join";
import { decline, type Func, type Program, Stage } from "../infer/program";
import type { Scope } from "../infer/scope";
import { kindFromUses } from "../infer/usage";
import type { Expr, Param, Stmt } from "../parse/tree";
import { namesBoundIn, namesIn, nodesIn, statementsIn } from "../parse/walk";
import { toArray } from "./convert";
import { translate } from "./expressions";
import { nthItem } from "./indexing";
import { type Argument, asRecord } from "./table-calls";
import { exported } from "./writes";

/** The student may call the function with other values of the same type. */
export function widenParameter(
  { facts }: Program,
  { node }: Func,
  { name }: Param,
  kind: Kind,
): Kind {
  const literal = kind.is === "str" ? kind.literal : undefined;
  if (!kind.isGuess && !/^(array|never)$/.test(kind.is))
    facts.flag(node, `not only arrays ${name}`);
  const { viewOf, ...own } = kind;
  const general =
    kind.is === "never"
      ? kind
      : exported(
          { ...own, literal, natural: undefined, origins: viewOf ? undefined : kind.origins },
          () => false,
        );
  return facts.widen(node, `parameter ${name}`, general);
}

/** A course gives one name to one kind of thing, so other functions' parameters are evidence too. */
function lastResort({ facts, functions }: Program, { name }: Param, known: Kind): Kind | undefined {
  const called = [...functions.values()].filter(({ node }) => facts.has(node, "called"));
  const { is } = joinAll(called.map(({ node }) => facts.kind(node, `parameter ${name}`)));
  if (is === "array") return { is };
  return isNumber({ is }) && name.length > 1
    ? { is: "number" }
    : known.is === "None"
      ? GUESS
      : undefined;
}

function parameterKind(program: Program, func: Func, param: Param): Kind {
  const { facts, stage, mentions } = program;
  const { node } = func;
  const known = facts.kind(node, `parameter ${param.name}`);
  // What the student will pass is a guess, and the function's own code may know better.
  if (
    known.isGuess &&
    known.is === "numeric" &&
    !facts.has(node, `not only arrays ${param.name}`)
  ) {
    const shown =
      (node.type === "def" ? documentedKind(node.doc, param.name) : undefined) ??
      kindFromUses(node, param.name);
    if (shown?.is === "array") return { is: "array" };
  }
  const isBlank = known.is === "never" || known.is === "None";
  const from = node.type === "def" && !mentions.has(node.name) ? Stage.Unmentioned : Stage.All;
  if (stage < from || (!isBlank && facts.has(node, "called"))) return known;
  if (program.hasMatrixClass && from === Stage.All) return known;
  const stated =
    annotatedKind(param.annotation) ??
    (node.type === "def" ? documentedKind(node.doc, param.name) : undefined);
  const guess = isBlank
    ? (stated ??
      kindFromUses(node, param.name) ??
      (stage === Stage.All ? lastResort(program, param, known) : undefined))
    : stated?.is === "array"
      ? stated
      : undefined;
  return guess && !param.star ? widenParameter(program, func, param, guess) : known;
}

/** Whether the variables in an expression keep their values, so that it may be evaluated later. */
export function isFixed(scope: Scope, node: Expr): boolean {
  return namesIn(node).every((name) => {
    const { body = [], func } = scope.ownerOf(name) ?? {};
    const assigns = (one: Stmt): boolean =>
      (one.type === "for"
        ? namesIn(one.target)
        : "body" in one || one.type === "import"
          ? []
          : namesBoundIn([one])
      ).includes(name);
    const count = statementsIn(body).filter(assigns).length;
    return (
      count === 0 ||
      (count === 1 &&
        scope.loops.length === 0 &&
        !func?.params.some((param) => param.name === name))
    );
  });
}

/** Python computes a default once, and JavaScript at each call. */
function defaultOf(outer: Scope, func: Func, param: Param): string {
  if (!param.default) return "";
  const { program } = outer;
  const value = translate(outer, param.default);

  const isMutable =
    value.kind.is === "list" ||
    value.kind.is === "set" ||
    value.kind.is === "array" ||
    isDictionary(value.kind);
  if (
    value.hasEffects ||
    !isFixed(outer, param.default) ||
    (isMutable && program.facts.has(func.node, `changes ${param.name}`))
  )
    decline(`Python computes the default of ${param.name} only once`);
  widenParameter(program, func, param, value.kind);
  return ` = ${value.code}`;
}

/** Whether this is `*items` with parameters after it, which JavaScript must be given as one list. */
export function isGathered({ params }: Func, param: Param): boolean {
  return param.star === "*" && param !== params.at(-1);
}

/** A parameter's name, kind and default. `**options` is an object that may be left out. */
export function declared(outer: Scope, func: Func, param: Param): [string, Kind, string] {
  const name = outer.program.nameFor(param.name);
  const fallback = defaultOf(outer, func, param);
  if (param.star === "**")
    widenParameter(outer.program, func, param, { is: "record", of: [NEVER], fields: {} });
  const kind = parameterKind(outer.program, func, param);
  if (param.star !== "*") return [name, kind, param.star ? " = {}" : fallback];
  return isGathered(func, param) ? [name, listOf(kind), " = []"] : [`...${name}`, listOf(kind), ""];
}

/** `f(*point)` passes as many items as there are parameters left, if none of them is optional. */
function unspread(scope: Scope, { params }: Func, given: Argument[]): Argument[] {
  const last = given.at(-1);
  if (!last?.isSpread || last.hasEffects || params.some((param) => param.star || param.default))
    return given;
  const items = translate(scope, last.node!);
  return [
    ...given.slice(0, -1),
    ...params.slice(given.length - 1).map((_, k) => nthItem(scope, items, k)),
  ];
}

/**
 * A list that is written out in a call becomes an array, if the docstring promises the student one
 * and no provided line of the function could tell the difference.
 */
export function asDocumented(
  scope: Scope,
  { node }: Func,
  param: Param | undefined,
  argument: Argument,
): Argument {
  if (node.type !== "def" || !param || param.star || argument.node?.type !== "list")
    return argument;
  const isPromised =
    documentedKind(node.doc, param.name)?.is === "array" &&
    statementsIn(node.body).some(({ type }) => type === "gap") &&
    !nodesIn(node.body).some((one) => one.type === "name" && one.id === param.name);
  return isPromised ? { ...argument, ...toArray(scope, argument) } : argument;
}

/** The arguments in the order of the parameters. One that is left out is undefined. */
export function inOrder(scope: Scope, func: Func, written: Argument[]): (Argument | undefined)[] {
  const { params } = func;
  const given = unspread(scope, func, written);
  const star = params.findIndex((param) => param.star);
  const ordered: (Argument | undefined)[] = given.filter(({ keyword }) => !keyword);
  const room = star < 0 ? params.length : params[star].star === "*" ? Infinity : star;
  if (ordered.length > room)
    decline("the function has fewer parameters than this call has arguments");
  if (given.some(({ isSpread }, k) => isSpread && (room < Infinity || k < star)))
    decline("* has no translation unless the number of items is known");
  if (star >= 0 && isGathered(func, params[star]) && ordered.length > star) {
    const items = ordered.splice(star) as Argument[];
    ordered.push({
      code: `[${items.map(({ code }) => code).join(", ")}]`,
      kind: listOf(joinAll(items.map(({ kind }) => kind))),
    });
  }
  const others: Argument[] = [];
  for (const argument of given.filter(({ keyword }) => keyword)) {
    const at = params.findIndex((param) => param.name === argument.keyword && !param.star);
    if (at < 0 && params.at(-1)?.star === "**")
      others.push({ ...argument, kind: { ...argument.kind, optional: true } });
    else if (at < 0 || ordered[at]) decline(`the function has no parameter ${argument.keyword}`);
    else ordered[at] = argument;
  }
  if (others.length > 0) ordered[params.length - 1] = asRecord(others);
  if (params.some((param, k) => !ordered[k] && !param.default && !param.star))
    decline("an argument of this call is missing");
  const [before, after] = [given, ordered].map((values) =>
    values.filter((value) => value?.hasEffects),
  );
  if (before.length > 1 && before.some((value, k) => value !== after[k]))
    decline("the translation would change the order of these calls");
  return Array.from(ordered);
}
