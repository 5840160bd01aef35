// The rows that the library's own curves return, which `lineChart` draws with no options.
import { isRecordList } from "../rows";
import { limitsOf } from "../values";
import type { LineOptions } from "./lines";

const SCORES = ["training", "validation", "trainingStd", "validationStd"];

type Row = Record<string, unknown>;

/** The rows of `rocCurve`, `learningCurve` or `validationCurve`, with the options that draw them. */
export function knownCurve(given: unknown): { rows: Row[]; options: LineOptions } | undefined {
  const rows = given as Row[];
  const names = isRecordList(rows) ? Object.keys(rows[0]) : [];
  if (names.includes("falsePositiveRate") && names.includes("truePositiveRate")) {
    const titles = {
      title: "ROC curve",
      xTitle: "false positive rate",
      yTitle: "true positive rate",
    };
    return {
      rows,
      options: { x: "falsePositiveRate", y: "truePositiveRate", equalAspect: true, ...titles },
    };
  }
  const [x, series, ...others] = names.filter((name) => !SCORES.includes(name));
  if (!x || others.length > 0 || !SCORES.every((name) => names.includes(name))) return undefined;
  const settings = rows.map((row) => row[x] as number);
  const [low, high] = limitsOf([settings]);
  const areNumbers = settings.every(Number.isFinite);
  return {
    // A setting such as a depth of Infinity has no place on an axis of numbers.
    rows: areNumbers
      ? rows.toSorted((a, b) => Number(a[x]) - Number(b[x]))
      : rows.map((row) => ({ ...row, [x]: String(row[x]) })),
    options: {
      x,
      series,
      y: SCORES.slice(0, 2),
      yError: SCORES.slice(2),
      band: true,
      markers: true,
      yTitle: "score",
      log: areNumbers && low > 0 && high >= 100 * low ? "x" : undefined,
      ...(x === "size"
        ? { title: "Learning curve", xTitle: "training rows" }
        : { title: "Validation curve" }),
    },
  };
}
