export { readHdf5 } from "./arrays/hdf5";
export { readIdx } from "./arrays/idx";
export { readImage, writeImage } from "./arrays/image";
export { readMat } from "./arrays/mat";
export { readNpy, readNpz } from "./arrays/npy";
export { readPickle } from "./arrays/pickle";
export { cut, qcut, toDatetime, toNumeric } from "./frames/conversions";
export { DataFrame } from "./frames/frame";
export type { DataFrame as Frame } from "./frames/frame";
export { concat, merge } from "./frames/joining";
export { crosstab } from "./frames/reshape";
export { Series } from "./frames/series";
export { type Dataset, type Features, loadDataset } from "./tables/load-dataset";
export { readCsv } from "./tables/read-csv";
export type { TableOptions } from "./tables/options";
export { type CsvInput, type CsvOptions, writeCsv } from "./text/write-csv";
export {
  loadBreastCancer,
  loadDiabetes,
  loadDigits,
  loadIris,
  loadWine,
  type SmallSet,
} from "./small-sets";
export { type AsIsOptions, readCsvAsIs } from "./tables/read-as-is";
export { withConstant } from "./with-constant";
