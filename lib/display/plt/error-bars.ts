import type { Path } from "../charts/isolines";
import { toNumbers } from "../values";
import type { Artist, Part } from "./artist";
import { colourOf } from "./colours";
import { broadcast, entriesOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { LINE, linePart, readFormat } from "./lines";
import { dotMarks, type Dots, SHAPES, strokeMarks } from "./pens";

const ERRORBAR = [
  "x",
  "y",
  "yerr",
  "xerr",
  "fmt",
  "ecolor",
  "elinewidth",
  "capsize",
  ...LINE,
] as const;

export type ErrorbarOptions = Options<typeof ERRORBAR>;

/** The ends of error bars: ± one number, ± one for each value, or two rows for below and above. */
function errorEnds(
  caller: string,
  name: string,
  given: unknown,
  values: Float64Array,
): Float64Array[] {
  const { shape, data } = entriesOf(caller, name, given);
  const errors = toNumbers(caller, name, data);
  if (errors.some((error) => error < 0))
    throw new RangeError(`${caller}: ${name} must not be negative.`);
  const sides =
    shape.length === 2 && shape[0] === 2
      ? [errors.subarray(0, shape[1]), errors.subarray(shape[1])]
      : [errors, errors];
  return sides.map((side, k) => {
    const [centres, lengths] = broadcast(caller, { "the data": values, [name]: side });
    return centres.map((centre, i) => centre + (k ? lengths[i] : -lengths[i]));
  });
}

/** The part with error bars added at these points. */
export function withErrors(
  caller: string,
  part: Part,
  x: Float64Array,
  y: Float64Array,
  options: Read<["xerr", "yerr", "capsize", "ecolor", "elinewidth", "alpha"]>,
  usualColour: string,
): Part {
  const { xerr, yerr, capsize = 0, elinewidth: lineWidth = 1.2, alpha: opacity = 1 } = options;
  const across = xerr === undefined ? [] : errorEnds(caller, "xerr", xerr, x);
  const up = yerr === undefined ? [] : errorEnds(caller, "yerr", yerr, y);
  const color = colourOf(caller, options.ecolor) ?? usualColour;
  const bars = [
    ...(across.length > 0 ? Array.from(y, (at, i): Path => across.map((end) => [end[i], at])) : []),
    ...(up.length > 0 ? Array.from(x, (at, i): Path => up.map((end) => [at, end[i]])) : []),
  ];
  const cap = { sizes: [4 * capsize ** 2], fill: { palette: [color] }, edgeWidth: 0, opacity };
  const caps: Dots[] = [
    ...across.map((end) => ({ ...cap, x: end, y, shape: SHAPES.get("|")! })),
    ...up.map((end) => ({ ...cap, x, y: end, shape: SHAPES.get("_")! })),
  ];
  return {
    ...part,
    x: { ...part.x, values: [...part.x!.values, ...across] },
    y: { ...part.y, values: [...part.y!.values, ...up] },
    isListedLast: true,
    draw: (view) => [
      ...part.draw(view),
      strokeMarks(view, bars, { color, dash: [1, 0], lineWidth, opacity }),
      ...caps.map((dots) => dotMarks(view, dots)),
    ],
  };
}

export function errorbar(ax: Frame, args: unknown[]): Artist {
  const caller = "errorbar";
  const given = readArguments(caller, args, ERRORBAR, 5);
  const style = {
    ...(given.fmt === "none" ? { linestyle: "none" } : readFormat(caller, given.fmt)),
    ...given,
  };
  const [x, y] = [ax.x.place(caller, given.x), ax.y.place(caller, given.y)];
  const color = colourOf(caller, style.color) ?? ax.nextColour("lines");
  return ax.add(
    withErrors(caller, linePart(caller, x, y, style, color), x, y, style, color),
    style.label,
  );
}
