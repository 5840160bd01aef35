import path from "node:path";
import type { DataSource } from "../../core/host";
import { range } from "../../array/vector";
import { inFile } from "../../data/file";
import { type Column, expand, respell } from "../../data/tables/rules/columns";
import { toFrame } from "../../data/frames/danfo";
import type { Frame } from "../../data/frames/types";
import { isMissing, isWord } from "../../data/tables/rules/numbers";
import { fold } from "../../data/tables/rules/spellings";
import { Table } from "../../data/tables/table";
import { BUILT_IN_FOLDER, loadNamed, type NamedSet } from "./lookup";

export interface Titanic {
  /** The labelled passengers, in the columns of `TITANIC_COLUMNS`. */
  training: Frame;
  /** 1 for survived. */
  labels: number[];
  test: Frame;
  /** Only the built-in data has them. */
  testLabels?: number[];
  /** Rows of the training file that were left out for having no label. */
  unlabelled: number;
  source: DataSource;
}

export const TITANIC_COLUMNS = "pclass sex age sibsp parch ticket fare cabin embarked".split(" ");

/** Each category with its other spellings. */
const CATEGORIES: Record<string, Record<string, string[]>> = {
  survived: { 0: ["0.0", "0,0", "no", "false"], 1: ["1.0", "1,0", "yes", "true"] },
  sex: { female: ["f"], male: ["m"] },
  embarked: { C: ["cherbourg"], Q: ["queenstown"], S: ["southampton"] },
};

function categories(table: Table, name: string): (string | null)[] {
  const raw = table.cells(name);
  const known = Object.entries(CATEGORIES[name]);
  const column = respell(raw, (cell) => {
    if (isMissing(cell)) return null;
    const match = known.find(([own, others]) => [fold(own), ...others].includes(fold(cell)));
    if (!match) throw raw.fault(cell, `is not ${known.map(([own]) => own).join(" or ")}.`);
    return match[0];
  });
  return expand({ name, kind: "text", ...column }).values as (string | null)[];
}

function quantities(table: Table, name: string): Float64Array {
  const raw = table.cells(name);
  const word = raw.levels.find(isWord);
  if (word) throw raw.fault(word, "is not a number.");
  const values = expand(table.column(name, "number")).values as Float64Array;
  const impossible = values.findIndex((value) => value < 0 || value === Infinity);
  if (impossible < 0) return values;
  throw table.fault(name, impossible, "cannot be right. Leave an unknown value empty.");
}

function passengers(table: Table, rows: number[]): Column[] {
  return TITANIC_COLUMNS.map((name): Column => {
    if (name in CATEGORIES || name === "ticket" || name === "cabin") {
      const all =
        name in CATEGORIES ? categories(table, name) : expand(table.column(name, "text")).values;
      return { name, kind: "text", values: rows.map((i) => all[i] as string | null) };
    }
    const all = quantities(table, name);
    return { name, kind: "number", values: Float64Array.from(rows, (i) => all[i]) };
  });
}

/** Tickets and cabins stay as they are written. */
const readPassengers = (file: string): Table => new Table(file, { caseSensitive: true });

/** The labelled rows of a file that has the course's columns, among any others. */
export function readLabelled(file: string): {
  columns: Column[];
  labels: number[];
  unlabelled: number;
} {
  return inFile(file, () => {
    const table = readPassengers(file);
    const survived = categories(table, "survived");
    const rows = range(survived.length).filter((i) => survived[i] !== null);
    if (rows.length === 0) throw new Error("no passenger has a label.");
    const unlabelled = survived.length - rows.length + table.sheet.emptyRows;
    return {
      columns: passengers(table, rows),
      labels: rows.map((i) => Number(survived[i])),
      unlabelled,
    };
  });
}

function withTraining(
  file: string,
  test: Column[],
  testLabels?: number[],
): Omit<Titanic, "source"> {
  const { columns, labels, unlabelled } = readLabelled(file);
  return { training: toFrame(columns), labels, unlabelled, test: toFrame(test), testLabels };
}

export const TITANIC: NamedSet<Omit<Titanic, "source">> = {
  name: "Titanic",
  readCourse([training, test]) {
    const columns = inFile(test, () => {
      const table = readPassengers(test);
      table.warnOfEmptyRows();
      return passengers(table, range(table.sheet.rows));
    });
    return withTraining(training, columns);
  },
  builtIn() {
    const { columns, labels } = readLabelled(path.join(BUILT_IN_FOLDER, "titanic-test.csv"));
    return withTraining(path.join(BUILT_IN_FOLDER, "titanic-training.csv"), columns, labels);
  },
  builtInDescription:
    "Kaggle's 891 labelled passengers, from Paul Hendricks's R package titanic (CC0), with a quarter held out.",
};

/** The Titanic passengers: the course's if they are found, and otherwise the built-in ones. */
export function loadTitanic(): Titanic {
  return loadNamed(TITANIC);
}
