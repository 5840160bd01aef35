// Translates a call by the first entry of the table that accepts its arguments.
import type { Arguments, Entry, Result, Value } from "../../python-names/entry";
import { CLASSES } from "../../python-names/index";
import { kind, type Kind } from "../../python-names/kinds";
import { type Parameter, parametersOf } from "../../python-names/signature";
import { itemOf, joinAll, NONE, UNKNOWN } from "../infer/join";
import { decline, Stage } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr } from "../parse/tree";
import { claimOf } from "./checks";
import { attempt, known, toIterable } from "./convert";
import { fit } from "./fit";
import { resultOf } from "./functions";
import { textValue } from "./members";
import { againstColumn } from "./operators";
import { fill } from "./templates";
import { describe } from "./types";
import { noteRebinding, noteStored, noteWrite, viewing, viewsOf } from "./writes";

/** A value with the expression that it came from. */
export interface Argument extends Value {
  node?: Expr;
  keyword?: string;
  /** Whether it is `*items`. Its kind is then that of one item. */
  isSpread?: boolean;
  /** For a row of an array, the code of the array and of the row's indices. */
  rowOf?: [array: string, indices: string[]];
  /** For a name such as `int`, which stands for a type but can also be called. */
  asFunction?: () => Value;
}

const signatures = new Map<string, Parameter[] | undefined>();

export function signatureOf([python]: Entry): Parameter[] | undefined {
  if (!signatures.has(python)) signatures.set(python, parametersOf(python));
  return signatures.get(python);
}

function resolved(scope: Scope, written: Kind, args: Arguments): Kind {
  if (written.is.startsWith("$")) {
    const { kind: given = UNKNOWN } = args[written.is.slice(1)] ?? {};
    return given.is === "array" || given.literal !== undefined
      ? { ...given, literal: undefined, viewOf: undefined, origins: undefined }
      : given;
  }
  if (!written.of || (written.is === "function" && written.origins)) return written;
  const of = written.of.map((inner) => resolved(scope, inner, args));
  if (written.is === "joined") return joinAll(of);
  if (written.is === "result") return resultOf(scope, of[0]);
  if (written.is !== "item")
    return of.every((inner, k) => inner === written.of![k]) ? written : { ...written, of };
  if (of[0].of?.length === 1 && CLASSES.has(of[0].is)) return of[0].of[0];
  const items = attempt(() => toIterable(scope, { code: "", kind: of[0] }));
  return items ? itemOf(items.kind) : UNKNOWN;
}

function kindOf(scope: Scope, result: Result | undefined, args: Arguments): Kind {
  const written =
    typeof result === "function" ? result(args, scope.program.course) : (result ?? NONE);
  const found = resolved(scope, typeof written === "string" ? kind(written) : written, args);
  return found.is === "any" ? UNKNOWN : found;
}

/** The arguments of each parameter, or why they do not suit the entry. */
function assigned(parameters: Parameter[], given: Argument[]): Map<Parameter, Argument[]> | string {
  const byPosition = parameters.filter(({ keywordOnly, name }) => !keywordOnly && name !== "self");
  const found = new Map<Parameter, Argument[]>();
  for (const argument of given) {
    const { keyword, isSpread } = argument;
    const parameter = keyword
      ? (parameters.find(
          ({ name, isRest, isOthers }) => name === keyword && !isRest && !isOthers,
        ) ?? parameters.find(({ isOthers }) => isOthers))
      : byPosition[0];
    if (!parameter) return keyword ? `with ${keyword}=` : "with these arguments";
    if (!parameter.isRest && !parameter.isOthers && (found.has(parameter) || isSpread))
      return "with these arguments";
    if (!keyword && !parameter.isRest) byPosition.shift();
    found.set(parameter, [...(found.get(parameter) ?? []), argument]);
  }
  const isMissing = (one: Parameter): boolean =>
    !one.optional && one.name !== "self" && !found.has(one);
  return parameters.some(isMissing) ? "with these arguments" : found;
}

