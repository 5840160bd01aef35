// Lines, markers and areas as a chart's marks, with matplotlib's names for their styles.
import { range } from "../../array/vector";
import { checkValue, nonNegative } from "../../core/options";
import { rgbOf } from "../charts/colours";
import type { Path } from "../charts/isolines";
import { lineMarks, MANY_POINTS, paintPoints, reading } from "../charts/marks";
import { pathMarks } from "../charts/paths";
import type { Key, Marks, View } from "../charts/plot";
import { pick } from "../charts/series";
import { MARKERS, NAMED_DASHES } from "../charts/styles";
import { canShow, clamped, runsOf } from "./artist";
import { NONE } from "./colours";
import { numbersOf } from "./data";

/** SVG paths within the square from −1 to 1. */
export const SHAPES = new Map(
  Object.entries({
    o: MARKERS.circle,
    s: MARKERS.square,
    "^": MARKERS.triangle,
    d: MARKERS.diamond,
    "*": "M0,-1.2L0.28,-0.38L1.14,-0.37L0.46,0.15L0.7,0.97L0,0.48L-0.7,0.97L-0.46,0.15L-1.14,-0.37L-0.28,-0.38Z",
    P: MARKERS.plus,
    X: MARKERS.x,
    ".": "M-0.5,0A0.5,0.5,0,1,1,0.5,0A0.5,0.5,0,1,1,-0.5,0Z",
    ",": "M-0.2,-0.2H0.2V0.2H-0.2Z",
    v: "M0,1.25L1.2,-0.9H-1.2Z",
    "<": "M-1.25,0L0.9,-1.2V1.2Z",
    ">": "M1.25,0L-0.9,-1.2V1.2Z",
    D: "M0,-1.3L1.3,0L0,1.3L-1.3,0Z",
    p: "M0,-1.1L1.05,-0.34L0.65,0.89H-0.65L-1.05,-0.34Z",
    h: "M0,-1.1L0.95,-0.55V0.55L0,1.1L-0.95,0.55V-0.55Z",
    H: "M-1.1,0L-0.55,-0.95H0.55L1.1,0L0.55,0.95H-0.55Z",
    "+": "M-1,-0.17H-0.17V-1H0.17V-0.17H1V0.17H0.17V1H-0.17V0.17H-1Z",
    x: "M-1,-0.76L-0.76,-1L0,-0.24L0.76,-1L1,-0.76L0.24,0L1,0.76L0.76,1L0,0.24L-0.76,1L-1,0.76L-0.24,0Z",
    "|": "M-0.17,-1H0.17V1H-0.17Z",
    _: "M-1,-0.17H1V0.17H-1Z",
  }),
);

/** Markers that are strokes in matplotlib, and so have one colour. */
export const STROKE_MARKERS = ["+", "x", "|", "_"];

const { solid, dashed, dotted, dashdot } = NAMED_DASHES;
const DASHES = new Map(
  Object.entries({ ...NAMED_DASHES, "-": solid, "--": dashed, ":": dotted, "-.": dashdot }),
);
const isNone = (name: unknown): boolean => typeof name === "string" && /^(none| ?)$/i.test(name);

export function shapeOf(caller: string, marker?: string): string | undefined {
  if (marker === undefined || isNone(marker)) return undefined;
  if (SHAPES.has(marker)) return SHAPES.get(marker);
  throw new RangeError(
    `${caller}: there is no marker "${marker}". The markers are ${[...SHAPES.keys()].join(" ")}`,
  );
}

/** The lengths of the dashes and of the spaces, or nothing for no line. */
export function dashOf(caller: string, style: unknown = "-"): number[] | undefined {
  if (isNone(style)) return undefined;
  if (Array.isArray(style) && Array.isArray(style[1]))
    return [...numbersOf(caller, "linestyle", style[1])].map((length) => 1.5 * length);
  const dash = DASHES.get(String(style));
  if (dash) return dash;
  throw new RangeError(
    `${caller}: linestyle must be "-", "--", ":", "-." or "none", not "${style}".`,
  );
}

export function widthOf(caller: string, given: unknown, usual: number): number {
  const [width] = numbersOf(caller, "linewidth", given ?? usual);
  checkValue(`${caller}: linewidth`, width, nonNegative);
  return width;
}

export interface Stroke {
  color: string;
  dash: number[];
  lineWidth: number;
  opacity: number;
}

export function strokeKey({ color, dash }: Stroke): Key {
  return { kinds: ["line"], chosen: { color, dash } };
}

export function tooltipOf(view: View): string {
  return `${reading("x", "x", view.x)} + ', ' + ${reading("y", "y", view.y)}`;
}

