// sharp, which is libvips, is asynchronous. It runs in this thread while the caller waits.
import sharp, { type Sharp } from "sharp";
import { runAsWorker } from "synckit";
import { checkedSize } from "../../core/limits";
import type { ElementType } from "./elements";
import { readBands } from "./tiff-bands";

export interface Pixels {
  shape: number[];
  type: ElementType;
  bytes: Uint8Array;
}

export type Format = "png" | "jpeg" | "tiff";

export interface Codec {
  (file: Uint8Array): Pixels;
  (pixels: Pixels, format: Format): Uint8Array;
}

sharp.cache(false);

const PNG_COLOUR_TYPE = 25;
const TYPES: Record<string, ElementType> = { uchar: "u1", ushort: "u2", float: "f4" };

/** By the plain formula, as Pillow does it. sharp would assume a printing press's profile. */
async function fromInks(image: Sharp): Promise<Pixels> {
  const inks = image.pipelineColourspace("cmyk").toColourspace("cmyk");
  const { data, info } = await inks.raw().toBuffer({ resolveWithObject: true });
  const bytes = new Uint8Array(3 * info.height * info.width).map((_, i) => {
    const pixel = info.channels * Math.floor(i / 3);
    return Math.round(((255 - data[pixel + (i % 3)]) * (255 - data[pixel + 3])) / 255);
  });
  return { shape: [info.height, info.width, 3], type: "u1", bytes };
}

/** Only the given channels of each pixel. */
function withChannels({ shape, type, bytes }: Pixels, kept: number[]): Pixels {
  const [height, width, channels] = shape;
  if (kept.length === channels) return { shape, type, bytes };
  const sampleBytes = bytes.length / (height * width * channels);
  const chosen = bytes.filter((_, i) => kept.includes(Math.floor(i / sampleBytes) % channels));
  return { shape: [height, width, kept.length], type, bytes: chosen };
}

async function decode(file: Uint8Array, failOn: "warning" | "truncated"): Promise<Pixels> {
  // A colour profile is ignored, as Pillow ignores it: the values are those in the file.
  const options = {
    autoOrient: true,
    ignoreIcc: true,
    limitInputPixels: false,
    failOn,
  } as const;
  const image = sharp(file, options);
  const {
    autoOrient,
    channels,
    depth,
    space,
    format,
    hasAlpha,
    pages = 1,
  } = await image.metadata();
  checkedSize([autoOrient.height, autoOrient.width, channels], "an image");
  if (pages > 1) throw new RangeError(`it holds ${pages} images. Save each in a file of its own.`);
  if (!TYPES[depth]) throw new RangeError(`its samples are of the type ${depth}. Save it as PNG.`);
  if (space === "cmyk") return fromInks(image);
  // sharp drops the alpha of a grey image, so that one is read as colour.
  const isGrey = channels - Number(hasAlpha) === 1;
  const colour = depth === "ushort" ? "rgb16" : "srgb";
  const target = depth === "float" || (isGrey && !hasAlpha) ? space : colour;
  const { data, info } = await image
    .toColourspace(target)
    .raw({ depth })
    .toBuffer({ resolveWithObject: true });
  const pixels = {
    shape: [info.height, info.width, info.channels],
    type: TYPES[depth],
    bytes: data,
  };
  // A PNG without alpha or a palette may name one colour as transparent. Pillow adds no channel for that.
  const hasColourKey = format === "png" && [0, 2].includes(file[PNG_COLOUR_TYPE]);
  const alpha = hasAlpha && !hasColourKey ? [3] : [];
  return withChannels(pixels, [...(isGrey ? [0] : [0, 1, 2]), ...alpha]);
}

async function read(file: Uint8Array): Promise<Pixels> {
  const isTiff = /^(II|MM)/.test(String.fromCharCode(file[0], file[1]));
  const bands = isTiff ? await readBands(file) : undefined;
  try {
    return bands ?? (await decode(file, "warning"));
  } catch (error) {
    // Cameras leave stray bytes between a JPEG's segments. They hold no pixels, so nothing is lost.
    if (String(error).includes("extraneous bytes before marker")) return decode(file, "truncated");
    throw error;
  }
}

const SETTINGS = {
  png: {},
  jpeg: { quality: 95, chromaSubsampling: "4:4:4" },
  tiff: { compression: "lzw" },
};

function encode(
  { shape: [height, width, channels], bytes }: Pixels,
  format: Format,
): Promise<Buffer> {
  return sharp(bytes, {
    raw: { height, width, channels: channels as 1 | 2 | 3 | 4 },
    limitInputPixels: false,
  })
    .toColourspace(channels > 2 ? "srgb" : "b-w")
    .toFormat(format, SETTINGS[format])
    .toBuffer();
}

runAsWorker(async (input: Uint8Array | Pixels, format: Format) =>
  input instanceof Uint8Array ? read(input) : encode(input, format),
);
