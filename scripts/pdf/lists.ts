import {
  attribute,
  type Element,
  isElement,
  isUnseen,
  styleOf,
  textOf,
} from "../notebook/markdown";
import { type Block, joined } from "./blocks";
import { blocksOf, indentOf, type Page } from "./flow";
import { type Scope, scopeInside } from "./scope";
import { call, content, points } from "./typst";

/** By depth, as JupyterLab has them. */
const BULLETS = ["•", "▪", "◦"];
const NUMBERINGS = ["1", "A", "a", "i", "1"];
const NAMED: Record<string, string> = {
  decimal: "1",
  "lower-alpha": "a",
  "lower-latin": "a",
  "upper-alpha": "A",
  "upper-latin": "A",
  "lower-roman": "i",
  "upper-roman": "I",
  none: "",
};
/** In em, as style.typ has it. */
const INDENT = 1.9;

/** A bullet, or the pattern for a number. */
function markerOf(list: Element, around: string[]): string {
  const { "list-style-type": type, "list-style": style = type } = styleOf(list);
  const depth = around.filter((tag) => tag === list.tagName).length;
  const byDepth = list.tagName === "ol" ? NUMBERINGS : BULLETS;
  const own = /^[1aAiI]$/.exec(attribute(list, "type") ?? "")?.[0];
  return NAMED[style!] ?? own ?? byDepth[Math.min(depth, byDepth.length - 1)];
}

export function listOf(list: Element, outer: Scope, page: Page): Block {
  const marker = markerOf(list, outer.lists);
  const children = list.childNodes.filter((node) =>
    isElement(node) ? !isUnseen(node) : textOf(node).trim(),
  );
  const isItem = (node: { nodeName: string }): boolean => node.nodeName === "li";
  const step = attribute(list, "reversed") === undefined ? 1 : -1;
  const numberIn = (element: Element, name: string): number =>
    parseInt(attribute(element, name) ?? "");
  let next = numberIn(list, "start");
  if (Number.isNaN(next)) next = step > 0 ? 1 : children.filter(isItem).length;
  const items = children.map((node) => {
    // A browser shows what stands between the items too, with no marker.
    const item = isItem(node) ? (node as Element) : { ...list, attrs: [], childNodes: [node] };
    const indent = indentOf(item, outer);
    const scope = {
      ...scopeInside(item, outer, true),
      room: outer.room - INDENT * outer.size - indent,
      lists: [...outer.lists, list.tagName],
      isBoxed: true,
    };
    const number = numberIn(item, "value") || next;
    if (isItem(node)) next = number + step;
    const body = content(joined(blocksOf(item, scope, page)));
    const own = NAMED[styleOf(item)["list-style-type"]!] ?? marker;
    return { marker: isItem(node) ? own : "", number, indent: points(indent), body };
  });
  const isLoose = children.some(
    (node) => isElement(node) && node.childNodes.some(({ nodeName }) => nodeName === "p"),
  );
  return { typst: call("items", [items, points(outer.size)], { loose: isLoose }) };
}
