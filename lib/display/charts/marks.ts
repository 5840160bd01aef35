// Series as lines and points.
import { resvg } from "../figure";
import { plainText } from "../text";
import { literal } from "../vega-text";
import { type Rgb, rgbOf, type Shading } from "./colours";
import type { Path } from "./isolines";
import type { Extent, Marks, Scale, Style, View } from "./plot";
import { MAX_PATH_POINTS, paintPaths } from "./paths";
import { acrossPlot, encodePng, SHARPNESS } from "./raster";
import { pick, type Series } from "./series";
import { bySeries } from "./styles";

/** With more points than this a scatter is drawn as pixels, and a line through fewer of them. */
export const MANY_POINTS = 800;

export function countOf(series: Series[]): number {
  return series.reduce((total, { x }) => total + x.length, 0);
}

export function rowsOf(
  series: Series[],
  extra?: (own: Series, i: number) => object,
): Marks["rows"] {
  return series.flatMap((own, s) =>
    Array.from(own.x, (x, i) => ({
      x,
      y: own.y[i],
      ...(series.length > 1 && { s }),
      ...extra?.(own, i),
    })),
  );
}

/** A vega expression for a tooltip's "name: value". */
export function reading(
  name: string,
  field: string,
  { names, dates }: Partial<Scale> = {},
): string {
  const value = names
    ? `${literal(names.map(plainText))}[round(datum.${field})]`
    : dates
      ? `replace(utcFormat(datum.${field}, '%Y-%m-%d %H:%M'), ' 00:00', '')`
      : `format(datum.${field}, datum.${field} % 1 ? '.6~g' : 'd')`;
  return `${literal(`${plainText(name)}: `)} + ${value}`;
}

export function tooltipOf(series: { label?: string }[], ...readings: string[]): string {
  const labels = series.map(({ label }) => (label === undefined ? "" : `${plainText(label)} · `));
  return `${literal(labels)}[datum.s || 0] + ${readings.join(" + ', ' + ")}`;
}

export function pointTooltip(series: Series[], x: Extent, y: Extent): string {
  return tooltipOf(series, reading(x.title ?? "x", "x", x), reading(y.title ?? "y", "y", y));
}

export function pathOf({ x, y }: Series): Path {
  return Array.from(x, (at, i) => [at, y[i]]);
}

/** Of each run of points within one column of pixels, the lowest and the highest, and where the line leaps. */
export function thin(series: Series, view: View): Series {
  const { x, y } = series;
  const columns = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) columns[i] = Math.floor(view.x.pixel(x[i]));
  const kept: number[] = [];
  for (let first = 0, next = 0; first < x.length; first = next) {
    let [low, high] = [first, first];
    for (; next < x.length && columns[next] === columns[first]; next++) {
      if (y[next] < y[low]) low = next;
      if (y[next] > y[high]) high = next;
    }
    const isBeside = (i: number): boolean => Math.abs(columns[i] - columns[first]) === 1;
    const [early, late] = [Math.min(low, high), Math.max(low, high)];
    kept.push(
      ...new Set([
        isBeside(first - 1) ? early : first,
        early,
        late,
        isBeside(next) ? late : next - 1,
      ]),
    );
  }
  return pick(series, kept);
}

export function lineMarks(
  view: View,
  series: Series[],
  styles: Style[],
  { lineWidth = 1.6, opacity = 1 }: { lineWidth?: number; opacity?: number } = {},
): Marks {
  const drawn = series.map((own) => (own.x.length > 2 * MANY_POINTS ? thin(own, view) : own));
  if (countOf(drawn) > MAX_PATH_POINTS) {
    const outlines = drawn.map((own, s) => ({
      paths: [pathOf(own)],
      stroke: styles[s].color,
      dash: styles[s].dash,
    }));
    return paintPaths(view, outlines, lineWidth, opacity);
  }
  return {
    rows: rowsOf(drawn),
    mark: {
      type: "line",
      // Rows are joined in their order, and not by ascending x.
      order: false,
      stroke: bySeries(styles.map(({ color }) => color)),
      strokeDash: bySeries(styles.map(({ dash }) => dash)),
      strokeWidth: lineWidth,
      strokeJoin: "round",
      opacity,
    },
    encoding: series.length > 1 ? { detail: { field: "s", type: "nominal" } } : {},
    reduced: countOf(drawn) < countOf(series),
  };
}

/** How a series' markers are painted. `size` is an area in square pixels. */
export interface Pen {
  marker: string;
  color: string;
  size: number;
  isHollow?: boolean;
}

