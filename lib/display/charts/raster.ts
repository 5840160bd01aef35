// Pixels as a layer of a chart. A mark for each cell or point would take megabytes, and seconds.
import { lazyPackage } from "../../core/lazy";
import type { Rgb } from "./colours";
import type { Marks, View } from "./plot";

const pngjs = lazyPackage<typeof import("pngjs")>("pngjs");

/** Pixels of a picture for each of the screen's, so that it is sharp in print. */
export const SHARPNESS = 2;

/** A cell's red, green, blue and perhaps alpha, or nothing where it is transparent. */
export type Painter = (row: number, column: number) => Rgb | undefined;

/** `rgba` has four bytes for each pixel, in rows from the top. */
export function encodePng(width: number, rgba: Uint8ClampedArray): Buffer {
  const image = { width, height: rgba.length / 4 / width, data: Buffer.from(rgba.buffer) };
  return pngjs().PNG.sync.write(image as import("pngjs").PNG, {
    filterType: 0,
    deflateLevel: 4,
    deflateStrategy: 0,
  });
}

/** A PNG in which each cell is a block of `tall` × `wide` pixels. */
export function paintCells(
  [rows, columns]: readonly number[],
  colourAt: Painter,
  [tall, wide] = [1, 1],
): Buffer {
  const stride = 4 * wide * columns;
  const rgba = new Uint8ClampedArray(stride * tall * rows);
  for (let i = 0; i < rows; i++) {
    const start = i * tall * stride;
    for (let j = 0; j < columns; j++) {
      const rgb = colourAt(i, j);
      if (!rgb) continue;
      for (let at = start + 4 * wide * j, end = at + 4 * wide; at < end; at += 4) {
        rgba[at] = rgb[0];
        rgba[at + 1] = rgb[1];
        rgba[at + 2] = rgb[2];
        rgba[at + 3] = rgb.length > 3 ? rgb[3] : 255;
      }
    }
    for (let k = 1; k < tall; k++) rgba.copyWithin(start + k * stride, start, start + stride);
  }
  return encodePng(wide * columns, rgba);
}

export function pngUrl(png: Buffer): string {
  return `data:image/png;base64,${png.toString("base64")}`;
}

/** The picture stretched between two x and two y, with its first row at the top. */
function pictureMarks(png: Buffer, [x, x2]: number[], [y, y2]: number[]): Marks {
  return {
    rows: [{ x, x2, y, y2, url: pngUrl(png) }],
    mark: { type: "image", aspect: false, smooth: false, clip: true },
    encoding: { url: { field: "url", type: "nominal" } },
  };
}

export function acrossPlot({ x, y }: View, png: Buffer): Marks {
  return { ...pictureMarks(png, [x.low, x.high], [y.low, y.high]), reduced: true };
}

/** A grid of cells whose first row lies at y[0] and first column at x[0], whichever way the axes run. */
export function cellMarks(
  view: View,
  shape: readonly number[],
  x: number[],
  y: number[],
  colourAt: Painter,
): Marks {
  const [rows, columns] = shape;
  const [flipX, flipY] = [
    view.x.pixel(x[0]) > view.x.pixel(x[1]),
    view.y.pixel(y[0]) > view.y.pixel(y[1]),
  ];
  const upright: Painter = (i, j) =>
    colourAt(flipY ? rows - 1 - i : i, flipX ? columns - 1 - j : j);
  // Many viewers blur a picture that they enlarge, whatever it asks, so a cell gets many pixels.
  const [tall, wide] = [view.height / rows, view.width / columns].map((room) =>
    Math.max(1, Math.round(room)),
  );
  return pictureMarks(paintCells(shape, upright, [tall, wide]), x, y);
}

/** A grid of cells with `depth` values each, averaged over blocks if it has more than `most` rows or columns. */
export function shrink(
  data: Float64Array,
  [rows, columns, depth = 1]: readonly number[],
  most: number[],
): { shape: number[]; data: Float64Array } {
  const [height, width] = [Math.min(rows, most[0]), Math.min(columns, most[1])];
  if (height === rows && width === columns) return { shape: [rows, columns, depth], data };
  const [sums, counts] = [0, 0].map(() => new Float64Array(height * width * depth));
  const blockOf = Int32Array.from(
    { length: columns },
    (_, j) => Math.floor(((j + 0.5) * width) / columns) * depth,
  );
  for (let i = 0, from = 0; i < rows; i++) {
    const start = Math.floor(((i + 0.5) * height) / rows) * width * depth;
    for (let j = 0; j < columns; j++) {
      for (let to = start + blockOf[j], end = to + depth; to < end; to++, from++) {
        if (!Number.isFinite(data[from])) continue;
        sums[to] += data[from];
        counts[to]++;
      }
    }
  }
  return { shape: [height, width, depth], data: sums.map((sum, k) => sum / counts[k]) };
}
