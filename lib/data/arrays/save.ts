// Writing NumPy's files: float64, or booleans for a mask.
import fs from "node:fs";
import { type ArrayInput, read } from "../../array/convert";
import { zip } from "../zip";

const MAGIC = "\x93NUMPY\x01\x00";

/** The header, then the entries. */
function npyParts(array: ArrayInput): Uint8Array[] {
  const { shape, data, mask } = read(array);
  const lengths = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const text = `{'descr': '${mask ? "|b1" : "<f8"}', 'fortran_order': False, 'shape': (${lengths}), }`;
  // The entries start at a multiple of 64 bytes.
  const size = 64 * Math.ceil((MAGIC.length + text.length + 3) / 64);
  const header = Buffer.from(`${`${MAGIC}..${text}`.padEnd(size - 1)}\n`, "latin1");
  header.writeUInt16LE(size - MAGIC.length - 2, MAGIC.length);
  const entries = mask
    ? new Uint8Array(data)
    : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return [header, entries];
}

const ending = (file: string, suffix: string): string =>
  file.endsWith(suffix) ? file : file + suffix;

/** Writes an array as an `.npy` file, adding that ending if the name lacks it. */
export function save(file: string, array: ArrayInput): void {
  const [header, entries] = npyParts(array);
  fs.writeFileSync(ending(file, ".npy"), header);
  fs.appendFileSync(ending(file, ".npy"), entries);
}

function saveZip(file: string, arrays: Record<string, ArrayInput>, compressed: boolean): void {
  if (Object.getPrototypeOf(arrays ?? 0)?.constructor.name !== "Object") {
    throw new TypeError('savez: give the arrays names, as in np.savez("data.npz", { X, y }).');
  }
  const files = Object.entries(arrays).map(([name, array]): [string, Buffer] => [
    `${name}.npy`,
    Buffer.concat(npyParts(array)),
  ]);
  fs.writeFileSync(ending(file, ".npz"), zip(files, compressed));
}

/** Writes named arrays as an `.npz` file: `np.savez("data.npz", { X, y })`. */
export function savez(file: string, arrays: Record<string, ArrayInput>): void {
  saveZip(file, arrays, false);
}

/** As `savez`, and compressed. */
export function savezCompressed(file: string, arrays: Record<string, ArrayInput>): void {
  saveZip(file, arrays, true);
}
