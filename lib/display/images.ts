// Matrices as grey images. They are embedded as pixels: a rectangle for each would take megabytes.
import { lazyPackage } from "../core/lazy";
import { trainingMatrix } from "../models/input";
import type { Matrix, MatrixLike } from "../array/matrix";
import { checkOptions, integerFrom, rule, text } from "../core/options";
import { showFigure } from "./figure";
import { FONT_STACK, textWidth } from "./font";
import { escapeXml, formatNumber } from "./format";

const pngjs = lazyPackage<typeof import("pngjs")>("pngjs");

export interface ImageOptions {
  title?: string;
  /** Markdown beneath the figure. The PDF numbers it. */
  caption?: string;
  /** The values drawn as black and as white. By default the least and the greatest of all. */
  range?: [number, number];
}

const RULES = {
  title: text,
  caption: text,
  range: rule(
    "[black, white], in ascending order",
    (x) => Array.isArray(x) && x.length === 2 && x.every(Number.isFinite) && x[0] < x[1],
  ),
};
const [GRID_WIDTH, MAX_TILE, GAP, LINE] = [580, 260, 10, 18];

function toPng({ rows, cols, data }: Matrix, [black, white]: number[]): string {
  const png = new (pngjs().PNG)({ width: cols, height: rows });
  png.data = Buffer.from(
    Uint8ClampedArray.from(data, (value) => (255 * (value - black)) / (white - black)),
  );
  return pngjs()
    .PNG.sync.write(png, { colorType: 0, inputColorType: 0, inputHasAlpha: false })
    .toString("base64");
}

/** Centred text, made smaller if it would be wider than `room`. */
function caption(
  content: string,
  x: number,
  y: number,
  room: number,
  size: number,
  bold = false,
): string {
  const fitted = Math.min(size, (size * room) / textWidth(content, size, bold));
  const style = `font-size="${fitted.toFixed(1)}" font-weight="${bold ? "bold" : "normal"}"`;
  return `<text x="${x}" y="${y}" text-anchor="middle" ${style}>${escapeXml(content)}</text>`;
}

function extent(images: Matrix[]): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const { data } of images)
    for (const value of data) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high > low ? high : low + 1];
}

/** Images side by side on one grey scale, each under its own title. */
export function showImages(
  tiles: readonly { image: MatrixLike; title?: string }[],
  options: ImageOptions & { columns?: number } = {},
): Promise<void> {
  checkOptions("showImages", options, {
    ...RULES,
    columns: rule("a whole number from 1 to 20", (x) => !integerFrom(1)(x) && (x as number) <= 20),
  });
  if (!(tiles?.length > 0)) throw new RangeError("showImages: pass a list of { image, title }.");
  const images = tiles.map(({ image }) => trainingMatrix("showImages", image));
  const { title, range = extent(images), columns = Math.min(3, tiles.length) } = options;
  const aspect = Math.max(...images.map(({ rows, cols }) => rows / cols));
  const tileWidth = Math.floor(Math.min(MAX_TILE, GRID_WIDTH / columns - GAP));
  const tileHeight = Math.ceil(Math.min(MAX_TILE, tileWidth * aspect));
  const heading = tiles.some((tile) => tile.title) ? LINE : 0;
  const [top, rowHeight] = [title ? LINE + 4 : 0, heading + tileHeight + GAP / 2];
  const gridWidth = columns * (tileWidth + GAP);
  const width = Math.ceil(
    Math.min(GRID_WIDTH, Math.max(gridWidth, textWidth(title ?? "", 12, true) + GAP)),
  );
  const height = top + Math.ceil(tiles.length / columns) * rowHeight + LINE;

  const parts = images.map((image, k) => {
    const x = (width - gridWidth + GAP) / 2 + (k % columns) * (tileWidth + GAP);
    const y = top + Math.floor(k / columns) * rowHeight + heading;
    const box = `x="${x}" y="${y}" width="${tileWidth}" height="${tileHeight}"`;
    const sharp = 'image-rendering="optimizeSpeed" style="image-rendering:pixelated"';
    const label = tiles[k].title
      ? caption(tiles[k].title, x + tileWidth / 2, y - 5, tileWidth, 10)
      : "";
    return `${label}<image ${box} ${sharp} href="data:image/png;base64,${toPng(image, range)}"/>`;
  });
  if (title) parts.push(caption(title, width / 2, 14, width, 12, true));
  const [black, white] = range.map((value) => formatNumber(value, 3));
  parts.push(caption(`black: ${black}, white: ${white}`, width / 2, height - 7, width, 9));
  const root = `xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const svg = `<svg ${root} font-family="${FONT_STACK}"><rect width="100%" height="100%" fill="white"/>${parts.join("")}</svg>`;
  return showFigure(`Image: ${title ?? "untitled"}`, svg, options);
}

export function showImage(image: MatrixLike, options: ImageOptions = {}): Promise<void> {
  checkOptions("showImage", options, RULES);
  return showImages([{ image }], options);
}
