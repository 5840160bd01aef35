import type { ArrayInput } from "../../array/convert";
import { asArray } from "../../array/ndarray";
import { range } from "../../array/vector";
import { anything, boolean } from "../../core/options";
import { cellsOf } from "../../table/column";
import { isFrame, toTable } from "../../table/convert";
import { columnFormat, distinctNumbers, withMinusSigns } from "../format";
import type { Rows } from "../rows";
import { labelWidth } from "../svg-text";
import { Tex, type Text, wrap } from "../text";
import { limitsOf, type NumberArray, toList, type Values } from "../values";
import { type Shading, shading } from "./colours";
import {
  type Field,
  FIELD_RULES,
  type FieldColumns,
  missingIn,
  readField,
  type Surface,
} from "./field";
import { type Column, readCall } from "./input";
import {
  type Extent,
  FRAME_RULES,
  type FrameOptions,
  type Layer,
  type Marks,
  type View,
} from "./plot";
import { cellMarks, shrink } from "./raster";
import { SHADE_RULES, type ShadeOptions } from "./scatter";
import { type Chart, showPlot } from "./show";

export interface HeatmapOptions extends FrameOptions, ShadeOptions {
  /** A name for each column, and for each row. */
  xLabels?: Values | readonly Text[];
  yLabels?: Values | readonly Text[];
  /** Writes each value in its cell. By default, where they fit. */
  annotate?: boolean;
}

const RULES = {
  ...FIELD_RULES,
  xLabels: anything,
  yLabels: anything,
  annotate: boolean,
  ...SHADE_RULES,
  ...FRAME_RULES,
};
const MAX_ANNOTATED = 2500;

/** An axis of cells. `edges` are the outer edges of the first cell and of the last. */
export function cellAxis(count: number, reversed = false): Extent & { edges: number[] } {
  return {
    low: -0.5,
    high: count - 0.5,
    edges: [-0.5, count - 0.5],
    whole: true,
    flush: "both",
    linearOnly: true,
    reversed,
  };
}

/** Evenly spaced numbers are coordinates. Other values name their cells, which then run from the top. */
function axisOf(
  channel: "x" | "y",
  count: number,
  column: Column | undefined,
  labels: unknown,
): ReturnType<typeof cellAxis> {
  const cells = { ...cellAxis(count, channel === "y"), title: column?.title };
  if (!column && labels === undefined) return cells;
  const values = Array.from(
    labels === undefined ? column!.values : toList("heatmap", `${channel}Labels`, labels),
  ) as number[];
  if (values.length !== count) {
    throw new RangeError(
      `heatmap: there are ${count} ${channel === "x" ? "columns" : "rows"}, but ${values.length} ${channel}Labels.`,
    );
  }
  const areNumbers = values.every((value) => typeof value === "number");
  const step = (values[count - 1] - values[0]) / (count - 1);
  const isEven =
    areNumbers &&
    step &&
    values.every((value, k) => Math.abs(value - values[0] - k * step) <= Math.abs(step) / 100);
  if (labels !== undefined || !isEven) {
    return {
      ...cells,
      names: areNumbers
        ? distinctNumbers(values)
        : values.map((value: unknown) => (value instanceof Tex ? wrap(value) : String(value))),
    };
  }
  const edges = [values[0] - step / 2, values[count - 1] + step / 2];
  return {
    ...cells,
    edges,
    low: Math.min(...edges),
    high: Math.max(...edges),
    whole: values.every(Number.isInteger),
    reversed: false,
  };
}

