import type { NDArray } from "../../array/ndarray";
import { array } from "../../array/np/create";
import { range } from "../../array/vector";
import { histogram } from "../../array/np/search";
import { checkValue, oneOf } from "../../core/options";
import type { Path } from "../charts/isolines";
import { asHandle } from "../handles";
import { isList, limitsOf } from "../values";
import { AREA, areaPart } from "./areas";
import { type Artist } from "./artist";
import { coloursOf, NONE } from "./colours";
import { numbersOf, samplesOf, textsOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { barPart, MAX_BARS } from "./bars";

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
export type HistOptions = Options<typeof HIST>;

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
