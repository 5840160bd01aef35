import { range } from "../../array/vector";
import type { ColourBar } from "../charts/plot";
import type { Artist } from "./artist";
import { coloursOf, MAPPING, mappingOf } from "./colours";
import { checkSameLength, entriesOf, numbersOf } from "./data";
import type { Frame } from "./frame";
import { type Options, type Read, readArguments } from "./keywords";
import { dotKey, dotMarks, type Dots, type Paint, shapeOf, STROKE_MARKERS, widthOf } from "./pens";

export const DOT_STYLE = [
  "s",
  "c",
  "marker",
  ...MAPPING,
  "color",
  "facecolor",
  "edgecolor",
  "linewidth",
  "alpha",
  "label",
  "zorder",
] as const;
const SCATTER = ["x", "y", ...DOT_STYLE] as const;
export type ScatterOptions = Options<typeof SCATTER>;

const caller = "scatter";

function checkCount(name: string, length: number, count: number): void {
  if (length !== 1 && length !== count)
    throw new RangeError(`${caller}: there are ${count} points, but ${name} has ${length} values.`);
}

function paintOf(name: string, given: unknown, count: number): Paint {
  const colours = coloursOf(caller, given);
  checkCount(name, colours.length, count);
  if (colours.length === 1) return { palette: colours };
  const places = new Map([...new Set(colours)].map((colour, k) => [colour, k]));
  return {
    palette: [...places.keys()],
    index: Float64Array.from(colours, (colour) => places.get(colour)!),
  };
}

/** As in matplotlib, `c` holds values for the colour map if it has a number for each point. */
function holdsValues(c: unknown, count: number): boolean {
  if (c === undefined || (Array.isArray(c) && c.some((entry) => typeof entry === "string")))
    return false;
  const { shape, data } = entriesOf(caller, "c", c);
  const isColours =
    shape.length === 2 && [3, 4].includes(shape[1]) && (shape[0] === 1 || data.length !== count);
  if (isColours || typeof data[0] === "string") return false;
  if (data.length === count) return true;
  if (data.length === 3 || data.length === 4) return false;
  throw new RangeError(`${caller}: there are ${count} points, but c has ${data.length} values.`);
}

export function dotsOf(
  ax: Frame,
  x: Float64Array,
  y: Float64Array,
  style: Read<typeof DOT_STYLE>,
): Dots & { bar?: ColourBar } {
  checkSameLength(caller, x, y);
  const { c, marker = "o" } = style;
  const values = holdsValues(c, x.length) ? numbersOf(caller, "c", c) : undefined;
  const mapping = values && mappingOf(caller, values, style);
  const fill = mapping
    ? { palette: mapping.palette, index: values.map(mapping.index) }
    : paintOf("c", c ?? style.facecolor ?? style.color ?? ax.nextColour("areas"), x.length);
  const edge = style.edgecolor ?? style.color;
  const sizes = numbersOf(caller, "s", style.s ?? 30);
  checkCount("s", sizes.length, x.length);
  const isOutlined = edge !== undefined && edge !== "face" && !STROKE_MARKERS.includes(marker);
  return {
    x,
    y,
    sizes,
    fill,
    shape: shapeOf(caller, marker) ?? "M0,0",
    edge: isOutlined ? paintOf("edgecolors", edge, x.length) : undefined,
    edgeWidth: widthOf(caller, style.linewidth, 0.8),
    opacity: style.alpha ?? 1,
    bar: mapping?.bar,
  };
}

export function scatter(ax: Frame, args: unknown[]): Artist {
  const given = readArguments(caller, args, SCATTER, 5);
  const [x, y] = [ax.x.place(caller, given.x), ax.y.place(caller, given.y)];
  const dots = dotsOf(ax, x, y, given);
  // A point without a colour or a size is left out, and is counted with those that have no place.
  const shown = y.slice();
  for (const i of range(y.length))
    if (Number.isNaN(dots.fill.index?.[i]) || Number.isNaN(dots.sizes[i])) shown[i] = NaN;
  return ax.add(
    {
      x: { values: [x] },
      y: { values: [y] },
      points: [x, shown],
      zorder: given.zorder ?? 1,
      key: dotKey(dots),
      bar: dots.bar,
      draw: (view) => [dotMarks(view, dots)],
    },
    given.label,
  );
}
