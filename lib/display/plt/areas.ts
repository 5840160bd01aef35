// Filled shapes: bands between curves, spans and polygons.
import { tint } from "../charts/colours";
import type { Path } from "../charts/isolines";
import type { Key, View } from "../charts/plot";
import { Artist, atFraction, type Part, runsOf } from "./artist";
import { colourOf, CYCLE, NONE } from "./colours";
import { broadcast, checkSameLength, numbersOf, tupleOf } from "./data";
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

export type AreaOptions = Options<typeof AREA>;
export type FillBetweenOptions = Options<typeof BETWEEN.x>;
export type FillBetweenxOptions = Options<typeof BETWEEN.y>;
export type SpanOptions = Options<typeof SPAN.x>;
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
