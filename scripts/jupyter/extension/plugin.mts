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

export function makePlugin(lab: Packages): object {
  function activate(app: App, registry: Registry, typesetter: Typesetter, tracker: Tracker): void {
    const { contents } = app.serviceManager;
    async function macrosOf({ context }: Panel): Promise<string[]> {
      const folder = lab.PathExt.dirname(context.path);
      // Asking for a file that is not there would put a warning in the user's terminal.
      const files = (await contents.get(folder)).content as { name: string; path: string }[];
      const file = files.find(({ name }) => name === "macros.tex");
      const own =
        file && (await contents.get(file.path, { type: "file", format: "text", content: true }));
      return [lab.PageConfig.getOption("psetbookMacros"), String(own?.content ?? "")];
    }
    const maths = new NotebookMaths(typesetter, tracker, macrosOf);
    typesetter.typeset = (host) => maths.typeset(host);
    const refresh = (): void => void maths.refresh();
    contents.fileChanged.connect(refresh);
    tracker.widgetAdded.connect((_, panel) => panel.content.modelContentChanged.connect(refresh));
    readLatexInProse(lab, registry);
    listExporterOnce(app);
  }
  const requires = [lab.IRenderMimeRegistry, lab.ILatexTypesetter, lab.INotebookTracker];
  return { id: "psetbook:plugin", autoStart: true, requires, activate };
}
