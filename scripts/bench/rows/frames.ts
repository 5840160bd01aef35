// The rows of work on a frame that is in memory.
import type { Row } from "../job";
import { functionRow } from "../measure";

const TITLES = {
  filter: "Ten filters",
  group: "Means by two kinds of group",
  sort: "Sorting by a number",
  merge: "A merge with 10,000 rows",
};

export function frameRows(scale: number): Row[] {
  const input = Math.round(1e6 * scale);
  return Object.entries(TITLES).map(([name, what]) => {
    const title = `${what}, ${input.toLocaleString("en")} rows`;
    return functionRow({ name, title, peers: ["pandas"], repeats: 3 }, () => ({
      module: "frames",
      name,
      input,
    }));
  });
}
