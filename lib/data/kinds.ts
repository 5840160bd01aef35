// Which reader a file is for, so that any other can name it.

const ADVICE = {
  table: "a table. Read it with readCsv, loadDataset or np.loadtxt",
  npy: "a NumPy array. Read it with readNpy",
  npz: "a zip of NumPy arrays. Read it with readNpz",
  mat: "a MATLAB file. Read it with readMat",
  hdf5: "an HDF5 file. Read it with readHdf5",
  pickle: "a Python pickle. Read it with readPickle",
  image: "an image. Read it with readImage",
  idx: "an IDX file, as MNIST's are. Read it with readIdx",
  tar: "a tar archive. Unpack it, and read the files in it",
};

export type FileKind = keyof typeof ADVICE;

/* eslint-disable no-control-regex -- these are the first bytes of binary files */
const SIGNATURES: [FileKind, RegExp][] = [
  ["npy", /^\x93NUMPY/],
  ["npz", /^PK\x03\x04[^]{26}[^\0]*?\.npy/],
  ["mat", /^[^]{124}(\0[\x01\x02]IM|[\x01\x02]\0MI)/],
  ["hdf5", /^\x89HDF\r\n/],
  ["pickle", /^\x80[\x02-\x05]/],
  ["image", /^(\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF[^]{4}WEBP)/],
  ["idx", /^\0\0[\x08\x09\x0b-\x0e][\x01-\x08]/],
  ["tar", /^[^]{257}ustar[\0 ]/],
];
/* eslint-enable no-control-regex */

/** By its first bytes or, for the formats that have no signature, by its name. */
export function kindOf(file: string, bytes: Buffer): FileKind | undefined {
  const start = bytes.toString("latin1", 0, 512);
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  const name = file.toLowerCase().replace(/\.gz$/, "");
  if (/\.(pkl|pickle|p)$/.test(name)) return "pickle";
  // MATLAB's -ascii files are tables, although they are named .mat too.
  if (start.slice(0, 4).includes("\0")) return name.endsWith(".mat") ? "mat" : undefined;
  return /\.(csv|tsv|xlsx?|parquet)$/.test(name) ? "table" : undefined;
}

export function refuseOtherKind(file: string, bytes: Buffer, expected: FileKind): void {
  const kind = kindOf(file, bytes);
  if (kind && kind !== expected) throw new Error(`this is ${ADVICE[kind]}.`);
}
