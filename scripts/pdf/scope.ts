// What an HTML element hands down to its contents, as a browser would work it out.
import { color } from "d3-color";
import { attribute, type Element, hasClass, styleOf } from "../notebook/markdown";
import { literal, PAGE } from "./typst";

export interface Scope {
  /** The width of a line and the size of the type, in points. */
  room: number;
  size: number;
  colour: string;
  align?: string;
  bold?: boolean;
  italic?: boolean;
  mono?: boolean;
  /** The starts of Typst's calls around each run of text, such as "strike". */
  wrappers: string[];
  /** Inside a box, where no page can be started. */
  isBoxed?: boolean;
  /** The tags of the lists around it. */
  lists: string[];
}

export const ACCENT = "#0b4f94";

export const PAGE_SCOPE: Scope = {
  room: PAGE.width,
  size: PAGE.textSize,
  colour: "#000000",
  wrappers: [],
  lists: [],
};

/** The browser's own styles, and JupyterLab's, as far as they differ from plain text. */
const TAG_STYLES: [string, Record<string, string>][] = [
  ["b strong th dt summary h1 h2 h3 h4 h5 h6", { "font-weight": "bold" }],
  ["i em var cite dfn address", { "font-style": "italic" }],
  ["code tt kbd samp", { "font-family": "monospace" }],
  ["s strike del", { "text-decoration": "line-through" }],
  ["u ins", { "text-decoration": "underline" }],
  ["mark", { "background-color": "yellow" }],
  ["small", { "font-size": "smaller" }],
  ["big", { "font-size": "larger" }],
  ["center th caption figure figcaption", { "text-align": "center" }],
  ["sub", { "vertical-align": "sub" }],
  ["sup", { "vertical-align": "super" }],
  ["h1 h2 h3 h4 h5 h6", { color: ACCENT }],
  ["blockquote", { color: "#2d2d2d" }],
  ["h1", { "font-size": "1.524em" }],
  ["h2", { "font-size": "1.143em" }],
];
const ALERTS = { info: "#e0f4f7", success: "#e3f2e3", warning: "#fff0da", danger: "#fde3e5" };

const SIZE_NAMES = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
const SIZE_STEPS = [0.7, 0.9, 1.1, 1.25, 1.6, 2.1, 3];
const POINTS_IN = { px: 0.75, pt: 1, pc: 12, in: 72, cm: 28.35, mm: 2.835, rem: PAGE.textSize };

/** An element's styles, from its tag, its old-fashioned attributes and its `style`. */
export function stylesOf(element: Element): Record<string, string | undefined> {
  const { tagName } = element;
  const own = (name: string): string | undefined => attribute(element, name)?.toLowerCase();
  const [, sign, step] = (tagName === "font" && /^([+-]?)(\d)/.exec(own("size") ?? "")) || [];
  const size = Math.min(7, Math.max(1, sign ? 3 + Number(sign + step) : Number(step)));
  const [, alert] =
    Object.entries(ALERTS).find(([kind]) => hasClass(element, `alert-${kind}`)) ?? [];
  const fromAttributes = {
    color: tagName === "font" ? own("color") : undefined,
    "font-size": SIZE_NAMES[size - 1],
    "text-align": ["img", "table"].includes(tagName) ? undefined : own("align"),
    "background-color": own("bgcolor") ?? alert,
    width: own("width"),
    height: own("height"),
  };
  return Object.assign(
    {},
    ...TAG_STYLES.filter(([tags]) => tags.split(" ").includes(tagName)).map(([, style]) => style),
    Object.fromEntries(Object.entries(fromAttributes).filter(([, value]) => value)),
    styleOf(element),
  );
}

/** A CSS length in points. A percentage is one of `whole`. */
export function lengthOf(value = "", scope: Scope, whole = scope.room): number | undefined {
  const [, number, unit] = /^\s*(\d*\.?\d+)\s*([a-z%]*)/.exec(value) ?? [];
  const units: Record<string, number> = { ...POINTS_IN, em: scope.size, "%": whole / 100 };
  return number && units[unit || "px"] ? Number(number) * units[unit || "px"] : undefined;
}

export function colourOf(value = ""): string | undefined {
  const parsed = color(value)?.rgb();
  return parsed?.opacity ? parsed.formatHex8() : undefined;
}

export function backgroundOf(styles: Record<string, string | undefined>): string | undefined {
  return colourOf(styles["background-color"] ?? styles.background);
}

function sizeOf(value: string | undefined, scope: Scope): number {
  const named = SIZE_STEPS[SIZE_NAMES.indexOf(value!)] * PAGE.textSize;
  const relative = { smaller: 0.85, larger: 1.2 }[value!]! * scope.size;
  return Math.max(
    PAGE.smallest,
    named || relative || lengthOf(value, scope, scope.size) || scope.size,
  );
}

export function scopeInside(element: Element, outer: Scope, isBlock: boolean): Scope {
  const styles = stylesOf(element);
  const { "font-weight": weight, "font-style": slant, "font-family": family } = styles;
  const decoration = styles["text-decoration"] ?? styles["text-decoration-line"] ?? "";
  const background = !isBlock && backgroundOf(styles);
  const link = element.tagName === "a" && attribute(element, "href");
  // A link within the notebook, or to a file beside it, has no target in the PDF.
  const target = link && /^(https?|mailto|ftp):/i.test(link) && link;
  const wrappers = [
    decoration.includes("line-through") && "strike",
    decoration.includes("underline") && "underline",
    background && `highlight(fill: rgb(${literal(background)}))`,
    !isBlock && ["sub", "super"].find((shift) => shift === styles["vertical-align"]),
    target && `link(${literal(target)})`,
  ];
  return {
    ...outer,
    size: sizeOf(styles["font-size"], outer),
    colour: colourOf(styles.color) ?? (target ? ACCENT : outer.colour),
    align: (isBlock && /left|center|right/.exec(styles["text-align"] ?? "")?.[0]) || outer.align,
    bold: weight ? /^(bold|[6-9]00)/.test(weight) : outer.bold,
    italic: slant ? slant !== "normal" : outer.italic,
    mono: family ? /mono|courier/.test(family) : outer.mono,
    wrappers: [...outer.wrappers, ...wrappers.filter((wrapper) => typeof wrapper === "string")],
  };
}

/** Markup in the scope's type, for a place where that of `base` holds. */
export function styled(markup: string, scope: Scope, base = PAGE_SCOPE): string {
  const settings = [
    scope.size !== base.size && `size: ${literal(scope.size)}pt`,
    scope.colour !== base.colour && `fill: rgb(${literal(scope.colour)})`,
    scope.bold && !base.bold && 'weight: "bold"',
    scope.italic && 'style: "italic"',
    (scope.italic || scope.bold) && "font: all-styles",
  ].filter(Boolean);
  const wrappers = [
    ...(settings.length > 0 ? [`text(${settings.join(", ")})`] : []),
    ...scope.wrappers,
  ];
  return wrappers.reduceRight((inner, wrapper) => `#${wrapper}[${inner}];`, markup);
}
