// Pixels as a layer of a chart. A mark for each cell or point would take megabytes, and seconds.
import { lazyPackage } from "../../core/lazy";
import type { Rgb } from "./colours";
import type { Marks, View } from "./plot";

const pngjs = lazyPackage<typeof import("pngjs")>("pngjs");

/** Pixels of a picture for each of the screen's, so that it is sharp in print. */
export const SHARPNESS = 2;

/** Rows of red, green, blue and alpha from the top, which start transparent. */
export class Raster {
  readonly data: Uint8ClampedArray;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint8ClampedArray(4 * width * height);
  }

  /** One that covers a plot. */
  static over({ width, height }: View): Raster {
    return new Raster(SHARPNESS * width, SHARPNESS * height);
  }

  /** Gives each pixel its colour, if it has one. */
  paint(colourAt: (row: number, column: number) => Rgb | undefined): this {
    const { width, height, data } = this;
    for (let row = 0, at = 0; row < height; row++) {
      for (let column = 0; column < width; column++, at += 4) {
        const rgb = colourAt(row, column);
        if (!rgb) continue;
        data[at] = rgb[0];
        data[at + 1] = rgb[1];
        data[at + 2] = rgb[2];
        data[at + 3] = rgb[3] ?? 255;
      }
    }
    return this;
  }

  toUrl(): string {
    const { width, height, data } = this;
    const image = { width, height, data: Buffer.from(data.buffer) } as import("pngjs").PNG;
    const png = pngjs().PNG.sync.write(image, {
      filterType: 0,
      deflateLevel: 4,
      deflateStrategy: 0,
    });
    return `data:image/png;base64,${png.toString("base64")}`;
  }

  /** The picture stretched between two x and two y, with its first row at the top. */
  between([x, x2]: number[], [y, y2]: number[]): Marks {
    return {
      rows: [{ x, x2, y, y2, url: this.toUrl() }],
      mark: { type: "image", aspect: false, smooth: false, clip: true },
      encoding: { url: { field: "url", type: "nominal" } },
    };
  }

  across({ x, y }: View): Marks {
    return { ...this.between([x.low, x.high], [y.low, y.high]), reduced: true };
  }
}

/** A grid of cells whose first row lies at y[0] and first column at x[0], whichever way the axes run. */
export function cellMarks(
  view: View,
  [rows, columns]: readonly number[],
  x: number[],
  y: number[],
  colourAt: (row: number, column: number) => Rgb | undefined,
): Marks {
  const [flipX, flipY] = [
    view.x.pixel(x[0]) > view.x.pixel(x[1]),
    view.y.pixel(y[0]) > view.y.pixel(y[1]),
  ];
  // Many viewers blur a picture that they enlarge, whatever it asks, so a cell gets many pixels.
  const [tall, wide] = [view.height / rows, view.width / columns].map((room) =>
    Math.max(1, Math.round(room)),
  );
  return new Raster(wide * columns, tall * rows)
    .paint((row, column) => {
      const [i, j] = [Math.floor(row / tall), Math.floor(column / wide)];
      return colourAt(flipY ? rows - 1 - i : i, flipX ? columns - 1 - j : j);
    })
    .between(x, y);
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
