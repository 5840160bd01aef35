// TIFF files of measurements, with extra bands or unusual sample types, which sharp alters or refuses.
import { checkedSize } from "../../core/limits";
import type { Pixels } from "./image-worker";

const [GREY, RGB] = [1, 2];
const [UNSPECIFIED, ALPHA] = [0, 2];
/** The sample formats and widths that sharp reads as they are. */
const USUAL_SAMPLES = /^(u(1|2|4|8|16)|f32)$/;

/** The pixels of such a file, or nothing for an ordinary picture. */
export async function readBands(file: Uint8Array): Promise<Pixels | undefined> {
  const { fromArrayBuffer } = await import("geotiff");
  const tiff = await fromArrayBuffer(new Uint8Array(file).buffer);
  const image = await tiff.getImage();
  const tags = image.getFileDirectory();
  const photometric = Number(await tags.loadValue("PhotometricInterpretation"));
  const extras = Array.from(((await tags.loadValue("ExtraSamples")) ?? []) as ArrayLike<number>);
  const sampleType = `${"?uif"[image.getSampleFormat()]}${image.getBitsPerSample() || 1}`;
  const isOrdinary =
    USUAL_SAMPLES.test(sampleType) && extras.length < 2 && extras[0] !== UNSPECIFIED;
  if (isOrdinary || ![GREY, RGB].includes(photometric) || (await tiff.getImageCount()) > 1)
    return undefined;
  if (Number((await tags.loadValue("Orientation")) ?? 1) !== 1) {
    throw new RangeError("it is stored turned or mirrored. Save it upright.");
  }
  // Pillow drops what follows the colours and alpha. Bands without colours are all data.
  const count = photometric === RGB ? (extras[0] === ALPHA ? 4 : 3) : image.getSamplesPerPixel();
  const shape = [image.getHeight(), image.getWidth(), count];
  checkedSize(shape, "an image");
  const samples = await image.readRasters({ samples: [...Array(count).keys()], interleave: true });
  const values = Float64Array.from(samples, (x) => (sampleType === "u16" ? x / 257 : x));
  return { shape, type: "f8", bytes: new Uint8Array(values.buffer) };
}
