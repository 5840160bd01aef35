import { range } from "../../array/vector";
import { boolean, integerFrom, rule } from "../../core/options";
import { distinctNumbers, withMinusSigns } from "../format";
import type { Rows } from "../rows";
import { type Text, textRule, wrap } from "../text";
import { isList, limitsOf, type NumberArray, toList, toNumbers } from "../values";
import { type Colormap, colormapRule, sampleColormap } from "./colormaps";
import { roundValues, tint } from "./colours";
import {
  type Field,
  FIELD_RULES,
  type FieldColumns,
  missingIn,
  readField,
  type Surface,
} from "./field";
import { numbersOf, readCall } from "./input";
import { type Lattice, type Path, ringsOf, withoutRims } from "./isolines";
import { pathMarks } from "./paths";
import { STROKE_RULES, type StrokeOptions } from "./lines";
import { FRAME_RULES, type FrameOptions, type Layer, type Marks, type View } from "./plot";
import { extentOf } from "./scales";
import { type Chart, showPlot } from "./show";
import { chosenStyle } from "./styles";

export interface ContourOptions extends FrameOptions, StrokeOptions {
  /** The values at which to draw a line, or about how many lines. Default: 8. */
  levels?: number | NumberArray;
  /** Fills the bands between the levels, and shows a colour bar. */
  filled?: boolean;
  /** Writes each level on its line. By default, where there are several and no fill or `label`. */
  annotate?: boolean;
  /** Gives all the lines one style, and this name in the legend. */
  label?: Text;
  /** Default: "viridis". */
  colormap?: Colormap;
  /** The colour bar's title. */
  colorTitle?: Text;
}

const MAX_LEVELS = 200;
const RULES = {
  ...FIELD_RULES,
  levels: rule(
    `a list of values, or a count from 1 to ${MAX_LEVELS}`,
    (x) => isList(x) || (!integerFrom(1)(x) && (x as number) <= MAX_LEVELS),
  ),
  filled: boolean,
  annotate: boolean,
  label: textRule,
  colormap: colormapRule,
  colorTitle: textRule,
  ...STROKE_RULES,
  ...FRAME_RULES,
};

/** A finer grid than this has several points to a pixel, and only some are kept. */
const MAX_SIDE = 600;

/** The field with both its coordinates ascending. */
export function latticeOf(caller: string, { x, y, shape, z }: Field): Lattice {
  const [rows, columns] = [y, x].map((column, k) => {
    const values = column ? numbersOf(caller, column) : Float64Array.from(range(shape[k]));
    const count = Math.min(MAX_SIDE, values.length);
    const order = range(count).map((step) =>
      Math.round((step * (values.length - 1)) / (count - 1)),
    );
    if (values[0] > values[1]) order.reverse();
    if (
      count > 1 &&
      order.every((at, step) => step === 0 || values[at] > values[order[step - 1]])
    ) {
      return { order, values: Float64Array.from(order, (at) => values[at]) };
    }
    throw new RangeError(
      `${caller}: ${k ? "x" : "y"} must have two values or more, in ascending or descending order.`,
    );
  });
  const kept = new Float64Array(rows.order.length * columns.order.length);
  let next = 0;
  for (const i of rows.order) {
    for (const j of columns.order) {
      const value = z[i * shape[1] + j];
      kept[next++] = Number.isFinite(value) ? value : NaN;
    }
  }
  return { x: columns.values, y: rows.values, z: kept };
}

function levelsOf(
  caller: string,
  levels: ContourOptions["levels"] = 8,
  [low, high]: number[],
): number[] {
  if (isList(levels)) {
    const given = [
      ...new Set(toNumbers(caller, "levels", toList(caller, "levels", levels)).sort()),
    ];
    if (given.length > 0 && given.length <= MAX_LEVELS && !given.some(Number.isNaN)) return given;
    throw new RangeError(`${caller}: levels must hold 1 to ${MAX_LEVELS} numbers.`);
  }
  const round = roundValues([low, high], (levels as number) + 1);
  const inside = round.filter((level) => level > low && level < high);
  return inside.length > 0 ? inside : [(low + high) / 2];
}

