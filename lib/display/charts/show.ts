// Showing a figure, and making one figure of several.
import { boolean, checkOptions, integerFrom } from "../../core/options";
import { type Drawing, Place } from "../figure";
import { markdownOf, type Text, textRule, wrap } from "../text";
import { compile, isWorthKeeping, toSvg } from "../vega";
import { type Figure, FRAME_RULES, type FrameOptions, type Plot } from "./plot";
import { settingsOf } from "./scales";
import { layOut, specsOf } from "./spec";

declare const isChart: unique symbol;

/** A chart shows by itself, unless it is passed to `overlay` or `panels`. It needs no `await`. */
export interface Chart extends Promise<void> {
  readonly [isChart]: true;
}

const MAX_PANELS = 100;

const parts = new WeakMap<Chart, { plot: Plot; place: Place }>();

function descriptionOf({ title, plots, columns }: Figure): string {
  return `Chart: ${wrap(columns ? title : settingsOf(plots[0]).title) ?? "untitled"}`;
}

export async function draw(figure: Figure): Promise<Drawing> {
  const specOf = specsOf(figure);
  const live = specOf(true);
  return {
    description: descriptionOf(figure),
    svg: await toSvg(compile(specOf(false))),
    spec: isWorthKeeping(live) ? live : undefined,
  };
}

/** Shows what `drawAlone` draws, unless `plot` is taken into another figure first. */
export function showPart(
  plot: Plot,
  drawAlone: () => Drawing | Promise<Drawing>,
  caption?: Text,
): Chart {
  const place = new Place(caption);
  const chart = place.fill(drawAlone) as Chart;
  parts.set(chart, { plot, place });
  return chart;
}

export function showPlot({ options: given, ...rest }: Plot): Chart {
  // A copy, since the options may change before the drawing is done.
  const names = Object.keys(FRAME_RULES) as (keyof FrameOptions)[];
  const options = Object.fromEntries(
    names.flatMap((name) =>
      given[name] === undefined
        ? []
        : [[name, Array.isArray(given[name]) ? [...given[name]] : given[name]]],
    ),
  );
  const plot = { ...rest, options };
  layOut({ plots: [plot] });
  return showPart(plot, () => draw({ plots: [plot] }), given.caption);
}

function takeParts(caller: string, charts: readonly Chart[]): Plot[] {
  if (!Array.isArray(charts) || charts.length === 0) {
    throw new TypeError(
      `${caller}: pass a list of charts, as in ${caller}([lineChart(x, y), scatterChart(x, z)]).`,
    );
  }
  return charts.map((chart, k) => {
    const part = parts.get(chart);
    if (!part) {
      throw new TypeError(
        `${caller}: entry ${k} is not a chart that can be combined. Pass what a chart's call returns, without await. panels, showImages, showTree and chart(spec) stand alone.`,
      );
    }
    part.place.withdraw();
    return part.plot;
  });
}

function jointCaption(plots: Plot[]): string | undefined {
  return (
    plots.flatMap(({ options: { caption } }) => (caption ? [markdownOf(caption)] : [])).join(" ") ||
    undefined
  );
}

/**
 * Draws charts on one pair of axes, with one legend. If several have a title or an axis option, the
 * first one's is used.
 * @example
 * overlay([scatterChart([0, 1], [0.1, 0.9]), lineChart([0, 1], [0, 1], { label: "fit" })]);
 */
export function overlay(charts: readonly Chart[], options: FrameOptions = {}): Chart {
  checkOptions("overlay", options, FRAME_RULES);
  const plots = takeParts("overlay", charts);
  const layers = plots.flatMap((plot) => plot.layers);
  if (
    new Set(layers.flatMap(({ colourBar }) => (colourBar ? JSON.stringify(colourBar) : []))).size >
    1
  ) {
    throw new RangeError(
      "overlay: two of the charts have different colour bars. Give them the same `range`, or use panels.",
    );
  }
  const merged = (part: "options" | "defaults"): FrameOptions =>
    Object.assign({}, ...plots.map((plot) => plot[part]).reverse());
  const [xRange, yRange] = (["xRange", "yRange"] as const).map((name) =>
    plots.flatMap((plot) => plot.options[name] ?? []),
  );
  const inherited = { ...merged("options"), xRange, yRange, caption: jointCaption(plots) };
  const plot = { caller: "overlay", layers, options, defaults: inherited };
  return showPlot({ ...plot, options: settingsOf(plot), defaults: merged("defaults") });
}

export interface PanelOptions {
  title?: Text;
  /** Markdown beneath the figure. The PDF numbers it. */
  caption?: Text;
  /** Panels in a row. Default: up to three, and two of four. */
  columns?: number;
  /** Gives every panel the same x axis, or the same y axis. */
  shareX?: boolean;
  shareY?: boolean;
}

/**
 * Puts charts side by side in one figure, like matplotlib's subplots.
 * @example
 * panels([lineChart([3, 2, 1], { title: "Loss" }), lineChart([0.5, 0.8], { title: "Accuracy" })]);
 */
export function panels(charts: readonly Chart[], options: PanelOptions = {}): Promise<void> {
  checkOptions("panels", options, {
    title: textRule,
    caption: textRule,
    columns: integerFrom(1),
    shareX: boolean,
    shareY: boolean,
  });
  const plots = takeParts("panels", charts).map((plot) => ({ ...plot, caller: "panels" }));
  if (plots.length > MAX_PANELS)
    throw new RangeError(`panels: ${plots.length} charts are past the limit of ${MAX_PANELS}.`);
  const { columns = plots.length === 4 ? 2 : 3, caption = jointCaption(plots) } = options;
  const figure = { ...options, plots, columns: Math.min(columns, plots.length) };
  layOut(figure);
  return new Place(caption).fill(() => draw(figure));
}