/** The pixels that a marker covers: for each, its row and column from the centre, and its share in halves. */
function stampOf({ marker, size, isHollow }: Pen): Int32Array {
  const radius = (SHARPNESS * Math.sqrt(size)) / 2;
  const reach = Math.ceil(1.5 * radius) + 1;
  const side = 2 * reach + 1;
  const outline = isHollow
    ? `fill="none" stroke="black" stroke-width="${SHARPNESS / radius}" `
    : "";
  const path = `<path ${outline}transform="translate(${side / 2},${side / 2}) scale(${radius})" d="${marker}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${path}</svg>`;
  const { pixels } = new (resvg().Resvg)(svg, { font: { loadSystemFonts: false } }).render();
  const stamp: number[] = [];
  for (let k = 0; k < side * side; k++) {
    // Two shades of edge keep the file small.
    const share = Math.round(pixels[4 * k + 3] / 127.5);
    if (share > 0) stamp.push(Math.floor(k / side) - reach, (k % side) - reach, share);
  }
  return Int32Array.from(stamp);
}

/** The series take turns, so that the last does not bury the others. */
const TURNS = 50;

/** Lays a stamp of one colour over the pixels around the one at `top` and `left`. */
function press(
  data: Uint8ClampedArray,
  width: number,
  top: number,
  left: number,
  stamp: Int32Array,
  rgb: Rgb,
  opacity: number,
): void {
  const { 0: red, 1: green, 2: blue } = rgb;
  for (let k = 0; k < stamp.length; k += 3) {
    const column = left + stamp[k + 1];
    const at = 4 * ((top + stamp[k]) * width + column);
    if (column < 0 || column >= width || at < 0 || at >= data.length) continue;
    // In a crowd most pixels have this colour already.
    if (data[at + 3] === 255 && data[at] === red && data[at + 1] === green && data[at + 2] === blue)
      continue;
    const added = (opacity * stamp[k + 2]) / 2;
    const alpha = added + ((1 - added) * data[at + 3]) / 255;
    const share = added / alpha;
    data[at] += share * (red - data[at]);
    data[at + 1] += share * (green - data[at + 1]);
    data[at + 2] += share * (blue - data[at + 2]);
    data[at + 3] = 255 * alpha;
  }
}

export function paintPoints(
  view: View,
  series: Series[],
  styles: Pen[],
  opacity: number,
  shading?: Pick<Shading, "rgb">,
): Marks {
  const width = SHARPNESS * view.width;
  const data = new Uint8ClampedArray(4 * width * SHARPNESS * view.height);
  const pens = styles.map((pen) => ({ stamp: stampOf(pen), rgb: rgbOf(pen.color) }));
  for (let turn = 0; turn < TURNS; turn++) {
    series.forEach(({ x, y, shade }, s) => {
      const { stamp, rgb } = pens[s];
      for (
        let i = Math.floor((turn * x.length) / TURNS),
          end = Math.floor(((turn + 1) * x.length) / TURNS);
        i < end;
        i++
      ) {
        const top = Math.floor(SHARPNESS * view.y.pixel(y[i]));
        const left = Math.floor(SHARPNESS * view.x.pixel(x[i]));
        press(data, width, top, left, stamp, shading ? shading.rgb(shade![i]) : rgb, opacity);
      }
    });
  }
  return acrossPlot(view, encodePng(width, data));
}

export function pointMarks(
  view: View,
  series: Series[],
  styles: Style[],
  look: { size?: number; opacity?: number; shading?: Shading } = {},
): Marks {
  const count = countOf(series);
  const crowding = count / ((view.width * view.height) / 1e5);
  const {
    size = crowding > 20_000 ? 3 : crowding > 3000 ? 7 : crowding > 300 ? 16 : 32,
    opacity = 0.8,
    shading,
  } = look;
  if (count > MANY_POINTS) {
    const pens = styles.map((style) => ({ ...style, size }));
    return paintPoints(view, series, pens, opacity, shading);
  }
  return {
    rows: rowsOf(series, shading && (({ shade }, i) => ({ c: `rgb(${shading.rgb(shade![i])})` }))),
    mark: {
      type: "point",
      filled: true,
      fill: shading ? { expr: "datum.c" } : bySeries(styles.map(({ color }) => color)),
      // vega's own circle is half as long in the file.
      shape:
        styles.length > 1 || !styles[0].marker.includes("A")
          ? bySeries(styles.map(({ marker }) => marker))
          : "circle",
      size,
      opacity,
    },
  };
}
