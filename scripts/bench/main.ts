// npm run bench [-- NAME… --data DIR --scale FACTOR]: psetbook and its peers in turn, on the same data.
import os from "node:os";
import { parseArgs } from "node:util";
import { formatNumber, mean, median, minBy } from "../../lib";
import { exitWith, UsageError } from "../errors";
import { withScratch } from "../stopping";
import type { Result, Row } from "./job";
import { installPeers, OURS, THREADS } from "./measure";
import { commandRows } from "./rows/commands";
import { courseRows } from "./rows/courses";
import { frameRows } from "./rows/frames";
import { arrayRows, modelRows } from "./rows/library";
import { tableRows } from "./rows/tables";

const HEADER = [
  "Work",
  "Faster peer",
  "Ours, s",
  "Later calls",
  "First call",
  "MB, ours / peer",
  "Result, ours / peer",
];

const first = ({ seconds }: Result): number => seconds[0];
const later = ({ seconds }: Result): number =>
  seconds.length > 1 ? median(seconds.slice(1)) : seconds[0];
const times = (ratio: number): string => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;
const printLine = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

const printHeader = (titles: string[], textColumns: number): void => {
  printLine(titles);
  printLine(titles.map((_, k) => (k < textColumns ? "---" : "--:")));
};

/** A peer's time over ours. */
interface Ratios {
  title: string;
  later: number;
  first: number;
}

/** Prints a row against its faster peer. */
async function compare({ title, peers, measure }: Row): Promise<Ratios> {
  const ours = await measure(OURS);
  const results: (Result & { tool: string })[] = [];
  for (const tool of peers) results.push({ tool, ...(await measure(tool)) });
  const peer = minBy(results, later);
  const ratio = (time: (result: Result) => number): number =>
    Math.min(...results.map(time)) / time(ours);
  const both = (show: (result: Result) => string): string =>
    [ours, peer].map(show).filter(Boolean).join(" / ");
  printLine([
    title,
    peer.tool,
    later(ours).toPrecision(2),
    times(ratio(later)),
    times(ratio(first)),
    both(({ peakBytes }) => (peakBytes ? String(Math.round(peakBytes / 1e6)) : "")),
    both(({ summary }) => (summary === undefined ? "" : formatNumber(summary))),
  ]);
  return { title, later: ratio(later), first: ratio(first) };
}

function printSummary(groups: Map<string, Ratios[]>): void {
  const library = ["arrays", "models", "tables"].flatMap((group) => groups.get(group) ?? []);
  console.log("\n## Summary\n");
  printHeader(["Group", "Its lowest ratio", "Jobs", "Later calls", "First call"], 2);
  for (const [group, rows] of new Map(groups).set("**arrays, models and tables**", library)) {
    if (rows.length === 0) continue;
    const geometricMean = (call: "later" | "first"): string =>
      times(Math.exp(mean(rows.map((row) => Math.log(row[call])))));
    const worst = minBy(rows, (row) => row.later);
    printLine([
      group,
      `${times(worst.later)}: ${worst.title}`,
      String(rows.length),
      geometricMean("later"),
      geometricMean("first"),
    ]);
  }
}

async function main(scratch: string): Promise<void> {
  const { values, positionals: names } = parseArgs({
    options: { data: { type: "string" }, scale: { type: "string", default: "1" } },
    allowPositionals: true,
  });
  process.env.PSETBOOK_DATA = values.data ?? "builtin";
  const scale = Number(values.scale);
  if (!(scale >= 0.1 && scale <= 10)) throw new UsageError("--scale must be from 0.1 to 10.");
  const groups = Object.entries({
    arrays: arrayRows(scale),
    models: modelRows(scale),
    tables: [...tableRows(scratch, scale), ...frameRows(scale)],
    commands: commandRows(scratch),
    courses: courseRows(scratch),
  });
  const known = new Set(
    groups.flatMap(([group, rows]) => [group, ...rows.map(({ name }) => name)]),
  );
  const unknown = names.find((name) => !known.has(name));
  if (unknown)
    throw new UsageError(`there is no row "${unknown}". Choose from ${[...known].join(", ")}.`);
  await installPeers();

  console.log(
    `\n${os.cpus()[0].model}, ${THREADS} threads each. A ratio is the peer's time over ours.`,
  );
  const measured = new Map<string, Ratios[]>();
  for (const [group, rows] of groups) {
    const chosen = rows.filter(
      ({ name }) => names.length === 0 || names.includes(name) || names.includes(group),
    );
    if (chosen.length === 0) continue;
    console.log(`\n### ${group[0].toUpperCase()}${group.slice(1)}\n`);
    printHeader(HEADER, 2);
    const ratios: Ratios[] = [];
    for (const row of chosen) ratios.push(await compare(row));
    measured.set(group, ratios);
  }
  printSummary(measured);
}

withScratch(main).catch(exitWith);
