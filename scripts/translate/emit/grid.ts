// `np.mgrid[…]`, whose slices hold fractions, or a count that is written as an imaginary number.
import type { Value } from "../../python-names/entry";
import { literalKind } from "../../python-names/kinds";
import { decline } from "../infer/program";
import type { Scope } from "../infer/scope";
import type { Expr } from "../parse/tree";
import { call } from "./calls";
import { translate } from "./expressions";
import { pathValue, textValue } from "./members";

const number = (value: number): Value => ({ code: String(value), kind: literalKind(value) });

export function grid(scope: Scope, indices: Expr[]): Value {
  const axes = indices.map((index) => {
    if (index.type !== "slice" || !index.stop)
      return decline("numpy.mgrid has no translation with these indices");
    const ends = [
      index.start ? translate(scope, index.start) : number(0),
      translate(scope, index.stop),
    ];
    const count = /^(\d+)j$/.exec(index.step?.text ?? "")?.[1];
    if (count) return call(scope, pathValue("numpy.linspace"), [...ends, number(Number(count))]);
    return call(
      scope,
      pathValue("numpy.arange"),
      index.step ? [...ends, translate(scope, index.step)] : ends,
    );
  });
  if (axes.length === 1) return axes[0];
  const coordinates = call(scope, pathValue("numpy.meshgrid"), [
    ...axes,
    { ...textValue("ij"), keyword: "indexing" },
  ]);
  return call(scope, pathValue("numpy.stack"), [coordinates]);
}
