// A course's Markdown may have what the PDF refuses, such as a slip in TeX or a lost image. The
// exporter itself says where, and just that is set aside, so that the notebook builds.
import fs from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { mathsSpans } from "../notebook/markdown";
import { type Notebook, sourceOf } from "../notebook/notebook";
import { NotebookReader } from "../pdf/cells";
import { Maths } from "../pdf/maths";
import { Pictures } from "../pdf/pictures";
import { excerpt, Problems } from "../pdf/problems";
import { fenced } from "./fenced";
import { linksIn, withLinkMoved } from "./prose";

const STAND_IN = "missing-image.svg";
const STAND_IN_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="40"><rect width="300" height="40" fill="#eee"/><text x="150" y="25" text-anchor="middle" font-family="DejaVu Sans, sans-serif" font-size="13">The course's image is missing.</text></svg>\n`;

/** The exporter's errors, by the index of their cell. */
function errorsOf(notebook: Notebook, folder: string, scratch: string): Map<number, string[]> {
  const problems = new Problems();
  const maths = new Maths(folder, problems.at("macros"));
  new NotebookReader(maths, new Pictures(folder, scratch), problems, 0).read("", notebook);
  const errors = problems.list("errors").flatMap((error) => {
    const [, cell, message] = /^, cell (\d+): (.*)/s.exec(error) ?? [];
    return cell ? [{ cell: Number(cell) - 1, message }] : [];
  });
  const byCell = Map.groupBy(errors, ({ cell }) => cell);
  return new Map([...byCell].map(([cell, own]) => [cell, own.map(({ message }) => message)]));
}

function asCode(tex: string): string {
  const ticks = tex.includes("`") ? "``" : "`";
  return `${ticks}${tex.replace(/\s*\n\s*/g, " ")}${ticks}`;
}

function withoutSlips(markdown: string, errors: string, folder: string): string {
  let mended = markdown;
  for (const { start, end } of mathsSpans(markdown).reverse()) {
    const tex = markdown.slice(start, end);
    const typed = excerpt(tex.replace(/^\\(\\[([][^]*)\\(\\[)\]])$/, "$1$2"));
    if (errors.includes(typed)) mended = mended.slice(0, start) + asCode(tex) + mended.slice(end);
  }
  if (mended !== markdown) return mended;
  for (const { link, isImage } of linksIn(markdown)) {
    if (!isImage || !errors.includes(`"${unescape(link)}"`)) continue;
    fs.writeFileSync(path.join(folder, STAND_IN), STAND_IN_SVG);
    mended = withLinkMoved(mended, link, STAND_IN);
  }
  if (mended !== markdown) return mended;
  // An environment that is never closed, or that an empty line cuts in two.
  const [, name] = /^\\begin\{([a-z]+\*?)\} /im.exec(errors) ?? [];
  const marks = new RegExp(`(?<!\`)\\\\(begin|end)\\{${name?.replace("*", "\\*")}\\}`, "g");
  const spans = mathsSpans(markdown);
  return markdown.replace(marks, (mark, _, at) =>
    spans.some(({ start, end }) => start <= at && at < end) ? mark : asCode(mark),
  );
}

/** Mends the notebook in place, and says what it set aside. Its images are already in `folder`. */
export function setSlipsAside(notebook: Notebook, folder: string, scratch: string): string[] {
  const said = new Set<string>();
  for (let round = 1; round <= 6; round++) {
    const errors = errorsOf(notebook, folder, scratch);
    if (errors.size === 0) break;
    for (const [k, messages] of errors) {
      const cell = notebook.cells[k];
      const source = sourceOf(cell);
      const mended = withoutSlips(source, messages.join("\n"), folder);
      const headings = source.match(/^#{1,2} [^$\\\n]*$/gm) ?? [];
      const isHopeless = mended === source || round >= 5;
      cell.source = isHopeless ? [...headings, fenced(source, "text")].join("\n\n") : mended;
      for (const message of messages) said.add(`cell ${k + 1}: ${message}`);
    }
  }
  return [...said];
}
