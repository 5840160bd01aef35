export { readMat } from "./arrays/mat";
export { readNpy, readNpz } from "./arrays/npy";
export { type Dataset, loadDataset } from "./tables/load-dataset";
export { readCsv } from "./tables/read-csv";
export type { TableOptions } from "./tables/table";
