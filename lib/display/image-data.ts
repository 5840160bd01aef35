// An array as an image: its shape, its scale of tones, and its pixels' colours.
import { shrink } from "./charts/raster";
import { formatNumber } from "./format";
import { Tex, wrap } from "./text";
import { describeShape, limitsOf, toNumbers, unpack } from "./values";

/** Height × width × channels, where the channels are grey, or red, green and blue, and perhaps alpha. */
export interface Image {
  shape: number[];
  data: Float64Array;
  title?: string;
}

export function toImage(
  caller: string,
  given: unknown,
  options: { shape?: readonly number[] },
  title?: unknown,
): Image {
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
export function toneOf(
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
export function pixelsOf(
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
