// IDX, MNIST's format: two zero bytes, the type, the rank, each length, and the values, big-endian.
import type { NDArray } from "../../array/ndarray";
import { inFile, readContents } from "../file";
import { decode, type ElementType, fromBytes, take } from "./elements";
import { toArray } from "./variables";

const TYPES: Record<number, ElementType> = {
  8: "u1",
  9: "i1",
  11: "i2",
  12: "i4",
  13: "f4",
  14: "f8",
};

/** The array in an IDX file, such as MNIST's `train-images-idx3-ubyte.gz`. */
export function readIdx(file: string): NDArray {
  return inFile(file, () => {
    const bytes = readContents(file, "idx");
    const [first, second, code, rank] = take(bytes, 0, 4);
    if (first || second || !TYPES[code]) throw new Error("this is not an IDX file.");
    const shape = Array.from(decode(take(bytes, 4, 4 * rank), "u4", false));
    return toArray(fromBytes(shape, bytes.subarray(4 + 4 * rank), TYPES[code], { little: false }));
  });
}
