// Changes in place. psetbook's arrays have no views, so a write is translated only where no other
// variable would see it in NumPy through one.
import { type Kind } from "../../python-names/kinds";
import { isDictionary, join } from "../infer/join";
import { decline } from "../infer/program";
import { type Scope, Sharing } from "../infer/scope";
import { type Expr, plainText } from "../parse/tree";
import { rootOf } from "../parse/walk";
import { widenField } from "./classes";
import { asKey } from "./collections";
import { attempt } from "./convert";
import { translate } from "./expressions";
import type { Argument } from "./table-calls";

/** In `viewOf`, an array that the current function cannot name. */
export const ELSEWHERE = "?";

/** `np.asarray(a)` is the array `a` itself. */
export function unwrapped(node: Expr): Expr {
  const isSame =
    node.type === "call" && /\basarray$/.test(node.callee.text) && node.args.length > 0;
  return isSame ? unwrapped(node.args[0]) : node;
}

export function namesOf(scope: Scope, name: string): string[] {
  return [name, ...(scope.binding(name)?.aliases ?? [])];
}

function basesIn({ viewOf = [], of = [] }: Kind): string[] {
  return [...viewOf, ...of.flatMap(basesIn)];
}

/** The kind with each array in it that `isView` accepts made a view of these variables too. */
export function viewing(kind: Kind, bases: string[], isView: (array: Kind) => unknown): Kind {
  if (kind.is === "array")
    return isView(kind)
      ? { ...kind, viewOf: [...new Set([...(kind.viewOf ?? []), ...bases])] }
      : kind;
  if (!["tuple", "list", "iterator"].includes(kind.is)) return kind;
  return { ...kind, of: kind.of!.map((item) => viewing(item, bases, isView)) };
}

/** Notes that an object now holds a view, whose later reads cannot be followed. */
export function noteHeldViews(scope: Scope, kind: Kind): void {
  for (const name of basesIn(kind))
    scope.program.facts.flag(scope.ownerOf(name)?.body ?? scope.body, `viewed ${name}`);
}

/** The variables whose entries a view of this array shares. */
export function viewsOf(scope: Scope, { kind, node: written }: Argument): string[] {
  const node = written && unwrapped(written);
  const isHeld = node && node.type !== "call" && !kind.viewOf;
  const root = node?.type === "name" || isHeld ? rootOf(node) : undefined;
  return [...(kind.viewOf ?? []), ...(root && scope.ownerOf(root) ? namesOf(scope, root) : [])];
}

/** A kind as another function sees it, where this one's variables mean nothing. */
export function exported(
  kind: Kind,
  isOutside: (name: string) => boolean,
  isGlobal?: (name: string) => boolean,
): Kind {
  if (kind.is === "tuple" || kind.is === "list")
    return { ...kind, of: kind.of!.map((item) => exported(item, isOutside, isGlobal)) };
  return kind.viewOf
    ? {
        ...kind,
        viewOf: kind.viewOf.some(isOutside)
          ? [ELSEWHERE, ...kind.viewOf.filter((name) => isGlobal?.(name))]
          : [],
        origins: undefined,
      }
    : kind;
}

/** Notes that something else now refers to the variable's object. */
export function noteStored(scope: Scope, node: Expr | undefined, sharing = Sharing.Yes): void {
  if (node?.type === "name" && (scope.binding(node.id)?.sharing ?? sharing) < sharing)
    scope.mark(node.id, { sharing });
}

/** The places on an axis of this length that a written-out integer or slice selects. */
function placesOf(code: string, length: number): number[] | undefined {
  const all = [...Array(length).keys()];
  const [, index, start, stop] = /^\(?(-?\d+)\)?$|^"(-?\d*):(-?\d*)"$/.exec(code) ?? [];
  if (index) return all.filter((place) => place === all.at(Number(index)));
  return start === undefined
    ? undefined
    : all.slice(Number(start), stop ? Number(stop) : undefined);
}