/** A line, with a break at each point that the axes cannot show. */
export function curveMarks(view: View, x: Float64Array, y: Float64Array, stroke: Stroke): Marks[] {
  const runs = runsOf(x.length, (i) => canShow(view.x, x[i]) && canShow(view.y, y[i]));
  if (runs.length === 0) return [];
  const series = runs.map((run) => ({ x: x.subarray(...run), y: y.subarray(...run) }));
  const style = { ...stroke, marker: MARKERS.circle };
  return [
    {
      ...lineMarks(
        view,
        series,
        series.map(() => style),
        stroke,
      ),
      tooltip: tooltipOf(view),
    },
  ];
}

function within(view: View, paths: Path[]): Path[] {
  return paths
    .map((path): Path => path.map(([x, y]) => [clamped(view.x, x), clamped(view.y, y)]))
    .filter((path) => path.length > 0 && !path.some(([x, y]) => Number.isNaN(x + y)));
}

export function strokeMarks(
  view: View,
  paths: Path[],
  { color, dash, lineWidth, opacity }: Stroke,
): Marks {
  return pathMarks(view, [{ paths: within(view, paths), stroke: color, dash }], lineWidth, opacity);
}

export function fillMarks(view: View, paths: Path[], fill: string, opacity: number): Marks {
  return pathMarks(view, [{ paths: within(view, paths), fill }], 0, opacity);
}

/** A colour for each point: the first of the palette, or the one at the point's index. */
export interface Paint {
  palette: string[];
  index?: Float64Array;
}

export interface Dots {
  x: Float64Array;
  y: Float64Array;
  shape: string;
  /** Areas in square pixels: one, or one for each point. */
  sizes: ArrayLike<number>;
  fill: Paint;
  edge?: Paint;
  edgeWidth: number;
  opacity: number;
}

const colourAt = ({ palette, index }: Paint, i: number): string => palette[index?.[i] ?? 0];

export function dotKey({ shape, fill, edge }: Dots): Key {
  const face = colourAt(fill, 0) ?? "#555555";
  const stroke = edge && colourAt(edge, 0);
  const color = face === NONE ? (stroke ?? face) : face;
  return {
    kinds: ["point"],
    chosen: { color, marker: shape },
    paint: { fill: face, stroke: stroke ?? NONE },
  };
}

/** Many markers are painted as pixels, with one stamp for each size, and outlined only if they are hollow. */
function paintDots(view: View, dots: Dots, shown: number[], sizeAt: (i: number) => number): Marks {
  const isHollow = !!dots.edge && dots.fill.palette.every((colour) => colour === NONE);
  const { palette, index } = isHollow ? dots.edge! : dots.fill;
  const rgbs = palette.map(rgbOf);
  const bySize = Map.groupBy(shown, (i) =>
    Math.min(1e4, Math.ceil(2 * Math.sqrt(sizeAt(i))) ** 2 / 4),
  );
  const series = [...bySize.values()].map((rows) =>
    pick({ x: dots.x, y: dots.y, shade: index }, rows),
  );
  const pens = [...bySize.keys()].map((size) => ({
    marker: dots.shape,
    color: palette[0],
    size,
    isHollow,
  }));
  return paintPoints(view, series, pens, dots.opacity, index && { rgb: (k) => rgbs[k] });
}

export function dotMarks(view: View, dots: Dots): Marks {
  const { x, y, shape, sizes, fill, edge, edgeWidth, opacity } = dots;
  const sizeAt = (i: number): number => sizes[sizes.length > 1 ? i : 0];
  const shown = range(x.length).filter(
    (i) => canShow(view.x, x[i]) && canShow(view.y, y[i]) && sizeAt(i) > 0 && colourAt(fill, i),
  );
  if (shown.length > MANY_POINTS) return paintDots(view, dots, shown, sizeAt);
  return {
    rows: shown.map((i) => ({
      x: x[i],
      y: y[i],
      ...(fill.index && { c: colourAt(fill, i) }),
      ...(edge?.index && { e: colourAt(edge, i) }),
      ...(sizes.length > 1 && { a: sizes[i] }),
    })),
    mark: {
      type: "point",
      filled: true,
      shape: shape === MARKERS.circle ? "circle" : shape,
      size: sizes.length > 1 ? { expr: "datum.a" } : sizes[0],
      fill: fill.index ? { expr: "datum.c" } : fill.palette[0],
      ...(edge && {
        stroke: edge.index ? { expr: "datum.e" } : edge.palette[0],
        strokeWidth: edgeWidth,
      }),
      opacity,
    },
    tooltip: tooltipOf(view),
  };
}
