// Three axes, seen from a fixed direction.
import { range } from "../../array/vector";
import { rgbOf } from "../charts/colours";
import type { Path, Point } from "../charts/isolines";
import { paintPaths } from "../charts/paths";
import type { Marks, View } from "../charts/plot";
import { distinctNumbers, withMinusSigns } from "../format";
import { asHandle } from "../handles";
import { describeShape } from "../values";
import { textMarks } from "./annotations";
import type { Artist, Part } from "./artist";
import { Axis, type TickOptions, type YLimitOptions } from "./axis";
import { colourOf, MAPPING, mappingOf } from "./colours";
import { broadcast, type Data, entriesOf, type Label, numbersOf } from "./data";
import { Frame, titleOf, type TitleOptions } from "./frame";
import { type Options, readArguments, split } from "./keywords";
import { LINE, type LineOptions, linePart, readFormat } from "./lines";
import { dotKey, dotMarks, strokeMarks } from "./pens";
import { DOT_STYLE, dotsOf } from "./scatter";

const SCATTER = ["x", "y", "z", ...DOT_STYLE] as const;
const SURFACE = ["color", "edgecolor", "linewidth", "alpha", "label", ...MAPPING] as const;
type SurfaceOptions = Options<typeof SURFACE>;

/** The box's sides, as in matplotlib. */
const SIDES = [1, 1, 0.75];
/** A surface is drawn through at most this many rows and columns. */
const MAX_SIDE = 60;

/** A point as it is seen: to the right, up, and towards the viewer. */
type Seen = [right: number, up: number, near: number];

export class Axes3D extends Frame {
  /** @internal */
  readonly z = new Axis("z");
  private direction = { elev: 30, azim: -60 };

  /** @internal */
  constructor(...args: ConstructorParameters<typeof Frame>) {
    super(...args);
    this.z.sources.push(() => this.artists.flatMap(({ part }) => part.z ?? []));
  }

  /** Sets the viewer's angles above the x–y plane and around the z axis, in degrees. */
  viewInit(elev?: number | Options<["elev", "azim"]>, azim?: number | Options<["azim"]>): void {
    this.direction = {
      elev: 30,
      azim: -60,
      ...readArguments("viewInit", [elev, azim], ["elev", "azim"], 2),
    };
  }

  setZlabel(label: Label, options: TitleOptions = {}): void {
    this.decoration.titles.z = titleOf("zlabel", label, options);
  }

  setZlim(bottom?: Data | null | YLimitOptions, top?: Data | null): [number, number] {
    return asHandle(this.z.setLimits("zlim", [bottom, top]));
  }

  setZticks(ticks: Data, labels?: Data | TickOptions, options?: TickOptions): void {
    this.z.setTicks("zticks", [ticks, labels, options]);
  }

  /** Draws a marker at each point, with the options of a flat `scatter`. */
  scatter(
    x: Data | Options<typeof SCATTER>,
    y?: Data,
    z?: Data | Options<typeof SCATTER>,
    options?: Options<typeof DOT_STYLE>,
  ): Artist {
    const given = readArguments("scatter", [x, y, z, options], SCATTER, 3);
    const lists = this.pointsOf("scatter", [given.x, given.y, given.z]);
    const dots = dotsOf(this, lists[0], lists[1], given);
    const draw = (view: View): Marks[] => [dotMarks(view, { ...dots, ...this.flatten(lists) })];
    return this.addSolid(lists, { key: dotKey(dots), bar: dots.bar, draw }, given.label);
  }

  /** Draws a line through the points, with the format and the options of a flat `plot`. */
  plot(x: Data, y: Data, z: Data, format?: string | LineOptions, options?: LineOptions): Artist[] {
    const [[fmt], rest] = split([format, options]);
    const style = { ...readFormat("plot", fmt as string), ...readArguments("plot", [rest], LINE) };
    const lists = this.pointsOf("plot", [x, y, z]);
    const color = colourOf("plot", style.color) ?? this.nextColour("lines");
    const { key } = linePart("plot", lists[0], lists[1], style, color);
    const draw = (view: View): Marks[] => {
      const flat = this.flatten(lists);
      return linePart("plot", flat.x, flat.y, style, color).draw(view);
    };
    return [this.addSolid(lists, { key, draw }, style.label)];
  }

