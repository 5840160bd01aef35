// A figure as a file.
import fs from "node:fs";
import { deflateSync } from "node:zlib";
import { writeImage } from "../../data/arrays/image";
import { rasterise } from "../figure";
import { setFormulas } from "../svg-text";

export const FORMATS = ["png", "svg", "pdf", "jpg", "jpeg"];

/** Pixels in a file for each on the screen. */
const ZOOM = 3;

/** A PDF of one page that the picture fills. */
function pdfOf(width: number, height: number, rgb: Uint8Array): Buffer {
  const stream = (keys: string, bytes: string): string =>
    `<< ${keys} /Length ${bytes.length} >>\nstream\n${bytes}\nendstream`;
  const [across, down] = [width, height].map((side) => (side / ZOOM).toFixed(2));
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${across} ${down}] /Contents 4 0 R /Resources << /XObject << /Figure 5 0 R >> >> >>`,
    stream("", `${across} 0 0 ${down} 0 0 cm /Figure Do`),
    stream(
      `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /FlateDecode`,
      deflateSync(rgb).toString("latin1"),
    ),
  ];
  let [file, offsets] = ["%PDF-1.4\n", "0000000000 65535 f \n"];
  objects.forEach((object, k) => {
    offsets += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${k + 1} 0 obj\n${object}\nendobj\n`;
  });
  return Buffer.from(
    `${file}xref\n0 6\n${offsets}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}

export function saveDrawing(file: string, format: string, draft: string): void {
  const svg = setFormulas(draft);
  if (format === "svg") return fs.writeFileSync(file, svg);
  const image = rasterise(svg, ZOOM);
  if (format === "png") return fs.writeFileSync(file, image.asPng());
  const rgb = image.pixels.filter((_, k) => k % 4 !== 3);
  if (format === "pdf") return fs.writeFileSync(file, pdfOf(image.width, image.height, rgb));
  writeImage(file, { shape: [image.height, image.width, 3], data: Float64Array.from(rgb) });
}
