// Assignments, with unpacking.
import { arrayKind } from "../../python-names/array-kinds";
import type { Value } from "../../python-names/entry";
import { isNumber, type Kind } from "../../python-names/kinds";
import { itemOf, listOf, NEVER } from "../infer/join";
import { decline } from "../infer/program";
import { type Scope, Sharing } from "../infer/scope";
import type { Expr, Of } from "../parse/tree";
import { leavesOf, namesIn, rootOf } from "../parse/walk";
import { widenField } from "./classes";
import { known, toIterable } from "./convert";
import { reference, translate } from "./expressions";
import { codeUsing, expectedKind } from "./gaps";
import { writeItem } from "./indexing";
import { callSpecial, constantAt, functionsAt, hasMember, textValue } from "./members";
import { Definition, type Line, Target } from "./output";
import type { Argument } from "./table-calls";
import { describe } from "./types";
import { ELSEWHERE, namesOf, noteStored, unwrapped, viewsOf } from "./writes";

export function bind(
  scope: Scope,
  name: string,
  given: Kind,
  target: Target | undefined,
  sharing: Sharing,
): string {
  const expected =
    (given.isGuess || given.is === "Data") && !scope.isImmediate
      ? expectedKind(scope, name)
      : undefined;
  let kind =
    expected &&
    (given.isGuess ? !["never", "numeric", "function"].includes(expected.is) : expected.rank)
      ? expected
      : given;
  if (kind.viewOf?.includes(name)) {
    // The name's earlier array can now be reached only if something else refers to it.
    const others = scope.binding(name)?.sharing === Sharing.Yes ? [ELSEWHERE] : [];
    kind = {
      ...kind,
      selects: undefined,
      viewOf: [...kind.viewOf.filter((base) => base !== name), ...others],
    };
  }
  const isOwn = (scope.ownerOf(name) ?? scope) === scope;
  if (target && !isOwn) target.canDeclare = false;
  scope.assign(
    name,
    kind,
    isOwn && scope.block ? new Definition(name, kind, scope.line, target) : undefined,
    sharing,
  );
  return scope.program.nameFor(name);
}

/** The kinds that unpacking gives. */
function unpacked(scope: Scope, targets: Expr[], kind: Kind): Kind[] {
  if (kind.is === "never") return targets.map(() => NEVER);
  const star = targets.findIndex(({ type }) => type === "starred");
  if (star >= 0 && star < targets.length - 1)
    decline("* has no translation before the last target");
  if (kind.is === "tuple" && star < 0)
    return kind.of!.length === targets.length
      ? kind.of!
      : decline("the number of values differs from the number of names");
  const items = toIterable(scope, { code: "x.y", kind });
  if (items.code !== "x.y") decline(`unpacking ${describe(kind)} has no translation`);
  return targets.map((_, k) =>
    k === star
      ? listOf(itemOf(items.kind))
      : kind.is === "tuple"
        ? kind.of![k]
        : (kind.frozen && kind.fields?.[k]) || itemOf(items.kind),
  );
}

/** Binds the names in a target, and returns it as TypeScript. */
export function pattern(
  scope: Scope,
  node: Expr,
  kind: Kind,
  target?: Target,
  sharing = Sharing.Yes,
): string {
  const leaves = leavesOf(node);
  function part(inner: Expr, given: Kind): string {
    if (inner.type === "starred") return `...${part(inner.operand, given)}`;
    if (inner.type === "name")
      return leaves.findLast(({ text }) => text === inner.text) === inner
        ? bind(scope, inner.id, given, target, sharing)
        : "";
    if (inner.type === "tuple" || inner.type === "list") {
      const kinds = unpacked(scope, inner.items, given);
      return `[${inner.items.map((item, k) => part(item, kinds[k])).join(", ")}]`;
    }
    const code = store(scope, inner, { code: "0", kind: given });
    if (!target || !code.endsWith(" = 0")) decline("this target has no translation");
    target.canDeclare = false;
    return code.slice(0, -4);
  }
  return part(node, kind);
}

