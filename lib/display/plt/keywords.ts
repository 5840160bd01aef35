// matplotlib's keywords. Each call lists those that it takes, which gives both its type and its check.
import { NDArray } from "../../array/ndarray";
import {
  anything,
  boolean,
  checkValue,
  finite,
  nonNegative,
  oneOf,
  rule,
  type Rule,
  text,
} from "../../core/options";
import { isRecord } from "../values";
import type { Cmap, Colour } from "./colours";
import type { Data, Label } from "./data";
import { Norm } from "./norm";

/** A rule that also carries the type of the values that it accepts. */
type Kind<T> = Rule & { type?: T };

const kind = <T>(check: Rule = anything): Kind<T> => check;
/** Its type admits any string, so that a variable holding one compiles. The rule checks the value. */
const choice = <T extends string>(...names: T[]): Kind<T | (string & {})> => oneOf(...names);
const [number, size, flag, data] = [
  kind<number>(finite),
  kind<number>(nonNegative),
  kind<boolean>(boolean),
  kind<Data>(),
];
const [colour, place] = [kind<Colour | Data>(), kind<Data | string>()];
/** A position, or in `tickParams` whether that side has ticks. */
const edge = kind<Data | boolean>();
const coordinates = choice("data", "axes fraction", "offset points", "offset pixels");

export const KEYWORDS = {
  // Data
  x: place,
  y: place,
  z: data,
  xy: data,
  xytext: data,
  xy1: data,
  xy2: data,
  y1: data,
  y2: data,
  x1: data,
  x2: data,
  dx: number,
  dy: number,
  xmin: data,
  xmax: data,
  ymin: data,
  ymax: data,
  slope: number,
  height: data,
  width: data,
  bottom: edge,
  left: edge,
  right: edge,
  top: edge,
  xerr: data,
  yerr: data,
  radius: size,
  angle: number,
  positions: data,
  widths: data,
  weights: data,
  // Styles
  color: colour,
  c: colour,
  facecolor: colour,
  edgecolor: colour,
  ecolor: colour,
  markerfacecolor: colour,
  markeredgecolor: colour,
  alpha: kind<number>(rule("from 0 to 1", (x) => typeof x === "number" && x >= 0 && x <= 1)),
  linefmt: kind<string>(text),
  markerfmt: kind<string>(text),
  basefmt: kind<string>(text),
  fmt: kind<string>(text),
  marker: kind<string>(text),
  linestyle: kind<string | readonly unknown[]>(),
  linewidth: data,
  markersize: size,
  markeredgewidth: size,
  elinewidth: size,
  capsize: size,
  s: kind<Data | Label>(),
  zorder: number,
  fill: flag,
  fillstyle: choice("full", "none"),
  drawstyle: choice("default", "steps", "steps-pre", "steps-mid", "steps-post"),
  where: kind<string | Data>(),
  step: choice("pre", "mid", "post"),
  interpolate: flag,
  // Text
  label: kind<Label | Data>(),
  labels: data,
  tickLabel: place,
  tickLabels: data,
  text: kind<Label>(),
  title: kind<Label>(),
  rotation: kind<number | string>(
    rule(
      'a number of degrees, "vertical" or "horizontal"',
      (x) => Number.isFinite(x) || x === "vertical" || x === "horizontal",
    ),
  ),
  horizontalalignment: choice("left", "center", "right"),
  verticalalignment: choice("top", "center", "bottom", "baseline", "center_baseline"),
  transform: kind<string>(oneOf("data", "axes fraction")),
  xycoords: choice("data", "axes fraction"),
  textcoords: coordinates,
  arrowprops: kind<Record<string, unknown>>(rule("an object", isRecord)),
  autopct: kind<string | ((percentage: number) => string)>(),
  handles: kind<readonly unknown[]>(rule("a list", Array.isArray)),
  // Histograms, bars, boxes and pies
  bins: place,
  range: data,
  density: flag,
  cumulative: flag,
  stacked: flag,
  log: flag,
  rwidth: size,
  histtype: choice("bar", "barstacked", "step", "stepfilled"),
  align: choice("center", "edge", "left", "mid", "right"),
  orientation: choice("vertical", "horizontal"),
  vert: flag,
  whis: size,
  showfliers: flag,
  showmeans: flag,
  startangle: number,
  counterclock: flag,
  // Colour maps and grids
  cmap: kind<Cmap | string>(),
  vmin: number,
  vmax: number,
  norm: kind<string | Norm>(
    rule(
      '"linear", "log", plt.Normalize(…) or plt.LogNorm(…)',
      (x) => x === "linear" || x === "log" || x instanceof Norm,
    ),
  ),
  levels: data,
  extent: data,
  extend: choice("neither", "min", "max", "both"),
  origin: choice("upper", "lower"),
  aspect: kind<string | number>(oneOf("auto", "equal", 1)),
  shading: choice("auto", "flat", "nearest", "gouraud"),
  // Arrows
  angles: choice("uv", "xy"),
  scale: size,
  scaleUnits: choice("xy", "width", "height", "inches", "dots"),
  units: choice("xy", "width", "height", "inches", "dots"),
  pivot: choice("tail", "mid", "middle", "tip"),
  // Axes and figures
  axis: choice("x", "y", "both"),
  which: choice("major", "minor", "both"),
  visible: flag,
  ticks: data,
  xticks: data,
  yticks: data,
  labelcolor: colour,
  minor: flag,
  base: size,
  labelbottom: flag,
  labelleft: flag,
  labeltop: flag,
  elev: number,
  azim: number,
  nrows: number,
  ncols: number,
  index: data,
  num: kind<number | string>(),
  figsize: data,
  squeeze: flag,
  sharex: kind<boolean | string | object>(),
  sharey: kind<boolean | string | object>(),
  projection: choice("3d", "rectilinear"),
  subplotKw: kind<object>(rule("an object", isRecord)),
  format: kind<string>(text),
  ax: kind<object>(),
  mappable: kind<object>(),
};

