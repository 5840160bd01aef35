// contour and contourf.
import type { NDArray } from "../../array/ndarray";
import { array, linspace } from "../../array/np/create";
import { range } from "../../array/vector";
import { checkValue, integerFrom } from "../../core/options";
import { rgbOf, tint } from "../charts/colours";
import { latticeOf, levelMarks } from "../charts/contours";
import { type Lattice, type Path, ringsOf, withoutRims } from "../charts/isolines";
import { pathMarks } from "../charts/paths";
import { limitsOf } from "../values";
import { Artist, type Part } from "./artist";
import { coloursOf, MAPPING, mappingOf } from "./colours";
import { numbersOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { edgeToEdge, gridMismatch, gridOf } from "./images";
import { type Options, type Read, readArguments, split } from "./keywords";
import { STROKE, strokeOf } from "./lines";
import { isLogNorm } from "./norm";
import { strokeMarks } from "./pens";

const CONTOUR = ["levels", "extend", "extent", ...MAPPING, ...STROKE] as const;
export type ContourOptions = Options<typeof CONTOUR>;
type Style = Read<typeof CONTOUR>;
type ContourPart = Part & { fills?: number[][] };

const MAX_LEVELS = 1000;
const ROUND_STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];

/** What `contour` returns. Pass it to `clabel` or to `colorbar`. */
export class ContourSet extends Artist {
  readonly levels: NDArray;
  /** @internal */
  readonly labels: Part;
  private readonly fills: number[][];

  /** @internal */
  constructor(part: ContourPart, levels: number[], lines: Path[][]) {
    super(part);
    this.fills = part.fills ?? [];
    this.levels = array(levels);
    this.labels = { zorder: 3, draw: (view) => levelMarks(view, lines, levels) };
  }

  /** The red, green, blue and alpha of each filled band, with which to make a legend. */
  getFacecolor(): number[][] {
    return this.fills;
  }
}

