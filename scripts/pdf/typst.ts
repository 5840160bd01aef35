// Writes Typst's source, runs it, and traces what it complains of back to the cell.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../setup/sources";
import { stopping } from "../stopping";
import type { Place } from "./problems";

/** In points, as style.typ has them. */
export const PAGE = { width: 475, height: 650, textSize: 10.5, tableSize: 9, smallest: 7 };

/** Typst's own source, which `literal` passes on as it is. */
export class Source {
  constructor(readonly text: string) {}
}

export const content = (markup: string): Source => new Source(`[${markup}]`);
/** Made where it is used, so that an error in the file is traced to its cell. */
export const image = (file: string): Source => new Source(`image(${literal(file)})`);
export const points = (length: number): Source => new Source(`${literal(length)}pt`);

/** A value as Typst's data. Users' text enters the document only through here. */
export function literal(value: unknown): string {
  if (value instanceof Source) return value.text;
  if (value === undefined) return "none";
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (typeof value === "boolean") return String(value);
  if (Array.isArray(value)) return `(${value.map((entry) => `${literal(entry)},`).join("")})`;
  if (typeof value === "object") return `(${named(value!).join(", ") || ":"})`;
  const escape = (character: string): string => `\\u{${character.charCodeAt(0).toString(16)}}`;
  return `"${String(value)
    .toWellFormed()
    .replace(/["\\\p{Cc}\u2028\u2029]/gu, escape)}"`;
}

function named(options: object): string[] {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${name}: ${literal(value)}`);
}

/** Markup that calls a function of Typst's or of style.typ. */
export function call(name: string, values: unknown[] = [], options: object = {}): string {
  return `#${name}(${[...values.map(literal), ...named(options)].join(", ")});`;
}

/** A stretch of the document. */
export interface Piece {
  place: Place;
  typst: string;
}

export interface Section {
  level: number;
  title: string;
  first: number;
  last: number;
}

// Tags would triple the size of a PDF with much highlighted code.
const COMPILE = ["compile", "main.typ", "--no-pdf-tags"];
const QUERY = ["eval", "query(<sections>).first().value", "--in", "main.typ"];
const MISSING_GLYPH = /the text `?"(.*?)"`? could not be displayed/g;

function run(
  folder: string,
  args: string[],
): Promise<{ ok: boolean; out: string; report: string }> {
  const fonts = path.join(ROOT, "node_modules/dejavu-fonts-ttf/ttf");
  // With no date, the same notebooks give the same bytes.
  const env = { ...process.env, SOURCE_DATE_EPOCH: "0" };
  const options = { cwd: folder, env, maxBuffer: Infinity, signal: stopping };
  return new Promise((resolve) =>
    execFile(
      "typst",
      [...args, "--root", ".", "--font-path", fonts],
      options,
      (error, out, report) =>
        resolve({ ok: !error, out, report: report || (error?.message ?? "") }),
    ),
  );
}

function reportErrors(report: string, pieces: Piece[], elsewhere: Place): void {
  const errors = report.split(/^(?=error:|warning:)/m).filter((one) => one.startsWith("error:"));
  for (const error of errors.length > 0 ? errors : [report]) {
    const line = Number(/main\.typ:(\d+)/.exec(error)?.[1]);
    const message = error.split("\n")[0].replace("error: ", "");
    (pieces[line - 1]?.place ?? elsewhere).error(`Typst cannot set this: ${message}.`);
  }
}

function reportGlyphs(report: string, pieces: Piece[], elsewhere: Place): void {
  for (const [, escaped] of report.matchAll(MISSING_GLYPH)) {
    const text = escaped.replace(/\\u\{(\w+)\}/g, (_, hex) =>
      String.fromCodePoint(parseInt(hex, 16)),
    );
    const code = text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    (pieces.find(({ typst }) => typst.includes(text))?.place ?? elsewhere).warn(
      `no font has "${text}" (U+${code}), so the PDF shows a box for it.`,
    );
  }
}

/** Sets the pieces, each of which is one line of source, in a folder that has their pictures. */
export async function typeset(
  pieces: Piece[],
  folder: string,
  elsewhere: Place,
): Promise<{ pdf: Buffer; sections: Section[] } | undefined> {
  fs.copyFileSync(path.join(ROOT, "scripts/pdf/style.typ"), path.join(folder, "style.typ"));
  fs.writeFileSync(path.join(folder, "main.typ"), pieces.map(({ typst }) => typst).join("\n"));
  // Only under an archival standard does Typst say that a character is in no font. It then writes
  // nothing, so a document that falls short of the standard is compiled again without it.
  const [strict, query] = await Promise.all([
    run(folder, [...COMPILE, "--pdf-standard", "a-2b"]),
    run(folder, [...QUERY, "--input", "draft=yes"]),
  ]);
  const compiled = strict.ok ? strict : await run(folder, COMPILE);
  stopping.throwIfAborted();
  const failed = [compiled, query].find(({ ok }) => !ok);
  if (failed) return void reportErrors(failed.report, pieces, elsewhere);
  reportGlyphs(strict.report, pieces, elsewhere);
  return { pdf: fs.readFileSync(path.join(folder, "main.pdf")), sections: JSON.parse(query.out) };
}
