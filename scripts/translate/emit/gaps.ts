// The places left for the student, and the values that they and declined statements leave missing.
import type { Kind } from "../../python-names/kinds";
import { isNumber } from "../../python-names/kinds";
import { documentedKind, GUESS } from "../infer/docstrings";
import { itemOf, join, NEVER } from "../infer/join";
import { Stage } from "../infer/program";
import { type Scope, Sharing } from "../infer/scope";
import { kindFromUses } from "../infer/usage";
import type { Of, Stmt } from "../parse/tree";
import { namesBoundIn, rootOf, statementsIn } from "../parse/walk";
import { widenField } from "./classes";
import { missingResult, returnsValue } from "./functions";
import { Definition, type Line, Target } from "./output";
import { comment } from "./render";

const uses = new WeakMap<Stmt, Map<string, Stmt[]>>();

/** The statements that can see the value that this line gives to a name. */
export function codeUsing({ body, blocks }: Scope, line: Line, name: string): Stmt[] {
  const start = line.ancestry.find(({ block }) => blocks.includes(block))?.statement;
  if (!start || !body.includes(start)) return body;
  if (!uses.has(start)) uses.set(start, new Map());
  if (!uses.get(start)!.has(name)) {
    const later = body
      .slice(body.indexOf(start) + 1)
      .filter((one) => one.type !== "def" || one.params.every((param) => param.name !== name));
    const end = later.findIndex(
      (one) => one.text.includes(name) && namesBoundIn([one]).includes(name),
    );
    uses
      .get(start)!
      .set(name, [
        ...("body" in start ? [start] : []),
        ...(end < 0 ? later : later.slice(0, end + 1)),
      ]);
  }
  return uses.get(start)!.get(name)!;
}

/** A value that is appended to a documented list of numbers is a number. */
function appendedKind({ body, doc }: Of<"def">, name: string): Kind | undefined {
  for (const { text } of statementsIn(body)) {
    const [, list, item] = /^(\w+)\.append\((\w+)\)$/.exec(text) ?? [];
    const stated = item === name ? documentedKind(doc, list)?.of?.[0] : undefined;
    if (stated && isNumber(stated)) return stated;
  }
}

/** What the docstring or the later code shows of a value that is not there yet. */
export function expectedKind(
  scope: Scope,
  name: string,
  line = scope.line,
  isStudents = false,
): Kind | undefined {
  const node = scope.func?.node;
  return (
    (node?.type === "def"
      ? (documentedKind(node.doc, name) ?? appendedKind(node, name))
      : undefined) ?? kindFromUses(codeUsing(scope, line, name), name, isStudents)
  );
}

function studentsKind(scope: Scope, name: string, line = scope.line): Kind {
  const expected = expectedKind(scope, name, line, true);
  // A model of the course's own class has its own methods.
  if (expected?.is === "Estimator" && scope.program.classes.size > 0) return GUESS;
  return !expected || expected.is === "numeric" || expected.is === "function" ? GUESS : expected;
}

/** Declares a name that the code reads and that only the student's part can have assigned. */
export function leftToStudent(from: Scope, name: string): boolean {
  let scope = from;
  while (!scope.gap && scope.isImmediate) scope = scope.parent!;
  if (!scope.gap || scope.locals.has(name)) return false;
  const kind = studentsKind(scope, name, scope.gap);
  scope.locals.add(name);
  scope.assign(name, kind, new Definition(name, kind, scope.gap));
  scope.leftToStudent.set(name, scope.variables.get(name)!);
  return true;
}

/** The values before a gap are often only stand-ins, which the student replaces. */
function loosen(scope: Scope): void {
  for (const [name, { kind, definitions }] of scope.variables) {
    if (
      definitions.length === 0 ||
      definitions.some(({ target }) => target?.style !== "assignment")
    )
      continue;
    if (
      kind.literal === undefined &&
      kind.is !== "None" &&
      definitions.some(({ target }) => target!.definitions.length > 1)
    )
      continue;
    if (!scope.func && definitions.some(({ line }) => line.block.root !== scope.block.root))
      continue;
    for (const definition of definitions) definition.staysOpen = true;
    const stated = documentedKind((scope.func?.node as Of<"def"> | undefined)?.doc ?? "", name);
    const isOtherShape =
      stated?.is === "array" &&
      (isNumber(kind) || (kind.is === "array" && stated.rank && stated.rank !== kind.rank));
    if (isOtherShape) scope.refine(name, isNumber(kind) ? GUESS : join(kind, stated));
    else if (isNumber(kind))
      scope.refine(name, { is: kind.literal === undefined ? kind.is : "number" });
    else if (kind.is === "None") scope.refine(name, studentsKind(scope, name));
    else if (kind.of && kind.is !== "tuple" && itemOf(kind).is === "never")
      scope.refine(name, {
        ...kind,
        of: stated?.is === kind.is ? stated.of : kind.of.map(() => GUESS),
        fields: undefined,
      });
  }
}

