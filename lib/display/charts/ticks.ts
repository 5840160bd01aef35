// The ticks of an axis and their labels, as vega-lite properties.
import { range } from "../../array/vector";
import { labelWidth } from "../svg-text";
import type { ChartSpec } from "../vega";
import { literal } from "../vega-text";
import type { AxisLook, Extent } from "./plot";

type Channel = "x" | "y";

/** Names closer together than this, in pixels, are thinned out. */
export const LABEL_HEIGHT = 11;

/** Every digit of a tick's value is shown, so that no two ticks read alike however far one zooms. */
export function linearTicks({ low, high, whole }: Extent, count: number): ChartSpec {
  const size = Math.max(Math.abs(low), Math.abs(high));
  // Years get no thousands mark.
  const format = size < 1e-3 || size >= 1e9 ? ".14~e" : size < 1e4 ? "f" : ",f";
  // Ticks are at least 1 apart when no more are asked for than the axis has units.
  const tickCount = whole ? Math.max(1, Math.min(count, Math.floor(high - low))) : count;
  return {
    format,
    tickCount,
    ...(format.endsWith("e") && { labelExpr: "datum.value ? replace(datum.label, '+', '') : '0'" }),
  };
}

export function logTicks({ low, high }: Extent, count: number, zoomed?: string): ChartSpec {
  const [first, last] = [low, high].map(Math.log10);
  const steps = last - first > count / 3 ? [1] : last - first > 0.8 ? [1, 2, 5] : range(1, 10);
  const stride = Math.ceil((last - first) / (count + 2));
  const ticks = range(Math.floor(first), last + 1)
    .filter((power) => power % stride === 0)
    .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
    .filter((tick) => tick >= low && tick <= high);
  const format = first < -4.5 || last > 6.5 ? ".14~e" : ",.15~g";
  const labels = { format, labelExpr: "replace(datum.label, '+', '')", labelOverlap: "greedy" };
  if (ticks.length < 2) return { ...labels, tickCount: count };
  return { ...labels, values: zoomed ? { expr: `${zoomed} ? null : [${ticks}]` } : ticks };
}

function turned(degrees: number, channel: Channel, isOpposite = false): ChartSpec {
  if (channel === "y" || degrees === 0) return { labelAngle: -degrees };
  const labelAlign = degrees > 0 === isOpposite ? "left" : "right";
  return { labelAngle: -degrees, labelAlign, labelBaseline: "middle" };
}

/** Ticks with a name each. Names that would collide along the x axis stand upright. */
export function namedTicks(
  names: string[],
  length: number,
  channel: Channel,
  { ticks = range(names.length), isOpposite }: AxisLook = {},
): ChartSpec {
  const room = length / names.length;
  const isUpright = channel === "x" && names.some((name) => labelWidth(name, 10) + 6 > room);
  return {
    values: ticks,
    tickCount: names.length,
    labelExpr: `${literal(names)}[indexof([${ticks}], toNumber(datum.value))]`,
    labelOverlap: room < LABEL_HEIGHT,
    labelSeparation: 0,
    grid: false,
    ...(isUpright && turned(90, channel, isOpposite)),
  };
}

/** What the user's choices change of an axis's automatic ticks. */
export function chosenTicks(look: AxisLook, length: number, channel: Channel): ChartSpec {
  const { ticks, labels, hideLabels, rotation, grid, isOpposite } = look;
  return {
    ...(ticks && { values: ticks, tickCount: Math.max(1, ticks.length) }),
    ...(labels?.length && namedTicks(labels, length, channel, look)),
    ...(hideLabels && { labels: false }),
    ...(rotation !== undefined && turned(rotation, channel, isOpposite)),
    ...(grid !== undefined && { grid }),
    ...(isOpposite && { orient: channel === "x" ? "top" : "right" }),
  };
}