/** `X[i][j]` is one place in an array. */
export function placeOf(scope: Scope, node: Of<"subscript">): [Argument, Argument[]] {
  const holder = translate(scope, node.object);
  const indices = node.indices.map((index) => translate(scope, index));
  if (node.object.type !== "subscript" || holder.kind.is !== "array") return [holder, indices];
  const [outer, first] = placeOf(scope, node.object);
  const isChain =
    outer.kind.is === "array" &&
    first.every(({ kind }) => isNumber(kind)) &&
    indices.every(({ kind }) => isNumber(kind) || kind.is === "slice");
  return isChain ? [outer, [...first, ...indices]] : [holder, indices];
}

/** Stores a value in an item or an attribute. */
export function store(scope: Scope, target: Expr, value: Argument): string {
  if (target.type === "subscript") return writeItem(scope, ...placeOf(scope, target), value);
  if (target.type !== "attribute") return decline("this target has no translation");
  const holder = known(translate(scope, target.object)) as Argument;
  if (hasMember(holder.kind, "__setattr__"))
    return callSpecial(scope, holder, "__setattr__", [textValue(target.name), value]).code;
  if (holder.kind.is !== "instance")
    decline(`setting ${target.name} of ${describe(holder.kind)} has no translation`);
  widenField(scope, holder.kind, target.name, value.kind);
  return `${holder.code}.${target.name} = ${value.code}`;
}

function sharingOf(node: Expr, { hasEffects }: Argument): Sharing {
  if (node.type === "name" || node.type === "conditional" || node.type === "tuple")
    return Sharing.Yes;
  const mayBeHeld =
    node.type === "attribute" ||
    node.type === "subscript" ||
    (node.type === "call" && (hasEffects || /asarray|atleast|get$/.test(node.callee.text)));
  return mayBeHeld && !node.text.includes("random") ? Sharing.Perhaps : Sharing.No;
}

/** A view is copied where it gets its name, if a later statement writes to it. */
function writable(scope: Scope, node: Expr, value: Value): Value {
  if (
    node.type === "tuple" &&
    value.kind.is === "tuple" &&
    value.items?.length === node.items.length
  ) {
    const items = value.items.map((item, k) => writable(scope, node.items[k], item));
    return {
      code: `[${items.map(({ code }) => code).join(", ")}]`,
      kind: { is: "tuple", of: items.map(({ kind }) => kind) },
    };
  }
  // A view that already has a name is one object under both names.
  const { node: source } = value as Argument;
  const isNamed = value.kind.origins || (source && unwrapped(source).type === "name");
  if (node.type !== "name" || !value.kind.viewOf || isNamed) return value;
  return {
    code: scope.program.facts.has(node, "copies") ? `${value.code}.copy()` : value.code,
    kind: { ...value.kind, origins: [node] },
  };
}

