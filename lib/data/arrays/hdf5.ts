// HDF5 files, which MATLAB's version 7.3 files are too.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { deserialize } from "node:v8";
import { CUT_SHORT, inFile, readContents } from "../file";
import { collectVariables, type Value, type Variables } from "./variables";

const MOST_SECONDS = 120;

/** Gives each array a buffer of its own, in place of a view into the message that carried it. */
function detach(value: Value): void {
  if (value instanceof Map || Array.isArray(value)) value.forEach((part) => detach(part));
  else if (typeof value === "object" && "data" in value) value.data = value.data.slice();
}

/**
 * The HDF5 library starts asynchronously, and a damaged file can crash it or hang it. In a process
 * of its own it does neither to the kernel.
 */
export function hdf5Variables(bytes: Buffer, dialect: "plain" | "matlab"): Map<string, Value> {
  const reader = [path.join(__dirname, "hdf5-process.js"), dialect];
  const options = { input: bytes, maxBuffer: Infinity, timeout: 1000 * MOST_SECONDS };
  const { status, stdout } = spawnSync(process.execPath, reader, options);
  if (status !== 0) throw new Error(CUT_SHORT);
  const { variables, warnings }: { variables: Map<string, Value>; warnings: string[] } =
    deserialize(stdout);
  for (const warning of warnings) console.warn(warning);
  detach(variables);
  return variables;
}

/**
 * The contents of an HDF5 file, by name. A dataset is an array, text is a string or a list of
 * strings, and a group is an object. If the file holds more than arrays, state its type, as in
 * `readHdf5<{ train: { X: NDArray }; classes: string[] }>(file)`.
 */
export function readHdf5<T = Variables>(file: string): T {
  return inFile(file, () =>
    collectVariables(file, hdf5Variables(readContents(file, "hdf5"), "plain")),
  );
}
