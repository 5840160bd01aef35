// Filled shapes: bands between curves, spans, polygons, patches and pies.
import { range } from "../../array/vector";
import { tint } from "../charts/colours";
import type { Path } from "../charts/isolines";
import type { Key, View } from "../charts/plot";
import { textMarks } from "./annotations";
import { Artist, atFraction, type Part, runsOf } from "./artist";
import { colourOf, coloursOf, CYCLE, NONE } from "./colours";
import {
  broadcast,
  checkSameLength,
  columnsOf,
  type Data,
  numbersOf,
  type Scalar,
  textOf,
  textsOf,
  tupleOf,
} from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { stairs, strokeOf } from "./lines";
import { fillMarks, strokeMarks } from "./pens";

export const AREA = [
  "color",
  "facecolor",
  "edgecolor",
  "linewidth",
  "linestyle",
  "alpha",
  "fill",
  "label",
  "zorder",
] as const;
const BETWEEN = {
  x: ["x", "y1", "y2", "where", "interpolate", "step", ...AREA],
  y: ["y", "x1", "x2", "where", "interpolate", "step", ...AREA],
} as const;
const SPAN = {
  x: ["xmin", "xmax", "ymin", "ymax", ...AREA],
  y: ["ymin", "ymax", "xmin", "xmax", ...AREA],
} as const;
const PATCH = ["xy", "width", "height", "angle", ...AREA] as const;
const CIRCLE = ["xy", "radius", ...AREA] as const;
const PIE = ["x", "labels", "color", "autopct", "startangle", "counterclock"] as const;

export type AreaOptions = Options<typeof AREA>;
export type FillBetweenOptions = Options<typeof BETWEEN.x>;
export type FillBetweenxOptions = Options<typeof BETWEEN.y>;
export type SpanOptions = Options<typeof SPAN.x>;
export type PieOptions = Options<typeof PIE>;
type AreaStyle = Read<typeof AREA>;

export function areaKey(fill: string, edge?: string, opacity = 1): Key {
  const paint =
    fill === NONE ? { fill, stroke: edge ?? NONE } : { fill: `rgb(${tint(fill, opacity)})` };
  return { kinds: ["area"], chosen: { color: fill === NONE ? edge : fill }, paint };
}

export function reachOf(paths: Path[]): Pick<Part, "x" | "y"> {
  const points = paths.flat();
  return { x: { values: [points.map(([x]) => x)] }, y: { values: [points.map(([, y]) => y)] } };
}

/** Polygons. Those that depend on the axes' limits come from a function, and do not affect the limits. */
export function areaPart(
  caller: string,
  shapes: Path[] | ((view: View) => Path[]),
  style: AreaStyle,
  usualColour: () => string,
): Part {
  const isFilled = style.fill ?? true;
  const fill = isFilled ? colourOf(caller, style.facecolor ?? style.color ?? usualColour())! : NONE;
  const edge = colourOf(
    caller,
    style.edgecolor ?? (fill === NONE ? (style.color ?? "k") : undefined),
  );
  const stroke = edge && strokeOf(caller, { linewidth: 1, ...style }, edge);
  return {
    ...(Array.isArray(shapes) && reachOf(shapes)),
    zorder: style.zorder ?? 1,
    key: areaKey(fill, edge, style.alpha),
    draw(view) {
      const paths = Array.isArray(shapes) ? shapes : shapes(view);
      const closed = paths.map((path) => [...path, ...path.slice(0, 1)]);
      return [
        fillMarks(view, paths, fill, style.alpha ?? 1),
        ...(stroke ? [strokeMarks(view, closed, stroke)] : []),
      ];
    },
  };
}

/** fillBetween, where the curves run along x, and fillBetweenx, where they run along y. */
export function fillBetween(
  ax: Frame,
  caller: string,
  channel: "x" | "y",
  args: unknown[],
): Artist {
  const other = channel === "x" ? "y" : "x";
  const given = readArguments(caller, args, BETWEEN[channel], 4);
  const [along, first, second, where] = broadcast(caller, {
    [channel]: ax[channel].place(caller, given[channel]),
    [`${other}1`]: numbersOf(caller, `${other}1`, given[`${other}1`]),
    [`${other}2`]: numbersOf(caller, `${other}2`, given[`${other}2`] ?? 0),
    where: numbersOf(caller, "where", given.where ?? 1),
  });
  /** Where the two curves cross between two neighbouring points, if they do. */
  function crossing(i: number, j: number): Path {
    const t = (first[i] - second[i]) / (first[i] - second[i] - first[j] + second[j]);
    if (!given.interpolate || !(t >= 0 && t <= 1)) return [];
    return [[along[i] + t * (along[j] - along[i]), first[i] + t * (first[j] - first[i])]];
  }
  const runs = runsOf(
    along.length,
    (i) => !!where[i] && Number.isFinite(along[i] + first[i] + second[i]),
  );
  const paths = runs.map(([start, end]): Path => {
    const [upper, lower] = [first, second].map((curve): Path => {
      const points = [along.subarray(start, end), curve.subarray(start, end)];
      const [x, y] = given.step ? stairs(points[0], points[1], given.step) : points;
      return Array.from(x, (at, i) => [at, y[i]]);
    });
    const path = [
      ...crossing(start - 1, start),
      ...upper,
      ...crossing(end - 1, end),
      ...lower.reverse(),
    ];
    return channel === "x" ? path : path.map(([y, x]) => [x, y]);
  });
  return ax.add(
    areaPart(caller, paths, given, () => ax.nextColour("areas")),
    given.label,
  );
}