function assignOne(scope: Scope, node: Expr, value: Argument, sharing: Sharing): Line["parts"] {
  const { program } = scope;
  if (node.type === "subscript" || node.type === "attribute")
    return [`${store(scope, node, value)};`];
  const target = new Target("assignment");
  const isUnpacked = node.type === "tuple" || node.type === "list";
  if (isUnpacked && node.items.some(({ type }) => type === "subscript")) {
    const kinds = unpacked(scope, node.items, value.kind);
    if (
      kinds.some(({ viewOf }) =>
        node.items.some(
          (item) => item.type === "subscript" && viewOf?.includes(rootOf(item) ?? ""),
        ),
      )
    )
      decline("in NumPy the right side holds views, which these writes would change");
    const names = node.items.map((_, k) => `value${k + 1}`);
    if (names.some((name) => program.mentions.has(name)) || leavesOf(node).length !== names.length)
      decline("this target has no translation");
    const steps = node.items.map((item, k) =>
      item.type === "name"
        ? `${pattern(scope, item, kinds[k])} = ${names[k]}`
        : store(scope, item, { code: names[k], kind: kinds[k] }),
    );
    const isPlain =
      steps.every((step, k) => step.endsWith(` = ${names[k]}`)) &&
      node.items.every(({ type }) => type !== "name");
    return [
      isPlain
        ? `[${steps.map((step) => step.replace(/ = \w+$/, "")).join(", ")}] = ${value.code};`
        : `{ const [${names.join(", ")}] = ${value.code}; ${steps.join("; ")}; }`,
    ];
  }
  // The library's calls that give None in Python have the type void.
  if (value.kind.is === "None" && value.code.endsWith(")"))
    value = { ...value, code: `(${value.code} as any)` };
  // The rows that are unpacked from an array are views of it.
  if (isUnpacked && value.kind.is === "array")
    value = { ...value, kind: { ...value.kind, viewOf: viewsOf(scope, value) } };
  const { code, kind } = writable(scope, node, value);
  target.text = pattern(scope, node, kind, target, sharing);
  target.needsAnnotation =
    /^(\[\]|null|new (Map|TupleMap|Set)\((\[\])?\)|Array\(.*|\[\.\.\.\w+\]|.*\.toArray\(\))$/.test(
      code,
    ) ||
    (["record", "tuple"].includes(value.kind.is) &&
      /^\(?[[{]/.test(code) &&
      (value.kind.is === "record" ||
        new Set(value.kind.of!.map(({ is }) => (isNumber({ is }) ? "number" : is))).size > 1));
  return [target, ` = ${code};`];
}

export function assignmentParts(
  scope: Scope,
  { targets, value: node }: Of<"assign">,
): Line["parts"] {
  const [first] = targets;
  if (
    targets.length === 1 &&
    first.type === "name" &&
    first.text === node.text &&
    scope.binding(first.id)
  )
    return [];
  const found = reference(scope, node);
  const path = found.kind.literal as string;
  const isLibrary =
    found.kind.is === "path" && (functionsAt(path).length > 0 || !constantAt(scope, path));
  if (isLibrary && first.type === "name" && targets.length === 1 && !scope.line.block.parent)
    return (scope.assign(first.id, found.kind, undefined), []);
  const value = found.kind.is === "path" ? translate(scope, node) : found;
  const isLazy =
    node.type === "comprehension"
      ? node.into === "generator"
      : node.type === "call" && /^(zip|map|filter|enumerate|reversed)$/.test(node.callee.text);
  if (
    isLazy &&
    first.type === "name" &&
    namesIn(
      codeUsing(scope, scope.line, first.id).filter((one) => one !== scope.line.statement),
    ).filter((name) => name === first.id).length > 1
  )
    decline(`in Python, ${first.id} is empty after its first use`);
  if (value.code === "") decline(`the result of ${node.text.split("(")[0]} has no translation`);
  for (const item of node.type === "tuple" || node.type === "list" ? node.items : [node])
    noteStored(scope, item);
  // After `n, d = X.shape`, X is known to be a matrix.
  if (
    node.type === "attribute" &&
    node.name === "shape" &&
    node.object.type === "name" &&
    first.type === "tuple" &&
    first.items.every(({ type }) => type !== "starred")
  ) {
    const { kind } = scope.binding(node.object.id) ?? {};
    if (kind?.is === "array" && !kind.rank)
      scope.mark(node.object.id, {
        kind: {
          ...arrayKind(first.items.length, kind.dtype),
          viewOf: kind.viewOf,
          origins: kind.origins,
        },
      });
  }
  const source = value.kind.is === "array" ? unwrapped(node) : node;
  const isAlias =
    source.type === "name" && (source === node || scope.binding(source.id)?.kind.is === "array");
  if (isAlias && first.type === "name" && targets.length === 1) {
    noteStored(scope, source);
    const aliases = namesOf(scope, source.id);
    const parts = assignOne(scope, first, value, Sharing.Yes);
    scope.mark(first.id, { aliases });
    return parts;
  }
  if (targets.length === 1)
    return assignOne(
      scope,
      first,
      value,
      node.type === "tuple" && node.items.every(({ type }) => type !== "name")
        ? Sharing.Perhaps
        : sharingOf(node, value),
    );
  if (first.type !== "name" && value.kind.literal === undefined)
    decline("this chain of assignments has no translation");
  const again =
    value.kind.literal === undefined && first.type === "name"
      ? { code: scope.program.nameFor(first.id), kind: value.kind }
      : value;
  return targets.flatMap((target, k) =>
    assignOne(scope, target, k === 0 ? value : again, Sharing.Yes),
  );
}
