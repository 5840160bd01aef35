import { anything, positive, rule } from "../../core/options";
import type { Rows } from "../rows";
import { type Text, textRule, wrap } from "../text";
import { describeShape, isList, limitsOf, type NumberArray, unpack, type Values } from "../values";
import { type Colormap, colormapRule } from "./colormaps";
import { colourRule, type Shading, shading } from "./colours";
import { type Call, type Column, columnsOf, readCall } from "./input";
import { opacityRule } from "./lines";
import { errorMarks } from "./error-bars";
import { pointMarks, pointTooltip } from "./marks";
import { ascendingPair, FRAME_RULES, type FrameOptions, type Key, type Layer } from "./plot";
import {
  type Columns,
  readSeries,
  SERIES_RULES,
  type SeriesData,
  type SeriesOptions,
  type YValues,
} from "./series";
import { type Chart, showPlot } from "./show";
import { chosenStyle, type Marker, markerRule } from "./styles";

export interface ShadeOptions {
  /** Default: "viridis". */
  colormap?: Colormap;
  /** The values at the two ends of the colour bar. By default the least and the greatest. */
  range?: readonly number[];
  /** The colour bar's title. */
  colorTitle?: Text;
}

export interface ScatterStyle extends FrameOptions, SeriesOptions, ShadeOptions {
  /** A CSS colour; or a value for each point, or the name of a column, to show with a colour bar. */
  color?: string | Values;
  marker?: Marker;
  /** A marker's area, in square pixels. */
  size?: number;
  /** From 0 to 1. */
  opacity?: number;
}

export interface ScatterOptions extends ScatterStyle, Columns {}

export const SHADE_RULES = { colormap: colormapRule, range: ascendingPair, colorTitle: textRule };
export const sizeRule = rule(
  "above 0, and at most 10,000",
  (x) => !positive(x) && (x as number) <= 1e4,
);
const RULES = {
  ...SERIES_RULES,
  ...FRAME_RULES,
  ...SHADE_RULES,
  color: anything,
  marker: markerRule,
  size: sizeRule,
  opacity: opacityRule,
};

const MAX_CLASSES = 10;

export function scatterLayer(
  { series, x, y, missing }: SeriesData,
  { size, opacity, ...style }: ScatterStyle,
  shades?: Shading,
): Layer {
  const chosen = chosenStyle(shades ? { ...style, color: "#555555" } : style);
  return {
    x,
    y,
    missing,
    keys: series.map(({ label }): Key => ({ label, kinds: ["point"], chosen })),
    draw(view, styles) {
      const points = pointMarks(view, series, styles, { size, opacity, shading: shades });
      const tooltip = pointTooltip(series, x, y);
      return [
        ...errorMarks(
          view,
          series,
          styles.map(({ color }) => color),
        ),
        { ...points, tooltip },
      ];
    },
  };
}

/** A matrix of points, with or without their labels, as the same call on its two columns. */
export function withPointsApart<T extends ScatterStyle>(
  call: Call<T>,
  isRequired = false,
): Call<T> {
  const {
    caller,
    data: [points, labels],
    options,
  } = call;
  const { shape } = call.hasRows || !isList(points) ? { shape: [] } : unpack(caller, "X", points);
  if (call.hasRows || (!isRequired && (shape.length < 2 || shape[1] === 1))) return call;
  if (shape.length !== 2 || shape[1] !== 2) {
    throw new RangeError(
      `${caller}: X must have two columns, but has ${describeShape(shape)}. Choose two, as in X.at(":", [0, 1]).`,
    );
  }
  const data = columnsOf(caller, "X", points).map(({ values }) => values);
  return { ...call, data, options: { ...options, series: labels ?? options.series } };
}

/** A few whole numbers, or anything but numbers, are classes, which a legend shows better than a bar. */
function isClasses({ values }: Column): boolean {
  const distinct = [...new Set(Array.from(values))].filter(
    (value) => value != null && !Number.isNaN(value),
  );
  return (
    distinct.some((value) => typeof value !== "number") ||
    (distinct.length <= MAX_CLASSES && distinct.every(Number.isInteger))
  );
}

/**
 * Draws points from two arrays, from the columns of a table, or from a matrix of shape (n, 2) with
 * a class for each row.
 * @param x shape (n)
 * @param y shape (n)
 * @example scatterChart([1, 2, 3], [2, 1, 3], { color: [0.1, 0.5, 0.9], colorTitle: "score" });
 */
export function scatterChart(rows: Rows, options: ScatterOptions): Chart;
export function scatterChart(points: NumberArray, options?: ScatterStyle): Chart;
export function scatterChart(x: number | Values, y: YValues, options?: ScatterStyle): Chart;
export function scatterChart(...args: unknown[]): Chart {
  const caller = "scatterChart";
  const call = withPointsApart(readCall<ScatterOptions>(caller, args, 2, RULES));
  const options = { ...call.options };
  const { color, colormap, range, colorTitle, series } = options;
  let shade: Column | undefined;
  if (color !== undefined && (isList(color) || call.hasColumn(color) || colourRule(color))) {
    if (!isList(color) && !call.hasRows)
      throw new RangeError(
        `${caller}: color must be ${colourRule(color)}, or a value for each point.`,
      );
    shade = call.column("color", color);
    options.color = undefined;
    if (!series && !colormap && !range && isClasses(shade)) {
      Object.assign(options, { series: color, legendTitle: options.legendTitle ?? colorTitle });
      shade = undefined;
    }
  }
  const data = readSeries({ ...call, options }, { shade });
  const shades =
    shade && shading(colormap, range ?? limitsOf(data.series.map((own) => own.shade!)));
  const colourBar = shades && { ...shades, title: wrap(colorTitle) ?? shade?.title };
  return showPlot({
    caller,
    layers: [{ ...scatterLayer(data, options, shades), colourBar }],
    options,
    defaults: data.defaults,
  });
}
