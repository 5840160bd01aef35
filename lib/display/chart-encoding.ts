// How the one-call charts map data to the page. Series differ in dash or shape as well as in colour,
// so that they can be told apart in print.
import { range } from "../array/vector";
import type { Mark } from "./chart-data";
import type { ChartOptions, ScatterOptions } from "./charts";
import type { ChartSpec } from "./vega";

const ISO_DATE = /^\d{4}-\d\d-\d\d(T[\d:.]+Z)?$/;
const COLOURS = [
  "#0b5cad",
  "#d95f02",
  "#1b8a5a",
  "#222222",
  "#a23b9e",
  "#8a8a8a",
  "#b8860b",
  "#2aa9c9",
  "#c2185b",
];
export const DASHES = [
  [1, 0],
  [7, 3],
  [2, 2],
  [9, 3, 2, 3],
  [4, 4],
  [1, 4],
  [13, 3],
];
export const SHAPES = ["circle", "triangle-up", "square", "cross", "diamond", "triangle-down"];

export function axis(
  caller: string,
  channel: "x" | "y",
  marks: Mark[],
  options: ScatterOptions,
): ChartSpec {
  const title = options[`${channel}Title`] ?? [options[channel]].flat().join(", ");
  const values = [
    ...marks.map((mark) => mark[channel]),
    ...((channel === "y" && options.yRange) || []),
  ];
  const isLog = options.log === channel || options.log === "both";
  const unfit = values.find((value) => !(typeof value === "number" && (value > 0 || !isLog)));
  if (isLog && unfit !== undefined) {
    throw new RangeError(`${caller}: the logarithmic ${channel} axis cannot show ${unfit}.`);
  }
  if (values.every((value) => ISO_DATE.test(String(value)))) {
    return { field: channel, type: "temporal", scale: { type: "utc" }, axis: { title } };
  }
  if (unfit !== undefined) return { field: channel, type: "ordinal", sort: null, axis: { title } };
  const sorted = Float64Array.from(values as number[]).sort();
  if (!isLog) {
    const domain =
      channel === "y" && options.yRange ? [sorted[0], sorted[sorted.length - 1]] : undefined;
    // Counts and years get no tick between two whole numbers, and years no thousands mark.
    const isWhole = values.every(
      (value) => Number.isInteger(value) && Math.abs(value as number) < 1e4,
    );
    const ticks = isWhole ? { tickMinStep: 1, format: "d" } : {};
    return {
      field: channel,
      type: "quantitative",
      scale: { zero: false, domain },
      axis: { title, ...ticks },
    };
  }

  const [low, high] = [sorted[0] / 1.15, sorted[sorted.length - 1] * 1.15];
  const decades = Math.log10(high / low);
  const steps = decades > 2.5 ? [1] : decades > 0.8 ? [1, 2, 5] : range(1, 10);
  const ticks = range(Math.floor(Math.log10(low)), Math.log10(high) + 1)
    .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
    .filter((tick) => tick >= low && tick <= high);
  const labels = {
    title,
    format: ",.7~g",
    values: ticks.length > 1 ? ticks : undefined,
  };
  return {
    field: channel,
    type: "quantitative",
    scale: { type: "log", domain: [low, high], nice: false },
    axis: labels,
  };
}

/** One legend, in the order in which the series first appear, for each of these channels. */
export function seriesChannels(
  marks: Mark[],
  options: ChartOptions,
  ranges: Record<string, unknown[]>,
): ChartSpec {
  const domain = [...new Set(marks.map(({ series }) => series))];
  if (domain.length === 1 && !options.series) return { color: { value: COLOURS[0] } };
  const legend = {
    title: options.series ?? null,
    symbolLimit: 0,
    ...(ranges.strokeDash && { symbolType: "stroke", symbolSize: 700 }),
  };
  const channels = Object.entries({ color: COLOURS, ...ranges });
  return Object.fromEntries(
    channels.map(([name, styles]) => [
      name,
      { field: "series", type: "nominal", scale: { domain, range: styles }, legend },
    ]),
  );
}
