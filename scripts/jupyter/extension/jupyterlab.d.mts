// As much of JupyterLab's and the browser's types as the extension uses.
import type { MathDocument } from "mathjax-full/js/core/MathDocument.js";

export interface Host {
  textContent: string;
  className: string;
  title: string;
  querySelectorAll(selector: string): Iterable<Host>;
  contains(other: Host): boolean;
}

export type MathJaxPage = MathDocument<Host, unknown, unknown>;

export interface Typesetter {
  mathDocument(): Promise<MathJaxPage>;
  typeset(host: Host): Promise<void>;
}

interface Signal {
  connect(listener: () => void): void;
}

export interface Panel {
  context: { path: string; model: { cells: { changed: Signal } } };
  content: {
    widgets: { renderer?: { node: Host }; outputArea?: { node: Host } }[];
  };
}

export interface Tracker {
  forEach(visit: (panel: Panel) => void): void;
  widgetAdded: { connect(listener: (tracker: Tracker, panel: Panel) => void): void };
}

export interface MimeModel {
  trusted: boolean;
  data: Record<string, unknown>;
  metadata: { psetbook?: { repeatsCaption?: boolean } };
}

export interface Registry {
  addFactory(factory: object): void;
}

export interface App {
  serviceManager: {
    contents: {
      get(path: string, options?: object): Promise<{ content: unknown }>;
      fileChanged: Signal;
    };
    nbconvert: { getExportFormats(force?: boolean): Promise<Record<string, unknown>> };
  };
}

/** The exports of the packages that entry.js loads. */
export interface Packages {
  INotebookTracker: unknown;
  ILatexTypesetter: unknown;
  IRenderMimeRegistry: unknown;
  PageConfig: { getOption(name: string): string };
  PathExt: { dirname(path: string): string };
  markdownRendererFactory: object;
  RenderedMarkdown: new (options: object) => { render(model: MimeModel): Promise<void> };
}
