export { readIdx } from "./arrays/idx";
export { readImage, writeImage } from "./arrays/image";
export { readMat } from "./arrays/mat";
export { readNpy, readNpz } from "./arrays/npy";
export { readPickle } from "./arrays/pickle";
export { type Dataset, type Features, loadDataset } from "./tables/load-dataset";
export { readCsv } from "./tables/read-csv";
export type { TableOptions } from "./tables/options";
export { type CsvInput, type CsvOptions, writeCsv } from "./tables/write-csv";
