// Which reader a file is for, so that any other can name it.

const RESAVE = "psetbook does not read that format, so save the data as CSV or Parquet";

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
  r: "R data, which psetbook does not read. Save it as CSV in R, with write.csv",
  packed: "packed with bzip2, xz, zstd, 7-Zip or RAR. Unpack it first: only gzip is read directly",
  arrow: `a Feather (Arrow) file. ${RESAVE}`,
  avro: `an Avro file. ${RESAVE}`,
  orc: `an ORC file. ${RESAVE}`,
  stata: `a Stata file. ${RESAVE}`,
  spss: `an SPSS file. ${RESAVE}`,
  sas: `a SAS file. ${RESAVE}`,
  sqlite: `an SQLite database. ${RESAVE}`,
  netcdf: `a NetCDF file. ${RESAVE}`,
  market: `a Matrix Market file. ${RESAVE}`,
  xml: `an XML file. ${RESAVE}`,
  pdf: "a PDF document, and not a data file",
  html: "a web page (HTML). If it was meant to be data, download the raw file",
  lfs: "a Git LFS pointer, and not the data. Fetch the real file with git lfs pull",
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
  ["r", /^(RD[XAB][23]\n|X\n\0\0\0[\x02\x03])/],
  ["packed", /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/],
  ["arrow", /^(ARROW1\0|FEA1\0|\xff\xff\xff\xff[^]{2}\0\0\x10\0)/],
  ["avro", /^Obj\x01/],
  ["orc", /^ORC[^\x20-\x7e\t\r]/],
  ["stata", /^<stata_dta>/],
  ["spss", /^\$FL[23]@/],
  ["sas", /^(\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7})/],
  ["sqlite", /^SQLite format 3\0/],
  ["netcdf", /^CDF[\x01\x02\x05]/],
  ["market", /^%%MatrixMarket/],
  ["pdf", /^%PDF-/],
  ["html", /^(\xef\xbb\xbf)?\s*<(!doctype html|html|table)[\s>]/i],
  ["xml", /^(\xef\xbb\xbf)?\s*<\?xml/],
  ["lfs", /^version https:\/\/git-lfs/],
];
/* eslint-enable no-control-regex */

/** By its first bytes or, for the formats that have no signature, by its name. */
export function kindOf(file: string, bytes: Buffer): FileKind | undefined {
  const start = bytes.toString("latin1", 0, 512);
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  const name = file.toLowerCase().replace(/\.gz$/, "");
  // R packs its files in several ways.
  if (/\.(rds|rda|rdata)$/.test(name)) return "r";
  if (signed) return signed[0];
  if (name.endsWith(".dta") && start.includes("\0")) return "stata";
  if (/\.(pkl|pickle|p)$/.test(name)) return "pickle";
  // MATLAB's -ascii files are tables, although they are named .mat too.
  if (start.slice(0, 4).includes("\0")) return name.endsWith(".mat") ? "mat" : undefined;
  return /\.(csv|tsv|xlsx?|parquet)$/.test(name) ? "table" : undefined;
}

export function refuseOtherKind(file: string, bytes: Buffer, expected: FileKind): void {
  const kind = kindOf(file, bytes);
  if (kind && kind !== expected) throw new Error(`this is ${ADVICE[kind]}.`);
}
