// The course's classes. A field has one kind, which joins all that is assigned to it.
import type { Value } from "../../python-names/entry";
import type { Kind } from "../../python-names/kinds";
import { GUESS } from "../infer/docstrings";
import { joinAll, NEVER } from "../infer/join";
import { type Class, Decline, decline, type Func, type Program, Stage } from "../infer/program";
import type { Scope } from "../infer/scope";
import { kindFromUses } from "../infer/usage";
import type { Of, Stmt } from "../parse/tree";
import { nodesIn, targetsOf } from "../parse/walk";
import { call } from "./calls";
import { reference, translate } from "./expressions";
import { callFunctions, checkFunction, funcOf, functionParts, isGenerator } from "./functions";
import { Block, Definition, Line, Target } from "./output";
import { comment, docComment } from "./render";
import type { Argument } from "./table-calls";
import { typeOf } from "./types";
import { exported, noteHeldViews } from "./writes";

const ancestry = (one: Class): Class[] => [one, ...(one.base ? ancestry(one.base) : [])];
const descendants = (one: Class): Class[] =>
  [...one.subclasses].flatMap((sub) => [sub, ...descendants(sub)]);
const isStatic = ({ decorators }: Of<"def">): boolean => decorators.includes("staticmethod");

function ownMethod({ node }: Class, name: string): Of<"def"> | undefined {
  return node.body.findLast((one): one is Of<"def"> => one.type === "def" && one.name === name);
}

function inherited(one: Class | undefined, name: string): Of<"def">[] {
  return one
    ? ancestry(one)
        .flatMap((each) => ownMethod(each, name) ?? [])
        .slice(0, 1)
    : [];
}

/** The methods that a call may reach, with those of subclasses. */
export function findMethods({ origins = [] }: Kind, name: string): Of<"def">[] {
  return [
    ...new Set(
      (origins as Class[])
        .flatMap((one) => [one, ...descendants(one)])
        .flatMap((one) => inherited(one, name)),
    ),
  ];
}

const funcsOf = (program: Program, methods: Of<"def">[]): Func[] =>
  methods.map((node) => funcOf(program, node, !isStatic(node)));

function memberName(name: string): string {
  return name === "__init__"
    ? "constructor"
    : name === "constructor"
      ? "constructor_"
      : name.replace(/^__(\w+)__$/, "$1");
}

/** The highest class that assigns the field, which declares it. */
function fieldOwner(one: Class, name: string): Class {
  const assigns = ({ node }: Class): boolean =>
    nodesIn(node).some(
      (inner) =>
        "line" in inner &&
        targetsOf(inner).some(
          (target) =>
            target.text === `self.${name}` || (target.text === name && node.body.includes(inner)),
        ),
    );
  return ancestry(one).findLast(assigns) ?? one;
}

export function widenField(scope: Scope, { origins = [] }: Kind, name: string, kind: Kind): void {
  const { program } = scope;
  noteHeldViews(scope, kind);
  const stored =
    kind.is === "never"
      ? kind
      : exported({ ...kind, literal: kind.is === "str" ? kind.literal : undefined }, () => true);
  for (const one of origins as Class[]) {
    program.facts.flag(fieldOwner(one, name).node, `has ${name}`);
    program.facts.widen(fieldOwner(one, name).node, `field ${name}`, stored);
  }
}

export function classesWith({ program }: Scope, name: string): Class[] {
  return [...program.classes.values()].filter(
    (one) => ownMethod(one, name) || program.facts.has(one.node, `has ${name}`),
  );
}

export function readMember(scope: Scope, self: Argument, name: string): Value {
  const { facts, stage } = scope.program;
  const code = `${self.code}.${memberName(name)}`;
  const methods = findMethods(self.kind, name);
  const functions = { is: "function", origins: funcsOf(scope.program, methods) };
  if (methods[0]?.decorators.includes("property"))
    return { code, kind: callFunctions(scope, code, functions.origins, []).kind };
  if (methods.length > 0 && !self.hasEffects)
    return { code: `${code}.bind(${self.code})`, kind: functions };
  if (self.kind.is === "class") decline("a class's own attribute has no translation");
  const classes = self.kind.origins as Class[];
  const kind = joinAll(
    classes.map((one) => facts.kind(fieldOwner(one, name).node, `field ${name}`)),
  );
  // The student's part of the class may be what assigns the field.
  const open = classes.find(({ node }) => nodesIn(node).some(({ type }) => type === "gap"));
  if (open && stage >= Stage.All && (kind === NEVER || kind.is === "None"))
    widenField(scope, self.kind, name, kindFromUses(open.node, `self.${name}`) ?? GUESS);
  return { code, kind };
}

export function callMethod(scope: Scope, self: Argument, name: string, given: Argument[]): Value {
  const methods = findMethods(self.kind, name).filter(
    ({ decorators }) => !decorators.includes("property"),
  );
  if (methods.length === 0) return call(scope, readMember(scope, self, name), given);
  if (self.kind.is === "class" && !isStatic(methods[0])) {
    if (given[0]?.code !== "this")
      decline("a method that is called on its class has no translation");
    return callSuper(scope, name, given.slice(1));
  }
  const [{ node }] = self.kind.origins as Class[];
  const owner =
    self.kind.is === "instance" && isStatic(methods[0])
      ? scope.program.nameFor(node.name)
      : self.code;
  return callFunctions(
    scope,
    `${owner}.${memberName(name)}`,
    funcsOf(scope.program, methods),
    given,
  );
}

