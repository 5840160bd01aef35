// The small data sets that scikit-learn also ships. data/README.md gives their origins.
/* eslint-disable @typescript-eslint/no-explicit-any -- the options decide the types of a set's parts */
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { NDArray } from "../array/ndarray";
import { boolean, checkOptions } from "../core/options";
import { array } from "../array/np/create";
import { hstack } from "../array/np/joining";
import { DataFrame } from "./frames/frame";
import { Series } from "./frames/series";

const FOLDER = path.join(__dirname, "../../../data/small-sets");

/** A data set, which is also the list `[data, target]`. */
export type SmallSet<Data = NDArray, Target = NDArray> = [Data, Target] & {
  data: Data;
  target: Target;
  /** The features and the target in one frame. */
  frame: DataFrame;
  featureNames: string[];
  /** The name of each class. */
  targetNames: any[];
  description: string;
};

export interface SmallSetOptions {
  /** Whether `data` is a frame and `target` a series, and not arrays. */
  asFrame?: boolean;
}

type Loaded<Options> = Options extends { asFrame: true } ? SmallSet<DataFrame, Series> : SmallSet;
type About = Pick<SmallSet, "featureNames" | "targetNames" | "description">;

function rowsIn(name: string, skipped = 0): number[][] {
  const bytes = fs.readFileSync(path.join(FOLDER, name));
  const lines = String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes)
    .trim()
    .split("\n");
  return lines.slice(skipped).map((line) => line.split(/[, ]/).map(Number));
}

/** The last number of each row is its target. */
function smallSet(
  caller: string,
  rows: number[][],
  about: About,
  options: SmallSetOptions = {},
): any {
  checkOptions(caller, options, { asFrame: boolean });
  const X = array(rows.map((row) => row.slice(0, -1)));
  const y = array(rows.map((row) => row.at(-1)!));
  const data = options.asFrame ? new DataFrame(X, { columns: about.featureNames }) : X;
  const target = options.asFrame ? new Series(y, { name: "target" }) : y;
  const frame = new DataFrame(rows, { columns: [...about.featureNames, "target"] });
  return Object.assign([data, target], { data, target, frame, ...about });
}

/**
 * Loads Fisher's irises: 150 flowers, 4 measurements and 3 species.
 * @example loadIris().data.shape // [150, 4]
 */
export function loadIris<const Options extends SmallSetOptions>(
  options?: Options,
): Loaded<Options> {
  const about = {
    featureNames: [
      "sepal length (cm)",
      "sepal width (cm)",
      "petal length (cm)",
      "petal width (cm)",
    ],
    targetNames: ["setosa", "versicolor", "virginica"],
    description: "R. A. Fisher's measurements of 50 flowers from each of three species of iris.",
  };
  return smallSet("loadIris", rowsIn("iris.csv", 1), about, options);
}

/** Loads the wines: 178 wines, 13 chemical measurements and 3 cultivars. */
export function loadWine<const Options extends SmallSetOptions>(
  options?: Options,
): Loaded<Options> {
  const about = {
    featureNames:
      "alcohol malic_acid ash alcalinity_of_ash magnesium total_phenols flavanoids nonflavanoid_phenols proanthocyanins color_intensity hue od280/od315_of_diluted_wines proline".split(
        " ",
      ),
    targetNames: ["class_0", "class_1", "class_2"],
    description:
      "Chemical analyses of 178 Italian wines from three cultivars, by M. Forina and others.",
  };
  return smallSet("loadWine", rowsIn("wine_data.csv", 1), about, options);
}

/** Loads the Wisconsin breast cancer data: 569 samples, 30 features and 2 classes. */
export function loadBreastCancer<const Options extends SmallSetOptions>(
  options?: Options,
): Loaded<Options> {
  const traits =
    "radius,texture,perimeter,area,smoothness,compactness,concavity,concave points,symmetry,fractal dimension".split(
      ",",
    );
  const about = {
    featureNames: ["mean _", "_ error", "worst _"].flatMap((form) =>
      traits.map((trait) => form.replace("_", trait)),
    ),
    targetNames: ["malignant", "benign"],
    description:
      "The shapes of cell nuclei in 569 breast biopsies, by W. H. Wolberg, W. N. Street and O. L. Mangasarian.",
  };
  return smallSet("loadBreastCancer", rowsIn("breast_cancer.csv", 1), about, options);
}

/** Loads 1,797 handwritten digits of 8 × 8 pixels. `images` has the shape (1797, 8, 8). */
export function loadDigits<const Options extends SmallSetOptions>(
  options?: Options,
): Loaded<Options> & { images: NDArray } {
  const rows = rowsIn("digits.csv.gz");
  const about = {
    featureNames: Array.from({ length: 64 }, (_, k) => `pixel_${Math.floor(k / 8)}_${k % 8}`),
    targetNames: Array.from({ length: 10 }, (_, k) => k),
    description:
      "E. Alpaydin's 1,797 handwritten digits. Each is 8 × 8 pixels, with values from 0 to 16.",
  };
  const images = array(rows.flatMap((row) => row.slice(0, -1)))
    .reshape(-1, 8, 8)
    .copy();
  return Object.assign(smallSet("loadDigits", rows, about, options), { images });
}

/** Loads the diabetes data: 442 patients and 10 features, each centred and scaled to length 1. */
export function loadDiabetes<const Options extends SmallSetOptions>(
  options?: Options,
): Loaded<Options> {
  const raw = array(rowsIn("diabetes_data_raw.csv.gz"));
  const scaled = raw.sub(raw.mean(0)).div(raw.std(0)).div(Math.sqrt(raw.shape[0]));
  const rows = hstack([scaled, array(rowsIn("diabetes_target.csv.gz"))]).toArray();
  const about = {
    featureNames: ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"],
    targetNames: [],
    description:
      "Ten measurements of 442 patients with diabetes, and the progress of the disease a year later, from Efron, Hastie, Johnstone and Tibshirani (2004).",
  };
  return smallSet("loadDiabetes", rows, about, options);
}
