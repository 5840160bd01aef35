// Any vega-lite spec, drawn without a browser.
import type * as Vega from "vega";
import { checkOptions } from "../core/options";
import { Place } from "./figure";
import { FONT_STACK } from "./font";
import { type Text, textRule } from "./text";
import { isList, unpack } from "./values";
import { fileLoader, vega, vegaLite } from "./vega-packages";
import { withInertTitles } from "./vega-text";

/** A vega-lite 5 specification. */
export type ChartSpec = Record<string, unknown>;

/** Every colour is stated, since JupyterLab's dark theme would turn the others white, on white. */
const STYLE = {
  font: FONT_STACK,
  background: "white",
  aria: false,
  view: { stroke: "#ddd" },
  style: { "guide-label": { fill: "#000" }, "guide-title": { fill: "#000" } },
  title: { color: "#000", fontSize: 12, subtitleFontSize: 10, subtitleColor: "#555" },
  axis: {
    labelLimit: 0,
    titleFontWeight: "normal",
    gridColor: "#e8e8e8",
    domainColor: "#888",
    tickColor: "#888",
    labelFlush: false,
    labelSeparation: 6,
    labelFontSize: 10,
  },
  legend: { labelLimit: 0, titleLimit: 0, titleFontWeight: "normal", labelFontSize: 10 },
};

/** Past this size a spec is kept in the notebook only if the reader can interact with it. */
const MAX_SPEC_LENGTH = 350_000;

export function isWorthKeeping(spec: ChartSpec): boolean {
  return JSON.stringify(spec).length <= MAX_SPEC_LENGTH;
}

export function styled(spec: ChartSpec): ChartSpec {
  const $schema = "https://vega.github.io/schema/vega-lite/v5.json";
  const config = spec.config
    ? vega().mergeConfig(structuredClone(STYLE) as Vega.Config, spec.config as Vega.Config)
    : STYLE;
  return { ...withInertTitles(spec), $schema, config };
}

/** vega only logs what goes wrong, and draws an empty chart. */
function collector(problems: string[]): Vega.LoggerInterface {
  const logger = vega().logger(vega().None);
  const note = (...parts: unknown[]): Vega.LoggerInterface => (
    problems.push(parts.join(" ")),
    logger
  );
  return Object.assign(logger, { warn: note, error: note });
}

export function compile(spec: ChartSpec): Vega.Spec {
  const warnings: string[] = [];
  const compiled = vegaLite().compile(spec as never, { logger: collector(warnings) }).spec;
  for (const warning of warnings) console.warn(`chart: ${warning}`);
  return compiled;
}

/**
 * A selection listens to a window, which is absent here. And one layer may well have no rows, as
 * with a box plot without outliers or a selection of nothing: only a field with no values at all is a mistake.
 */
function isHarmless(problem: string, { data = [] }: Vega.Spec, view: Vega.View): boolean {
  if (problem.startsWith("Can not resolve event source")) return true;
  const [, field] = /^Infinite extent for field "(.*)"/.exec(problem) ?? [];
  const hasValues = (name: string): boolean =>
    view.data(name).some((row) => Number.isFinite(row[field]));
  return !!field && data.some(({ name }) => name.endsWith("_store") || hasValues(name));
}

export async function toSvg(compiled: Vega.Spec): Promise<string> {
  const problems: string[] = [];
  const view = new (vega().View)(vega().parse(compiled), {
    renderer: "none",
    logger: collector(problems),
    ...(compiled.data?.some((data) => "url" in data) && { loader: fileLoader() }),
  });
  await view.runAsync();
  const problem = problems.find((text) => !isHarmless(text, compiled, view));
  const svg = !problem && (await view.toSVG());
  view.finalize();
  if (svg) return svg;
  throw new Error(`chart: ${problem}. Does each field name a column that has values?`);
}

/** vega's own types leave this class out. */
interface SvgRenderer {
  initialize(element: null, width: number, height: number, origin: number[]): this;
  background(colour: string): this;
  render(root: object): this;
  svg(): string;
}

/** vega gives a picture its source only after a pause, unless the picture has one already. */
function attachPictures(node: { items?: object[]; url?: string; image?: object }): void {
  if (node.url) node.image = { url: node.url, src: node.url };
  for (const item of node.items ?? []) attachPictures(item);
}

/** `toSvg` without a pause, for our own specs, which hold all their data and so never wait. */
export function toSvgNow(compiled: Vega.Spec): string {
  const problems: string[] = [];
  const view = new (vega().View)(vega().parse(compiled), {
    renderer: "none",
    logger: collector(problems),
  });
  const { root } = view.run().scenegraph() as unknown as {
    root: { bounds: Vega.Bounds } & Parameters<typeof attachPictures>[0];
  };
  if (problems.length > 0) throw new Error(`chart: ${problems[0]}.`);
  attachPictures(root);
  const { x1, y1, x2, y2 } = root.bounds.clone().expand(5).round();
  const renderer = new (
    vega() as unknown as { SVGStringRenderer: new () => SvgRenderer }
  ).SVGStringRenderer();
  return renderer
    .initialize(null, x2 - x1, y2 - y1, [-x1, -y1])
    .background("white")
    .render(root)
    .svg();
}

/** vega draws a misspelt category as "undefined". Fields that a transform may add are not known here. */
function checkFields({ data, transform, encoding = {} }: ChartSpec): void {
  const rows = (data as { values?: unknown })?.values;
  if (transform || !Array.isArray(rows) || typeof rows[0] !== "object") return;
  for (const channel of Object.values(encoding as object).flat()) {
    const field = channel?.field;
    if (typeof field !== "string" || /[.[\\]/.test(field) || rows.some((row) => field in row))
      continue;
    throw new RangeError(`chart: no row has the field "${field}".`);
  }
}

/** The PDF has no container, and JupyterLab's has no size of its own, so one of this size stands in. */
function withSize(spec: ChartSpec): ChartSpec {
  const sides = Object.entries({ width: 600, height: 300 }).filter(
    ([side]) => spec[side] === "container",
  );
  if (sides.length === 0) return spec;
  const type = sides.length > 1 ? "fit" : sides[0][0] === "width" ? "fit-x" : "fit-y";
  return { autosize: { type, contains: "padding" }, ...spec, ...Object.fromEntries(sides) };
}

function asJson(spec: ChartSpec): string {
  return JSON.stringify(spec, (_, entry) => {
    if (typeof entry === "bigint") return Number(entry);
    return isList(entry) && !Array.isArray(entry)
      ? Array.from(unpack("chart", "an array", entry).data)
      : entry;
  });
}

/** Shows any vega-lite 5 specification. */
export function chart(spec: ChartSpec, options: { caption?: Text } = {}): Promise<void> {
  if (typeof spec !== "object" || spec === null)
    throw new TypeError("chart: pass a vega-lite specification.");
  checkOptions("chart", options, { caption: textRule });
  checkFields(spec);
  // Copies, since the data may change before the drawing is done, and vega marks the rows it reads.
  const json = JSON.stringify(styled(JSON.parse(asJson(withSize(spec)))));
  const [live, compiled] = [JSON.parse(json), compile(JSON.parse(json))];
  return new Place(options.caption).fill(async () => ({
    description: `Chart: ${live.title?.text ?? live.title ?? "untitled"}`,
    svg: await toSvg(compiled),
    spec: json.includes('"params":') || isWorthKeeping(live) ? live : undefined,
  }));
}
