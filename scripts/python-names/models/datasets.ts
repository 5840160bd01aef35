// The data sets that come with scikit-learn, and those that it draws.
import type { Arguments, Entry } from "../entry";
import { frame, isTrue, series } from "../frames/kinds";
import { kind, type Kind } from "../kinds";

/** The kinds of a set's data and target. */
function partsOf({ as_frame }: Arguments, target: string): Kind[] {
  return isTrue(as_frame)
    ? [frame(), series(kind(target))]
    : [kind("float matrix"), kind(`${target} vector`)];
}

const smallSet = (python: string, ours: string, target: string): Entry => [
  `sklearn.datasets.${python}(*, ~return_X_y?: True|False, as_frame?: True|False)`,
  `${ours}({ asFrame: $as_frame })`,
  (args) => ({ is: isTrue(args.return_X_y) ? "tuple" : "SmallSet", of: partsOf(args, target) }),
];

const MEMBERS: Record<string, [ours: string, result: (set: Kind) => Kind]> = {
  data: ["data", ({ of }) => of![0]],
  target: ["target", ({ of }) => of![1]],
  frame: ["frame", () => frame()],
  images: ["images", () => ({ is: "array", rank: 3, dtype: "float" })],
  feature_names: ["featureNames", () => kind("list<str>")],
  target_names: ["targetNames", () => kind("Labels")],
  DESCR: ["description", () => kind("str")],
};
const KEY = Object.keys(MEMBERS)
  .map((name) => `"${name}"`)
  .join("|");

const memberEntry = (method: string): Entry => [
  `SmallSet.${method}(key: ${KEY})`,
  ({ key }) => `$self.${MEMBERS[key.kind.literal as string][0]}`,
  ({ self, key }) => MEMBERS[key.kind.literal as string][1](self.kind),
];

const DRAW = "shuffle?: bool, random_state?: int";
const DRAWN = "shuffle: $shuffle, seed: $random_state";
const CLASSES = "tuple<float matrix, int vector>";
const RANDOM = { random: true };

export const DATASETS: Entry[] = [
  smallSet("load_iris", "loadIris", "int"),
  smallSet("load_wine", "loadWine", "int"),
  smallSet("load_breast_cancer", "loadBreastCancer", "int"),
  smallSet("load_digits", "loadDigits", "int"),
  smallSet("load_diabetes", "loadDiabetes", "float"),
  memberEntry("__getattr__"),
  memberEntry("__getitem__"),
  [
    `sklearn.datasets.make_blobs(n_samples?: int|list<int>, n_features?: int, *, centers?: int|matrix|list<list<number>>, cluster_std?: number|list<number>, center_box?: tuple<number, number>, ${DRAW})`,
    `makeBlobs({ samples: $n_samples, features: $n_features, centers: $centers, clusterStd: $cluster_std, centerBox: $center_box, ${DRAWN} })`,
    CLASSES,
    RANDOM,
  ],
  [
    `sklearn.datasets.make_moons(n_samples?: int, *, noise?: number, ${DRAW})`,
    `makeMoons({ samples: $n_samples, noise: $noise, ${DRAWN} })`,
    CLASSES,
    RANDOM,
  ],
  [
    `sklearn.datasets.make_circles(n_samples?: int, *, noise?: number, factor?: number, ${DRAW})`,
    `makeCircles({ samples: $n_samples, noise: $noise, factor: $factor, ${DRAWN} })`,
    CLASSES,
    RANDOM,
  ],
  [
    `sklearn.datasets.make_regression(n_samples?: int, n_features?: int, *, n_informative?: int, bias?: number, noise?: number, ${DRAW})`,
    `makeRegression({ samples: $n_samples, features: $n_features, informative: $n_informative, bias: $bias, noise: $noise, ${DRAWN} })`,
    "tuple<float matrix, float vector>",
    RANDOM,
  ],
  [
    `sklearn.datasets.make_classification(n_samples?: int, n_features?: int, *, n_informative?: int, n_redundant?: int, n_classes?: int, n_clusters_per_class?: int, weights?: list<number>, flip_y?: number, class_sep?: number, ${DRAW})`,
    `makeClassification({ samples: $n_samples, features: $n_features, informative: $n_informative, redundant: $n_redundant, classes: $n_classes, clustersPerClass: $n_clusters_per_class, weights: $weights, flipY: $flip_y, classSep: $class_sep, ${DRAWN} })`,
    CLASSES,
    RANDOM,
  ],
];
