// Translates statements one by one. One that is declined does not stop those around it.
import { noteGlobals } from "../infer/globals";
import { NONE } from "../infer/join";
import { Decline, decline } from "../infer/program";
import { Scope, Sharing } from "../infer/scope";
import { type Expr, type Of, plainText, type Stmt } from "../parse/tree";
import { childrenOf, namesBoundIn, namesIn } from "../parse/walk";
import { assignmentParts, pattern } from "./assignments";
import { assertion, example, raising } from "./checks";
import { classParts } from "./classes";
import { forParts, ifParts, whileParts } from "./control";
import { translate } from "./expressions";
import { checkFunction, funcOf, functionParts, isGenerator } from "./functions";
import { bindMissing, gapParts, leftToStudent } from "./gaps";
import { importStatement } from "./imports";
import { callSpecial } from "./members";
import { isNeeded } from "./needed";
import { Block, Definition, Line, Target } from "./output";
import { comment, docComment } from "./render";
import { updateParts } from "./updates";
import { exported } from "./writes";

function definitionParts(scope: Scope, node: Of<"def">): Line["parts"] {
  const { program, line } = scope;
  const func = funcOf(program, node);
  checkFunction(program, func, node.decorators);
  const target = new Target(
    isGenerator(node) ? "function*" : "function",
    program.nameFor(node.name),
  );
  const usesThis = scope.method?.self && namesIn(node).includes(scope.method.self);
  const parts = functionParts(scope, line, func);
  const kind = { is: "function", origins: [func] };
  // Only an arrow function sees the method's `this`.
  const arrow = usesThis ? new Target("assignment", target.text) : undefined;
  scope.assign(node.name, kind, new Definition(node.name, kind, line, arrow ?? target));
  return arrow
    ? [docComment(node.doc), arrow, " = ", ...parts.slice(0, -1), "=> ", parts.at(-1)!]
    : [docComment(node.doc), target, ...parts];
}

function resultParts(scope: Scope, { type, value: node }: Of<"return" | "yield">): Line["parts"] {
  const { func, program } = scope;
  if (!func) decline(`${type} has no translation outside a function`);
  // A global of the same name is not what the student's part is meant to return.
  for (const item of node?.type === "tuple" ? node.items : node ? [node] : [])
    if (item.type === "name" && item.id !== scope.method?.self && !scope.parent!.parent)
      leftToStudent(scope, item.id);
  const value = node && translate(scope, node);
  const isOutside = (name: string): boolean =>
    (scope.binding(name)?.sharing ?? Sharing.Yes) === Sharing.Yes;
  if (
    node?.type === "name" &&
    scope.binding(node.id)?.definitions.some(({ target }) => target?.style === "parameter")
  )
    program.facts.flag(func.node, "returns a parameter");
  const kind = exported(
    value?.kind ?? NONE,
    isOutside,
    (name) => scope.ownerOf(name) === scope.top,
  );
  if (type === "yield") program.facts.widen(func.node, "result", { is: "iterator", of: [kind] });
  else if (!isGenerator(func.node as Of<"def">)) program.facts.widen(func.node, "result", kind);
  return [`${type} ${value?.code ?? ""};`];
}

function expressionParts(scope: Scope, { value: node, isQuiet }: Of<"expression">): Line["parts"] {
  const text = plainText(node);
  const isShown = scope.lastStatement === scope.line.statement;
  if (text !== undefined && (!isShown || text.includes("\n")))
    return [comment(` ${text.trim().replaceAll("\n", "\n ")}`)];
  const { code, kind } = translate(scope, node);
  // A cell shows its last value, which in Python is None after a call such as `append`.
  const isChatty = isQuiet
    ? !/^(plt|ax\w*|fig|print|show[A-Z]\w*)\b/.test(code)
    : kind.is === "None" &&
      !code.startsWith("print(") &&
      /\.(push|set|add|reverse|splice|write|writeSync|delete|shift)\([^]*\)$/.test(code);
  return code ? [`${isShown && isChatty ? "void " : ""}${code};`] : [];
}

