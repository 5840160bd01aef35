// From a file to numbers that a model can take. tables.py does the same with pandas and NumPy.
import { loadDataset, np, readCsv } from "../../../lib";
import type { Prepare } from "../job";

export const csv: Prepare<string> = (file) => () => {
  const frame = readCsv(file);
  return () => np.array(frame.column("income")).mean();
};

export const dataset: Prepare<string> = (file) => () => {
  const { X } = loadDataset(file, { label: "label" });
  return () => X.mean();
};

export const loadtxt: Prepare<string> = (file) => () => {
  const X = np.loadtxt(file, { delimiter: ",", skiprows: 1 });
  return () => X.mean();
};
