// Image files as arrays of height × width × channels, from 0 to 255.
import fs from "node:fs";
import path from "node:path";
import { lazy, lazyPackage } from "../../core/lazy";
import { type ArrayInput, read } from "../../array/convert";
import type { NDArray } from "../../array/ndarray";
import { inFile, readContents } from "../file";
import { kindOf } from "../kinds";
import { fromBytes } from "./elements";
import type { Codec, Format, Pixels } from "./image-worker";
import { toArray } from "./variables";

const synckit = lazyPackage<typeof import("synckit")>("synckit");
const codec = lazy(() => synckit().createSyncFn(path.join(__dirname, "image-worker.js")) as Codec);

function pixelsOf(file: string): Pixels {
  const bytes = readContents(file, "image");
  if (kindOf(file, bytes) !== "image") {
    throw new Error("this is not a PNG, JPEG, TIFF, GIF or WebP image. Save it as one of these.");
  }
  try {
    return codec()(bytes);
  } catch (cause) {
    const { name, message } = cause as Error;
    if (name === "RangeError") throw cause;
    throw new Error(
      `it is cut short, damaged or compressed in a rare way (${message.split("\n")[0]}).`,
      { cause },
    );
  }
}

/** A PNG, JPEG or TIFF file as height × width × channels, from 0 to 255. Grey has one channel. */
export function readImage(file: string): NDArray {
  return inFile(file, () => {
    const { shape, type, bytes } = pixelsOf(file);
    const image = fromBytes(shape, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), type);
    if (type === "u2") for (let i = 0; i < image.data.length; i++) image.data[i] /= 257;
    return toArray(image);
  });
}

const FORMATS: Record<string, Format> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".tif": "tiff",
  ".tiff": "tiff",
};

function toBytes(data: Float64Array): Uint8Array {
  const bytes = new Uint8Array(data.length);
  let [largest, fractions] = [0, false];
  for (let i = 0; i < data.length; i++) {
    if (!(data[i] >= -0.5 && data[i] < 255.5)) {
      throw new RangeError(`${data[i]} is not from 0 to 255. Scale the image, or np.clip it.`);
    }
    bytes[i] = Math.round(data[i]);
    largest = Math.max(largest, data[i]);
    fractions ||= bytes[i] !== data[i];
  }
  if (largest > 1 || !fractions) return bytes;
  throw new RangeError("values from 0 to 1 would all be black. Write image.mul(255).");
}

/** Writes height × width, or that × channels, from 0 to 255, as the name says: PNG, JPEG or TIFF. */
export function writeImage(file: string, image: ArrayInput): void {
  inFile(file, () => {
    const format = FORMATS[path.extname(file).toLowerCase()];
    if (!format) throw new RangeError(`the name must end in ${Object.keys(FORMATS).join(", ")}.`);
    const { shape, data, mask } = read(image);
    const [height, width, channels = 1] = shape;
    if (!(height && width && channels && channels <= 4) || shape.length > 3) {
      throw new RangeError(
        `an image is height × width, or that × 1 to 4 channels, not ${shape.join(" × ")}. Use reshape or transpose.`,
      );
    }
    if (format === "jpeg" && channels % 2 === 0)
      throw new RangeError("JPEG has no alpha. Use PNG.");
    const bytes = toBytes(mask ? data.map((x) => 255 * x) : data);
    fs.writeFileSync(
      file,
      codec()({ shape: [height, width, channels], type: "u1", bytes }, format),
    );
  });
}