function withParts(scope: Scope, { manager, target: node, body }: Of<"with">): Line["parts"] {
  const value = manager && callSpecial(scope, translate(scope, manager), "__enter__", []);
  const target = new Target("assignment");
  if (node && value) target.text = pattern(scope, node, value.kind, target);
  statements(scope, body);
  return node && value ? [target, ` = ${value.code};`] : [];
}

function deletion(scope: Scope, node: Expr): string {
  if (node.type === "name") return "";
  if (node.type !== "subscript") decline("this del statement has no translation");
  return `${
    callSpecial(
      scope,
      translate(scope, node.object),
      "__delitem__",
      node.indices.map((index) => translate(scope, index)),
    ).code
  };`;
}

function blockParts(outer: Scope, { body }: Of<"block">): Line["parts"] {
  const scope = Object.assign(new Scope(outer.program, body, outer), {
    isImmediate: true,
    locals: new Set(namesBoundIn(body)),
  });
  scope.blocks.push((scope.block = new Block(outer.line)));
  statements(scope, body);
  return [scope.block];
}

function partsOf(scope: Scope, statement: Stmt): Line["parts"] {
  switch (statement.type) {
    case "comment":
      return [comment(statement.text)];
    case "expression":
      return expressionParts(scope, statement);
    case "assign":
      return assignmentParts(scope, statement);
    case "update":
      return updateParts(scope, statement);
    case "delete":
      return statement.targets.map((target) => deletion(scope, target));
    case "pass":
    case "outer":
      return [];
    case "break":
    case "continue":
      scope.loops.at(-1)?.[`${statement.type}s`].push(scope.path);
      return [`${statement.type};`];
    case "return":
    case "yield":
      return resultParts(scope, statement);
    case "raise":
      return [raising(scope, statement)];
    case "assert":
      return [assertion(scope, statement)];
    case "example":
      return [example(scope, statement)];
    case "import":
      importStatement(scope, statement);
      return [];
    case "if":
      return ifParts(scope, statement);
    case "while":
      return whileParts(scope, statement);
    case "for":
      return forParts(scope, statement);
    case "with":
      return withParts(scope, statement);
    case "def":
      return definitionParts(scope, statement);
    case "class":
      return classParts(scope, statement);
    case "block":
      return blockParts(scope, statement);
    case "gap":
      // Only a notebook that has several other open places is taken to be unworked.
      if (statement.isDoubtful && scope.program.gaps < 3) return [];
      // A module with only a comment in such a place can be imported, as in Python.
      return scope.moduleName && statement.text === "" ? [] : gapParts(scope, statement);
    case "declined":
      return decline(statement.reason);
  }
}

function translateStatement(scope: Scope, statement: Stmt): void {
  const line = (scope.line = new Line(scope.block, statement));
  if (!scope.parent && !scope.moduleName && statement.type !== "def" && statement.type !== "class")
    noteGlobals(
      scope,
      childrenOf(statement).filter((node) => statement.type === "block" || !("line" in node)),
    );
  const before = "body" in statement ? scope.path : undefined;
  try {
    line.parts = partsOf(scope, statement);
  } catch (error) {
    // A fault in one entry of the table must not end the import.
    const failure =
      error instanceof Decline
        ? error
        : new Decline(`the translator failed here: ${(error as Error).message}`);
    line.failure = failure.isConsequence ? (line.failure ?? failure) : failure;
    scope.line = line;
    if (before) scope.path = before;
    bindMissing(scope, statement);
  }
  const veto = scope.program.vetoes.get(statement);
  if (veto) line.failure ??= new Decline(veto);
  if (line.failure) line.isNeeded = isNeeded(scope, statement);
  if (["return", "raise", "break", "continue"].includes(statement.type)) scope.isReachable = false;
}

export function statements(scope: Scope, body: Stmt[]): void {
  for (const statement of body) translateStatement(scope, statement);
}
