// Any vega-lite spec, drawn without a browser.
import type * as Vega from "vega";
import { lazy, lazyPackage } from "../core/lazy";
import { showFigure } from "./figure";
import { FONT_STACK, textWidth } from "./font";

/** A vega-lite 5 specification. */
export type ChartSpec = Record<string, unknown>;

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

const vegaLite = lazyPackage<typeof import("vega-lite")>("vega-lite");
const vega = lazy((): typeof Vega => {
  const loaded = module.require("vega");
  // Without a canvas vega guesses the width of text, and too high.
  loaded.textMetrics.width = ({ fontSize = 11, fontWeight }: TextItem, text: unknown): number =>
    textWidth(String(text ?? ""), fontSize, fontWeight === "bold");
  return loaded;
});

const STYLE = {
  font: FONT_STACK,
  background: "white",
  aria: false,
  title: { fontSize: 12, subtitleFontSize: 10, subtitleColor: "#555" },
  axis: {
    labelLimit: 0,
    titleFontWeight: "normal",
    gridColor: "#e8e8e8",
    labelFlush: false,
    labelSeparation: 6,
    labelFontSize: 10,
  },
  legend: { labelLimit: 0, titleLimit: 0, titleFontWeight: "normal", labelFontSize: 10 },
};

/** vega only logs what goes wrong, and draws an empty chart. */
function collector(problems: string[]): Vega.LoggerInterface {
  const logger = vega().logger(vega().None);
  const note = (...parts: unknown[]): Vega.LoggerInterface => (
    problems.push(parts.join(" ")),
    logger
  );
  return Object.assign(logger, { warn: note, error: note });
}

async function toSvg(compiled: Vega.Spec): Promise<string> {
  const problems: string[] = [];
  const view = new (vega().View)(vega().parse(compiled), {
    renderer: "none",
    logger: collector(problems),
  });
  await view.runAsync();
  const svg = problems.length === 0 && (await view.toSVG());
  view.finalize();
  if (svg) return svg;
  throw new Error(`chart: ${problems[0]}. Does each field name a column that has values?`);
}

/** `interaction` is merged into the spec that JupyterLab gets, and stays out of the still picture. */
export function showSpec(
  spec: ChartSpec,
  interaction: ChartSpec = {},
  caption?: string,
): Promise<void> {
  const $schema = "https://vega.github.io/schema/vega-lite/v5.json";
  const config = vega().mergeConfig(STYLE as Vega.Config, (spec.config ?? {}) as Vega.Config);
  // A copy, as JSON has it: the data may change before the drawing is done.
  const json = (value: object): ChartSpec =>
    JSON.parse(
      JSON.stringify(value, (_, entry) => (typeof entry === "bigint" ? Number(entry) : entry)),
    );
  const styled = json({ ...spec, $schema, config });
  const warnings: string[] = [];
  const compiled = vegaLite().compile(json(styled) as never, { logger: collector(warnings) }).spec;
  for (const warning of warnings) console.warn(`chart: ${warning}`);
  const title = (spec.title as { text?: string })?.text ?? spec.title ?? "untitled";
  return showFigure(`Chart: ${title}`, toSvg(compiled), {
    spec: { ...styled, ...json(interaction) },
    caption,
  });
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

/** Shows any vega-lite 5 specification. */
export function chart(spec: ChartSpec, options: { caption?: string } = {}): Promise<void> {
  if (typeof spec !== "object" || spec === null)
    throw new TypeError("chart: pass a vega-lite specification.");
  checkFields(spec);
  return showSpec(spec, {}, options.caption);
}