  /**
   * Draws the surface through a grid of points.
   * @param X shape (rows, columns), as from `np.meshgrid`, and the same for Y and Z
   */
  plotSurface(X: Data, Y: Data, Z: Data, options?: SurfaceOptions): Artist {
    return this.surface("plotSurface", [X, Y, Z], options);
  }

  /** Draws the lines of a grid of points. It takes the arguments of `plotSurface`. */
  plotWireframe(X: Data, Y: Data, Z: Data, options?: SurfaceOptions): Artist {
    return this.surface("plotWireframe", [X, Y, Z], options);
  }

  private pointsOf(caller: string, given: unknown[]): Float64Array[] {
    const [x, y, z] = given.map((list, k) => numbersOf(caller, "xyz"[k], list));
    return broadcast(caller, { x, y, z });
  }

  private addSolid(lists: Float64Array[], part: Omit<Part, "zorder">, label: unknown): Artist {
    const [x, y, z] = lists.map((list) => ({ values: [list] }));
    return this.add({ ...part, x, y, z, zorder: 1 }, label);
  }

  private surface(caller: string, grids: Data[], options: SurfaceOptions = {}): Artist {
    const given = readArguments(caller, [options], SURFACE);
    const { shape } = entriesOf(caller, "Z", grids[2]);
    if (shape.length !== 2)
      throw new RangeError(`${caller}: Z must be a matrix, but has ${describeShape(shape)}.`);
    const lists = grids.map((grid, k) => spread(caller, "XYZ"[k], grid, shape));
    const [rows, columns] = shape.map((length) => {
      const count = Math.min(MAX_SIDE, length);
      return range(count).map((k) => Math.round((k * (length - 1)) / (count - 1)));
    });
    const cells = range(1, rows.length)
      .flatMap((i) =>
        range(1, columns.length).map((j) =>
          [
            [i - 1, j - 1],
            [i - 1, j],
            [i, j],
            [i, j - 1],
          ].map(([a, b]) => rows[a] * shape[1] + columns[b]),
        ),
      )
      .filter((corners) => corners.every((at) => lists.every((list) => Number.isFinite(list[at]))));
    const mapping = given.cmap ? mappingOf(caller, lists[2], given) : undefined;
    const color = colourOf(caller, given.color) ?? this.nextColour("areas");
    const [edge, rgb] = [colourOf(caller, given.edgecolor), rgbOf(color)];
    const draw = (view: View): Marks[] => {
      const see = this.camera();
      const faces = cells.map((corners) => {
        const seen = corners.map((at) => see(lists.map((list) => list[at])));
        const height = corners.reduce((sum, at) => sum + lists[2][at], 0) / 4;
        const fill = mapping
          ? mapping.palette[mapping.index(height)]
          : `rgb(${rgb.map((value) => Math.round(value + (255 - value) * 0.6 * lightOn(seen)))})`;
        const paths = [[...seen, seen[0]].map(([right, up]): Point => [right, up])];
        const paint =
          caller === "plotWireframe"
            ? { stroke: color }
            : { fill, stroke: edge ?? (given.alpha ? undefined : fill) };
        return { paths, ...paint, near: seen[0][2] + seen[2][2] };
      });
      return [
        paintPaths(
          view,
          faces.sort((a, b) => a.near - b.near),
          0.5,
          given.alpha ?? 1,
        ),
      ];
    };
    return this.addSolid(
      lists,
      { key: { kinds: ["area"], chosen: { color } }, bar: mapping?.bar, draw },
      given.label,
    );
  }

  /** How a place in the box, with each coordinate from 0 to 1, is seen. */
  private seeInBox(place: number[]): Seen {
    const [elev, azim] = [this.direction.elev, this.direction.azim].map(
      (degrees) => (degrees * Math.PI) / 180,
    );
    const [x, y, z] = place.map((fraction, k) => (fraction - 0.5) * SIDES[k]);
    const forward = x * Math.cos(azim) + y * Math.sin(azim);
    return [
      y * Math.cos(azim) - x * Math.sin(azim),
      z * Math.cos(elev) - forward * Math.sin(elev),
      forward * Math.cos(elev) + z * Math.sin(elev),
    ];
  }