export function fill(ax: Frame, args: unknown[]): Artist[] {
  const given = readArguments("fill", args, ["x", "y", ...AREA], 3);
  const [x, y] = [ax.x.place("fill", given.x), ax.y.place("fill", given.y)];
  checkSameLength("fill", x, y);
  const path: Path = Array.from(x, (at, i) => [at, y[i]]);
  return [
    ax.add(
      areaPart("fill", [path], given, () => ax.nextColour("areas")),
      given.label,
    ),
  ];
}

export function box(left: number, right: number, bottom: number, top: number): Path {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** A strip between two values of `channel`, across the other axis. */
export function span(ax: Frame, caller: string, channel: "x" | "y", args: unknown[]): Artist {
  const other = channel === "x" ? "y" : "x";
  const given = readArguments(caller, args, SPAN[channel], 4);
  const [from, to] = [given[`${channel}min`], given[`${channel}max`]].map(
    (end) => ax[channel].place(caller, end)[0],
  );
  const fractions = tupleOf(
    caller,
    `${other}min and ${other}max`,
    [given[`${other}min`] ?? 0, given[`${other}max`] ?? 1],
    2,
  );
  function shapes(view: View): Path[] {
    const [start, end] = fractions.map((fraction) => atFraction(view, other, fraction));
    return [channel === "x" ? box(from, to, start, end) : box(start, end, from, to)];
  }
  return ax.add(
    { ...areaPart(caller, shapes, given, () => CYCLE[0]), [channel]: { values: [[from, to]] } },
    given.label,
  );
}

/** Points on the unit circle, from one fraction of a turn to another. */
function arc(from: number, to: number): Path {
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

function percentText(
  autopct: string | ((percentage: number) => string),
  percentage: number,
): string {
  if (typeof autopct === "function") return textOf(autopct(percentage));
  const match = /^([^%]*)%\d*\.(\d+)f((?:%%|[^%])*)$/.exec(autopct);
  if (match)
    return match[1] + percentage.toFixed(Number(match[2])) + match[3].replaceAll("%%", "%");
  throw new RangeError(
    `pie: autopct must be a format such as "%.1f%%", or a function, not "${autopct}".`,
  );
}

export function pie(ax: Frame, args: unknown[]): Artist[] {
  const caller = "pie";
  const given = readArguments(caller, args, PIE, 1);
  const values = numbersOf(caller, "x", given.x);
  const total = values.reduce((sum, value) => sum + value, 0);
  if (!(total > 0 && total < Infinity) || values.some((value) => value < 0))
    throw new RangeError(`${caller}: the values must be finite, not negative, and not all zero.`);
  const labels = given.labels === undefined ? undefined : textsOf(caller, given.labels);
  if (labels && labels.length !== values.length)
    throw new RangeError(
      `${caller}: there are ${values.length} values, but ${labels.length} labels.`,
    );
  const colours = coloursOf(caller, given.color ?? CYCLE);
  ax.axis("off");
  ax.setAspect("equal");
  let end = (given.startangle ?? 0) / 360;
  return Array.from(values, (value, k) => {
    const start = end;
    end += (given.counterclock === false ? -value : value) / total;
    const [[x, y]] = arc((start + end) / 2, end);
    const wedge = areaPart(
      caller,
      [[[0, 0], ...arc(start, end)]],
      { edgecolor: "w" },
      () => colours[k % colours.length],
    );
    const share = given.autopct && percentText(given.autopct, (100 * value) / total);
    const artist = ax.add(
      { ...wedge, x: { values: [[-1.1, 1.1]] }, y: { values: [[-1.1, 1.1]] } },
      labels?.[k],
    );
    ax.add({
      zorder: 3,
      draw: () => [
        textMarks(1.1 * x, 1.1 * y, labels?.[k] ?? "", {
          align: x > 0 ? "left" : "right",
          baseline: "middle",
        }),
        textMarks(0.6 * x, 0.6 * y, share ?? "", {
          align: "center",
          baseline: "middle",
          fill: given.color ? "black" : "white",
        }),
      ],
    });
    return artist;
  });
}