export function callSuper(scope: Scope, name: string, given: Argument[]): Value {
  const { base } = scope.method?.owner ?? decline("super has no translation here");
  const methods = inherited(base, name);
  if (methods.length > 0)
    return callFunctions(
      scope,
      name === "__init__" ? "super" : `super.${memberName(name)}`,
      funcsOf(scope.program, methods),
      given,
    );
  return name === "__init__" && given.length === 0
    ? { code: "", kind: { is: "None" } }
    : decline(`the base class has no ${name}`);
}

export function construct(
  scope: Scope,
  { code, kind: { origins } }: Value,
  given: Argument[],
): Value {
  for (const { kind } of given) noteHeldViews(scope, kind);
  const constructors = (origins as Class[]).flatMap((one) => inherited(one, "__init__"));
  return {
    code: callFunctions(scope, `new ${code}`, funcsOf(scope.program, constructors), given).code,
    kind: { is: "instance", origins },
  };
}

function memberParts(scope: Scope, line: Line, owner: Class, statement: Stmt): Line["parts"] {
  const { program } = scope;
  if (statement.type === "comment") return [comment(statement.text)];
  if (statement.type === "pass" || statement.type === "gap") return [];
  if (
    statement.type === "assign" &&
    statement.targets.length === 1 &&
    statement.targets[0].type === "name"
  ) {
    const { code, kind } = translate(scope, statement.value);
    if (kind.literal === undefined && kind.is !== "None")
      decline("an attribute that all objects share has no translation");
    const { id } = statement.targets[0];
    widenField(scope, { is: "instance", origins: [owner] }, id, kind);
    return [
      `${id}: ${typeOf(program, program.facts.kind(fieldOwner(owner, id).node, `field ${id}`))} = ${code};`,
    ];
  }
  if (statement.type !== "def") return decline("this statement has no translation inside a class");
  const { name, decorators, doc, params } = statement;
  const [func] = funcsOf(program, [statement]);
  checkFunction(program, func, decorators);
  if (/^__(iter|next|getattr\w*|setattr|hash|new|del|enter|exit)__$/.test(name))
    decline(`${name} has no translation`);
  const prefix = `${isStatic(statement) ? "static " : decorators.includes("property") ? "get " : ""}${isGenerator(statement) ? "*" : ""}`;
  const opening =
    name === "__init__" && owner.base && inherited(owner.base, name).length === 0
      ? "super();"
      : undefined;
  const method = { owner, self: isStatic(statement) ? undefined : params[0]?.name };
  return [
    `${docComment(doc)}${prefix}${memberName(name)}`,
    ...functionParts(scope, line, func, method, opening),
  ];
}

export function classParts(scope: Scope, node: Of<"class">): Line["parts"] {
  const { program, line } = scope;
  const bases = node.bases
    .map((base) => reference(scope, base))
    .filter(
      ({ kind }) => !/^(builtins\.object|abc\.ABC|sklearn\.base\.\w+)$/.test(String(kind.literal)),
    );
  if (node.decorators.length > 0)
    decline(`the decorator ${node.decorators[0].split("(")[0]} has no translation`);
  if (bases.length > 1 || (bases[0] && bases[0].kind.is !== "class"))
    decline(
      `a class that extends ${node.bases.map(({ text }) => text).join(" and ")} has no translation`,
    );
  if (!program.classes.has(node)) program.classes.set(node, { node, subclasses: new Set() });
  const owner = program.classes.get(node)!;
  const [base] = (bases[0]?.kind.origins ?? []) as Class[];
  if (base && !ancestry(base).includes(owner)) (owner.base = base).subclasses.add(owner);
  const isRedefined = [...program.classes.values()].some(
    (other) => other !== owner && other.node.name === node.name,
  );
  if (scope.parent || scope.moduleName || isRedefined || program.vetoes.has(node))
    program.facts.flag(node, "hidden");

  const target = new Target("class", program.nameFor(node.name));
  const kind = { is: "class", origins: [owner] };
  scope.assign(node.name, kind, new Definition(node.name, kind, line, target));
  const block = new Block(line);
  const fields = new Line(block);
  for (const statement of node.body) {
    const member = new Line(block, statement);
    try {
      member.parts = memberParts(scope, member, owner, statement);
      if (program.vetoes.has(statement)) decline(program.vetoes.get(statement)!);
    } catch (error) {
      if (!(error instanceof Decline)) throw error;
      member.failure = error;
    }
  }
  const initialised = node.body.flatMap(targetsOf).map(({ text }) => text);
  const names = program.facts
    .keys(node)
    .flatMap((key) => /^has (.*)/.exec(key)?.[1] ?? [])
    .filter((name) => !initialised.includes(name));
  const order = (name: string): number => node.text.search(new RegExp(`\\.${name}\\b`));
  fields.parts = names
    .sort((a, b) => order(a) - order(b))
    .map(
      (name) =>
        `${memberName(name)}: ${typeOf(program, program.facts.kind(node, `field ${name}`))};\n`,
    );
  return [docComment(node.doc), target, base ? ` extends ${bases[0].code} ` : " ", block];
}