  private camera(): (point: number[]) => Seen {
    const limits = [this.x, this.y, this.z].map((axis) => axis.getLimits());
    return (point) =>
      this.seeInBox(
        point.map((value, k) => (value - limits[k][0]) / (limits[k][1] - limits[k][0])),
      );
  }

  private flatten([x, y, z]: Float64Array[]): { x: Float64Array; y: Float64Array } {
    const see = this.camera();
    const seen = Array.from(x, (_, i) => see([x[i], y[i], z[i]]));
    return {
      x: Float64Array.from(seen, ([right]) => right),
      y: Float64Array.from(seen, ([, up]) => up),
    };
  }

  /**
   * The grid on the box's three far walls, and the ticks and names of the axes.
   * @internal
   */
  boxMarks(view: View): Marks[] {
    const axes = [this.x, this.y, this.z];
    if (axes.some((axis) => axis.log))
      throw new RangeError("plt: 3-D axes cannot be logarithmic. Draw the values' logarithms.");
    if (this.decoration.hidden.frame) return [];
    const at = (place: number[]): Point => this.seeInBox(place).slice(0, 2) as Point;
    const far = range(3).map((k) => Number(this.seeInBox([0.5, 0.5, 0.5].with(k, 0))[2] > 0));
    const [lines, edges, texts]: [Path[], Path[], Marks[]] = [[], [], []];
    axes.forEach((axis, k) => {
      const [i, j] = range(3).filter((other) => other !== k);
      const across = (t: number): Path =>
        [far.with(i, 1 - far[i]), far, far.with(j, 1 - far[j])].map((place) =>
          at(place.with(k, t)),
        );
      // x and y are labelled along the floor's near edges, and z along the right-hand wall's.
      const side = k < 2 || across(0)[0][0] > across(0)[2][0] ? 0 : 2;
      const [middle, hub] = [across(0.5)[side], k < 2 ? across(0.5)[1] : [0, across(0.5)[side][1]]];
      const away = [middle[0] - hub[0], middle[1] - hub[1]];
      const label = (t: number, distance: number, text: string): Marks => {
        const [x, y] = away.map(
          (part, n) =>
            (across(t)[side][n] as number) + (distance * part) / (Math.hypot(...away) || 1),
        );
        return textMarks(x, y, text, { align: "center", baseline: "middle", fontSize: 9 });
      };
      const [low, high] = axis.getLimits();
      const ticks = axis.getTicks(5);
      const names = axis.look().labels ?? distinctNumbers(ticks).map(withMinusSigns);
      const fractions = ticks.map((tick) => (tick - low) / (high - low));
      lines.push(...fractions.map(across), across(0), across(1));
      edges.push([across(0)[side], across(1)[side]]);
      texts.push(
        ...fractions.map((t, n) => label(t, 0.1, names[n])),
        label(0.5, 0.28, this.decoration.titles["xyz"[k] as "x"] ?? ""),
      );
    });
    const pen = { dash: [1, 0], lineWidth: 0.8, opacity: 1 };
    return [
      strokeMarks(view, lines, { ...pen, color: "#d8d8d8" }),
      strokeMarks(view, edges, { ...pen, color: "#888888" }),
      ...texts,
    ];
  }
}

/** A grid's coordinates for each entry of a matrix, from a matrix, a row or a column. */
function spread(
  caller: string,
  name: string,
  given: Data,
  [rows, columns]: readonly number[],
): Float64Array {
  const [{ shape }, values] = [entriesOf(caller, name, given), numbersOf(caller, name, given)];
  const [height, width] = [shape.at(-2) ?? 1, shape.at(-1) ?? 1];
  if (![1, rows].includes(height) || ![1, columns].includes(width))
    throw new RangeError(
      `${caller}: Z has ${describeShape([rows, columns])}, but ${name} has ${describeShape(shape)}. Use np.meshgrid.`,
    );
  return Float64Array.from(
    range(rows * columns),
    (k) => values[(Math.floor(k / columns) % height) * width + (k % width)],
  );
}

/** How squarely a face meets light from the viewer's upper left, from 0 to 1. */
function lightOn([a, b, c, d]: Seen[]): number {
  const [u, v] = [range(3).map((k) => c[k] - a[k]), range(3).map((k) => d[k] - b[k])];
  const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return (
    Math.abs(-0.5 * normal[0] + 0.5 * normal[1] + 0.7 * normal[2]) / Math.hypot(...normal) || 0
  );
}
