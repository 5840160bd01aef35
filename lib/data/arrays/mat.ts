import { CUT_SHORT, inFile, readContents } from "../file";
import { hdf5Variables } from "./hdf5";
import { mat4Variables } from "./mat4";
import { mat5Variables } from "./mat5";
import { collectVariables, type Variable, type Variables } from "./variables";

const HDF5_VERSION = 0x0200;

function variablesOf(bytes: Buffer): Iterable<Variable> {
  // Later versions begin with text, so that a zero in the first four bytes marks version 4.
  if (bytes.subarray(0, 4).includes(0)) return mat4Variables(bytes);
  const order = bytes.toString("latin1", 126, 128);
  if (order !== "IM" && order !== "MI") {
    if (bytes.toString("latin1", 0, 6) === "MATLAB") throw new Error(CUT_SHORT);
    throw new Error("this is not a binary MAT file. In MATLAB or Octave, save it with -v7.");
  }
  const version = order === "IM" ? bytes.readUInt16LE(124) : bytes.readUInt16BE(124);
  return version === HDF5_VERSION
    ? hdf5Variables(bytes, "matlab")
    : mat5Variables(bytes, order === "IM");
}

/**
 * The variables in a MATLAB file of version 4, 5, 7 or 7.3, by name. Numbers are arrays, a cell
 * array is a list, a struct is an object, and text is a string. If the file holds more than arrays,
 * state its type, as in `readMat<{ X: NDArray; words: string[] }>(file)`.
 */
export function readMat<T = Variables>(file: string): T {
  return inFile(file, () => collectVariables(file, variablesOf(readContents(file, "mat"))));
}
