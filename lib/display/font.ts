// Figures use one font that ships with psetbook, so they come out the same on every machine.
import fs from "node:fs";
import path from "node:path";
import { lazy, lazyPackage } from "../core/lazy";

export const FONT = "DejaVu Sans";
export const FONT_STACK = `${FONT}, Verdana, sans-serif`;

export function fontFile(bold: boolean): string {
  const folder = path.dirname(require.resolve("dejavu-fonts-ttf/package.json"));
  return path.join(folder, "ttf", bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf");
}

const opentype = lazyPackage<typeof import("opentype.js")>("opentype.js");
const [regular, heavy] = [false, true].map((bold) =>
  lazy(() =>
    opentype().parse(new Uint8Array(fs.readFileSync(fontFile(bold))).buffer, { lowMemory: true }),
  ),
);

export function textWidth(text: string, size: number, bold = false): number {
  const font = bold ? heavy() : regular();
  let units = 0;
  for (const character of text)
    units += font.charToGlyph(character).advanceWidth ?? font.unitsPerEm;
  return (units / font.unitsPerEm) * size;
}
