// libsvm's sparse text: a label, and then `index:value` for each feature that is not 0.
import { lazy } from "../../../core/lazy";
import { checkTableSize } from "../../../core/limits";
import { toCategorical } from "../../../table/column";
import { PlacedError } from "../../file";
import type { Cells, Source } from "../source";

const withoutComment = (line: string): string => line.replace(/#.*/, "").trim();

export function isLibsvm(text: string): boolean {
  const lines = text
    .slice(0, 2 ** 16)
    .split("\n", 20)
    .map(withoutComment)
    .filter(Boolean);
  const pairs = lines.filter((line) => /^[-+\d.,e]+\s+(qid|\d+):[-+.\d]/i.test(line));
  // "1 08:30" is a number and a time of day.
  const areTimes =
    pairs.every((line) => /^\S+\s+\d\d?:\d\d(:\d\d)?(\s[^:]*)?$/.test(line)) &&
    pairs.some((line) => /\s0\d:|:0\d/.test(line));
  return (
    pairs.length > 0 &&
    !areTimes &&
    lines.every((line) => pairs.includes(line) || /^[-+\d.,e]+$/i.test(line))
  );
}

function numberCells(name: string, values: Float64Array): Cells {
  return { name, plain: () => values, text: lazy(() => toCategorical(Array.from(values, String))) };
}

/** The columns are `label`, any `qid`, and `feature1`, `feature2` … by the file's own indices. */
export function readLibsvm(text: string): Source {
  const all = text.split("\n").map(withoutComment);
  const lines = [...all.keys()].filter((k) => all[k]);
  const rows = lines.length;
  const features: Float64Array[] = [];
  let queries: Float64Array | undefined;
  const labels = lines.map((line, row) => {
    const [label, ...pairs] = all[line].split(/\s+/);
    for (const pair of pairs) {
      const [key, digits, extra] = pair.split(":");
      const value = digits ? Number(digits) : NaN;
      if (
        !/^(\d+|qid)$/.test(key) ||
        extra !== undefined ||
        (Number.isNaN(value) && digits !== "nan")
      ) {
        throw new PlacedError(
          `line ${line + 1}`,
          `"${pair}" is not index:value, as a libsvm file needs.`,
        );
      }
      if (key === "qid") (queries ??= new Float64Array(rows))[row] = value;
      else (features[+key] ??= newFeature(+key))[row] = value;
    }
    return label;
  });
  function newFeature(index: number): Float64Array {
    if (index > 100_000)
      throw new RangeError(`the feature ${index} is past the limit of 100,000 for a libsvm file.`);
    checkTableSize(rows, index + 1);
    return new Float64Array(rows);
  }
  const zeros = new Float64Array(rows);
  const columns = Array.from(features, (values, k) => numberCells(`feature${k}`, values ?? zeros));
  return {
    columns: [
      // "1,2" is two labels, and never one number.
      {
        name: "label",
        text: () => toCategorical(labels),
        isText: labels.some((label) => label.includes(",")),
      },
      ...(queries ? [numberCells("qid", queries)] : []),
      ...columns.slice(features[0] ? 0 : 1),
    ],
    implied: (name) => (/^feature\d+$/.test(name) ? numberCells(name, zeros) : undefined),
    rows,
    place: (row) => `line ${lines[row] + 1}`,
    emptyRows: 0,
    likelyMark: ".",
  };
}
