// A table with a title has its number from the LaTeX module, as in JupyterLab. The PDF numbers the rest.
import { defaultTreeAdapter as tree } from "parse5";
import { TABLE_TITLE_CLASS } from "../jupyter/extension/latex.mjs";
import { numbered } from "../jupyter/extension/numbers.mjs";
import {
  type Element,
  elementsIn,
  hasClass,
  isElement,
  parseHtml,
  textOf,
} from "../notebook/markdown";

const isTitle = (element?: Element): boolean =>
  !!element && (hasClass(element, TABLE_TITLE_CLASS) || /^\s*Table \d+[.:]/.test(textOf(element)));

/** A table without a header, or with pictures, only arranges things on the page. */
function needsNumber(table: Element): boolean {
  const inner = elementsIn(table);
  const has = (tag: string): boolean =>
    inner.some((one) => one.tagName === tag && (tag === "img" || textOf(one).trim()));
  return has("th") && !has("caption") && !has("img");
}

export function numberTables(root: Element): void {
  const blocks = root.childNodes.filter(isElement);
  blocks.forEach((block, k) => {
    if (block.tagName !== "table" || !needsNumber(block) || isTitle(blocks[k - 1])) return;
    const isTitledBelow = isTitle(blocks[k + 1]) && blocks[k + 2]?.tagName !== "table";
    if (isTitledBelow) return;
    const title = parseHtml(`<div class="${TABLE_TITLE_CLASS}"><b>${numbered("Table")}</b></div>`);
    tree.insertBefore(root, title.childNodes[0], block);
  });
}
