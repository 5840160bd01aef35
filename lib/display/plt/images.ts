// Images, and grids of coloured cells.
import { range } from "../../array/vector";
import { type Rgb, rgbOf } from "../charts/colours";
import { coordinates } from "../charts/field";
import type { Marks, Scale, View } from "../charts/plot";
import { acrossPlot, cellMarks, paintCells, SHARPNESS, shrink } from "../charts/raster";
import { pixelsOf } from "../image-data";
import { describeShape, limitsOf, toNumbers } from "../values";
import type { Artist, Reach } from "./artist";
import { MAPPING, type Mapping, mappingOf } from "./colours";
import { type Entries, entriesOf, numbersOf, tupleOf } from "./data";
import type { Frame } from "./frame";
import { type Options, readArguments, split } from "./keywords";
import { rcParams } from "./rc";

const IMSHOW = ["x", ...MAPPING, "aspect", "alpha", "origin", "extent", "zorder", "label"] as const;
const MESH = [...MAPPING, "alpha", "shading", "edgecolor", "linewidth", "zorder"] as const;
export type ImshowOptions = Options<typeof IMSHOW>;
export type MeshOptions = Options<typeof MESH>;

/** From one edge to the other, with no margin. */
export function edgeToEdge(values: ArrayLike<number>): Reach {
  const ends = limitsOf([values]);
  return { values: [ends], sticky: ends };
}

function shader({ palette, index }: Mapping): (value: number) => Rgb | undefined {
  const rgbs = palette.map(rgbOf);
  return (value) => rgbs[index(value)];
}

function faded(marks: Marks, opacity = 1): Marks {
  return { ...marks, mark: { ...marks.mark, opacity } };
}

/** The value of white in a colour image. Arrays have no type, so whole numbers past 1 stand for bytes. */
function whiteOf(caller: string, data: Float64Array): number {
  const [low, high] = limitsOf([data]);
  const white = high > 1 && data.every(Number.isInteger) ? 255 : 1;
  if (low < -1e-6 || high > white + 1e-6)
    console.warn(
      `${caller}: a colour image holds fractions from 0 to 1, or whole numbers from 0 to 255. This one runs from ${low} to ${high}, so it is clipped.`,
    );
  return white;
}

export function imshow(ax: Frame, caller: string, args: unknown[]): Artist {
  const given = readArguments(caller, args, IMSHOW, 2);
  const { shape, data: entries } = entriesOf(caller, "the image", given.x);
  const [rows, columns, depth = 1] = shape;
  if (shape.length < 2 || shape.length > 3 || ![1, 3, 4].includes(depth) || entries.length === 0)
    throw new RangeError(
      `${caller}: an image is height × width, or height × width × 3 in colour, but this has ${describeShape(shape)}. Use reshape or transpose.`,
    );
  const data = toNumbers(caller, "the image", entries, true);
  const isUpper = (given.origin ?? rcParams["image.origin"]) !== "lower";
  const usual = isUpper
    ? [-0.5, columns - 0.5, rows - 0.5, -0.5]
    : [-0.5, columns - 0.5, -0.5, rows - 0.5];
  const [left, right, bottom, top] = tupleOf(caller, "extent", given.extent ?? usual, 4);
  const mapping = depth === 1 ? mappingOf(caller, data, given) : undefined;
  const white = mapping ? 1 : whiteOf(caller, data);
  if (!ax.x.hasLimits) ax.x.reversed = left > right;
  if (!ax.y.hasLimits) ax.y.reversed = bottom > top;
  ax.setAspect(given.aspect ?? "equal");
  function draw(view: View): Marks[] {
    if (view.x.log || view.y.log)
      throw new RangeError(`${caller}: an image needs linear axes. Use pcolormesh.`);
    const [x, y] = [[left, right], isUpper ? [top, bottom] : [bottom, top]];
    const most = [
      view.y.pixel(top) - view.y.pixel(bottom),
      view.x.pixel(right) - view.x.pixel(left),
    ].map((side) => Math.ceil(SHARPNESS * Math.abs(side)) || 1);
    if (!mapping) {
      const [size, colourAt] = pixelsOf({ shape: [rows, columns, depth], data }, [0, white], most);
      return [faded(cellMarks(view, size, x, y, colourAt), given.alpha)];
    }
    const [cells, shade] = [shrink(data, shape, most), shader(mapping)];
    return [
      faded(
        cellMarks(view, cells.shape, x, y, (i, j) => shade(cells.data[i * cells.shape[1] + j])),
        given.alpha,
      ),
    ];
  }
  return ax.add({
    x: { ...edgeToEdge([left, right]), isIndex: !given.extent },
    y: { ...edgeToEdge([bottom, top]), isIndex: !given.extent },
    zorder: given.zorder ?? 0,
    bar: mapping?.bar,
    isBackdrop: true,
    draw,
  });
}

