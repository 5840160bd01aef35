// The course's functions. Each is translated once, for all the kinds that its calls pass to it.
import type { Value } from "../../python-names/entry";
import type { Kind } from "../../python-names/kinds";
import { annotatedKind, documentedResult, GUESS } from "../infer/docstrings";
import { entrywiseResult } from "../infer/entrywise";
import { itemOf, joinAll, NEVER, NONE } from "../infer/join";
import { Decline, decline, type Func, type Program } from "../infer/program";
import { Scope, Sharing } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { namesBoundIn, statementsIn } from "../parse/walk";
import { translate } from "./expressions";
import { fit } from "./fit";
import { Block, Definition, Line, Target } from "./output";
import { asDocumented, declared, inOrder, isGathered, widenParameter } from "./parameters";
import { statements } from "./statements";
import type { Argument } from "./table-calls";
import { typeOf } from "./types";
import { exported, noteStored, noteWrite, viewing, viewsOf } from "./writes";

export function funcOf(program: Program, node: Func["node"], hasSelf = false): Func {
  if (!program.functions.has(node))
    program.functions.set(node, { node, params: node.params.slice(hasSelf ? 1 : 0) });
  return program.functions.get(node)!;
}

export function lambda(outer: Scope, node: Of<"lambda">, isImmediate: boolean): Value {
  const { program } = outer;
  const func = funcOf(program, node);
  const scope = new Scope(program, lambdaBody(node), outer);
  scope.isImmediate = isImmediate;
  scope.locals = new Set(func.params.map(({ name }) => name));
  const parameters = func.params.map((param) => {
    const [name, kind, fallback] = declared(outer, func, param);
    scope.assign(param.name, kind, undefined, Sharing.Yes);
    return `${name}${isImmediate ? "" : `: ${typeOf(program, kind)}`}${fallback}`;
  });
  const kind = { is: "function", origins: [func] };
  try {
    const result = translate(scope, node.result);
    program.facts.widen(
      node,
      "result",
      exported(result.kind, () => true),
    );
    const type = result.kind.is === "tuple" ? `: ${typeOf(program, result.kind)}` : "";
    return { code: `((${parameters.join(", ")})${type} => ${result.code || "{}"})`, kind };
  } catch (error) {
    // The statement goes on, because its calls may tell the next round what the parameters are.
    if (!(error instanceof Decline)) throw error;
    outer.line.failure ??= error;
    return { code: "(() => {})", kind };
  }
}

const lambdaBodies = new WeakMap<object, []>();
const standIns = new WeakMap<Expr, Of<"lambda">>();

function lambdaBody(node: Of<"lambda">): [] {
  if (!lambdaBodies.has(node)) lambdaBodies.set(node, []);
  return lambdaBodies.get(node)!;
}

/** A library function that is used as a value becomes a function of one argument that calls it. */
export function libraryFunction(scope: Scope, callee: Expr, isImmediate: boolean): Argument {
  const x: Expr = { type: "name", id: "x", text: "x" };
  const result: Expr = { type: "call", callee, args: [x], keywords: [], text: `${callee.text}(x)` };
  if (!standIns.has(callee))
    standIns.set(callee, { type: "lambda", params: [{ name: "x" }], result, text: callee.text });
  return { ...lambda(scope, standIns.get(callee)!, isImmediate), node: callee };
}

export function resultOf({ program }: Scope, { origins = [] }: Kind): Kind {
  return origins.length === 0
    ? GUESS
    : joinAll((origins as Func[]).map(({ node }) => program.facts.kind(node, "result")));
}

/** A function that the library will call with values of these kinds. */
export function asCallback(
  scope: Scope,
  value: Value,
  given: Kind[],
  wanted: Kind | undefined,
  converts: boolean,
): Value | undefined {
  const funcs = (value.kind.origins ?? []) as Func[];
  if (
    funcs.some(
      ({ params }) =>
        params.length < given.length || params.slice(given.length).some((param) => !param.default),
    )
  )
    return undefined;
  for (const func of funcs) {
    scope.program.facts.flag(func.node, "called");
    given.forEach((kind, k) => widenParameter(scope.program, func, func.params[k], kind));
  }
  const names = given.map((_, k) => (given.length === 1 ? "item" : `item${k + 1}`)).join(", ");
  const result = { code: `${value.code}(${names})`, kind: resultOf(scope, value.kind) };
  const fitted =
    !wanted || result.kind.is === "never" ? result : fit(scope, result, wanted, converts);
  if (!fitted) return undefined;
  // JavaScript's own methods pass an index too, which must not reach an optional parameter.
  const isDirect =
    fitted.code === result.code && funcs.every(({ params }) => params.length === given.length);
  return isDirect ? value : { ...value, code: `((${names}) => ${fitted.code})` };
}

