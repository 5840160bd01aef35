// Grey and colour images, alone or in a grid.
import { range } from "../array/vector";
import { checkOptions, integerFrom, listOf, rule } from "../core/options";
import { cellAxis } from "./charts/heatmap";
import { ascendingPair, type Plot } from "./charts/plot";
import { cellMarks, paintCells, pngUrl, SHARPNESS, shrink } from "./charts/raster";
import { type Chart, showPart } from "./charts/show";
import { type Drawing, Place } from "./figure";
import { FONT_STACK } from "./font";
import { escapeXml, formatNumber } from "./format";
import { labelWidth } from "./svg-text";
import { Tex, type Text, textRule, wrap } from "./text";
import {
  describeShape,
  isList,
  isRecord,
  limitsOf,
  type NumberArray,
  toList,
  toNumbers,
  unpack,
  type Values,
} from "./values";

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
  /** A title or a label for each image. */
  titles?: Values | readonly Text[];
}

/** Height × width × channels, where the channels are grey, or red, green and blue, and perhaps alpha. */
interface Image {
  shape: number[];
  data: Float64Array;
  title?: string;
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

function readImage(caller: string, given: unknown, options: ImageOptions, title?: unknown): Image {
  const { shape: own, data: entries } = unpack(caller, "the image", given);
  const shape = options.shape ?? own;
  const [height, width, channels = 1] = shape;
  if (
    shape.length < 2 ||
    shape.length > 3 ||
    channels > 4 ||
    height * width * channels !== entries.length ||
    entries.length === 0
  ) {
    const advice = options.shape
      ? `, which \`shape\` cannot make [${shape.join(", ")}]`
      : own.length === 1
        ? ". Give its `shape`, as in { shape: [28, 28] }"
        : "";
    throw new RangeError(
      `${caller}: an image is height × width, or height × width × 3 in colour, but this has ${describeShape(own)}${advice}.`,
    );
  }
  const data = toNumbers(caller, "the image", entries);
  if (data.some(Number.isNaN))
    throw new RangeError(`${caller}: the image holds NaN. heatmap can show where.`);
  return {
    shape: [height, width, channels],
    data,
    title:
      title instanceof Tex
        ? wrap(title)
        : typeof title === "number"
          ? formatNumber(title)
          : title?.toString(),
  };
}

/** The values that are black and white, and whether the reader must be told them. */
function toneOf(
  images: Image[],
  asked?: readonly number[],
): { ends: readonly number[]; isUsual: boolean } {
  const [low, high] = limitsOf(images.map(({ data }) => data));
  const isColour = images.some(({ shape }) => shape[2] > 2);
  if (asked) return { ends: [...asked], isUsual: false };
  // Rounding, as in a mean of colours, may leave a value just outside.
  if (isColour && low > -1e-6 && high < 255.001)
    return { ends: [0, high < 1.001 ? 1 : 255], isUsual: true };
  return { ends: [low, high > low ? high : low + 1], isUsual: false };
}

/** The image in at most so many rows and columns, with the colour of each pixel. */
function pixelsOf(
  image: Image,
  [black, white]: readonly number[],
  most: number[],
): [number[], (i: number, j: number) => number[]] {
  const { shape, data } = shrink(image.data, image.shape, most.map(Math.ceil));
  const [, width, channels] = shape;
  const rgba = [0, 0, 0, 255];
  const level = (at: number): number => (255 * (data[at] - black)) / (white - black);
  return [
    shape,
    (i, j) => {
      const at = (i * width + j) * channels;
      for (let c = 0; c < 3; c++) rgba[c] = level(channels > 2 ? at + c : at);
      if (channels % 2 === 0) rgba[3] = level(at + channels - 1);
      return rgba;
    },
  ];
}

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
 * Images in a grid, on one scale: a list of images or of { image, title }, or an array with an image
 * at each index of its first axis.
 *
 *     showImages(X.at(":20"), { shape: [28, 28], titles: y.at(":20") });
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
  if (titles && titles.length !== tiles.length)
    throw new RangeError(
      `${caller}: there are ${tiles.length} images, but ${titles.length} titles.`,
    );
  const read = tiles.map((tile, k) =>
    isRecord(tile)
      ? readImage(caller, tile.image, options, tile.title ?? titles?.[k])
      : readImage(caller, tile, options, titles?.[k]),
  );
  const usual = tiles.length <= 9 ? 3 : tiles.length <= 25 ? 5 : tiles.length <= 150 ? 10 : 20;
  const { columns = Math.min(usual, tiles.length), title, caption } = options;
  const tone = toneOf(read, options.range);
  return new Place(caption).fill(() => drawGrid(read, tone, columns, wrap(title)));
}

/** A matrix as a grey image, or an array of height × width × 3 as a colour one, like imshow. */
export function showImage(image: NumberArray, options: ImageOptions = {}): Chart {
  const caller = "showImage";
  checkOptions(caller, options, RULES);
  const [read, { title, caption }] = [readImage(caller, image, options), options];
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
