// Grey and colour images, alone or in a grid.
import { range } from "../array/vector";
import { checkOptions, integerFrom, listOf, rule } from "../core/options";
import { cellAxis } from "./charts/heatmap";
import { ascendingPair, type Plot } from "./charts/plot";
import { cellMarks, paintCells, pngUrl, SHARPNESS } from "./charts/raster";
import { type Chart, showPart } from "./charts/show";
import { type Drawing, Place } from "./figure";
import { FONT_STACK } from "./font";
import { escapeXml, formatNumber } from "./format";
import { type Image, pixelsOf, toImage, toneOf } from "./image-data";
import { labelWidth } from "./svg-text";
import { type Text, textRule, wrap } from "./text";
import { isList, isRecord, type NumberArray, toList, unpack, type Values } from "./values";

export interface ImageOptions {
  title?: Text;
  /** Markdown beneath the figure. The PDF numbers it. */
  caption?: Text;
  /**
   * The values drawn as black and as white. Grey images span their least to their greatest value.
   * Colour images span 0–1 or 0–255 where they lie within that.
   */
  range?: readonly number[];
  /** The height and width, and 3 for colour, of an image that is given as a flat vector. */
  shape?: readonly number[];
}

export interface ImageGridOptions extends ImageOptions {
  /** Images in a row. Default: 3, and more for many. */
  columns?: number;
  /** A title or a label for each image, or for each of the `columns`. */
  titles?: Values | readonly Text[];
}

const RULES = {
  title: textRule,
  caption: textRule,
  range: ascendingPair,
  shape: listOf(integerFrom(1)),
};
const SHARP_PIXELS = 'image-rendering="optimizeSpeed" style="image-rendering:pixelated"';
const MAX_IMAGES = 1000;
const [GRID_WIDTH, MAX_TILE, LINE] = [580, 260, 18];

/** Centred text, made smaller if it would be wider than `room`. */
function label(
  content: string,
  x: number,
  y: number,
  room: number,
  size: number,
  bold = false,
): string {
  const fitted = Math.min(size, (size * room) / labelWidth(content, size, bold));
  const style = `font-size="${fitted.toFixed(1)}" font-weight="${bold ? "bold" : "normal"}"`;
  return `<text transform="translate(${x},${y})" text-anchor="middle" ${style}>${escapeXml(content)}</text>`;
}

