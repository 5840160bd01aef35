// Curly quotation marks and true minus signs, in prose. Code and maths are left as they are.
import {
  type Element,
  isElement,
  isText,
  isUnseen,
  type Node,
  styleOf,
  textOf,
} from "../notebook/markdown";
import { MATHS_TAG } from "./maths";

const VERBATIM = ["code", "pre", "tt", "kbd", "samp", "svg", MATHS_TAG];
/** A quotation cannot run from one of these into the next. */
const SEPARATE = /^(p|li|td|th|dd|dt|div|h\d|caption|figcaption|summary|blockquote)$/;

// Only a mark with a partner is changed, so 5" and a lone " stay as they were typed.
const DOUBLE = /(?<![^\s\0([{—–/'-])"(?=\S)([^"\0]*)(?<=\S)"(?!\w)/g;
const SINGLE = /(?<![^\s\0([{—–/“-])'(?=\S)((?:[^'\0]|(?<=\w)'(?=\w))*)(?<=\S)'(?!\w)/g;
/** The mark in f'(x) is a prime. */
const APOSTROPHE = /(?<=[\p{L}\d□])'(?=\p{L})|(?<=\p{L}s)'(?![\w('])/gu;
/** A whole number such as -0.5 or 1e-5, and not a date, a range or an option such as -3x. */
const NUMBER =
  /(?<![^\s\0([{=,;:≈<>≤≥“‘])-?(?:\d[\d,]*(?:\.\d+)?|\.\d+|∞)(?:e-?\d+)?(?![\w-]|[.,]\d)/g;

const withMinusSigns = (text: string): string =>
  text.replace(NUMBER, (number) => number.replaceAll("-", "−"));

const withCurlyQuotes = (text: string): string =>
  text.replace(DOUBLE, "“$1”").replace(SINGLE, "‘$1’").replace(APOSTROPHE, "’");

/** Text nodes in reading order, with a stand-in for all else that a quotation may hold or end at. */
function piecesOf(node: Node): { value: string }[] {
  if (isText(node)) return [node];
  if (!isElement(node) || isUnseen(node)) return [];
  const isMono = /mono|courier/.test(styleOf(node)["font-family"] ?? "");
  // The library writes a quotation mark that is part of the data in an element of its own.
  const isData = node.tagName === "span" && /^["']$/.test(textOf(node));
  if (VERBATIM.includes(node.tagName) || isMono || isData) return [{ value: "□" }];
  if (node.tagName === "br") return [{ value: " " }];
  const inner = node.childNodes.flatMap(piecesOf);
  return SEPARATE.test(node.tagName) ? [{ value: "\0" }, ...inner, { value: "\0" }] : inner;
}

/** Changes the page in place. */
export function applyTypography(root: Element): void {
  const pieces = piecesOf(root);
  const typed = pieces.map(({ value }) => value).join("");
  // Each character is replaced by exactly one, so the pieces keep their lengths.
  const text = withMinusSigns(withCurlyQuotes(typed));
  let start = 0;
  for (const piece of pieces) {
    piece.value = text.slice(start, start + piece.value.length);
    start += piece.value.length;
  }
}