/** Whether two views of one array, such as two of its columns, surely share no entry. */
function areApart({ selects: first = [] }: Kind, { selects: second = [] }: Kind): boolean {
  const isPlain = [...first, ...second].every(
    (code) => code !== '"..."' && !code.includes("newaxis"),
  );
  const lengths = Array.from({ length: 64 }, (_, k) => k + 1);
  const differ = (code: string, axis: number): boolean =>
    !/\d\d\d|[4-9]\d/.test(`${code} ${second[axis]}`) &&
    lengths.every((length) => {
      const [a, b] = [placesOf(code, length), placesOf(second[axis] ?? "", length)];
      return a && b && !a.some((place) => b.includes(place));
    });
  return isPlain && first.some(differ);
}

/** Makes a later read of any variable that would have seen this write decline it. */
export function noteMissedWrite(scope: Scope, { kind, node }: Argument): void {
  const root = node && rootOf(node);
  const missedWrite = scope.line.statement;
  const bases = (kind.viewOf ?? []).filter((name) => name !== root);
  const names = root ? namesOf(scope, root) : [];
  if (
    names.some((name) =>
      scope.program.facts.has(scope.ownerOf(name)?.body ?? scope.body, `viewed ${name}`),
    )
  )
    decline("in NumPy this also changes a view that an object holds, and psetbook has no views");
  for (const name of bases) {
    if (scope.binding(name)?.sharing !== Sharing.Yes && scope.binding(name))
      scope.mark(name, { missedWrite });
    else decline("in NumPy this writes through a view, and psetbook has no views");
  }
  for (const [name, { kind: other }] of scope.variables)
    if (
      name !== root &&
      basesIn(other).some(
        (base) => names.includes(base) || (bases.includes(base) && !areApart(kind, other)),
      )
    )
      scope.mark(name, { missedWrite });
}

function keyKind(scope: Scope, indices: Expr[]): Kind {
  const keys = indices.map((index) => translate(scope, index));
  return keys.length > 1
    ? { is: "tuple", of: keys.map(({ kind }) => kind) }
    : keys[0].kind.is === "tuple"
      ? keys[0].kind
      : asKey(scope, keys[0]).kind;
}

/** Gives a new kind to the variable, field or item that an expression names. */
function refine(scope: Scope, node: Expr, kind: Kind): void {
  if (node.type === "name") {
    scope.refine(node.id, kind);
    if (scope.func?.params.some(({ name }) => name === node.id))
      scope.program.facts.widen(scope.func.node, `after ${node.id}`, kind);
  }
  if (node.type !== "attribute" && node.type !== "subscript") return;
  const outer = attempt(() => translate(scope, node.object))?.kind;
  if (outer?.is === "instance" && node.type === "attribute")
    widenField(scope, outer, node.name, kind);
  if (!outer?.of || node.type !== "subscript" || !(outer.is === "list" || isDictionary(outer)))
    return;
  const key = plainText(node.indices[0]);
  const fields = outer.fields && key !== undefined ? { ...outer.fields, [key]: kind } : undefined;
  const keys = outer.is === "map" ? [join(outer.of[0], keyKind(scope, node.indices))] : [];
  refine(scope, node.object, { ...outer, of: [...keys, join(outer.of.at(-1)!, kind)], fields });
}

/** Notes a change in place, after which the value has the kind `becomes`. */
export function noteWrite(scope: Scope, target: Argument, becomes?: Kind): void {
  const { facts } = scope.program;
  const { kind, node } = target;
  if (kind.viewOf) {
    if (!kind.origins || node?.type !== "name")
      decline("in NumPy this writes through a view, and psetbook has no views");
    for (const assignment of kind.origins) facts.flag(assignment, "copies");
  }
  if (kind.is === "array") noteMissedWrite(scope, target);
  const root = node && rootOf(node);
  const isParameter =
    root && scope.binding(root)?.definitions.some((one) => one.target?.style === "parameter");
  if (isParameter && scope.func) facts.flag(scope.func.node, `changes ${root}`);
  if (node && becomes) refine(scope, node, becomes);
}

/** Notes a change in place that the translation makes by assigning a new value. */
export function noteRebinding(scope: Scope, { node }: Argument, kind: Kind): void {
  const binding = node?.type === "name" ? scope.binding(node.id) : undefined;
  if (!binding || binding.sharing === Sharing.Yes || node?.type !== "name")
    decline("this changes an object in place that may have another name");
  for (const definition of binding.definitions) definition.staysOpen = true;
  scope.refine(node.id, kind);
}
