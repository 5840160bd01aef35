// Showing a figure in forms that JupyterLab, git hosts, nbconvert and the PDF can each use.
import { host, type Output } from "../core/host";
import { lazyPackage } from "../core/lazy";
import { FONT, fontFile } from "./font";

const resvg = lazyPackage<typeof import("@resvg/resvg-js")>("@resvg/resvg-js");

/** A drawing with thousands of marks is smaller, and opens sooner, as pixels. */
const MAX_SVG_LENGTH = 150_000;

const VEGA_LITE_TYPE = "application/vnd.vegalite.v5+json";

function figureOutput(description: string, svg: string, spec?: object): Output {
  const data: Output["data"] = { "text/plain": description };
  const isSmall = svg.length <= MAX_SVG_LENGTH;
  if (spec) data[VEGA_LITE_TYPE] = spec;
  if (isSmall) data["image/svg+xml"] = svg;
  // JupyterLab shows no SVG in a notebook that it does not trust yet, but it does draw a spec.
  if (spec && isSmall) return { data };
  // Where the PNG is the only picture it must be sharp in print.
  const zoom = isSmall ? 1 : 2;
  const image = new (resvg().Resvg)(svg, {
    background: "white",
    fitTo: { mode: "zoom", value: zoom },
    font: {
      loadSystemFonts: false,
      fontFiles: [fontFile(false), fontFile(true)],
      defaultFontFamily: FONT,
    },
  }).render();
  data["image/png"] = image.asPng().toString("base64");
  return { data, metadata: { "image/png": { width: Math.round(image.width / zoom) } } };
}

/**
 * Takes the figure's place in the output at once and fills it when the drawing is done, so the
 * order is right with or without `await`. `spec` is its vega-lite source, if it has one.
 */
export function showFigure(
  description: string,
  svg: string | Promise<string>,
  { spec, caption }: { spec?: object; caption?: string } = {},
): Promise<void> {
  const fill = host.show({ data: {} });
  // JupyterLab shows one form of an output, so there the caption needs an output of its own.
  if (caption)
    host.show({
      data: { "text/markdown": caption, "text/plain": caption },
      metadata: { psetbook: { repeatsCaption: true } },
    });
  const shown = Promise.resolve(svg).then((drawing) => {
    const { data, metadata } = figureOutput(description, drawing, spec);
    fill({ data, metadata: { ...metadata, ...(caption && { psetbook: { caption } }) } });
  });
  host.finishInCell(shown);
  return shown;
}