export function gapParts(scope: Scope, statement: Of<"gap">): Line["parts"] {
  const { program, line, func, method } = scope;
  const node = func?.node as Of<"def"> | undefined;
  const names = statement.targets.flatMap((target) => (target.type === "name" ? target.id : []));
  const label = node
    ? `${method ? `${method.owner.node.name}.` : ""}${node.name.replace("__init__", "constructor")}`
    : names.join(", ") || "your code";
  const stop = `${program.library("unanswered")}(${JSON.stringify(label)});`;
  const isBare =
    /^(|pass|\.\.\.|raise NotImplemented\w*(\(\))?|return( None| \.\.\.)?|\w+ *= *(None|\.\.\.))$/.test(
      statement.text,
    );
  const original = isBare ? "" : `${comment(` ${statement.text.replaceAll("\n", "\n ")}`)}\n`;
  // Within a function, the student's variables are declared at the first place that can assign them.
  if (!func || !line.ancestry.some(({ block }) => block === scope.gap?.block)) scope.gap = line;
  loosen(scope);
  for (const target of statement.targets)
    if (method && target.type === "attribute" && target.object.text === method.self)
      widenField(
        scope,
        { is: "instance", origins: [method.owner] },
        target.name,
        kindFromUses(method.owner.node, target.text) ?? GUESS,
      );

  const target =
    statement.targets.length === 1 && names.length === 1
      ? new Target("assignment", program.nameFor(names[0]))
      : undefined;
  for (const name of names) {
    const kind = studentsKind(scope, name);
    // The student's code may well use the earlier value.
    if (statement.text.split("=").slice(1).join().includes(name) || func) scope.read(name);
    scope.assign(name, kind, new Definition(name, kind, line, target), Sharing.Perhaps);
  }
  if (target) return [original, Object.assign(target, { needsAnnotation: true }), ` = ${stop}`];
  const isResult =
    node &&
    node.name !== "__init__" &&
    (statement.returns ||
      (!returnsValue(node) && node.body.findLast(({ type }) => type !== "comment") === statement));
  if (node && statement.returns) program.facts.widen(node, "result", missingResult(node));
  return [original, isResult ? `return ${stop}` : stop];
}

/** Gives the names that a declined statement assigns the kinds that they are expected to have. */
export function bindMissing(scope: Scope, statement: Stmt): void {
  const { program, line, func } = scope;
  const mayGuess =
    program.stage >= Stage.Results &&
    !program.hasMatrixClass &&
    (!scope.moduleName || func) &&
    (!line.failure!.isConsequence || program.stage === Stage.All);
  for (const name of namesBoundIn([statement])) {
    const before = scope.binding(name)?.kind;
    const isKept = statement.type !== "assign" || rootOf(statement.value) === name;
    const isCode = statement.type === "def" || statement.type === "class";
    const kind =
      !mayGuess || isCode
        ? NEVER
        : (expectedKind(scope, name) ?? (isKept && before ? before : NEVER));
    // The student's version of the statement may need the earlier value.
    const isRead =
      statement.type === "update" || "body" in statement || statement.text.split(name).length > 2;
    if (isRead && before && !isCode) scope.read(name);
    scope.assign(
      name,
      kind.is === "function" ? NEVER : { ...kind, literal: undefined },
      new Definition(name, kind, line),
      Sharing.Perhaps,
    );
  }
  const returns = statementsIn([statement]).some((one) => one.type === "return" && one.value);
  scope.lostResult ||= returns;
  if (
    returns &&
    func &&
    program.stage === Stage.All &&
    program.facts.kind(func.node, "result") === NEVER
  ) {
    const stated = missingResult(func.node as Of<"def">);
    if (!stated.isGuess) program.facts.widen(func.node, "result", stated);
  }
}
