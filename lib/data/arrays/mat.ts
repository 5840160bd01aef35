import { spawnSync } from "node:child_process";
import path from "node:path";
import { deserialize } from "node:v8";
import { CUT_SHORT, inFile, readContents } from "../file";
import { mat4Variables } from "./mat4";
import { mat5Variables } from "./mat5";
import { collectVariables, type Variable, type Variables } from "./variables";

const HDF5_VERSION = 0x0200;
const HDF5_SECONDS = 120;

/**
 * The HDF5 library starts asynchronously, and a damaged file can crash it or hang it. In a process
 * of its own it does neither to the kernel.
 */
function mat73Variables(bytes: Buffer): Variable[] {
  const reader = [path.join(__dirname, "mat73-process.js")];
  const options = { input: bytes, maxBuffer: Infinity, timeout: 1000 * HDF5_SECONDS };
  const { status, stdout } = spawnSync(process.execPath, reader, options);
  if (status !== 0) throw new Error(CUT_SHORT);
  const { variables, warnings }: { variables: Variable[]; warnings: string[] } =
    deserialize(stdout);
  for (const warning of warnings) console.warn(warning);
  // Each array gets a buffer of its own in place of a view into the message.
  return variables.map(([name, value]) => [
    name,
    typeof value === "object" && "data" in value ? { ...value, data: value.data.slice() } : value,
  ]);
}

function variablesOf(bytes: Buffer): Iterable<Variable> {
  // Later versions begin with text, so that a zero in the first four bytes marks version 4.
  if (bytes.subarray(0, 4).includes(0)) return mat4Variables(bytes);
  const order = bytes.toString("latin1", 126, 128);
  if (order !== "IM" && order !== "MI") {
    if (bytes.toString("latin1", 0, 6) === "MATLAB") throw new Error(CUT_SHORT);
    throw new Error("this is not a binary MAT file. In MATLAB or Octave, save it with -v7.");
  }
  const version = order === "IM" ? bytes.readUInt16LE(124) : bytes.readUInt16BE(124);
  return version === HDF5_VERSION ? mat73Variables(bytes) : mat5Variables(bytes, order === "IM");
}

/** The arrays in a MATLAB file of version 4, 5, 7 or 7.3, by name: dense and row-major. */
export function readMat(file: string): Variables {
  return inFile(file, () => collectVariables(file, variablesOf(readContents(file, "mat"))));
}
