// JupyterLab typesets each cell alone, in any order, with one set of macros for all notebooks. Here
// a notebook is typeset from its top, with its own macros, so that numbers and references are right.
import type { MathItem } from "mathjax-full/js/core/MathItem.js";
import type { TeX } from "mathjax-full/js/input/tex.js";
import type { Host, MathJaxPage, Panel, Tracker, Typesetter } from "./jupyterlab.mjs";
import { LABEL_CLASS, NUMBER_CLASS, Numbering } from "./numbers.mjs";

type Item = MathItem<Host, unknown, unknown>;
type Input = TeX<Host, unknown, unknown>;

const DEFINES = /\\((re)?new(command|environment)|providecommand|def|let|Declare|definecolor)/;
/** Where MathJax keeps what users define. */
const USER_MAPS = [
  "new-Command",
  "new-Environment",
  "new-Delimiter",
  "ams-declare-ops",
  "mathtools-paired-delims",
];
/** Changes come in bursts, which one pass answers. In milliseconds. */
const PAUSE = 60;

/** The rendered Markdown of a notebook's cells and outputs, in order. */
function hostsOf({ content }: Panel): Host[] {
  return content.widgets.flatMap(({ renderer, outputArea }) =>
    renderer
      ? [renderer.node]
      : [...(outputArea?.node.querySelectorAll(".jp-RenderedHTMLCommon, .jp-RenderedLatex") ?? [])],
  );
}

/** Gives JupyterLab's MathJax the settings that `Typesetter` gives the PDF's. */
function configure(page: MathJaxPage): MathJaxPage {
  const { parseOptions, preFilters } = page.inputJax[0] as Input;
  // JupyterLab has chosen a subclass that numbers no equation.
  let base = parseOptions.tags;
  while (!Object.hasOwn(base, "startEquation")) base = Object.getPrototypeOf(base);
  Object.assign(parseOptions.tags, { autoTag: base.autoTag, getTag: base.getTag });
  parseOptions.options.maxBuffer = 1e6;
  preFilters.add(({ math }: { math: Item }) => {
    math.math = math.math.replace(/(?<=\\(re)?newcommand)\*/g, "");
  });
  return page;
}

/** Forgets all macros and numbers, and then reads these macros. */
function startAfresh(page: MathJaxPage, macros: string[]): Input {
  const input = page.inputJax[0] as Input;
  const { handlers } = input.parseOptions;
  for (const name of USER_MAPS)
    (handlers.retrieve(name) as unknown as { map: Map<string, unknown> }).map.clear();
  input.reset();
  for (const tex of macros) input.compile(new page.options.MathItem(tex, input, false), page);
  return input;
}

export class NotebookMaths {
  private readonly typesetAlone: (host: Host) => Promise<void>;
  /** Hosts that have new text since the last pass. */
  private readonly fresh = new Set<Host>();
  private readonly items = new WeakMap<Host, Item[]>();
  /** What a notebook's formulas depended on when they were last set. */
  private readonly states = new WeakMap<Panel, { definitions: string; order: Host[] }>();
  private page?: Promise<MathJaxPage>;
  private next?: Promise<void>;
  private last = Promise.resolve();

  constructor(
    private readonly typesetter: Typesetter,
    private readonly tracker: Tracker,
    private readonly macrosOf: (panel: Panel) => Promise<string[]>,
  ) {
    this.typesetAlone = typesetter.typeset.bind(typesetter);
  }

  typeset(host: Host): Promise<void> {
    this.fresh.add(host);
    return this.refresh();
  }

  refresh(): Promise<void> {
    const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE));
    this.next ??= this.last = this.last
      .then(pause)
      .then(() => this.pass())
      .catch(console.error);
    return this.next;
  }

  private async pass(): Promise<void> {
    this.next = undefined;
    const panels: Panel[] = [];
    this.tracker.forEach((panel) => panels.push(panel));
    const page = await (this.page ??= this.typesetter.mathDocument().then(configure));
    const macros = await Promise.all(panels.map(this.macrosOf));
    const fresh = new Set(this.fresh);
    this.fresh.clear();
    panels.forEach((panel, k) => this.setNotebook(panel, page, macros[k], fresh));
    // What is left is in no notebook, as a Markdown file's preview is.
    for (const host of fresh) {
      startAfresh(page, []);
      await this.typesetAlone(host);
    }
  }

  /** Takes the notebook's hosts out of `fresh`. */
  private setNotebook(panel: Panel, page: MathJaxPage, macros: string[], fresh: Set<Host>): void {
    const order = hostsOf(panel);
    const live = (host: Host): Item[] =>
      (this.items.get(host) ?? []).filter(({ typesetRoot }) => host.contains(typesetRoot));
    const texOf = (host: Host): string =>
      live(host).length > 0
        ? live(host)
            .map(({ math }) => math)
            .join(" ")
        : host.textContent;
    const definitions = [...macros, ...order.map(texOf).filter((tex) => DEFINES.test(tex))].join();
    const before = this.states.get(panel);
    const changed = order.filter((host) => fresh.delete(host));
    const isRedefined = definitions !== before?.definitions;
    const isMoved =
      order.length !== before?.order.length || order.some((host, k) => host !== before.order[k]);
    if (changed.length === 0 && !isRedefined && !isMoved) return;
    this.states.set(panel, { definitions, order });

    // A formula that neither numbers, refers nor defines can stay as it is.
    const counts = (host: Host): boolean =>
      DEFINES.test(texOf(host)) ||
      live(host).some(
        ({ math, root }) =>
          /\\(label|(eq)?ref)/.test(math) || root.findNodes("mlabeledtr").length > 0,
      );
    const hosts = order.filter((host) => isRedefined || changed.includes(host) || counts(host));
    for (const host of hosts) for (const item of live(host)) item.removeFromDocument(true);

    const { tags } = startAfresh(page, macros).parseOptions;
    const numbering = new Numbering();
    for (const host of order) {
      for (const mark of host.querySelectorAll(`.${NUMBER_CLASS}, .${LABEL_CLASS}`))
        mark.textContent = numbering.fill(mark.className, mark.title);
    }
    for (const [label, tag] of numbering.labels) tags.allLabels[label] = { tag, id: "" };
    // Asked for several elements at once, MathJax would mix their formulas' order.
    const found = hosts.map(
      (host) => [...page.clear().findMath({ elements: [host] }).math] as Item[],
    );
    page.math.clear().push(...found.flat());
    if (hosts.length > 0) page.render();
    // An escaped dollar is an item too, and must not turn back into a delimiter.
    hosts.forEach((host, k) =>
      this.items.set(
        host,
        found[k].filter(({ display }) => display !== null),
      ),
    );
  }
}
