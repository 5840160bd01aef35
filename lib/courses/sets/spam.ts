import path from "node:path";
import type { DataSource } from "../../core/host";
import { checkFinite, Matrix } from "../../array/matrix";
import { readMat } from "../../data/arrays/mat";
import { variable } from "../../data/arrays/variables";
import { inFile } from "../../data/file";
import { loadDataset } from "../../data/tables/load-dataset";
import { BUILT_IN_FOLDER, loadNamed, type NamedSet } from "./lookup";

export interface Spam {
  /** One row of counts for each mail, in the order of `features`. */
  training: Matrix;
  /** 1 for spam. */
  labels: number[];
  test: Matrix;
  /** Only the built-in data has them. */
  testLabels?: number[];
  features: string[];
  source: DataSource;
}

/** The 25 words and 7 characters that the course counts, in its order. */
export const SPAM_FEATURES = [
  ..."pain private bank money drug spam prescription creative height featured differ width".split(
    " ",
  ),
  ..."other energy business message volumes revision path meter memo planning pleased record out".split(
    " ",
  ),
  ...";$#!([&",
];

export const SPAM: NamedSet<Omit<Spam, "source">> = {
  name: "Spam",
  readCourse([file]) {
    const variables = readMat(file);
    return inFile(file, () => {
      const [training, test] = ["training_data", "test_data"].map((name) => {
        const counts = checkFinite(Matrix.from(variable(variables, name)), name);
        if (counts.cols === SPAM_FEATURES.length) return counts;
        throw new Error(`${name} has ${counts.cols} columns, not ${SPAM_FEATURES.length}.`);
      });
      const labels = Array.from(variable(variables, "training_labels").data);
      if (labels.length !== training.rows || labels.some((label) => label !== 0 && label !== 1)) {
        throw new Error("training_labels must hold a 0 or 1 for each row of training_data.");
      }
      return { training, labels, test, features: [...SPAM_FEATURES] };
    });
  },
  builtIn() {
    const [training, test] = ["spam-training.csv", "spam-test.csv"].map((name) =>
      loadDataset<number>(path.join(BUILT_IN_FOLDER, name), { label: "label" }),
    );
    return {
      training: training.X,
      labels: training.y,
      test: test.X,
      testLabels: test.y,
      features: training.features,
    };
  },
  builtInDescription:
    "The 6,046 mails of the SpamAssassin public corpus, from stdlib's package (PDDL and CC0), reduced to the course's 32 counts, with a quarter held out.",
};

/** Word and character counts of mails: the course's if they are found, and otherwise built-in ones. */
export function loadSpam(): Spam {
  return loadNamed(SPAM);
}
