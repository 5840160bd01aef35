// A page has no sliders, so `interact` becomes the one call that Python makes before any is moved.
import { decline } from "../infer/program";
import type { Expr, Of } from "../parse/tree";

function startOf(control: Expr): Expr | undefined {
  if (control.type !== "call") return undefined;
  const given = (keyword: string): Expr | undefined =>
    control.keywords.find(({ name }) => name === keyword)?.value;
  if (!/(^|\.)(IntSlider|FloatSlider|fixed)$/.test(control.callee.text)) return undefined;
  // A slider without a value starts at zero, or at its minimum if that is higher.
  const least = given("min");
  return control.args[0] ?? given("value") ?? (Number(least?.text) >= 0 ? least : undefined);
}

/** `interact(f, n=IntSlider(min=1))` as `f(n=1)`. */
export function firstCall(node: Of<"call">): Of<"call"> {
  if (node.args.length !== 1) decline("interact has no translation with these arguments");
  const keywords = node.keywords.map((keyword) => ({
    ...keyword,
    value:
      startOf(keyword.value) ??
      decline(`interact has no translation with ${keyword.value.text} as a control`),
  }));
  return { ...node, callee: node.args[0], args: [], keywords };
}
