// What `psetbook new --from` says about a notebook and its files.
import { partsOf } from "../notebook/parts";
import { count, fileList, indent } from "../report";
import type { Converted, Placed } from "./convert";
import type { CourseFiles } from "./files";

const WIDTH = 70;

/** The start of some code, on one line and without control characters. */
function opening(code: string): string {
  const line = code
    .trim()
    .replace(/\s*\n[^]*/, " …")
    .replace(/\p{Cc}/gu, " ");
  return line.length > WIDTH ? `${line.slice(0, WIDTH)}…` : line;
}

function list(title: string, items: string[]): string[] {
  return items.length > 0 ? [title, ...[...new Set(items)].map((item) => indent(item, 2))] : [];
}

/** A place with the names of its stubs, by which the student can find it. */
function answersIn({ place, code }: Placed): string {
  const names = new Set(
    Array.from(code.matchAll(/\bunanswered\("([\w., ]+)"\)/g), ([, name]) => name),
  );
  names.delete("the statement above");
  return names.size > 0 ? `${place}: ${[...names].join(", ")}` : place;
}

/** `noun` is what the translations are, such as "code cell". */
function translationLines(translations: Placed[], noun: string): string[] {
  const declined = translations.flatMap(({ place, declined }) =>
    declined.map((one) => ({ ...one, place })),
  );
  const translated = translations.reduce((sum, one) => sum + one.translated, 0);
  const whole = translations.filter((one) => one.declined.length === 0);
  const toAnswer = translations.filter(({ unanswered }) => unanswered > 0).map(answersIn);
  const listed = (isConsequence: boolean): string[] =>
    declined
      .filter((one) => one.isConsequence === isConsequence)
      .map(
        ({ place, python, reason }) =>
          `${place}: ${opening(python)}\n  ${reason.replace(/\p{Cc}/gu, " ")}`,
      );
  return [
    `Translated ${translated} of ${count(translated + declined.length, "statement")}, and ${whole.length} of ${count(translations.length, noun)} whole.`,
    ...list("Yours to write:", toAnswer),
    ...list("Not translated, and left as Python under a [Fill in: …] placeholder:", listed(false)),
    ...list("Left as well, because they need a value that is not known:", listed(true)),
  ];
}

const section = (title: string, lines: string[]): string =>
  [title, ...lines.map((line) => indent(line, 2))].join("\n");

export function notebookReport(name: string, converted: Converted, setAside: string[]): string {
  const { notebook, dropped, translations } = converted;
  const parts = partsOf(notebook, name).filter(({ question }) => question !== name);
  const questions = new Set(parts.map(({ question }) => question)).size;
  const found = `${count(questions, "question")}, ${count(parts.filter(({ title }) => title).length, "part")}`;
  return section(`${name}: ${found}`, [
    ...translationLines(translations, "code cell"),
    ...[...Map.groupBy(dropped, ({ kind }) => kind)].flatMap(([kind, own]) =>
      list(
        `${kind}, dropped:`,
        own.map(({ code }) => opening(code)),
      ),
    ),
    ...list("Shown as text, because the PDF cannot typeset them:", setAside),
  ]);
}

export function helpersReport(helpers: Placed[]): string {
  return section("Helper files:", translationLines(helpers, "file"));
}

export function filesReport({ made, copies, moved, missing, withheld }: CourseFiles): string[] {
  const line = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`${title}: ${fileList(names).join(", ")}`] : [];
  return [
    ...line("Written", [...made.keys()]),
    ...line("Copied", [...copies.keys()]),
    ...[...moved].slice(0, 20).map(([before, after]) => `  ${before} is now ${after}`),
    ...line("Not copied, because they are hidden or hold credentials", [...withheld]),
    ...line(
      "Not found, so fetch any that the code does not write",
      [...missing].filter((name) => !made.has(name)),
    ),
  ];
}
