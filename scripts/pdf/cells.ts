// One notebook as the blocks of a PDF. Each knows its cell, so that any later error can name it.
import { defaultTreeAdapter as tree } from "parse5";
import { figureCaption } from "../jupyter/extension/latex.mjs";
import { LABEL_CLASS, NUMBER_CLASS, Numbering } from "../jupyter/extension/numbers.mjs";
import {
  attribute,
  createElement,
  elementsIn,
  hasClass,
  parseHtml,
  parseMarkdown,
} from "../notebook/markdown";
import {
  type Cell,
  type CellOutput,
  hasTag,
  isHidden,
  type Notebook,
  sourceOf,
} from "../notebook/notebook";
import { type Block, joined } from "./blocks";
import { figureOf } from "./figures";
import { blocksOf, type Page } from "./flow";
import { code, printed, remark } from "./listings";
import type { Maths } from "./maths";
import { decodePicture, PICTURE_TYPES, type Pictures } from "./pictures";
import type { Place, Problems } from "./problems";
import { PAGE_SCOPE } from "./scope";
import { checkMarkdown } from "./mistakes";
import { numberTables } from "./table-numbers";
import { applyTypography } from "./typography";

export interface CellBlock extends Block {
  place: Place;
  /** The cell whose code this is. */
  codeOf?: Cell;
  /** The line of a check that passed. */
  check?: string;
}

/** Blocks can be set only when the whole notebook is read, for its numbers and labels. */
type Later = () => Omit<CellBlock, "place">[];

const PARSERS = {
  "text/markdown": parseMarkdown,
  "text/latex": (tex: string) => createElement("div", tex),
  "text/html": parseHtml,
};

const asText = (stored: unknown): string => [stored].flat().join("");

export class NotebookReader {
  private readonly numbering = new Numbering();
  private hasMetStub = false;

  /** `countsBefore` has the numbers that the notebooks before this one reached. */
  constructor(
    private readonly maths: Maths,
    private readonly pictures: Pictures,
    private readonly problems: Problems,
    countsBefore = new Map<string, number>(),
  ) {
    // Equations and theorems start again in each notebook, as they do in JupyterLab.
    for (const name of ["Figure", "Table"]) this.counts.set(name, countsBefore.get(name) ?? 0);
  }

  get counts(): Map<string, number> {
    return this.numbering.counts;
  }

  read(name: string, notebook: Notebook): CellBlock[] {
    const cells = notebook.cells.map((cell, k) => {
      const place = this.problems.at(`${name}, cell ${k + 1}`, k);
      return { place, parts: isHidden(cell) ? this.macrosOf(cell) : this.cell(cell, place) };
    });
    for (const [label, tag] of this.numbering.labels) this.maths.typesetter.setLabel(label, tag);
    this.maths.finish();
    return cells.flatMap(({ place, parts }) =>
      parts.flatMap((later) => later()).map((block) => ({ ...block, place })),
    );
  }

  /** A cell that is left out still defines its macros and numbers its equations, as in JupyterLab. */
  private macrosOf(cell: Cell): Later[] {
    const nowhere = { name: "", error() {}, warn() {} };
    const tables = this.counts.get("Table")!;
    if (cell.cell_type === "markdown") this.markup("text/markdown", sourceOf(cell), nowhere);
    this.counts.set("Table", tables);
    return [];
  }

  private cell(cell: Cell, place: Place): Later[] {
    const source = sourceOf(cell);
    if (cell.cell_type === "markdown")
      return [
        this.markup("text/markdown", source, place, {
          attachments: cell.attachments,
          isSanitised: true,
        }),
      ];
    const input: Later = () => {
      if (!source.trim()) return [];
      if (cell.cell_type === "code") return [{ typst: code(source, "ts"), codeOf: cell }];
      return hasTag(cell, "remove-input") ? [] : [{ typst: printed(source) }];
    };
    const outputs = hasTag(cell, "remove-output") ? [] : (cell.outputs ?? []);
    return [input, ...outputs.flatMap((output) => this.output(output, place) ?? [])];
  }

  private markup(
    mime: keyof typeof PARSERS,
    source: string,
    place: Place,
    more: Partial<Page> = {},
  ): Later {
    const root = PARSERS[mime](source);
    numberTables(root);
    for (const mark of elementsIn(root, () => false)) {
      const kind = [NUMBER_CLASS, LABEL_CLASS].find((name) => hasClass(mark, name));
      if (kind) tree.insertText(mark, this.numbering.fill(kind, attribute(mark, "title") ?? ""));
    }
    this.maths.find(root, place);
    if (mime === "text/markdown") checkMarkdown(source, root, place);
    applyTypography(root);
    const { maths, pictures } = this;
    return () => blocksOf(root, PAGE_SCOPE, { root, place, maths, pictures, ...more });
  }

  private output(output: CellOutput, place: Place): Later | undefined {
    const { data = {}, metadata = {} } = output;
    const ours = metadata.psetbook ?? {};
    const types = Object.keys(data);
    if (output.output_type === "stream") return () => [{ typst: printed(asText(output.text)) }];
    if (output.output_type === "error") return this.error(output);
    if (types.length === 0 || ours.status || ours.repeatsCaption) return undefined;
    const picture = PICTURE_TYPES.find((mime) => mime in data);
    if (picture) return this.figure(output, picture, place);
    const markup = (Object.keys(PARSERS) as (keyof typeof PARSERS)[]).find((mime) => mime in data);
    if (markup) return this.markup(markup, asText(data[markup]), place);
    const other = types.find((mime) => mime !== "text/plain" && mime !== "application/json");
    if (other || !types.includes("text/plain"))
      return void place.error(
        `a PDF cannot show ${other ?? types[0]}. For a chart, call chart(spec).`,
      );
    const text = asText(data["text/plain"]);
    if (ours.check) return () => [{ typst: remark(text), check: text }];
    return () => [{ typst: ours.source ? remark(text) : printed(text) }];
  }

  /** A cell that stopped at a stub is unfinished, not wrong, so it gets a plain remark. */
  private error({ ename, evalue = "" }: CellOutput): Later {
    this.hasMetStub ||= ename === "Unanswered";
    let typst = printed(`${ename}: ${evalue}`);
    if (ename === "Unanswered") typst = remark(`Not run to its end: ${evalue}.`);
    else if (this.hasMetStub && /Cannot find name|shorthand property/.test(evalue))
      typst = remark("Not run: this needs an answer that is not written yet.");
    return () => [{ typst }];
  }

  private figure(
    { data = {}, metadata = {} }: CellOutput,
    mime: string,
    place: Place,
  ): Later | undefined {
    const picture = decodePicture(data[mime]);
    const file = this.pictures.add(picture, place);
    if (!file) return undefined;
    const pixels = Number((metadata[mime] as { width?: unknown })?.width);
    const figure = figureOf(picture, mime, file, pixels, place);
    const words = metadata.psetbook?.caption;
    const caption = words ? this.markup("text/markdown", figureCaption(words), place) : () => [];
    return () => [{ typst: figure(joined(caption())) }];
  }
}
