// Updates such as `+=`, which change an array or a list in place.
import { dtypeOf } from "../../python-names/array-kinds";
import { isNumber } from "../../python-names/kinds";
import { isSequence, itemOf, join, listOf } from "../infer/join";
import { decline } from "../infer/program";
import { type Scope, Sharing } from "../infer/scope";
import type { Of } from "../parse/tree";
import { bind, placeOf, store } from "./assignments";
import { known, mayBeNumber, toIterable, toNumber } from "./convert";
import { translate } from "./expressions";
import { binary } from "./operators";
import { type Line } from "./output";
import { arrayPlace } from "./selection";
import type { Argument } from "./table-calls";
import { noteMissedWrite, noteWrite } from "./writes";

const IN_PLACE: Record<string, string> = {
  "+": "addTo",
  "-": "subFrom",
  "*": "mulBy",
  "/": "divBy",
};

export function updateParts(
  scope: Scope,
  { op, target, value: node }: Of<"update">,
): Line["parts"] {
  const current = known(translate(scope, target)) as Argument;
  const value = translate(scope, node);
  const { kind } = current;
  if (current.hasEffects) decline("this target would be evaluated twice");
  if (kind.is === "list" && !kind.frozen && op === "+") {
    const items = toIterable(scope, value);
    noteWrite(scope, current, listOf(join(itemOf(kind), itemOf(items.kind))));
    return [
      `${current.code}.push(${value.items?.map(({ code }) => code).join(", ") ?? `...${items.code}`});`,
    ];
  }
  // A shared total that starts as a number, and gains what may be one, is taken for a number. If it
  // is an array after all, the conversion throws.
  const isTotal =
    kind.is === "numeric" &&
    !kind.isGuess &&
    target.type === "name" &&
    mayBeNumber(value.kind) &&
    scope.binding(target.id)?.definitions.every((one) => one.target?.style !== "parameter") &&
    scope.binding(target.id)?.sharing === Sharing.Yes;
  const result: Argument = isTotal
    ? binary(scope, op, toNumber(scope, current), toNumber(scope, value))
    : binary(scope, op, current, value);
  const [holder, indices] = target.type === "subscript" ? placeOf(scope, target) : [];
  const isCut = holder?.kind.dtype === "int" && dtypeOf(result.kind) !== "int";
  const operand = value.kind.is === "bool" ? `Number(${value.code})` : value.code;
  if (holder?.kind.is === "array" && IN_PLACE[op] && !isCut && result.kind.is !== "Series")
    return [
      `${holder.code}.${IN_PLACE[op]}(${arrayPlace(scope, holder, indices!, result.kind)}, ${operand});`,
    ];

  const sharing =
    target.type === "name" ? (scope.binding(target.id)?.sharing ?? Sharing.Yes) : Sharing.Perhaps;
  const isImmutable =
    isNumber(kind) ||
    isTotal ||
    ["str", "bool", "tuple"].includes(kind.is) ||
    kind.frozen ||
    kind.maxRank === 0 ||
    kind.isGuess ||
    holder?.kind.is === "array";
  const isArray = kind.is === "array" && !kind.maybeScalar;
  if (
    isArray &&
    !isImmutable &&
    sharing !== Sharing.No &&
    !(kind.viewOf && sharing === Sharing.Perhaps && target.type === "name")
  ) {
    noteWrite(scope, current);
    return [
      IN_PLACE[op]
        ? `${current.code}.${IN_PLACE[op]}("...", ${operand});`
        : `${current.code}.set("...", ${result.code});`,
    ];
  }
  if (!isImmutable && (sharing === Sharing.Yes || isSequence(kind)))
    decline(`${op}= may change ${target.text} in place, and it may have another name`);
  if (isArray && target.type === "name") noteMissedWrite(scope, current);
  const written =
    target.type === "name"
      ? `${bind(scope, target.id, result.kind, undefined, isImmutable ? Sharing.No : sharing)} = ${result.code}`
      : store(scope, target, result);
  const start = `${current.code} = (${current.code} ${op} `;
  return [
    `${written.startsWith(start) ? `${current.code} ${op}= ${written.slice(start.length, -1)}` : written};`,
  ];
}
