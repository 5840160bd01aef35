// Results as the Markdown that GitHub Actions shows on a run's page.
import type { Result, Results } from "./results";

const MARKS = { done: "✅", passed: "✅", failing: "❌", unanswered: "⬜", unchecked: "⚠️" };

/** GitHub drops a summary of over 1 MiB, so each part's details are cut to this many characters. */
const MOST_CHARACTERS = 500;

/** As character references, punctuation cannot end a cell or start any markup. */
function plain(text: string): string {
  return text
    .replace(/[!#$&*:<>@[\\\]_`|~]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/\r\n?|\n/g, "<br>");
}

function row({ file, name, status, details }: Result): string {
  const text = details.join("\n");
  const cut = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
  return `| ${MARKS[status]} ${status} | ${[file, name, cut].map(plain).join(" | ")} |`;
}

export function stepSummary({ command, totals, results }: Results): string {
  const counts = Object.entries(totals).map(([status, count]) => `${count} ${status}`);
  return [
    `\n### psetbook ${command}: ${counts.join(", ")}\n`,
    "| Status | File | Name | Details |",
    "| --- | --- | --- | --- |",
    ...results.map(row),
    "",
  ].join("\n");
}
