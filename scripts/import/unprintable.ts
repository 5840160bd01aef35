// A course's Markdown may have something that the PDF cannot show, such as a mistake in TeX or a
// missing image. Only that is set aside, so that the imported notebook builds.
import fs from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { type Notebook, sourceOf } from "../notebook/notebook";
import { type CellError, pdfErrorsIn } from "../pdf/errors";
import { fenced } from "./fenced";
import { linksIn, withLinkMoved } from "./prose";

const STAND_IN = "missing-image.svg";
const STAND_IN_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="40"><rect width="300" height="40" fill="#eee"/><text x="150" y="25" text-anchor="middle" font-family="DejaVu Sans, sans-serif" font-size="13">The course's image is missing.</text></svg>\n`;
/** One error can hide another, so the notebook is checked again after each round of changes. */
const ROUNDS = 5;

function asCode(tex: string): string {
  const ticks = tex.includes("`") ? "``" : "`";
  return `${ticks}${tex.replace(/\s*\n\s*/g, " ")}${ticks}`;
}

function withoutErrors(markdown: string, errors: CellError[], folder: string): string {
  const spans = errors.flatMap((error) => error.spans).sort((a, b) => a.start - b.start);
  let [result, copied] = ["", 0];
  for (const { start, end } of spans) {
    if (start < copied) continue;
    result += markdown.slice(copied, start) + asCode(markdown.slice(start, end));
    copied = end;
  }
  result += markdown.slice(copied);
  const lost = errors.flatMap(({ subject }) =>
    subject?.kind === "image" ? unescape(subject.link) : [],
  );
  for (const { link, isImage } of linksIn(result)) {
    if (!isImage || !lost.includes(unescape(link))) continue;
    fs.writeFileSync(path.join(folder, STAND_IN), STAND_IN_SVG);
    result = withLinkMoved(result, link, STAND_IN);
  }
  return result;
}

/** The whole cell as text, under its headings. */
function asText(markdown: string): string {
  const headings = markdown.match(/^#{1,2} [^$\\\n]*$/gm) ?? [];
  return [...headings, fenced(markdown, "text")].join("\n\n");
}

/** Changes the notebook in place, and says what it set aside. Its images are already in `folder`. */
export function setUnprintableAside(notebook: Notebook, folder: string, scratch: string): string[] {
  const reasons = new Set<string>();
  for (let round = 1; round <= ROUNDS; round++) {
    const errors = pdfErrorsIn(notebook, folder, scratch).filter(
      ({ cell }) => notebook.cells[cell].cell_type === "markdown",
    );
    if (errors.length === 0) break;
    for (const [k, own] of Map.groupBy(errors, ({ cell }) => cell)) {
      const source = sourceOf(notebook.cells[k]);
      const changed = withoutErrors(source, own, folder);
      notebook.cells[k].source = changed === source || round === ROUNDS ? asText(source) : changed;
      for (const { message } of own) reasons.add(`cell ${k + 1}: ${message}`);
    }
  }
  return [...reasons];
}
