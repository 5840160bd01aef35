// Rebuilds the files in data/ from their sources. data/README.md says how to fetch those.
import fs from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import { BUILT_IN_FOLDER } from "../../lib/courses/sets/lookup";
import { SPAM_FEATURES } from "../../lib/courses/sets/spam";
import { readLabelled, TITANIC_COLUMNS } from "../../lib/courses/sets/titanic";
import { listFiles } from "../../lib/data/walk";
import { stratifiedFolds } from "../../lib/evaluate/folds";
import { exitWith, UsageError } from "../errors";

type Row = [label: number, ...cells: (number | string | null)[]];

/** Holds out a seeded quarter of each class. */
function writeSplit(name: string, fields: string[], rows: Row[]): void {
  const [{ train, test }] = stratifiedFolds(
    rows.map(([label]) => label),
    { folds: 4 },
  );
  for (const [part, indices] of Object.entries({ training: train, test })) {
    const text = Papa.unparse({ fields, data: indices.map((i) => rows[i]) }, { newline: "\n" });
    fs.writeFileSync(path.join(BUILT_IN_FOLDER, `${name}-${part}.csv`), `${text}\n`);
  }
}

function passengerRows(file: string): Row[] {
  const { passengers, labels } = readLabelled(file);
  return passengers.values.map((row, i) => [
    labels[i],
    ...row.map((cell) => (Number.isNaN(cell) ? null : cell)),
  ]);
}

/** A word counts where it stands whole, in any case. The mail's header is left out. */
function countFeatures(mail: string): number[] {
  const body = mail.slice(mail.search(/\r?\n\r?\n/) + 1).toLowerCase();
  const tokens = body.match(/[a-z]+|[^a-z\s]/g) ?? [];
  return SPAM_FEATURES.map((feature) => tokens.filter((token) => token === feature).length);
}

function mailRows(packageFolder: string): Row[] {
  return listFiles(path.join(packageFolder, "data"))
    .filter((file) => /(ham|spam)-\d\/[^/]+\.json$/.test(file))
    .map((file): Row => {
      const { group, text } = JSON.parse(fs.readFileSync(file, "utf8"));
      return [Number(group.startsWith("spam")), ...countFeatures(text)];
    });
}

const [titanicFile, spamPackage] = process.argv.slice(2);
if (spamPackage) {
  writeSplit("titanic", ["survived", ...TITANIC_COLUMNS], passengerRows(titanicFile));
  writeSplit("spam", ["label", ...SPAM_FEATURES], mailRows(spamPackage));
} else {
  exitWith(
    new UsageError("name r-titanic's train.csv and the folder of the SpamAssassin package."),
  );
}
