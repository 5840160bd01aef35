// The rows that the library's own curves return, which `lineChart` draws with no options.
import { isRecordList } from "../rows";
import type { LineOptions } from "./lines";

const SCORES = ["training", "validation", "trainingStd", "validationStd"];

/** The options for the rows of `rocCurve`, `learningCurve` or `validationCurve`. */
export function curveOptions(rows: unknown): LineOptions | undefined {
  const names = isRecordList(rows) ? Object.keys((rows as object[])[0]) : [];
  if (names.includes("falsePositiveRate") && names.includes("truePositiveRate")) {
    return {
      x: "falsePositiveRate",
      y: "truePositiveRate",
      title: "ROC curve",
      xTitle: "false positive rate",
      yTitle: "true positive rate",
      equalAspect: true,
    };
  }
  const [x, series, ...others] = names.filter((name) => !SCORES.includes(name));
  if (!x || others.length > 0 || !SCORES.every((name) => names.includes(name))) return undefined;
  const titles =
    x === "size"
      ? { title: "Learning curve", xTitle: "training rows" }
      : { title: "Validation curve" };
  return {
    x,
    series,
    y: SCORES.slice(0, 2),
    yError: SCORES.slice(2),
    band: true,
    markers: true,
    yTitle: "score",
    ...titles,
  };
}
