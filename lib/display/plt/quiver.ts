// A field of arrows.
import { range } from "../../array/vector";
import { arrowMarks } from "../charts/arrows";
import type { Marks, View } from "../charts/plot";
import { type Artist } from "./artist";
import { coloursOf, MAPPING, mappingOf } from "./colours";
import { broadcast, entriesOf, numbersOf } from "./data";
import type { Frame } from "./frame";
import { type Options, readArguments, split } from "./keywords";
import { STROKE, strokeOf } from "./lines";
import { strokeKey } from "./pens";
import { arrowBetween, type Pixel } from "./annotations";

const QUIVER = [
  "angles",
  "scale",
  "scaleUnits",
  "units",
  "pivot",
  "width",
  ...MAPPING,
  ...STROKE,
] as const;
export type QuiverOptions = Options<typeof QUIVER>;
const MAX_ARROWS = 40_000;

/** x, y, u, v and c, with an entry for each arrow. Vectors x and y beside a matrix u are the grid's lines. */
function fieldOf(values: unknown[]): Float64Array[] {
  const caller = "quiver";
  if (values.length < 2 || values.length > 5)
    throw new TypeError(`${caller}: pass x, y, u and v, and then the options in one object.`);
  const hasPlaces = values.length > 3;
  const [u, v, c = 0] = values.slice(hasPlaces ? 2 : 0);
  const { shape } = entriesOf(caller, "u", u);
  const [rows, columns] = shape.length === 2 ? shape : [1, shape[0] ?? 1];
  let [x, y] = (hasPlaces ? values : [range(columns), range(rows)])
    .slice(0, 2)
    .map((list) => numbersOf(caller, "x and y", list));
  if (x.length === columns && y.length === rows) {
    const cells = Float64Array.from(range(rows * columns));
    [x, y] = [cells.map((k) => x[k % columns]), cells.map((k) => y[Math.floor(k / columns)])];
  }
  return broadcast(caller, {
    x,
    y,
    u: numbersOf(caller, "u", u),
    v: numbersOf(caller, "v", v),
    c: numbersOf(caller, "c", c),
  });
}

export function quiver(ax: Frame, args: unknown[]): Artist {
  const caller = "quiver";
  const [values, options] = split(args);
  const given = readArguments(caller, [options], QUIVER);
  const [x, y, u, v, c] = fieldOf(values);
  if (x.length > MAX_ARROWS)
    throw new RangeError(
      `${caller}: ${x.length} arrows are past the limit of ${MAX_ARROWS}. Use a coarser grid.`,
    );
  const mapping = values.length % 2 === 1 ? mappingOf(caller, c, given) : undefined;
  const colours = coloursOf(caller, given.color ?? "k");
  const stroke = strokeOf(caller, { ...given, linewidth: x.length > 50 ? 1 : 1.8 }, colours[0]);
  const shown = range(x.length).filter((i) => Number.isFinite(x[i] + y[i] + u[i] + v[i] + c[i]));
  const behind = given.pivot === "tip" ? 1 : given.pivot?.startsWith("mid") ? 0.5 : 0;
  function draw(view: View): Marks[] {
    // Each vector in pixels, if it were drawn in the axes' own units.
    const inData = (i: number): Pixel => [
      view.x.pixel(x[i] + u[i]) - view.x.pixel(x[i]),
      view.y.pixel(y[i] + v[i]) - view.y.pixel(y[i]),
    ];
    const units: string = given.scaleUnits ?? given.units ?? "width";
    const sizeOf = (i: number): number =>
      units === "xy" ? Math.hypot(...inData(i)) : Math.hypot(u[i], v[i]);
    const unit = { xy: 1, dots: 1, inches: 72, height: view.height }[units] ?? view.width;
    const mean = shown.reduce((sum, i) => sum + sizeOf(i), 0) / shown.length;
    // Without a scale, matplotlib's rule makes the mean arrow a little shorter than the grid's spacing.
    const stretch = given.scale
      ? unit / given.scale
      : view.width / (1.8 * mean * Math.max(10, Math.sqrt(shown.length)));
    const groups = Map.groupBy(shown, (i) =>
      mapping ? mapping.palette[mapping.index(c[i])] : colours[i % colours.length],
    );
    return [...groups].flatMap(([color, members]) => {
      const arrows = members.map((i) => {
        const direction = given.angles === "xy" ? inData(i) : [u[i], -v[i]];
        const [right, down] = direction.map(
          (part) => (part * stretch * sizeOf(i)) / Math.hypot(...direction) || 0,
        );
        const [left, top] = [
          view.x.pixel(x[i]) - behind * right,
          view.y.pixel(y[i]) - behind * down,
        ];
        return arrowBetween(view, [left, top], [left + right, top + down]);
      });
      return arrowMarks(view, arrows, { ...stroke, color });
    });
  }
  return ax.add(
    {
      x: { values: [x] },
      y: { values: [y] },
      zorder: given.zorder ?? 1,
      mayOverflow: true,
      key: strokeKey(stroke),
      bar: mapping?.bar,
      draw,
    },
    given.label,
  );
}
