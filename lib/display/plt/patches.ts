// Rectangles, ellipses and polygons.
import { range } from "../../array/vector";
import type { Path } from "../charts/isolines";
import { Artist } from "./artist";
import { CYCLE } from "./colours";
import { columnsOf, type Data, numbersOf, type Scalar, tupleOf } from "./data";
import { type Options, type Read, readArguments } from "./keywords";
import { AREA, type AreaOptions, areaPart, box } from "./areas";

const PATCH = ["xy", "width", "height", "angle", ...AREA] as const;
const CIRCLE = ["xy", "radius", ...AREA] as const;

/** Points on the unit circle, from one fraction of a turn to another. */
export function arc(from: number, to: number): Path {
  const steps = Math.ceil(120 * Math.abs(to - from)) || 1;
  return range(steps + 1)
    .map((k) => 2 * Math.PI * (from + (k * (to - from)) / steps))
    .map((angle) => [Math.cos(angle), Math.sin(angle)]);
}

/** An outline of unit size, stretched, turned and moved into place. */
function patch(caller: string, outline: Path, given: Read<typeof PATCH>): Artist {
  const [x, y] = tupleOf(caller, "xy", given.xy, 2);
  const [width, height] = tupleOf(caller, "width and height", [given.width, given.height], 2);
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f(((given.angle ?? 0) * Math.PI) / 180));
  const path: Path = outline.map(([a, b]) => [
    x + a * width * cos - b * height * sin,
    y + a * width * sin + b * height * cos,
  ]);
  return new Artist(
    areaPart(caller, [path], given, () => CYCLE[0]),
    given.label,
  );
}

const DISC: Path = arc(0, 1).map(([x, y]) => [x / 2, y / 2]);
type PatchOptions = Options<typeof PATCH>;

/** Shapes for `ax.addPatch`, or to stand in a legend. */
export const patches = {
  /** A rectangle with a corner at `xy`. */
  Rectangle(
    ...args: [
      xy: Data | PatchOptions,
      width?: Scalar | PatchOptions,
      height?: Scalar,
      options?: PatchOptions,
    ]
  ): Artist {
    return patch("Rectangle", box(0, 1, 0, 1), readArguments("Rectangle", args, PATCH, 3));
  },
  /** An ellipse with its centre at `xy`, whose width and height are whole diameters. */
  Ellipse(
    ...args: [
      xy: Data | PatchOptions,
      width?: Scalar | PatchOptions,
      height?: Scalar,
      options?: PatchOptions,
    ]
  ): Artist {
    return patch("Ellipse", DISC, readArguments("Ellipse", args, PATCH, 3));
  },
  Circle(
    ...args: [xy: Data, radius?: Scalar | Options<typeof CIRCLE>, options?: AreaOptions]
  ): Artist {
    const { radius = 5, ...given } = readArguments("Circle", args, CIRCLE, 2);
    return patch("Circle", DISC, { ...given, width: 2 * radius, height: 2 * radius });
  },
  /** A polygon with a corner for each row of `xy`. */
  Polygon(xy: Data, options: AreaOptions = {}): Artist {
    const given = readArguments("Polygon", [options], AREA);
    const columns = columnsOf("Polygon", "xy", xy).map((column) =>
      numbersOf("Polygon", "xy", column),
    );
    if (columns.length !== 2) throw new RangeError("Polygon: xy must have two columns.");
    const path: Path = Array.from(columns[0], (x, i) => [x, columns[1][i]]);
    return new Artist(
      areaPart("Polygon", [path], given, () => CYCLE[0]),
      given.label,
    );
  },
  /** A swatch for a legend. */
  Patch(options: AreaOptions): Artist {
    const given = readArguments("Patch", [options], AREA);
    return new Artist(
      areaPart("Patch", [], given, () => CYCLE[0]),
      given.label,
    );
  },
};