export const ALIASES = {
  c: "color",
  colors: "color",
  lw: "linewidth",
  linewidths: "linewidth",
  ls: "linestyle",
  linestyles: "linestyle",
  ms: "markersize",
  mec: "markeredgecolor",
  mfc: "markerfacecolor",
  mew: "markeredgewidth",
  ds: "drawstyle",
  ec: "edgecolor",
  edgecolors: "edgecolor",
  fc: "facecolor",
  facecolors: "facecolor",
  ha: "horizontalalignment",
  va: "verticalalignment",
  labelrotation: "rotation",
} as const;

/** Keywords that change only the look. Every call accepts them, and they have no effect. */
export const WITHOUT_EFFECT = [
  "fontsize",
  "fontweight",
  "fontfamily",
  "fontstyle",
  "fontname",
  "fontdict",
  "family",
  "size",
  "weight",
  "style",
  "prop",
  "labelsize",
  "titleFontsize",
  "labelpad",
  "pad",
  "loc",
  "bbox",
  "bboxToAnchor",
  "bboxInches",
  "padInches",
  "wrap",
  "rotationMode",
  "ncol",
  "frameon",
  "framealpha",
  "fancybox",
  "shadow",
  "numpoints",
  "scatterpoints",
  "markerscale",
  "borderaxespad",
  "dpi",
  "layout",
  "tightLayout",
  "constrainedLayout",
  "gridspecKw",
  "widthRatios",
  "heightRatios",
  "transparent",
  "interpolation",
  "antialiased",
  "rasterized",
  "clipOn",
  "hatch",
  "picker",
  "solidCapstyle",
  "useLineCollection",
  "columnspacing",
  "handlelength",
  "backgroundcolor",
  "inlineSpacing",
  "aa",
  "capthick",
  "markevery",
  "adjustable",
  "shrink",
  "fraction",
  "inline",
  "rstride",
  "cstride",
  "rcount",
  "ccount",
  "depthshade",
  "shade",
  "headWidth",
  "headLength",
  "lengthIncludesHead",
  "headwidth",
  "headlength",
  "headaxislength",
  "patchArtist",
  "boxprops",
  "medianprops",
  "flierprops",
  "whiskerprops",
  "capprops",
  "errorKw",
  "explode",
  "textprops",
  "wedgeprops",
  "direction",
  "length",
] as const;

export type Keyword = keyof typeof KEYWORDS;
type Value<K extends Keyword> = (typeof KEYWORDS)[K] extends Kind<infer T> ? T : never;
type Alias = keyof typeof ALIASES;
type Given<T> = T | null | (T extends number ? NDArray : never);

/** The options of a call that takes these keywords. */
export type Options<Names extends readonly Keyword[]> = {
  [K in Names[number]]?: Given<Value<K>>;
} & {
  [A in Alias as (typeof ALIASES)[A] extends Names[number] ? A : never]?: Given<
    Value<(typeof ALIASES)[A]>
  >;
} & Look;
export type Look = { [K in (typeof WITHOUT_EFFECT)[number]]?: unknown };

/** The same options once they are read: under their full names, and without `null`. */
export type Read<Names extends readonly Keyword[]> = { [K in Names[number]]?: Value<K> };

/** The arguments before the options, and the options. */
export function split(args: readonly unknown[]): [unknown[], Record<string, unknown>] {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  const last = given.at(-1);
  return isRecord(last) ? [given.slice(0, -1), last] : [given, {}];
}

/** A font's `size` and `weight` belong to calls that set text. Elsewhere they are mistakes for `s` and `weights`. */
function hasNoEffect(keyword: string, names: readonly Keyword[]): boolean {
  if (["size", "weight", "style"].includes(keyword)) return names.includes("rotation");
  return WITHOUT_EFFECT.includes(keyword as never);
}

/** Checks a call's arguments. The first `positional` of the `names` may be given by position. */
export function readArguments<const Names extends readonly Keyword[]>(
  caller: string,
  args: readonly unknown[],
  names: Names,
  positional = 0,
): Read<Names> {
  const [values, options] = split(args);
  if (values.length > positional) {
    const first = positional > 0 ? `${names.slice(0, positional).join(", ")}, and then ` : "";
    throw new TypeError(
      `${caller}: there are too many arguments. Pass ${first}the options in one object.`,
    );
  }
  const read: Record<string, unknown> = {};
  const byPosition = values.map((value, k): [string, unknown] => [names[k], value]);
  for (const [written, given] of [...byPosition, ...Object.entries(options)]) {
    const name = (
      names.includes(written as Keyword) ? written : ALIASES[written as Alias]
    ) as Keyword;
    if (!names.includes(name)) {
      if (hasNoEffect(written, names)) continue;
      throw new TypeError(
        `${caller}: there is no option "${written}". The options are ${names.join(", ")}.`,
      );
    }
    if (given === undefined || given === null) continue;
    if (name in read) throw new TypeError(`${caller}: ${name} is given twice.`);
    const isScalar = given instanceof NDArray && given.size === 1 && KEYWORDS[name] !== anything;
    read[name] = isScalar ? given.item() : given;
    checkValue(`${caller}: ${written}`, read[name], KEYWORDS[name]);
  }
  return read as Read<Names>;
}
