// The lines along which a grid has one value.
import { lazyPackage } from "../../core/lazy";
import type { Marks, View } from "./plot";

const d3 = lazyPackage<typeof import("d3-contour")>("d3-contour");

export interface Lattice {
  x: Float64Array;
  y: Float64Array;
  /** z[i * x.length + j] is the value at x[j] and y[i]. */
  z: Float64Array;
}

export type Path = [x: number, y: number][];

/** The coordinate at a fractional index. */
function along(coordinates: Float64Array, index: number): number {
  const k = Math.min(Math.floor(index), coordinates.length - 2);
  return coordinates[k] + (index - k) * (coordinates[k + 1] - coordinates[k]);
}

export function isolines({ x, y, z }: Lattice, level: number): Path[] {
  const rings = d3()
    .contours()
    .size([x.length, y.length])
    .contour(z as unknown as number[], level)
    .coordinates.flat();
  // d3 closes each line around the grid's edge and around missing values. Those stretches are no part of it.
  const isKnown = (j: number, i: number): boolean =>
    j >= 0 &&
    j <= x.length - 1 &&
    [Math.floor, Math.ceil].every((round) => Number.isFinite(z[round(i) * x.length + round(j)]));
  const paths: Path[] = [];
  for (const ring of rings) {
    paths.push([]);
    for (const [column, row] of ring) {
      const [j, i] = [column - 0.5, row - 0.5];
      if (isKnown(j, i)) paths.at(-1)!.push([along(x, j), along(y, i)]);
      else if (paths.at(-1)!.length > 0) paths.push([]);
    }
  }
  return paths.filter((path) => path.length > 1);
}

/** Leaves out each point that is within a fifth of a pixel of the straight way past it. */
function simplify(path: Path, view: View): Path {
  const pixels = path.map(([x, y]) => [view.x.pixel(x), view.y.pixel(y)]);
  const kept = new Set([0, path.length - 1]);
  const stretches = [[0, path.length - 1]];
  for (const [first, last] of stretches) {
    const [[ax, ay], [bx, by]] = [pixels[first], pixels[last]];
    const length = Math.hypot(bx - ax, by - ay);
    let [farthest, most] = [-1, 0.2];
    for (let k = first + 1; k < last; k++) {
      const [dx, dy] = [pixels[k][0] - ax, pixels[k][1] - ay];
      const distance =
        length > 0 ? Math.abs(dx * (by - ay) - dy * (bx - ax)) / length : Math.hypot(dx, dy);
      if (distance > most) [farthest, most] = [k, distance];
    }
    if (farthest < 0) continue;
    kept.add(farthest);
    stretches.push([first, farthest], [farthest, last]);
  }
  return path.filter((_, k) => kept.has(k));
}

/** Each list of paths is a series, whose number is in the field `s`. */
export function pathMarks(view: View, series: Path[][], mark: Marks["mark"]): Marks {
  // Enough digits for a hundredth of a pixel, in a fraction of the room that all 17 would take.
  const [digitsX, digitsY] = [view.x, view.y].map(({ low, high }) =>
    Math.min(17, 6 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low)))),
  );
  let count = 0;
  const rows = series.flatMap((paths, s) =>
    paths.flatMap((path) => {
      const p = count++;
      return simplify(path, view).map(([x, y]) => ({
        x: Number(x.toPrecision(digitsX)),
        y: Number(y.toPrecision(digitsY)),
        s,
        p,
      }));
    }),
  );
  return {
    rows,
    mark: { type: "line", order: false, strokeJoin: "round", ...mark },
    encoding: { detail: { field: "p", type: "nominal" } },
  };
}