function transposed({ shape: [rows, columns], data }: Entries): Entries {
  return {
    shape: [columns, rows],
    data: range(data.length).map((k) => data[(k % rows) * columns + Math.floor(k / rows)]),
  };
}

export interface Grid {
  /** The coordinates of the columns and of the rows, if they were given. */
  x?: Float64Array;
  y?: Float64Array;
  shape: [rows: number, columns: number];
  z: Float64Array;
}

/** From (Z) or (X, Y, Z), where X and Y are vectors, or matrices from `np.meshgrid` with either indexing. */
export function gridOf(caller: string, values: unknown[]): Grid {
  if (values.length !== 1 && values.length !== 3)
    throw new TypeError(`${caller}: pass Z, or X, Y and Z, and then the options in one object.`);
  let arrays = values.map((value) => entriesOf(caller, "the grid", value));
  const [{ shape: first, data }, { shape: own }] = [arrays[0], arrays.at(-1)!];
  if (own.length !== 2 || own.includes(0))
    throw new RangeError(
      `${caller}: Z must be a matrix, but has ${describeShape(own)}. Reshape it to the shape of the grid.`,
    );
  if (
    arrays.length === 3 &&
    first.length === 2 &&
    arrays[1].shape.length === 2 &&
    data[0] === data[1]
  )
    arrays = arrays.map(transposed);
  const { shape, data: z } = arrays.pop()!;
  const [x, y] = arrays.map((array, k) =>
    numbersOf(caller, "X and Y", coordinates(caller, k ? "y" : "x", array).values),
  );
  return { x, y, shape: [shape[0], shape[1]], z: toNumbers(caller, "Z", z, true) };
}

export function gridMismatch(caller: string, { x, y, shape }: Grid): RangeError {
  return new RangeError(
    `${caller}: Z must have a row for each y and a column for each x, so ${describeShape([y!.length, x!.length])}, but has ${describeShape(shape)}.`,
  );
}

/** The edges of `count` cells, from the edges themselves or from the cells' centres. */
function edgesOf(places: Float64Array | undefined, count: number): number[] {
  if (!places) return range(count + 1);
  if (places.length > count) return [...places];
  const padded = [
    2 * places[0] - (places[1] ?? places[0] + 1),
    ...places,
    2 * places[count - 1] - (places[count - 2] ?? places[0] - 1),
  ];
  return range(count + 1).map((k) => (padded[k] + padded[k + 1]) / 2);
}

/** The cell under each pixel along an axis, or −1. */
function cellsAlong(scale: Scale, length: number, edges: number[]): Int32Array {
  const cells = new Int32Array(SHARPNESS * length).fill(-1);
  const pixels = edges.map((edge) =>
    Math.max(0, Math.round(SHARPNESS * scale.pixel(scale.log ? Math.max(edge, scale.low) : edge))),
  );
  for (let k = 1; k < pixels.length; k++)
    cells.fill(k - 1, Math.min(pixels[k - 1], pixels[k]), Math.max(pixels[k - 1], pixels[k]));
  return cells;
}

export function pcolormesh(ax: Frame, caller: string, args: unknown[]): Artist {
  const [values, options] = split(args);
  const given = readArguments(caller, [options], MESH);
  const grid = gridOf(caller, values);
  const [rows, columns] = grid.shape;
  if (
    grid.x &&
    ![0, 1].some((extra) => grid.x!.length === columns + extra && grid.y!.length === rows + extra)
  )
    throw gridMismatch(caller, grid);
  const [x, y, mapping] = [
    edgesOf(grid.x, columns),
    edgesOf(grid.y, rows),
    mappingOf(caller, grid.z, given),
  ];
  function draw(view: View): Marks[] {
    const [across, down, shade] = [
      cellsAlong(view.x, view.width, x),
      cellsAlong(view.y, view.height, y),
      shader(mapping),
    ];
    const png = paintCells([down.length, across.length], (i, j) =>
      down[i] < 0 || across[j] < 0 ? undefined : shade(grid.z[down[i] * columns + across[j]]),
    );
    return [faded(acrossPlot(view, png), given.alpha)];
  }
  return ax.add({
    x: edgeToEdge(x),
    y: edgeToEdge(y),
    zorder: given.zorder ?? 1,
    bar: mapping.bar,
    isBackdrop: true,
    draw,
  });
}
