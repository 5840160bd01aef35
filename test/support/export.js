// The exporter, called on notebooks that already have their outputs.
const fs = require("node:fs");
const path = require("node:path");
const { exportPdf } = require("../../dist/scripts/pdf/export");
const { notebook, pdfText } = require("./command");
const { folderWith } = require("./files");

/** `cells` is one notebook's, or an object with several notebooks' by their names. */
async function exported(cells, { files = {}, details = {} } = {}) {
  const named = Object.entries(Array.isArray(cells) ? { "n.ipynb": cells } : cells);
  const notebooks = new Map(named.map(([name, own]) => [name, JSON.parse(notebook(...own))]));
  const [folder, scratch] = [folderWith(files), folderWith()];
  const result = await exportPdf({ notebooks, folder, details, name: "hw", scratch });
  const file = path.join(scratch, "out.pdf");
  fs.writeFileSync(file, result.pdf);
  // Only what lies inside the margins counts, so a clipped line is missed.
  const pages = pdfText(file, "-layout", "-x", "60", "-y", "58", "-W", "490", "-H", "680").split(
    "\f",
  );
  return { ...result, file, pages, text: pages.slice(1).join("").replace(/\s/g, "") };
}

module.exports = { exported };
