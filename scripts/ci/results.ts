// What `check` and `run` found, and the forms in which other programs read it.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { UsageError } from "../errors";
import { isFolder } from "../notebook/paths";
import { keepStdoutFree } from "../report";
import type { Call } from "../usage";
import { checkWritable } from "../writable";
import { junitXml } from "./junit";
import { stepSummary } from "./summary";

/** A part under `check`, or a whole notebook under `run`. */
export interface Result {
  /** The notebook or helper file, as the user would type its path. */
  file: string;
  name: string;
  status: "done" | "passed" | "failing" | "unanswered" | "unchecked";
  /** Whether it makes the command fail. */
  fails: boolean;
  details: string[];
}

export interface Results {
  command: string;
  ok: boolean;
  totals: Record<string, number>;
  results: Result[];
}

/** To be called before the run, so that a wrong option costs no wait. */
export function prepareReports({ json, junit }: Call["options"]): void {
  if (json) keepStdoutFree();
  if (!junit) return;
  const isTaken =
    isFolder(junit) ||
    (fs.existsSync(junit) && !/^\s*(<\?xml|<testsuite|$)/.test(fs.readFileSync(junit, "utf8")));
  if (isTaken)
    throw new UsageError(
      `--junit would overwrite "${junit}", which is not a report. Name another file.`,
    );
  checkWritable(path.dirname(junit), "Choose another --junit.");
}

/** Writes the reports that were asked for, and gives the command's exit status. */
export function report(
  { command, options }: Call,
  statuses: Result["status"][],
  found: Result[],
): number {
  const results = found.map((result) => ({
    ...result,
    details: result.details.map((detail) => stripVTControlCharacters(detail)),
  }));
  const countOf = (status: string): number => results.filter((one) => one.status === status).length;
  const all: Results = {
    command,
    ok: !results.some(({ fails }) => fails),
    totals: Object.fromEntries(statuses.map((status) => [status, countOf(status)])),
    results,
  };
  if (options.json) console.log(JSON.stringify(all, null, 2));
  if (options.junit) {
    fs.mkdirSync(path.dirname(options.junit), { recursive: true });
    fs.writeFileSync(options.junit, junitXml(all));
  }
  const { GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_STEP_SUMMARY) fs.appendFileSync(GITHUB_STEP_SUMMARY, stepSummary(all));
  return all.ok ? 0 : 1;
}
