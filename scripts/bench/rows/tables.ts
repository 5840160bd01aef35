// The rows of reading tables, and their files.
import fs from "node:fs";
import path from "node:path";
import { Random, range } from "../../../lib";
import type { Row } from "../job";
import { functionRow } from "../measure";

const TOWNS = ["Avonlea", "Brigadoon", "Camelot", "Dunwich", "Erewhon", "Flatland"];

interface Table {
  header: string[];
  line(random: Random): unknown[];
}

/** Measurements, a column with missing values, and one of text. */
const SURVEY: Table = {
  header: ["age", "income", "height", "score", "visits", "town", "label"],
  line: (random) => [
    random.uniform() < 0.1 ? "" : 18 + random.integer(70),
    random.uniform(1e4, 2e5).toFixed(2),
    random.normal(170, 10).toFixed(1),
    random.normal().toFixed(6),
    random.integer(20),
    TOWNS[random.integer(TOWNS.length)],
    random.integer(2),
  ],
};

/** As in MNIST, a fifth of the pixels are lit. */
const PIXELS: Table = {
  header: ["label", ...range(784).map((j) => `pixel${j}`)],
  line: (random) => [
    random.integer(10),
    ...range(784).map(() => (random.uniform() < 0.2 ? random.integer(256) : 0)),
  ],
};

export function tableRows(scratch: string, scale: number): Row[] {
  function write({ header, line }: Table, rows: number): string {
    const [file, random] = [path.join(scratch, `${rows}-${header.length}.csv`), new Random(1)];
    const lines = range(rows).map(() => line(random).join(","));
    fs.writeFileSync(file, `${header.join(",")}\n${lines.join("\n")}\n`);
    return file;
  }
  function row(name: string, what: string, peer: string, table: Table, size: number): Row {
    const rows = Math.round(size * scale);
    const title = `${what}, ${rows.toLocaleString("en")} × ${table.header.length}`;
    return functionRow({ name, title, peers: [peer], repeats: 2 }, () => ({
      module: "tables",
      name,
      input: write(table, rows),
    }));
  }
  return [
    row("csv", "`readCsv` with text", "pandas", SURVEY, 1_000_000),
    row("dataset", "`loadDataset` with text", "pandas", SURVEY, 500_000),
    row("dataset", "`loadDataset`, pixels", "pandas", PIXELS, 20_000),
    row("loadtxt", "`np.loadtxt`, pixels", "NumPy", PIXELS, 10_000),
  ];
}