export function callFunctions(
  scope: Scope,
  callee: string,
  funcs: Func[],
  given: Argument[],
): Value {
  const { program } = scope;
  const { facts } = program;
  if (funcs.length === 0 && given.some(({ keyword }) => keyword))
    decline(`the parameters of ${callee} are not known`);
  if (funcs.some(({ node }) => facts.has(node, "declined")))
    throw new Decline(`${callee} was not translated`, true);
  const lists = funcs.map((func) => {
    const ordered = inOrder(scope, func, given).map(
      (argument, k) => argument && asDocumented(scope, func, func.params[k], argument),
    );
    facts.flag(func.node, "called");
    ordered.forEach((argument, k) => {
      if (!argument) return;
      const param = func.params[Math.min(k, func.params.length - 1)];
      widenParameter(
        program,
        func,
        param,
        isGathered(func, param) ? itemOf(argument.kind) : argument.kind,
      );
      noteStored(scope, argument.node, Sharing.Perhaps);
      const after = facts.kind(func.node, `after ${param.name}`);
      if (facts.has(func.node, `changes ${param.name}`))
        noteWrite(scope, argument, after === NEVER ? undefined : joinAll([argument.kind, after]));
    });
    // A keyword's name says what a bare value is for.
    const named = ({ code, keyword }: Argument): string =>
      keyword && /^(\(?-?\d|true$|false$|null$|\[\d)/.test(code)
        ? `/* ${keyword} */ ${code}`
        : code;
    return ordered.map((argument) => (argument ? named(argument) : "undefined")).join(", ");
  });
  if (new Set(lists).size > 1) decline(`${callee} may be functions with different parameters`);
  program.effects++;
  // The result may be a view of an argument, or an argument that is itself a view.
  const general = resultOf(scope, { is: "function", origins: funcs });
  const result =
    funcs.length === 1
      ? entrywiseResult(
          funcs[0],
          inOrder(scope, funcs[0], given).map((argument) => argument?.kind),
          general,
        )
      : general;
  const arrays = given.filter(({ kind }) => kind.is === "array");
  const isPassedOn = funcs.some(({ node }) => facts.has(node, "returns a parameter"));
  const passed = isPassedOn ? arrays.flatMap((argument) => argument.kind.viewOf ?? []) : [];
  const viewed = viewing(
    result,
    arrays.flatMap((argument) => viewsOf(scope, argument)),
    ({ viewOf }) => viewOf?.length,
  );
  const kind = viewing(viewed, passed, () => passed.length);
  return { code: `${callee}(${lists[0] ?? given.map(({ code }) => code).join(", ")})`, kind };
}

/** The kind of a result that the student, or a declined statement, is to give. */
export function missingResult({ returns, doc }: Of<"def">): Kind {
  const stated = annotatedKind(returns) ?? documentedResult(doc);
  return stated === NEVER ? GUESS : stated;
}

export function returnsValue({ body }: Of<"def">): boolean {
  return statementsIn(body).some(
    (one) => (one.type === "return" && one.value) || (one.type === "gap" && one.returns),
  );
}

export function isGenerator({ body }: Of<"def">): boolean {
  return statementsIn(body).some(({ type }) => type === "yield");
}

function resultType(program: Program, { body }: Of<"def">, result: Kind): string {
  const isWritten = statementsIn(body).every(
    (one) => one.type !== "return" || one.value?.type === "tuple",
  );
  return result.is === "tuple" && isWritten
    ? `[${result.of!.map((item) => typeOf(program, item)).join(", ")}]`
    : typeOf(program, result);
}

/** A function from its opening bracket on. `line` is the line that holds it. */
export function functionParts(
  outer: Scope,
  line: Line,
  func: Func,
  method?: Scope["method"],
  opening?: string,
): Line["parts"] {
  const { program } = outer;
  const node = func.node as Of<"def">;
  const scope = Object.assign(new Scope(program, node.body, outer), { func, method });
  scope.block = new Block(line);
  scope.blocks.push(scope.block);
  scope.line = new Line(scope.block);
  if (opening) scope.line.parts = [opening];
  const outers = statementsIn(node.body).flatMap((one) => (one.type === "outer" ? one.names : []));
  for (const name of outers) if (!outer.ownerOf(name)) outer.top.locals.add(name);
  scope.locals = new Set(namesBoundIn(node.body).filter((name) => !outers.includes(name)));

  const parameters = func.params.flatMap((param, k) => {
    const [name, kind, fallback] = declared(outer, func, param);
    const target = new Target("parameter", name);
    target.needsAnnotation = !/^ = (\(?-?\d[\w.-]*\)?|true|false|"[^"]*")$/.test(fallback);
    target.isNullable = fallback === " = null";
    scope.locals.add(param.name);
    scope.assign(
      param.name,
      kind,
      new Definition(param.name, kind, scope.line, target),
      Sharing.Yes,
    );
    return [k > 0 ? ", " : "", target, fallback];
  });
  statements(scope, node.body);
  const isOpen = scope.gap && !returnsValue(node) && node.name !== "__init__";
  if (isOpen) program.facts.widen(node, "result", missingResult(node));
  else if (scope.isReachable && !scope.gap && !isGenerator(node) && !scope.lostResult)
    program.facts.widen(node, "result", NONE);
  const result = program.facts.kind(node, "result");
  const type =
    returnsValue(node) || isOpen || isGenerator(node) ? resultType(program, node, result) : "void";
  return ["(", ...parameters, node.name === "__init__" ? ") " : `): ${type} `, scope.block];
}

/** Declines a function that cannot be written, and makes its calls do so too. */
export function checkFunction(program: Program, func: Func, decorators: string[]): void {
  const [decorator] = decorators.filter(
    (name) => !/^(\w+\.)?(abstractmethod|n?jit|staticmethod|property)\b/.test(name),
  );
  if (!decorator) return;
  program.facts.flag(func.node, "declined");
  decline(`the decorator ${decorator.split("(")[0]} has no translation`);
}
