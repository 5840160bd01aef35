import path from "node:path";
import type { DataSource } from "../../core/host";
import { inFile } from "../../data/file";
import { DataFrame } from "../../data/frames/frame";
import { completeRows } from "../../data/frames/selection";
import { respell } from "../../data/tables/rules/columns";
import { isMissing, isWord } from "../../data/tables/rules/numbers";
import { TableFile } from "../../data/tables/table-file";
import { cellsOf, type Column, type Numbers, take } from "../../table/column";
import { fold } from "../../table/spellings";
import { Table } from "../../table/table";
import { BUILT_IN_FOLDER, loadNamed, type NamedSet } from "./lookup";

export interface Titanic {
  /** The labelled passengers, in the columns of `TITANIC_COLUMNS`. */
  training: DataFrame;
  /** 1 for survived. */
  labels: number[];
  test: DataFrame;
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

function categories(table: TableFile, name: string): Column {
  const raw = table.cells(name);
  const known = Object.entries(CATEGORIES[name]);
  return respell(raw, (cell) => {
    if (isMissing(cell)) return null;
    const match = known.find(([own, others]) => [fold(own), ...others].includes(fold(cell)));
    if (!match) throw raw.fault(cell, `is not ${known.map(([own]) => own).join(" or ")}.`);
    return match[0];
  });
}

function quantities(table: TableFile, name: string): Column {
  const raw = table.cells(name);
  const word = raw.levels.find(isWord);
  if (word) throw raw.fault(word, "is not a number.");
  const column = table.column(name, "number") as Numbers;
  const impossible = column.values.findIndex((value) => value < 0 || value === Infinity);
  if (impossible < 0) return column;
  throw table.fault(name, impossible, "cannot be right. Leave an unknown value empty.");
}

function passengersIn(table: TableFile): Table {
  const columns = TITANIC_COLUMNS.map((name) => {
    if (name in CATEGORIES) return categories(table, name);
    return name === "ticket" || name === "cabin"
      ? table.column(name, "text")
      : quantities(table, name);
  });
  return new Table(table.source.rows, TITANIC_COLUMNS, columns);
}

/** Tickets and cabins stay as they are written. */
const readPassengers = (file: string): TableFile => new TableFile(file, { caseSensitive: true });

/** The labelled rows of a file that has the course's columns, among any others. */
export function readLabelled(file: string): {
  passengers: DataFrame;
  labels: number[];
  unlabelled: number;
} {
  return inFile(file, () => {
    const table = readPassengers(file);
    const survived = categories(table, "survived");
    const rows = completeRows(Table.of([["survived", survived]]));
    if (rows.length === 0) throw new Error("no passenger has a label.");
    const unlabelled = table.source.rows - rows.length + table.source.emptyRows;
    return {
      passengers: new DataFrame(passengersIn(table).selectRows(rows)),
      labels: cellsOf(take(survived, rows)).map(Number),
      unlabelled,
    };
  });
}

function withTraining(
  file: string,
  test: DataFrame,
  testLabels?: number[],
): Omit<Titanic, "source"> {
  const { passengers, labels, unlabelled } = readLabelled(file);
  return { training: passengers, labels, unlabelled, test, testLabels };
}

export const TITANIC: NamedSet<Omit<Titanic, "source">> = {
  name: "Titanic",
  readCourse([training, test]) {
    const passengers = inFile(test, () => {
      const table = readPassengers(test);
      table.warnOfEmptyRows();
      return new DataFrame(passengersIn(table));
    });
    return withTraining(training, passengers);
  },
  builtIn() {
    const { passengers, labels } = readLabelled(path.join(BUILT_IN_FOLDER, "titanic-test.csv"));
    return withTraining(path.join(BUILT_IN_FOLDER, "titanic-training.csv"), passengers, labels);
  },
  builtInDescription:
    "Kaggle's 891 labelled passengers, from Paul Hendricks's R package titanic (CC0), with a quarter held out.",
};

/** The Titanic passengers: the course's if they are found, and otherwise the built-in ones. */
export function loadTitanic(): Titanic {
  return loadNamed(TITANIC);
}