export function asRecord(items: Argument[]): Value {
  const fields = Object.fromEntries(items.map(({ keyword, kind }) => [keyword, kind]));
  return {
    code: `({${items.map(({ keyword, code }) => `${keyword}: ${code}`).join(", ")}})`,
    kind: { is: "record", of: [joinAll(Object.values(fields))], fields },
    entries: items.map((item) => [textValue(item.keyword!), item]),
    hasEffects: items.some(({ hasEffects }) => hasEffects),
  };
}

/** The converted arguments, or why they do not suit the entry. */
function matched(
  scope: Scope,
  entry: Entry,
  self: Argument | undefined,
  given: Argument[],
  converts: boolean,
  isLenient: boolean,
): Record<string, Argument> | string {
  const parameters = signatureOf(entry) ?? [];
  const found = assigned(parameters, given);
  if (typeof found === "string") return found;
  const args: Record<string, Argument> = self ? { self } : {};
  if (self && parameters[0]?.name === "self") found.set(parameters[0], [self]);
  // A callback's parameters may depend on the other arguments.
  const isCallback = ({ kind: { is } }: Parameter): number => Number(is === "function");
  for (const parameter of parameters.toSorted((a, b) => isCallback(a) - isCallback(b))) {
    const { name, isRest, optional } = parameter;
    const items: Argument[] = [];
    for (const argument of found.get(parameter) ?? []) {
      const fitted =
        isLenient &&
        argument.kind.is === "never" &&
        !entry[3]?.values?.[name] &&
        parameter.kind.literal === undefined
          ? argument
          : fit(
              scope,
              (parameter.kind.is === "function" && argument.asFunction?.()) || argument,
              resolved(scope, parameter.kind, args),
              converts,
            );
      const spellings = entry[3]?.values?.[name];
      const literal =
        argument.kind.is === "None"
          ? "None"
          : String(argument.kind.literal).replace(/^(true|false)$/, (word) =>
              argument.kind.is === "bool" ? word[0].toUpperCase() + word.slice(1) : word,
            );
      const spelling =
        spellings &&
        [literal, String(argument.kind.literal)].find((one) => Object.hasOwn(spellings, one));
      if (
        !fitted ||
        (spellings && !spelling) ||
        (argument.isSpread && fitted.code !== argument.code)
      ) {
        if (!isLenient) known(argument);
        const shown =
          argument.kind.literal === undefined
            ? describe(argument.kind)
            : (argument.node?.text ?? argument.code);
        return name === "self" ? `on ${shown} of this type` : `with ${shown} as ${name}`;
      }
      items.push({
        ...argument,
        items: undefined,
        ...fitted,
        ...(spelling && { code: spellings[spelling] }),
      });
    }
    if (isRest)
      args[name] = {
        code: items.map(({ code }) => code).join(", "),
        kind: { is: "tuple", of: items.map((item) => item.kind) },
        items,
        hasEffects: items.some((item) => item.hasEffects),
      };
    else if (parameter.isOthers) args[name] = asRecord(items);
    else if (items.length > 0 || !optional) args[name] = items[0];
  }
  return args;
}

