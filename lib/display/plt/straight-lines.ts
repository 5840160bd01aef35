// Horizontal, vertical and endless lines, and stems.
import type { Path } from "../charts/isolines";
import type { Marks, View } from "../charts/plot";
import { limitsOf } from "../values";
import { type Artist, atFraction } from "./artist";
import { colourOf, coloursOf } from "./colours";
import { broadcast, numbersOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, readArguments, split } from "./keywords";
import { plot, readFormat, STROKE, strokeOf } from "./lines";
import { strokeKey, strokeMarks } from "./pens";

const STEM = ["linefmt", "markerfmt", "basefmt", "bottom", "label"] as const;
const ACROSS = {
  y: ["y", "xmin", "xmax", ...STROKE],
  x: ["x", "ymin", "ymax", ...STROKE],
} as const;
const AXLINE = ["xy1", "xy2", "slope", ...STROKE] as const;

export type HlineOptions = Options<typeof ACROSS.y>;
export type VlineOptions = Options<typeof ACROSS.x>;
export type AxlineOptions = Options<typeof AXLINE>;
export type StemOptions = Options<typeof STEM>;

/**
 * Lines at fixed values of `channel`. Their ends are values (hlines and vlines), or else
 * fractions of the other axis (axhline and axvline).
 */
export function straightLines(
  ax: Frame,
  caller: string,
  channel: "x" | "y",
  args: unknown[],
): Artist {
  const [other, spansAxes] = [channel === "x" ? "y" : "x", caller.startsWith("ax")] as const;
  const given = readArguments(caller, args, ACROSS[channel], spansAxes ? 3 : 5);
  const end = (name: `${"x" | "y"}${"min" | "max"}`, usual: number): Float64Array =>
    spansAxes
      ? numbersOf(caller, name, given[name] ?? usual)
      : ax[other].place(caller, given[name]);
  const [at, from, to] = broadcast(caller, {
    [channel]: ax[channel].place(caller, given[channel] ?? 0),
    [`${other}min`]: end(`${other}min`, 0),
    [`${other}max`]: end(`${other}max`, 1),
  });
  const strokes = coloursOf(caller, given.color ?? "C0").map((color) =>
    strokeOf(caller, given, color),
  );
  function draw(view: View): Marks[] {
    const paths = Array.from(at, (value, i): Path =>
      [from[i], to[i]]
        .map((along) => (spansAxes ? atFraction(view, other, along) : along))
        .map((along) => (channel === "x" ? [value, along] : [along, value])),
    );
    return strokes.map((stroke, k) => ({
      ...strokeMarks(
        view,
        paths.filter((_, i) => i % strokes.length === k),
        stroke,
      ),
      reduced: spansAxes,
    }));
  }
  const reach = {
    [channel]: { values: [at] },
    [other]: spansAxes ? undefined : { values: [from, to] },
  };
  return ax.add(
    { ...reach, zorder: given.zorder ?? 2, key: strokeKey(strokes[0]), draw },
    given.label,
  );
}

export function axline(ax: Frame, args: unknown[]): Artist {
  const caller = "axline";
  const given = readArguments(caller, args, AXLINE, 2);
  if ((given.xy2 === undefined) === (given.slope === undefined))
    throw new TypeError(`${caller}: give either a second point or a slope.`);
  const first = tupleOf(caller, "xy1", given.xy1, 2);
  const second =
    given.xy2 === undefined
      ? [first[0] + 1, first[1] + given.slope!]
      : tupleOf(caller, "xy2", given.xy2, 2);
  if (String(first) === String(second))
    throw new RangeError(`${caller}: the two points must differ.`);
  const stroke = strokeOf(caller, given, colourOf(caller, given.color) ?? "#555555");
  function draw(view: View): Marks[] {
    if (given.slope !== undefined && (view.x.log || view.y.log))
      throw new RangeError(`${caller}: a slope needs linear axes. Give two points.`);
    const [[left, top], [right, bottom]] = [first, second].map(([x, y]) => [
      view.x.pixel(x),
      view.y.pixel(y),
    ]);
    // The line is straight on the page, and long enough to cross the axes from any starting point.
    const stretch =
      (Math.hypot(left, top) + view.width + view.height) / Math.hypot(right - left, bottom - top);
    const path: Path = [-stretch, stretch].map((t) => [
      view.x.value(left + t * (right - left)),
      view.y.value(top + t * (bottom - top)),
    ]);
    return [{ ...strokeMarks(view, [path], stroke), reduced: true }];
  }
  const points = given.xy2 === undefined ? [first] : [first, second];
  const [x, y] = [0, 1].map((k) => ({ values: [points.map((point) => point[k])] }));
  return ax.add(
    { x, y, mayOverflow: true, zorder: given.zorder ?? 2, key: strokeKey(stroke), draw },
    given.label,
  );
}

export function stem(ax: Frame, args: unknown[]): Artist {
  const caller = "stem";
  const [values, options] = split(args);
  const format = typeof values.at(-1) === "string" ? values.pop() : undefined;
  const {
    linefmt = "-",
    markerfmt = "o",
    basefmt = "C3-",
    bottom = 0,
    label,
  } = readArguments(caller, [format, options], STEM, 1);
  if (values.length > 2)
    throw new TypeError(`${caller}: pass y, or x and y, and then the options.`);
  const { color = "C0", linestyle } = readFormat(caller, linefmt);
  const style = { marker: "o", color, ...readFormat(caller, markerfmt), linestyle: "none", label };
  const [heads] = plot(ax, caller, [...values, style]);
  const [x, y] = heads.part.points!;
  straightLines(ax, caller, "x", [x, bottom, y, { color, linestyle, zorder: 1.5 }]);
  const base = {
    color: "C3",
    ...readFormat(caller, basefmt.trim()),
    ...(!basefmt.trim() && { linestyle: "none" }),
  };
  straightLines(ax, caller, "y", [
    bottom,
    ...limitsOf([x]),
    { color: base.color, linestyle: base.linestyle },
  ]).part.key = undefined;
  return heads;
}
