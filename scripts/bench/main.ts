// npm run bench [-- NAME… --data DIR]: psetbook and its peers in turn, on the same data.
import os from "node:os";
import { parseArgs } from "node:util";
import { formatNumber, mean, median, minBy } from "../../lib";
import { exitWith, UsageError } from "../errors";
import { withScratch } from "../stopping";
import type { Result, Row } from "./job";
import { installPeers, OURS, THREADS } from "./measure";
import { commandRows } from "./rows/commands";
import { courseRows } from "./rows/courses";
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

/** Prints a row against its faster peer, and gives the ratios of its later calls and its first. */
async function compare({ title, peers, measure }: Row): Promise<number[]> {
  const ours = await measure(OURS);
  const results: (Result & { tool: string })[] = [];
  for (const tool of peers) results.push({ tool, ...(await measure(tool)) });
  const peer = results.length > 0 ? minBy(results, later) : undefined;
  const ratios = peer
    ? [later, first].map((time) => Math.min(...results.map(time)) / time(ours))
    : [];
  const both = (show: (result: Result) => string): string =>
    [ours, peer].flatMap((result) => (result && show(result)) || []).join(" / ");
  printLine([
    title,
    peer?.tool ?? "",
    later(ours).toPrecision(2),
    ...(peer ? ratios.map(times) : ["", ""]),
    both(({ peakBytes }) => (peakBytes ? String(Math.round(peakBytes / 1e6)) : "")),
    both(({ summary }) => (summary === undefined ? "" : formatNumber(summary))),
  ]);
  return ratios;
}

async function main(scratch: string): Promise<void> {
  const { values, positionals: names } = parseArgs({
    options: { data: { type: "string" } },
    allowPositionals: true,
  });
  process.env.PSETBOOK_DATA = values.data ?? "builtin";
  const groups = Object.entries({
    arrays: arrayRows(1),
    models: modelRows(1),
    tables: tableRows(scratch),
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
    `\n${os.cpus()[0].model}, ${THREADS} threads each. A ratio is the peer's time over ours.\n`,
  );
  printLine(HEADER);
  printLine(HEADER.map((_, k) => (k < 2 ? "---" : "--:")));
  for (const [group, rows] of groups) {
    const chosen = rows.filter(
      ({ name }) => names.length === 0 || names.includes(name) || names.includes(group),
    );
    const ratios: number[][] = [];
    for (const row of chosen) ratios.push(await compare(row));
    const compared = ratios.filter((pair) => pair.length > 0);
    if (compared.length < 2) continue;
    const means = [0, 1].map((k) => Math.exp(mean(compared.map((pair) => Math.log(pair[k])))));
    printLine([
      `**Geometric mean, ${group}**`,
      "",
      "",
      ...means.map((ratio) => `**${times(ratio)}**`),
      "",
      "",
    ]);
  }
}

withScratch(main).catch(exitWith);
