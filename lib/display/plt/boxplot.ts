import { array } from "../../array/np/create";
import { range } from "../../array/vector";
import { percentile } from "../../array/np/statistics";
import type { Path } from "../charts/isolines";
import { limitsOf } from "../values";
import { box, reachOf } from "./areas";
import { type Artist } from "./artist";
import { colourOf } from "./colours";
import { broadcast, numbersOf, samplesOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, readArguments } from "./keywords";
import { linePart } from "./lines";
import { strokeMarks } from "./pens";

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
export type BoxplotOptions = Options<typeof BOXPLOT>;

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
