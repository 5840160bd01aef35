// pandas's own plots: a frame or a series drawn with one call.
import {
  anything,
  boolean,
  checkOptions,
  listOf,
  oneOf,
  positive,
  probability,
  text,
} from "../../core/options";
import { DataFrame } from "../../data/frames/frame";
import { Series } from "../../data/frames/series";
import { type Axes, plt } from "./index";

export interface FramePlotOptions {
  /** "histograms" gives each column axes of its own, as `df.hist()` does. Default: "line". */
  kind?: "line" | "scatter" | "bar" | "barh" | "hist" | "histograms" | "box";
  /** The column for the horizontal axis. By default it is the index. */
  x?: string;
  /** The columns to draw. By default they are all that hold numbers. */
  y?: string | string[];
  /** Whether the bars of a row are put on top of each other, rather than side by side. */
  stacked?: boolean;
  ax?: Axes;
  figsize?: number[];
  title?: string;
  xlabel?: string;
  ylabel?: string;
  label?: string;
  bins?: number | number[];
  color?: string;
  alpha?: number;
}

const RULES = {
  kind: oneOf("line", "scatter", "bar", "barh", "hist", "histograms", "box"),
  x: text,
  y: anything,
  stacked: boolean,
  ax: anything,
  figsize: listOf(positive),
  title: text,
  xlabel: text,
  ylabel: text,
  label: text,
  bins: anything,
  color: text,
  alpha: probability,
};

function columnsToDraw(frame: DataFrame, { x, y }: FramePlotOptions): Series[] {
  const names =
    y === undefined
      ? frame.selectDtypes(["number"]).columns.filter((name) => name !== x)
      : [y].flat();
  if (names.length === 0) throw new TypeError("plotFrame: there is no column of numbers to draw.");
  return names.map((name) => frame.column(name));
}

function drawBars(
  ax: Axes,
  { kind, stacked }: FramePlotOptions,
  labels: unknown[],
  columns: Series[],
  styles: object[],
): void {
  const width = stacked ? 0.6 : 0.6 / columns.length;
  const ticks = labels.map((_, i) => i);
  // As in pandas, positive and negative values are stacked apart, each away from 0.
  const ends = ticks.map(() => ({ above: 0, below: 0 }));
  columns.forEach((column, j) => {
    const lengths = [...column.fillNa(0).toNumpy()];
    const shift = stacked ? 0 : (j - (columns.length - 1) / 2) * width;
    const places = ticks.map((tick) => tick + shift);
    const starts = lengths.map((length, i) => ends[i][length > 0 ? "above" : "below"]);
    if (stacked)
      lengths.forEach((length, i) => (ends[i][length > 0 ? "above" : "below"] += length));
    if (kind === "bar") ax.bar(places, lengths, width, { ...styles[j], bottom: starts });
    else ax.barh(places, lengths, width, { ...styles[j], left: starts });
  });
  ax[kind === "bar" ? "setXticks" : "setYticks"](ticks, labels.map(String));
}

function drawHistograms(
  columns: Series[],
  { figsize, bins, color, alpha }: FramePlotOptions,
): Axes {
  const across = Math.ceil(Math.sqrt(columns.length));
  const figure = plt.figure({ figsize });
  const all = columns.map((column, j) => {
    const ax: Axes = figure.addSubplot(Math.ceil(columns.length / across), across, j + 1);
    ax.hist(column.dropNa(), { bins, color, alpha });
    ax.setTitle(column.name);
    return ax;
  });
  return all[0];
}

/**
 * Draws a frame or a series as pandas's `plot` does, and returns the axes. A frame starts a new
 * figure, and a series joins the current one.
 * @example plotFrame(new Series({ a: 3, b: 5 }), { kind: "bar", title: "Counts" })
 */
export function plotFrame(table: DataFrame | Series, options: FramePlotOptions = {}): Axes {
  checkOptions("plotFrame", options, RULES);
  const { kind = "line", x, figsize, title, label, bins, color, alpha } = options;
  if (options.stacked && kind !== "bar" && kind !== "barh")
    throw new RangeError('plotFrame: stacked is only for the kinds "bar" and "barh".');
  const isFrame = table instanceof DataFrame;
  const columns = isFrame ? columnsToDraw(table, options) : [table];
  if (kind === "histograms") return drawHistograms(columns, options);
  const ax = options.ax ?? (isFrame ? plt.figure({ figsize }).gca() : plt.gca());
  if (figsize) ax.getFigure().setSizeInches(figsize);
  const places = isFrame && x !== undefined ? table.column(x).toList() : table.index;
  const styles = columns.map(({ name }) => ({ color, alpha, label: label ?? name }));
  const present = columns.map((column) => column.dropNa().toList());

  if (kind === "bar" || kind === "barh") drawBars(ax, options, places, columns, styles);
  else if (kind === "box") {
    ax.boxplot(present, { tickLabels: columns.map(({ name }) => name) });
  } else if (kind === "hist") {
    const all = new Series(present.flat());
    const range = Array.isArray(bins) ? undefined : [all.min(), all.max()];
    present.forEach((values, j) => ax.hist(values, { bins, range, ...styles[j] }));
    ax.setYlabel("Frequency");
  } else
    columns.forEach((column, j) =>
      ax[kind === "line" ? "plot" : "scatter"](places, column, styles[j]),
    );

  if (x !== undefined) ax[kind === "barh" ? "setYlabel" : "setXlabel"](x);
  if (kind === "scatter") ax.setYlabel(columns[0].name);
  else if (isFrame && kind !== "box") ax.legend();
  if (options.xlabel) ax.setXlabel(options.xlabel);
  if (options.ylabel) ax.setYlabel(options.ylabel);
  if (title) ax.setTitle(title);
  return ax;
}
