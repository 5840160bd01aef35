// Bars, histograms and box plots.
import type { NDArray } from "../../array/ndarray";
import { array } from "../../array/np/create";
import { range } from "../../array/vector";
import { histogram } from "../../array/np/search";
import { percentile } from "../../array/np/statistics";
import { checkValue, oneOf } from "../../core/options";
import type { Path } from "../charts/isolines";
import { reading } from "../charts/marks";
import type { Marks, View } from "../charts/plot";
import { asHandle } from "../handles";
import { isList, limitsOf } from "../values";
import { AREA, areaKey, areaPart, box, reachOf } from "./areas";
import { type Artist, clamped, type Part } from "./artist";
import { colourOf, coloursOf, NONE } from "./colours";
import { broadcast, numbersOf, samplesOf, textsOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { linePart, withErrors } from "./lines";
import { strokeMarks, widthOf } from "./pens";

const BAR_STYLE = [
  ...AREA,
  "align",
  "tickLabel",
  "xerr",
  "yerr",
  "ecolor",
  "capsize",
  "log",
] as const;
const BAR = {
  x: ["x", "height", "width", "bottom", ...BAR_STYLE],
  y: ["y", "width", "height", "left", ...BAR_STYLE],
} as const;
const HIST = [
  "x",
  "bins",
  "range",
  "density",
  "weights",
  "cumulative",
  "histtype",
  "align",
  "orientation",
  "rwidth",
  "log",
  "stacked",
  ...AREA,
] as const;
const BOXPLOT = [
  "x",
  "vert",
  "orientation",
  "whis",
  "positions",
  "widths",
  "labels",
  "tickLabels",
  "showfliers",
  "showmeans",
] as const;

export type BarOptions = Options<typeof BAR.x>;
export type BarhOptions = Options<typeof BAR.y>;
export type HistOptions = Options<typeof HIST>;
export type BoxplotOptions = Options<typeof BOXPLOT>;

const MAX_BARS = 20_000;

/** Each bar stands from `start` to `end` along the axis `channel`, and reaches from `foot` to `tip`. */
type Bars = Record<"start" | "end" | "foot" | "tip", Float64Array>;

function barPart(
  ax: Frame,
  caller: string,
  channel: "x" | "y",
  { start, end, foot, tip }: Bars,
  style: Read<typeof AREA>,
): Part {
  if (tip.length > MAX_BARS)
    throw new RangeError(`${caller}: ${tip.length} bars are past the limit of ${MAX_BARS}.`);
  const other = channel === "x" ? "y" : "x";
  const fills =
    style.fill === false
      ? [NONE]
      : coloursOf(caller, style.facecolor ?? style.color ?? ax.nextColour("areas"));
  const edge = colourOf(caller, style.edgecolor ?? (style.fill === false ? "k" : undefined));
  const outline = edge && { stroke: edge, strokeWidth: widthOf(caller, style.linewidth, 0.8) };
  function draw(view: View): Marks[] {
    const rows = range(tip.length)
      .filter((i) => !Number.isNaN(start[i] + end[i] + foot[i] + tip[i]))
      .map((i) => ({
        [channel]: clamped(view[channel], start[i]),
        [`${channel}2`]: clamped(view[channel], end[i]),
        [other]: clamped(view[other], tip[i]),
        [`${other}2`]: clamped(view[other], foot[i]),
        c: fills[i % fills.length],
        value: tip[i] - foot[i],
      }));
    const mark = { type: "rect", fill: { expr: "datum.c" }, opacity: style.alpha ?? 1, ...outline };
    return [{ rows, mark, tooltip: reading("value", "value") }];
  }
  return {
    [channel]: { values: [start, end] },
    [other]: { values: [foot, tip], sticky: [...new Set(foot)] },
    zorder: style.zorder ?? 1,
    key: areaKey(fills[0], edge, style.alpha),
    draw,
  };
}

/** bar, whose bars stand along x, and barh, whose bars stand along y. */
export function bar(ax: Frame, caller: string, channel: "x" | "y", args: unknown[]): Artist {
  const [, length, thickness, base] = BAR[channel];
  const given = readArguments(caller, args, BAR[channel], 4);
  checkValue(`${caller}: align`, given.align ?? "center", oneOf("center", "edge"));
  const [places, lengths, widths, foot] = broadcast(caller, {
    [channel]: ax[channel].place(caller, given[channel]),
    [length]: numbersOf(caller, length, given[length]),
    [thickness]: numbersOf(caller, thickness, given[thickness] ?? 0.8).map(
      (width) => width * ax[channel].unit,
    ),
    [base]: numbersOf(caller, base, given[base] ?? 0),
  });
  const start = places.map((place, i) => (given.align === "edge" ? place : place - widths[i] / 2));
  const [end, tip] = [
    start.map((from, i) => from + widths[i]),
    foot.map((from, i) => from + lengths[i]),
  ];
  const middle = start.map((from, i) => from + widths[i] / 2);
  const [x, y] = channel === "x" ? [middle, tip] : [tip, middle];
  if (given.log) ax[channel === "x" ? "y" : "x"].log = true;
  if (given.tickLabel !== undefined) ax[channel].setTicks(caller, [places, given.tickLabel]);
  const part = barPart(ax, caller, channel, { start, end, foot, tip }, given);
  const artist = ax.add({ ...part, points: [x, y], isListedLast: true }, given.label);
  // The error bars lie above any bars that are stacked on these.
  const nothing = { x: { values: [] }, y: { values: [] }, zorder: 2, draw: () => [] };
  if (given.xerr !== undefined || given.yerr !== undefined)
    ax.add(withErrors(caller, nothing, x, y, given, "black"));
  return artist;
}

/** The bins' edges, and the height of each sample's bars. Stacked heights include those beneath. */
function countsOf(
  samples: Float64Array[],
  given: Read<typeof HIST>,
  isStacked: boolean,
): [Float64Array, Float64Array[]] {
  const caller = "hist";
  const { bins = 10, density, cumulative } = given;
  if (typeof bins === "string" || (typeof bins === "number" && bins > MAX_BARS))
    throw new RangeError(
      `${caller}: bins must be a count of at most ${MAX_BARS}, or a list of edges, not ${JSON.stringify(bins)}.`,
    );
  const [low, high] =
    given.range === undefined ? limitsOf(samples) : tupleOf(caller, "range", given.range, 2);
  const binning = typeof bins === "number" ? bins : numbersOf(caller, "bins", bins);
  const edges = histogram([], binning, { range: low <= high || given.range ? [low, high] : [0, 1] })
    .edges.data;
  const weights =
    given.weights === undefined
      ? []
      : samplesOf(caller, given.weights).map((list) => numbersOf(caller, "weights", list));
  let counts = samples.map(
    (sample, k) => histogram(sample, edges, { weights: weights[k] }).counts.data,
  );
  const widthAt = (i: number): number => edges[i + 1] - edges[i];
  const totals = counts.map((list) => list.reduce((sum, count) => sum + count, 0));
  const all = totals.reduce((sum, total) => sum + total, 0);
  if (density)
    counts = counts.map((list, k) =>
      list.map((count, i) => count / (isStacked ? all : totals[k]) / (cumulative ? 1 : widthAt(i))),
    );
  counts.forEach((list, k) => {
    if (cumulative) for (let i = 1; i < list.length; i++) list[i] += list[i - 1];
    if (isStacked && k > 0) for (let i = 0; i < list.length; i++) list[i] += counts[k - 1][i];
  });
  return [edges, counts];
}

export function hist(ax: Frame, args: unknown[]): [NDArray, NDArray, Artist[]] {
  const caller = "hist";
  const given = readArguments(caller, args, HIST, 5);
  const { histtype = "bar", align = "mid" } = given;
  checkValue(`${caller}: align`, align, oneOf("left", "mid", "right"));
  const [channel, other] =
    given.orientation === "horizontal" ? (["y", "x"] as const) : (["x", "y"] as const);
  const samples = samplesOf(caller, given.x).map((sample) => ax[channel].place(caller, sample));
  if (samples.length > 100)
    throw new RangeError(
      `${caller}: each column is a sample, and there are ${samples.length}. To count all the entries together, pass x.ravel().`,
    );
  const isStacked = !!given.stacked || histtype === "barstacked";
  const [edges, counts] = countsOf(samples, given, isStacked);
  const colours = given.color === undefined ? undefined : coloursOf(caller, given.color);
  if (colours && colours.length !== samples.length)
    throw new RangeError(
      `${caller}: there are ${samples.length} samples, but ${colours.length} colours.`,
    );
  const labels = isList(given.label) ? textsOf(caller, given.label) : [given.label];
  const abreast = isStacked || histtype.startsWith("step") ? 1 : samples.length;
  const share = Math.min(1, given.rwidth ?? (abreast > 1 ? 0.8 : 1));
  const shift = (align === "left" ? 0 : align === "mid" ? 0.5 : 1) - share / 2;
  if (given.log) ax[other].log = true;
  const artists = counts.map((tip, k) => {
    const [start, end] = [0, 1].map((side) =>
      tip.map(
        (_, i) =>
          edges[i] +
          (edges[i + 1] - edges[i]) * (shift + (share * ((k % abreast) + side)) / abreast),
      ),
    );
    const foot = isStacked && k > 0 ? counts[k - 1] : new Float64Array(tip.length);
    const style = {
      ...given,
      color: colours?.[k] ?? (given.facecolor ? undefined : ax.nextColour("areas")),
    };
    const part = barPart(ax, caller, channel, { start, end, foot, tip }, style);
    if (histtype !== "step") return ax.add(part, labels[k]);
    const tops = range(tip.length).flatMap((i): Path => [
      [start[i], tip[i]],
      [end[i], tip[i]],
    ]);
    const outline: Path = [[start[0], 0], ...tops, [end.at(-1)!, 0]];
    const path: Path = channel === "x" ? outline : outline.map(([y, x]) => [x, y]);
    const { key, draw } = areaPart(
      caller,
      [path],
      { linewidth: 1.4, ...style, fill: false },
      () => NONE,
    );
    return ax.add({ ...part, key, draw }, labels[k]);
  });
  return asHandle([
    counts.length === 1 ? array(counts[0]) : array(counts.map((list) => [...list])),
    array(edges),
    artists,
  ]);
}

export function boxplot(ax: Frame, args: unknown[]): Artist[] {
  const caller = "boxplot";
  const given = readArguments(caller, args, BOXPLOT, 1);
  const { whis = 1.5, showfliers = true } = given;
  const samples = samplesOf(caller, given.x).map((sample) => numbersOf(caller, "x", sample));
  if (samples.some((sample) => !sample.every(Number.isFinite)))
    throw new RangeError(
      `${caller}: the data has a missing or infinite value, so it has no quartiles. Leave those values out first.`,
    );
  const positions = tupleOf(
    caller,
    "positions",
    given.positions ?? range(1, samples.length + 1),
    samples.length,
  );
  const [first, last] = limitsOf([positions]);
  const usualWidth = Math.min(0.5, Math.max(0.15, 0.15 * (last - first)));
  const [, widths] = broadcast(caller, {
    positions: Float64Array.from(positions),
    widths: numbersOf(caller, "widths", given.widths ?? usualWidth),
  });
  const channel = given.vert === false || given.orientation === "horizontal" ? "y" : "x";
  const turned = (path: Path): Path => (channel === "x" ? path : path.map(([y, x]) => [x, y]));
  ax[channel].setTicks(caller, [positions, given.tickLabels ?? given.labels]);
  return samples.flatMap((sample, k) => {
    if (sample.length === 0) return [];
    const [q1, median, q3] = [25, 50, 75].map((q) => percentile(sample, q));
    const isInside = (value: number): boolean =>
      value >= q1 - whis * (q3 - q1) && value <= q3 + whis * (q3 - q1);
    const [low, high] = limitsOf([sample.filter(isInside), [q1, q3]]);
    const [at, half] = [positions[k], widths[k] / 2];
    const across = (value: number, reach: number): Path => [
      [at - reach, value],
      [at + reach, value],
    ];
    const whiskers: Path[] = [
      [
        [at, low],
        [at, q1],
      ],
      [
        [at, q3],
        [at, high],
      ],
      across(low, half / 2),
      across(high, half / 2),
    ];
    const outline = [
      [...box(at - half, at + half, q1, q3), [at - half, q1]] as Path,
      ...whiskers,
    ].map(turned);
    const mark = (
      values: Float64Array,
      style: Parameters<typeof linePart>[3],
      color: string,
    ): void => {
      const places = values.map(() => at);
      const [x, y] = channel === "x" ? [places, values] : [values, places];
      ax.add({
        ...linePart(caller, x, y, { linestyle: "none", markersize: 4.5, ...style }, color),
        key: undefined,
      });
    };
    if (showfliers)
      mark(
        sample.filter((value) => !isInside(value)),
        { marker: "o", fillstyle: "none" },
        "black",
      );
    if (given.showmeans)
      mark(Float64Array.of(array(sample).mean()), { marker: "^" }, colourOf(caller, "C2")!);
    const pen = { color: "black", dash: [1, 0], lineWidth: 1, opacity: 1 };
    return ax.add({
      ...reachOf(outline),
      [channel]: { values: [[at - 0.5, at + 0.5]], sticky: [at - 0.5, at + 0.5] },
      zorder: 2,
      draw: (view) => [
        strokeMarks(view, outline, pen),
        strokeMarks(view, [turned(across(median, half))], {
          ...pen,
          color: colourOf(caller, "C1")!,
          lineWidth: 1.8,
        }),
      ],
    });
  });
}