/** matplotlib's levels: multiples of the least round step that spans the values in `count + 1` steps. */
function roundLevels([low, high]: number[], count: number): number[] {
  if (low === high) return [low - 0.5, low + 0.5];
  const least = (high - low) / (count + 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ROUND_STEPS.find((multiple) => multiple * power >= least * (1 - 1e-12))!;
  return range(Math.floor(low / step + 1e-10), Math.ceil(high / step - 1e-10) + 1).map((k) =>
    Number((k * step).toPrecision(14)),
  );
}

function levelsOf(caller: string, { levels = 7, norm }: Style, z: Float64Array): number[] {
  if (typeof levels === "number") {
    checkValue(`${caller}: the number of levels`, levels, integerFrom(0));
    if (levels > MAX_LEVELS)
      throw new RangeError(`${caller}: ${levels} levels are past the limit of ${MAX_LEVELS}.`);
    const limits = limitsOf([isLogNorm(norm) ? z.map(Math.log10) : z]);
    if (limits[0] > limits[1])
      throw new RangeError(`${caller}: no value on the grid is a finite number.`);
    return isLogNorm(norm)
      ? range(Math.floor(limits[0]), Math.ceil(limits[1]) + 1).map((power) => 10 ** power)
      : roundLevels(limits, levels);
  }
  const given = [...numbersOf(caller, "levels", levels)];
  const isAscending = given.every(
    (level, k) => Number.isFinite(level) && (k === 0 || level > given[k - 1]),
  );
  if (isAscending && given.length > 0 && given.length <= MAX_LEVELS) return given;
  throw new RangeError(
    `${caller}: levels must be 1 to ${MAX_LEVELS} finite numbers in ascending order.`,
  );
}

/** A colour for each value: from the list of `colors`, or else from the map across the levels. */
function coloursAt(caller: string, values: number[], levels: number[], style: Style): string[] {
  const colours = style.color === undefined ? undefined : coloursOf(caller, style.color);
  const { palette, index } = mappingOf(caller, levels, style);
  return values.map((value, k) => (colours ? colours[k % colours.length] : palette[index(value)]));
}

function linesPart(caller: string, lines: Path[][], levels: number[], style: Style): Part {
  const colours = coloursAt(caller, levels, levels, style);
  const widths = numbersOf(caller, "linewidths", style.linewidth ?? 1.4);
  const isOneColour = style.color !== undefined && new Set(colours).size === 1;
  const strokes = levels.map((level, k) => {
    const styles = [style.linestyle ?? (isOneColour && level < 0 ? "--" : "-")].flat();
    const own = {
      alpha: style.alpha,
      linestyle: styles[k % styles.length] as string,
      linewidth: widths[k % widths.length],
    };
    return strokeOf(caller, own, colours[k]);
  });
  return {
    zorder: style.zorder ?? 2,
    bar: mappingOf(caller, levels, style).bar,
    draw: (view) => lines.map((paths, k) => strokeMarks(view, paths, strokes[k])),
  };
}

function bandsPart(caller: string, lattice: Lattice, levels: number[], style: Style): ContourPart {
  if (levels.length < 2)
    throw new RangeError(`${caller}: filled contours need two levels or more.`);
  const { extend = "neither", alpha = 1 } = style;
  const [below, above] = ["min", "max"].map((end) => extend === end || extend === "both");
  const cuts = [
    ...(below ? [-Number.MAX_VALUE] : []),
    ...levels,
    ...(above ? [Number.MAX_VALUE] : []),
  ];
  // A band includes its upper level, and only the first includes its lower one.
  const slack = 1e-12 * (levels.at(-1)! - levels[0]);
  const rings = cuts.map((cut, k) =>
    ringsOf(lattice, k === 0 ? cut : cut + slack + 1e-15 * Math.abs(cut)),
  );
  const middles = cuts
    .slice(1)
    .map((cut, k) => Math.min(levels.at(-1)!, Math.max(levels[0], cut / 2 + cuts[k] / 2)));
  const colours = coloursAt(caller, middles, levels, style);
  // The next level's rings, run backwards, cut their holes in this band.
  const bands = colours.map((fill, k) => ({
    fill,
    paths: [...rings[k], ...rings[k + 1].map((ring) => ring.toReversed())],
  }));
  const tints = colours.map((colour) => `rgb(${tint(colour, alpha)})`);
  return {
    zorder: style.zorder ?? 1,
    isBackdrop: true,
    fills: colours.map((colour) => [...rgbOf(colour).map((value) => value / 255), alpha]),
    bar: { colours: tints, domain: cuts.slice(1, -1), stepped: true },
    draw: (view) => [
      // Opaque bands are outlined in their own colours, or white would show between them.
      ...(alpha === 1
        ? [
            pathMarks(
              view,
              bands.map(({ fill, paths }) => ({ stroke: fill, paths })),
              1,
            ),
          ]
        : []),
      pathMarks(view, bands, 0, alpha),
    ],
  };
}

export function contour(ax: Frame, caller: "contour" | "contourf", args: unknown[]): ContourSet {
  const [values, options] = split(args);
  const given = readArguments(
    caller,
    [...(values.length % 2 === 0 ? values.splice(-1) : []), options],
    CONTOUR,
    1,
  );
  const grid = gridOf(caller, values);
  const [rows, columns] = grid.shape;
  const [left, right, bottom, top] = tupleOf(
    caller,
    "extent",
    given.extent ?? [0, columns - 1, 0, rows - 1],
    4,
  );
  const { x = linspace(left, right, columns).data, y = linspace(bottom, top, rows).data } = grid;
  if (x.length !== columns || y.length !== rows) throw gridMismatch(caller, grid);
  const lattice = latticeOf(caller, {
    ...grid,
    x: { name: "x", values: x },
    y: { name: "y", values: y },
  });
  const levels = levelsOf(caller, given, grid.z);
  // As in matplotlib, a line surrounds the values above its level, so level 0 outlines a mask.
  const lines = levels.map((level) =>
    withoutRims(ringsOf(lattice, level + (1e-15 * Math.abs(level) || Number.MIN_VALUE))),
  );
  const part =
    caller === "contour"
      ? linesPart(caller, lines, levels, given)
      : bandsPart(caller, lattice, levels, given);
  return ax.addArtist(
    new ContourSet({ ...part, x: edgeToEdge(x), y: edgeToEdge(y) }, levels, lines),
  );
}