/** Each level's number, at the point of its lines that is farthest from the others and from the edge. */
export function levelMarks(view: View, lines: Path[][], levels: number[]): Marks[] {
  const [placed, rows]: [number[][], Marks["rows"]] = [[], []];
  const names = distinctNumbers(levels, 3).map(withMinusSigns);
  lines.forEach((paths, s) => {
    let [best, most]: [number[]?, number?] = [];
    for (const point of paths.flat()) {
      const [left, top] = [view.x.pixel(point[0]), view.y.pixel(point[1])];
      const edge = Math.min((left - 12) / 2, (view.width - left - 12) / 2, top, view.height - top);
      const room = placed.reduce(
        (least, [a, b]) => Math.min(least, Math.hypot((left - a) / 2.5, top - b)),
        1.6 * edge,
      );
      if (room > (most ?? 10)) [best, most] = [[left, top, point[0], point[1]], room];
    }
    if (!best) return;
    placed.push(best);
    rows.push({ x: best[2], y: best[3], text: names[s] });
  });
  const text = { type: "text", text: { expr: "datum.text" }, fontSize: 9 };
  return [
    {
      rows,
      mark: { ...text, fill: "white", stroke: "white", strokeWidth: 3, strokeJoin: "round" },
    },
    { rows, mark: { ...text, fill: "black" } },
  ];
}

/**
 * Draws the contours of a function or a matrix.
 * @param x shape (columns), or the two ends of the axis if z is a function
 * @param y shape (rows), or the two ends of the axis
 * @param z shape (rows, columns), or a function of x and y
 * @example contourChart([-3, 3], [-2, 2], (x, y) => x ** 2 + 4 * y ** 2, { levels: [1, 2, 4] });
 */
export function contourChart(rows: Rows, options: ContourOptions & FieldColumns): Chart;
export function contourChart(Z: NumberArray, options?: ContourOptions): Chart;
export function contourChart(
  x: NumberArray,
  y: NumberArray,
  z: Surface | NumberArray,
  options?: ContourOptions,
): Chart;
export function contourChart(...args: unknown[]): Chart {
  const caller = "contourChart";
  const call = readCall<ContourOptions & Partial<FieldColumns>>(caller, args, 3, RULES);
  const options = { ...call.options };
  const field = readField(call);
  const [missing, lattice] = [missingIn(caller, field), latticeOf(caller, field)];
  const limits = limitsOf([lattice.z]);
  const levels = levelsOf(caller, options.levels, limits);
  const rings = levels.map((level) => ringsOf(lattice, level));
  const lines = rings.map(withoutRims);
  if (lines.flat().length === 0) {
    console.warn(
      `${caller}: no level is crossed. The values run from ${distinctNumbers(limits).join(" to ")}.`,
    );
  }
  const { filled, label, colormap, opacity, color } = options;
  const isOneStyle = label !== undefined || color !== undefined || (levels.length === 1 && !filled);
  const {
    annotate = !filled && label === undefined && levels.length > 1,
    lineWidth = filled && !isOneStyle ? 0.5 : 1.4,
  } = options;
  const bands = filled
    ? sampleColormap(colormap, levels.length + 1).map(
        (colour) => `rgb(${tint(colour, opacity ?? 1)})`,
      )
    : [];
  const chosen = chosenStyle(options);
  const layer: Layer = {
    x: extentOf([lattice.x], { title: field.x?.title, flush: "both" }),
    y: extentOf([lattice.y], { title: field.y?.title, flush: "both" }),
    keys: isOneStyle ? [{ label: wrap(label), kinds: ["line"], chosen }] : [],
    colourBar: filled
      ? {
          title: wrap(options.colorTitle) ?? field.zTitle,
          colours: bands,
          domain: levels,
          stepped: true,
        }
      : undefined,
    missing,
    isBackdrop: !isOneStyle || filled,
    draw(view, [style]) {
      // The map's pale end would be lost on white.
      const strokes = sampleColormap(colormap, levels.length, 0.8).map(
        (own) => style?.color ?? (filled ? "#333333" : own),
      );
      const dash = style?.dash ?? chosen.dash;
      // Each band covers the lower ones, of which the lowest has all the grid.
      const covers = filled ? [ringsOf(lattice, limits[0]), ...rings] : [];
      return [
        ...(filled
          ? [
              pathMarks(
                view,
                covers.map((paths, k) => ({ paths, fill: bands[k] })),
              ),
            ]
          : []),
        pathMarks(
          view,
          lines.map((paths, k) => ({ paths, stroke: strokes[k], dash })),
          lineWidth,
          opacity,
        ),
        ...(annotate ? levelMarks(view, lines, levels) : []),
      ];
    },
  };
  return showPlot({ caller, layers: [layer], options, defaults: { width: 360, height: 280 } });
}
