// Curves and shapes with any number of points, in no more detail than the plot can show.
import { resvg } from "../figure";
import { escapeXml } from "../format";
import type { Path } from "./isolines";
import type { Marks, View } from "./plot";
import { acrossPlot, SHARPNESS } from "./raster";
import { bySeries } from "./styles";

export interface Outline {
  paths: Path[];
  fill?: string;
  stroke?: string;
  dash?: number[];
}

/** Paths with more points than this are drawn as pixels. */
export const MAX_PATH_POINTS = 8000;

/** Leaves out each point that is within a fifth of a pixel of the straight way past it. */
function simplify(path: Path, view: View): Path {
  const xs = path.map(([x]) => view.x.pixel(x));
  const ys = path.map(([, y]) => view.y.pixel(y));
  const kept = new Set([0, path.length - 1]);
  const stretches = [[0, path.length - 1]];
  for (const [first, last] of stretches) {
    const [across, down] = [xs[last] - xs[first], ys[last] - ys[first]];
    const length = across ** 2 + down ** 2 || 1;
    let [farthest, most] = [-1, 0.2 ** 2];
    for (let k = first + 1; k < last; k++) {
      const dx = xs[k] - xs[first];
      const dy = ys[k] - ys[first];
      const t = Math.max(0, Math.min(1, (dx * across + dy * down) / length));
      const distance = (dx - t * across) ** 2 + (dy - t * down) ** 2;
      if (distance > most) [farthest, most] = [k, distance];
    }
    if (farthest < 0) continue;
    kept.add(farthest);
    stretches.push([first, farthest], [farthest, last]);
  }
  return path.filter((_, k) => kept.has(k));
}

export function paintPaths(
  view: View,
  outlines: Outline[],
  lineWidth: number,
  opacity: number,
): Marks {
  const step = ([x, y]: Path[0]): string =>
    `${Math.round(10 * view.x.pixel(x))} ${Math.round(10 * view.y.pixel(y))}`;
  const elements = outlines.map(({ paths, fill = "none", stroke = "none", dash = [1, 0] }) => {
    const dashes = dash[1] > 0 ? ` stroke-dasharray="${dash.map((length) => 10 * length)}"` : "";
    const d = paths.map((path) => `M${path.map(step).join(" ")}`).join("");
    return `<path fill="${escapeXml(fill)}" stroke="${escapeXml(stroke)}"${dashes} d="${d}"/>`;
  });
  const size = `width="${SHARPNESS * view.width}" height="${SHARPNESS * view.height}" viewBox="0 0 ${10 * view.width} ${10 * view.height}"`;
  const style = `stroke-width="${10 * lineWidth}" stroke-linejoin="bevel" stroke-opacity="${opacity}" fill-opacity="${opacity}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${style}>${elements.join("")}</svg>`;
  return acrossPlot(
    view,
    new (resvg().Resvg)(svg, { font: { loadSystemFonts: false } }).render().asPng(),
  );
}

/** All the outlines are filled, or all are stroked. */
export function pathMarks(view: View, given: Outline[], lineWidth = 0, opacity = 1): Marks {
  const countOf = (outlines: Outline[]): number =>
    outlines.flatMap(({ paths }) => paths).reduce((total, path) => total + path.length, 0);
  // Curves that are long only because their grid is fine are well under this.
  if (countOf(given) > 25 * MAX_PATH_POINTS) return paintPaths(view, given, lineWidth, opacity);
  const outlines = given.map((outline) => ({
    ...outline,
    paths: outline.paths.map((path) => simplify(path, view)),
  }));
  if (countOf(outlines) > MAX_PATH_POINTS) return paintPaths(view, outlines, lineWidth, opacity);
  // Enough digits for a thousandth of a pixel, in a fraction of the room that all 17 would take.
  const [digitsX, digitsY] = [view.x, view.y].map(({ low, high }) =>
    Math.min(17, 7 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low)))),
  );
  // A row without a place lifts the pen.
  const rows = outlines.flatMap(({ paths }, s) =>
    paths.flatMap((path) => [
      ...path.map(([x, y]) => ({
        x: Number(x.toPrecision(digitsX)),
        y: Number(y.toPrecision(digitsY)),
        s,
      })),
      { x: null, y: null, s },
    ]),
  );
  const look = outlines[0].fill
    ? { fill: bySeries(outlines.map(({ fill }) => fill)), stroke: null, opacity }
    : {
        stroke: bySeries(outlines.map(({ stroke }) => stroke)),
        strokeDash: outlines[0].dash ?? [1, 0],
        strokeWidth: lineWidth,
        strokeJoin: "round",
        opacity,
      };
  return {
    rows,
    mark: { type: "line", order: false, ...look },
    encoding: { detail: { field: "s", type: "nominal" } },
  };
}