function drawGrid(
  images: Image[],
  { ends, isUsual }: ReturnType<typeof toneOf>,
  columns: number,
  title?: string,
): Drawing {
  const gap = columns > 5 ? 4 : 10;
  const aspect = Math.max(...images.map(({ shape }) => shape[0] / shape[1]));
  const tileWidth = Math.floor(Math.min(MAX_TILE, GRID_WIDTH / columns - gap));
  const tileHeight = Math.ceil(Math.min(MAX_TILE, tileWidth * aspect));
  const gridWidth = columns * (tileWidth + gap);
  const width = Math.ceil(
    Math.min(GRID_WIDTH, Math.max(gridWidth, labelWidth(title ?? "", 12, true) + gap)),
  );
  const parts = title ? [label(title, width / 2, 14, width, 12, true)] : [];
  let y = title ? LINE + 4 : 0;
  for (let first = 0; first < images.length; first += columns) {
    const row = images.slice(first, first + columns);
    if (row.some((image) => image.title)) y += LINE;
    row.forEach((image, k) => {
      const x = (width - gridWidth + gap) / 2 + k * (tileWidth + gap);
      const shrinking = Math.min(
        1,
        (SHARPNESS * tileHeight) / image.shape[0],
        (SHARPNESS * tileWidth) / image.shape[1],
      );
      const [shape, colourAt] = pixelsOf(
        image,
        ends,
        image.shape.map((side) => side * shrinking),
      );
      const url = pngUrl(paintCells(shape, colourAt));
      if (image.title) parts.push(label(image.title, x + tileWidth / 2, y - 5, tileWidth, 10));
      parts.push(
        `<image x="${x}" y="${y}" width="${tileWidth}" height="${tileHeight}" ${SHARP_PIXELS} href="${url}"/>`,
      );
    });
    y += tileHeight + Math.min(5, gap);
  }
  const height = isUsual ? y : y + LINE;
  const [black, white] = ends.map((value) => formatNumber(value, 3));
  if (!isUsual)
    parts.push(label(`black: ${black}, white: ${white}`, width / 2, height - 7, width, 9));
  const root = `xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const svg = `<svg ${root} font-family="${FONT_STACK}"><rect width="100%" height="100%" fill="white"/>${parts.join("")}</svg>`;
  return { description: `Image: ${title ?? "untitled"}`, svg };
}

/** The entries of a list, or an array's slices along its first axis. */
function tilesOf(images: unknown): unknown[] {
  if (Array.isArray(images) || !isList(images)) return Array.isArray(images) ? images : [];
  const {
    shape: [count, ...shape],
    data,
  } = unpack("showImages", "the images", images);
  const size = data.length / count;
  return range(count).map((k) => ({
    shape,
    data: (data as Float64Array).slice(k * size, (k + 1) * size),
  }));
}

/**
 * Shows images in a grid, on one scale.
 * @param images shape (n, height, width) or (n, height, width, 3), or a list of images or of { image, title }
 * @example showImages(np.random.rand(4, 64), { shape: [8, 8], titles: [0, 1, 2, 3] });
 */
export function showImages(
  images: NumberArray | readonly { image: NumberArray; title?: Text }[],
  options: ImageGridOptions = {},
): Promise<void> {
  const caller = "showImages";
  checkOptions(caller, options, {
    ...RULES,
    columns: rule("a whole number from 1 to 40", (x) => !integerFrom(1)(x) && (x as number) <= 40),
    titles: rule("a list", isList),
  });
  const tiles = tilesOf(images);
  if (tiles.length === 0)
    throw new RangeError(`${caller}: pass a list of images, or of { image, title }.`);
  if (tiles.length > MAX_IMAGES)
    throw new RangeError(
      `${caller}: ${tiles.length} images are past the limit of ${MAX_IMAGES}. Show a sample.`,
    );
  const titles = options.titles && toList(caller, "titles", options.titles);
  if (titles && titles.length !== tiles.length && titles.length !== options.columns)
    throw new RangeError(
      `${caller}: there are ${tiles.length} images, but ${titles.length} titles. Give one for each image, or for each of the \`columns\`.`,
    );
  const read = tiles.map((tile, k) =>
    isRecord(tile)
      ? toImage(caller, tile.image, options, tile.title ?? titles?.[k])
      : toImage(caller, tile, options, titles?.[k]),
  );
  const usual = tiles.length <= 9 ? 3 : tiles.length <= 25 ? 5 : tiles.length <= 150 ? 10 : 20;
  const { columns = Math.min(usual, tiles.length), title, caption } = options;
  const tone = toneOf(read, options.range);
  return new Place(caption).fill(() => drawGrid(read, tone, columns, wrap(title)));
}

/**
 * Shows a grey or a colour image.
 * @param image shape (height, width) or (height, width, 3)
 * @example showImage(np.eye(8), { title: "The identity" });
 */
export function showImage(image: NumberArray, options: ImageOptions = {}): Chart {
  const caller = "showImage";
  checkOptions(caller, options, RULES);
  const [read, { title, caption }] = [toImage(caller, image, options), options];
  const tone = toneOf([read], options.range);
  const [x, y] = [cellAxis(read.shape[1]), cellAxis(read.shape[0], true)];
  const plot: Plot = {
    caller,
    options: { ...(title && { title }), ...(caption && { caption }) },
    defaults: { equalAspect: true, hideAxes: true },
    layers: [
      {
        x,
        y,
        keys: [],
        isBackdrop: true,
        draw(view) {
          const [shape, colourAt] = pixelsOf(read, tone.ends, [
            SHARPNESS * view.height,
            SHARPNESS * view.width,
          ]);
          return [cellMarks(view, shape, x.edges, y.edges, colourAt)];
        },
      },
    ],
  };
  return showPart(plot, () => drawGrid([read], tone, 1, wrap(title)), caption);
}
