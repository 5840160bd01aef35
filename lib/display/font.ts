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

const UNITS_PER_EM = 2048;

/** The widths from the space to the tilde, which spare most charts the 0.15 s of reading the fonts. */
const ASCII_WIDTHS = {
  regular: [
    651, 821, 942, 1716, 1303, 1946, 1597, 563, 799, 799, 1024, 1716, 651, 739, 651, 690, 1303,
    1303, 1303, 1303, 1303, 1303, 1303, 1303, 1303, 1303, 690, 690, 1716, 1716, 1716, 1087, 2048,
    1401, 1405, 1430, 1577, 1294, 1178, 1587, 1540, 604, 604, 1343, 1141, 1767, 1532, 1612, 1235,
    1612, 1423, 1300, 1251, 1499, 1401, 2025, 1403, 1251, 1403, 799, 690, 799, 1716, 1024, 1024,
    1255, 1300, 1126, 1300, 1260, 721, 1300, 1298, 569, 569, 1186, 569, 1995, 1298, 1253, 1300,
    1300, 842, 1067, 803, 1298, 1212, 1675, 1212, 1212, 1075, 1303, 690, 1303, 1716,
  ],
  bold: [
    713, 934, 1067, 1716, 1425, 2052, 1786, 627, 936, 936, 1071, 1716, 778, 850, 778, 748, 1425,
    1425, 1425, 1425, 1425, 1425, 1425, 1425, 1425, 1425, 819, 819, 1716, 1716, 1716, 1188, 2048,
    1585, 1561, 1503, 1700, 1399, 1399, 1681, 1714, 762, 762, 1587, 1305, 2038, 1714, 1741, 1501,
    1741, 1577, 1475, 1397, 1663, 1585, 2259, 1579, 1483, 1485, 936, 748, 936, 1716, 1024, 1024,
    1382, 1466, 1214, 1466, 1389, 891, 1466, 1458, 702, 702, 1362, 702, 2134, 1458, 1407, 1466,
    1466, 1010, 1219, 979, 1458, 1335, 1892, 1321, 1335, 1192, 1458, 748, 1458, 1716,
  ],
};

export function textWidth(text: string, size: number, bold = false): number {
  const known = ASCII_WIDTHS[bold ? "bold" : "regular"];
  let units = 0;
  // The minus sign is as wide as the plus.
  for (const character of text.replaceAll("−", "+")) {
    units +=
      known[character.charCodeAt(0) - 32] ??
      (bold ? heavy : regular)().charToGlyph(character).advanceWidth ??
      UNITS_PER_EM;
  }
  return (units / UNITS_PER_EM) * size;
}