function applied(
  scope: Scope,
  entry: Entry,
  template: string,
  args: Record<string, Argument>,
  given: Argument[],
): Value {
  const { program } = scope;
  const [python, , result, { changes, becomes, viewOf, random } = {}] = entry;
  const parameters = signatureOf(entry) ?? [];
  // NumPy's functions of two arrays broadcast as its operators do.
  if (args.x1 && args.x2)
    args = {
      x1: againstColumn(scope, args.x1, args.x2),
      x2: againstColumn(scope, args.x2, args.x1),
    };
  const codes = new Map(Object.entries(args).map(([name, { code }]) => [name, code]));
  // A metric takes the list that `predict` gives, so it need not become an array first.
  const predictions = args.y_pred?.node;
  if (predictions?.type === "call" && predictions.callee.text.endsWith(".predict"))
    codes.set("y_pred", args.y_pred.code.replace(/^np\.array\((\w+\.predict\(.*\))\)$/, "$1"));
  function addItems(name: string, { items = [] }: Value): void {
    items.forEach((item, k) => {
      codes.set(`${name}$${k}`, item.code);
      addItems(`${name}$${k}`, item);
    });
  }
  if (/\$\d/.test(template))
    for (const [name, value] of Object.entries(args)) addItems(name, value);
  for (const { name, fallback } of parameters)
    if (fallback && !codes.has(name))
      codes.set(
        name,
        /^[\w".]+$/.test(fallback)
          ? fallback
          : fill(program, fallback, { codes, keywords: [] }).code,
      );
  const place = (name: string): number =>
    name === "self"
      ? -1
      : given.findIndex(
          ({ node }) =>
            node === ((args[name].items?.[0] as Argument)?.node ?? args[name].node) ||
            node === args[name].node,
        );
  const keywords = parameters
    .filter(
      ({ name, keywordOnly, isDropped, isOthers }) =>
        keywordOnly && !isDropped && !isOthers && codes.has(name),
    )
    .map(({ name }) => name);
  keywords.sort((a, b) => (args[a] && args[b] ? place(a) - place(b) : 0));
  if (template.includes("$claim")) codes.set("claim", claimOf(scope.line.statement!.text));
  const { code, order } = fill(program, template, { codes, keywords });

  const places = order.filter((name) => args[name]?.hasEffects).map(place);
  if (places.some((at, k) => k > 0 && at <= places[k - 1]))
    decline("the translation would change the order or the number of these calls");
  if (template.startsWith("$self = "))
    noteRebinding(scope, args.self, kindOf(scope, becomes ?? "$self", args));
  else if (changes) {
    noteWrite(scope, args[changes], becomes ? kindOf(scope, becomes, args) : undefined);
    for (const argument of given)
      if (argument.node !== args[changes].node) noteStored(scope, argument.node);
  }
  if (random || changes) program.effects++;
  scope.line.entriesUsed.push(python);
  const found = kindOf(scope, result, args);
  const isView = viewOf && args[viewOf].kind.is === "array";
  const hasEffects = random || Object.values(args).some((argument) => argument.hasEffects);
  return {
    code,
    kind: isView ? viewing(found, viewsOf(scope, args[viewOf]), () => true) : found,
    hasEffects,
  };
}

/** `name` is what a reason calls the function. */
export function callEntries(
  scope: Scope,
  name: string,
  entries: Entry[],
  self: Argument | undefined,
  given: Argument[],
): Value {
  const objections: string[] = [];
  // A value that is still missing may be drawn or shown, since that does not depend on its type.
  const isLenient =
    scope.program.stage === Stage.All &&
    entries.every(
      ([python, ours]) =>
        /^(builtins\.(str|display)|matplotlib\.pyplot\.\w+|Axes\w*\.\w+)\(/.test(python) &&
        typeof ours === "string",
    );
  for (const converts of [false, true])
    for (const entry of entries) {
      const args = matched(scope, entry, self, given, converts, isLenient);
      const [, ours] = entry;
      const template =
        typeof args === "string"
          ? undefined
          : typeof ours === "string"
            ? ours
            : ours(args, scope.program.course);
      if (template === null) decline(`${name} has no translation with these arguments`);
      if (typeof args !== "string" && template !== undefined)
        return applied(scope, entry, template, args, given);
      if (converts) objections.push(typeof args === "string" ? args : "with these arguments");
    }
  const objection =
    objections.findLast((text) => / as |^on /.test(text)) ??
    objections.findLast((text) => text.endsWith("=")) ??
    objections[0];
  return decline(`${name} has no translation${objection ? ` ${objection}` : ""}`);
}
