// One PDF of some executed notebooks, for `build`, nbconvert and JupyterLab's menu alike.
import path from "node:path";
import type { DataSource } from "../../lib/core/host";
import { MACRO_FILE } from "../../lib/display/mathjax";
import { Failure } from "../errors";
import { type Details, DETAILS_FILE } from "../notebook/assignment";
import { type Notebook, outputsOf } from "../notebook/notebook";
import { isFile } from "../notebook/paths";
import { indent } from "../report";
import { appendixOf } from "./appendix";
import { partsFrom, withPageBreaks } from "./body";
import { NotebookReader } from "./cells";
import { Maths } from "./maths";
import { Pictures } from "./pictures";
import { Problems } from "./problems";
import { supportingCells } from "./supporting-code";
import { call, literal, type Section, typeset } from "./typst";

export interface Job {
  /** By their file names, in order. */
  notebooks: Map<string, Notebook>;
  /** Where their images, helpers and macros are. */
  folder: string;
  details: Details;
  /** The title, if the details have none. */
  name: string;
  /** An empty folder. */
  scratch: string;
}

export interface Export {
  pdf: Buffer;
  /** Each question and part, with its pages. */
  sections: Section[];
  /** The user's files that went into the PDF: images, and the macros. */
  files: string[];
  warnings: string[];
}

/** The named data sets that the outputs say were used, each once. */
function dataSources(notebooks: Notebook[]): DataSource[] {
  const sources = notebooks
    .flatMap(outputsOf)
    .flatMap(({ metadata }) => metadata?.psetbook?.source ?? []);
  return [
    ...new Map(sources.map((source) => [`${source.name} ${source.origin}`, source])).values(),
  ];
}

function preamble(details: Details, notebooks: Notebook[]): string {
  const keys = ["title", "course", "author", "collaborators", "date", "note"] as const;
  const fields = Object.fromEntries(
    keys.map((key) => [key, [details[key] ?? []].flat().join(", ").trim()]),
  );
  const sources = dataSources(notebooks).map(({ name, origin, description }) => ({
    name,
    origin,
    description,
  }));
  return `#import "style.typ": *; #show: writeup.with(${literal(fields)}, ${literal(sources)})`;
}

export async function exportPdf({
  notebooks,
  folder,
  details,
  name,
  scratch,
}: Job): Promise<Export> {
  const problems = new Problems();
  const [settings, macros] = [DETAILS_FILE, MACRO_FILE].map((name) => problems.at(name));
  const pictures = new Pictures(folder, scratch);
  let counts = new Map<string, number>();
  const parts = [...notebooks].flatMap(([name, notebook], k) => {
    const reader = new NotebookReader(new Maths(folder, macros), pictures, problems, counts);
    const blocks = reader.read(name, notebook);
    counts = reader.counts;
    const supporting = details.codeAppendix ? supportingCells(notebook.cells) : undefined;
    return partsFrom(blocks, name, `part-${k}`, supporting);
  });
  const all = [...notebooks.values()];
  const elsewhere = problems.at("the PDF");
  const pieces = [
    { place: settings, typst: preamble({ ...details, title: details.title || name }, all) },
    ...(details.pagePerQuestion === false
      ? parts.flatMap((part) => part.pieces)
      : withPageBreaks(parts)),
    ...appendixOf(parts, all, folder, !!details.libraryAppendix, problems.at("the appendix")),
    { place: elsewhere, typst: call("list-sections") },
  ];
  const result = await typeset(pieces, scratch, elsewhere);
  const errors = problems.list("errors");
  if (!result || errors.length > 0)
    throw new Failure(
      errors.length > 1
        ? `the PDF has ${errors.length} errors:\n${indent(errors.join("\n"), 2)}`
        : errors[0],
    );
  const files = [...pictures.files, path.join(folder, MACRO_FILE)].filter(isFile).sort();
  return { ...result, files, warnings: problems.list("warnings") };
}
