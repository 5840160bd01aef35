// Makes JupyterLab show a notebook as its PDF does.
import type {
  App,
  MimeModel,
  Packages,
  Panel,
  Registry,
  Tracker,
  Typesetter,
} from "./jupyterlab.mjs";
import { figureCaption, withoutLatex } from "./latex.mjs";
import { NotebookMaths } from "./notebook-maths.mjs";

const MARKDOWN = "text/markdown";

function listExporterOnce({ serviceManager: { nbconvert } }: App): void {
  // The exporter has two names, and the menu needs only "pdf".
  const formats = nbconvert.getExportFormats.bind(nbconvert);
  nbconvert.getExportFormats = async (force) =>
    Object.fromEntries(
      Object.entries(await formats(force)).filter(([name]) => name !== "psetbook"),
    );
}

function readLatexInProse(lab: Packages, registry: Registry): void {
  class Renderer extends lab.RenderedMarkdown {
    override render({ trusted, data, metadata }: MimeModel): Promise<void> {
      const source = String(data[MARKDOWN]);
      const markdown = metadata.psetbook?.repeatsCaption ? figureCaption(source) : source;
      return super.render({ trusted, metadata, data: { [MARKDOWN]: withoutLatex(markdown) } });
    }
  }
  const createRenderer = (options: object): Renderer => new Renderer(options);
  registry.addFactory({ ...lab.markdownRendererFactory, createRenderer });
}

/** Gives the TeX that defines a notebook's macros: psetbook's own, and its folder's. */
function macroReader(
  lab: Packages,
  { contents }: App["serviceManager"],
): (panel: Panel) => Promise<string[]> {
  const known = new Map<string, Promise<string>>();
  contents.fileChanged.connect(() => known.clear());
  async function read(folder: string): Promise<string> {
    // Asking for a file that is not there would put a warning in the user's terminal.
    const files = (await contents.get(folder)).content as { name: string; path: string }[];
    const file = files.find(({ name }) => name === "macros.tex");
    const options = { type: "file", format: "text", content: true };
    return file ? String((await contents.get(file.path, options)).content) : "";
  }
  return async ({ context }) => {
    const folder = lab.PathExt.dirname(context.path);
    if (!known.has(folder))
      known.set(
        folder,
        read(folder).catch(() => ""),
      );
    return [lab.PageConfig.getOption("psetbookMacros"), await known.get(folder)!];
  };
}

export function makePlugin(lab: Packages): object {
  function activate(app: App, registry: Registry, typesetter: Typesetter, tracker: Tracker): void {
    const maths = new NotebookMaths(typesetter, tracker, macroReader(lab, app.serviceManager));
    typesetter.typeset = (host) => maths.typeset(host);
    const refresh = (): void => void maths.refresh();
    app.serviceManager.contents.fileChanged.connect(refresh);
    tracker.widgetAdded.connect((_, { context }) => context.model.cells.changed.connect(refresh));
    readLatexInProse(lab, registry);
    listExporterOnce(app);
  }
  const requires = [lab.IRenderMimeRegistry, lab.ILatexTypesetter, lab.INotebookTracker];
  return { id: "psetbook:plugin", autoStart: true, requires, activate };
}