function valueMarks(
  view: View,
  { z, shape: [rows, columns] }: Field,
  x: number[],
  y: number[],
  shades: Shading,
  isAsked: boolean,
): Marks[] {
  const texts = Array.from(z, columnFormat(z, 3, 0)).map(withMinusSigns);
  const fitting = Math.min(
    view.height / rows - 2,
    (10 * (view.width / columns - 3)) / Math.max(...texts.map((text) => labelWidth(text, 10))),
  );
  if (fitting < 8 && !isAsked) return [];
  const centre = ([first, last]: number[], k: number, count: number): number =>
    first + ((k + 0.5) * (last - first)) / count;
  const cells = range(z.length).map((k) => {
    const [r, g, b] = Number.isFinite(z[k]) ? shades.rgb(z[k]) : [255, 255, 255];
    const ink = 0.3 * r + 0.59 * g + 0.11 * b > 128 ? "black" : "white";
    return {
      x: centre(x, k % columns, columns),
      y: centre(y, Math.floor(k / columns), rows),
      text: texts[k],
      ink,
    };
  });
  return [
    {
      rows: cells,
      mark: {
        type: "text",
        text: { expr: "datum.text" },
        fill: { expr: "datum.ink" },
        fontSize: Math.max(4, Math.min(10, fitting)),
      },
    },
  ];
}

/**
 * Draws a matrix as coloured cells with a colour bar. Row 0 is at the top, unless y gives the rows
 * coordinates.
 * @param Z shape (rows, columns), or a frame of numbers such as `df.corr()`
 * @example heatmap([[1, -0.3], [-0.3, 1]], { colormap: "coolwarm", range: [-1, 1] });
 */
export function heatmap(rows: Rows, options: HeatmapOptions & FieldColumns): Chart;
export function heatmap(Z: NumberArray | { columns: string[] }, options?: HeatmapOptions): Chart;
export function heatmap(
  x: Values,
  y: Values,
  z: Surface | NumberArray,
  options?: HeatmapOptions,
): Chart;
export function heatmap(...args: unknown[]): Chart {
  const caller = "heatmap";
  const given = (args[1] ?? {}) as HeatmapOptions;
  if (isFrame(args[0]) && !("x" in given)) {
    const { names, labels } = toTable(caller, args[0]);
    const yLabels = cellsOf(labels).map(String);
    return heatmap(asArray(args[0] as ArrayInput), { xLabels: names, yLabels, ...given });
  }
  const call = readCall<HeatmapOptions & Partial<FieldColumns>>(caller, args, 3, RULES);
  const { options } = call;
  const field = readField(call);
  const [[rows, columns], missing, { annotate }] = [field.shape, missingIn(caller, field), options];
  if (annotate && rows * columns > MAX_ANNOTATED)
    throw new RangeError(
      `${caller}: ${rows} × ${columns} values are too many to write in their cells.`,
    );
  const [x, y] = [
    axisOf("x", columns, field.x, options.xLabels),
    axisOf("y", rows, field.y, options.yLabels),
  ];
  const shades = shading(options.colormap, options.range ?? limitsOf([field.z]));
  const layer: Layer = {
    x,
    y,
    keys: [],
    missing,
    isBackdrop: true,
    colourBar: { ...shades, title: wrap(options.colorTitle) ?? field.zTitle },
    draw(view) {
      const { shape, data } = shrink(field.z, field.shape, [view.height, view.width]);
      const cells = cellMarks(view, shape, x.edges, y.edges, (i, j) => {
        const value = data[i * shape[1] + j];
        return Number.isFinite(value) ? shades.rgb(value) : undefined;
      });
      const isAnnotated = annotate ?? rows * columns <= 400;
      return [
        { ...cells, reduced: data !== field.z },
        ...(isAnnotated ? valueMarks(view, field, x.edges, y.edges, shades, !!annotate) : []),
      ];
    },
  };
  // Cells are square, unless that would leave a mere strip.
  const cell = Math.min(Math.max(48, 160 / Math.max(rows, columns, 2)), 400 / columns, 320 / rows);
  const [width, height] = [columns, rows].map((count) =>
    Math.round(Math.max(count * cell, Math.min(160, 24 * count))),
  );
  const titles = field.x ? {} : { xTitle: x.names ? "" : "column", yTitle: y.names ? "" : "row" };
  return showPlot({ caller, layers: [layer], options, defaults: { width, height, ...titles } });
}
